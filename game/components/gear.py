"""The components and events that all gear shares. `tools` has the parts of specific gear."""

from dataclasses import dataclass

from game.components.id_types import EvidenceId, GearId
from game.components.settings import AtLeastOne
from game.engine.component import component
from game.engine.events import Event
from game.engine.geometry import Point
from game.engine.parts import Parts
from game.engine.rules import Data
from game.engine.world import Entity


class GearDefinition(Data):
    """An entry of `[gear]`: a tool or a cursed possession."""

    name: str
    hint: str = ""
    verb: str = ""  # the label of the `use` key, unless that only toggles it
    adjust: str = ""  # the label of the `adjust` key; "" if it has no adjustment
    art: str = ""  # by default, gear/ID
    evidence: EvidenceId | None = None  # the evidence that it detects
    size: float = 0.44  # metres, when it lies on the floor
    cursed: bool = False  # it is found on the site, not brought
    fixed: bool = False  # it cannot be picked up
    flashlight: bool = False  # a difficulty without flashlights omits it
    price: int = 0
    most: int = 2  # the maximum number in a loadout
    supplied: int = 0  # the number that a career gets for free
    on_shelf: int = 1  # the number in the default loadout
    one_each: bool = False  # the shelf holds one more for each teammate
    parts: Parts = {}
    tiers: tuple[Parts, ...] = ({},)  # additional parts for each tier, from tier 1


class GearConfig(Data):
    """The `[loadout]` section."""

    drop_distance: float  # in front of the investigator
    shelf_columns: AtLeastOne


@component("gear")
class Gear:
    """An item of gear. It has a `Position` only while nobody holds it."""

    kind: GearId
    tier: int
    holder: Entity | None = None
    state: str = ""  # selects a variant of its art, such as `burnt`
    shelf: Point | None = None  # its position on the truck's shelf


@component("gear_owner")
class GearOwner:
    """On an item that the player `player_name` brought to a shared contract."""

    player_name: str


@component("hands")
class Hands:
    """An investigator's inventory slots."""

    slots: list[Entity | None]
    current: int = 0  # the index of the selected slot

    @property
    def held(self) -> Entity | None:
        """The item in the selected slot, or None."""
        return self.slots[self.current]


@component("electronic")
class Electronic:
    """The part of gear that can be on or off."""

    on: bool = False
    in_pocket: bool = False  # it keeps working while another slot is selected
    in_hand: bool = False  # it has no switch: it is on while held
    placed: bool = False  # it has no switch: it is on while set down on the site


@component("reading")
class Reading:
    """The current measurement of an item, or None if it has none."""

    value: float | None = None


@component("watching_camera")
class WatchingCamera:
    """On an investigator in the truck who is viewing the placed `camera`."""

    camera: Entity


@dataclass(frozen=True)
class GearUsed(Event, name="gear_used"):
    """The investigator `who` used `item`. The handlers of its parts implement the effect."""

    who: Entity
    item: Entity


@dataclass(frozen=True)
class GearAdjusted(Event, name="gear_adjusted"):
    """The investigator `who` pressed `adjust` while holding `item`."""

    who: Entity
    item: Entity


@dataclass(frozen=True)
class GearMoved(Event, name="gear_moved"):
    """`item` was picked up if `held` is True, and put down otherwise."""

    item: Entity
    held: bool


@dataclass(frozen=True)
class GearGiven(Event, name="gear_given"):
    """The investigator `who` handed `item` to the investigator `recipient`."""

    who: Entity
    recipient: Entity
    item: Entity


@dataclass(frozen=True)
class GearBrought(Event, name="gear_brought"):
    """The player of the investigator `who` added `item_count` items to the truck's shelf."""

    who: Entity
    item_count: int
