"""The config, components and events of investigators."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from game.components.id_types import GearId
from game.components.settings import AtLeastOne, Positive
from game.engine.component import component
from game.engine.events import Event
from game.engine.geometry import Point
from game.engine.rules import Data
from game.engine.world import Entity

LOOK_COUNT = 8  # looks are numbered from 1
MAX_NAME_LENGTH = 20


class InvestigatorConfig(Data):
    """The `[investigator]` section."""

    walk_speed: float  # metres per second, as are the next two
    sprint_speed: float
    crouch_speed: float
    sprint_seconds: Positive  # to use up full stamina
    recovery_seconds: Positive  # to regain full stamina
    turn_speed: float  # degrees per second, toward the walking direction
    swivel_speed: float  # degrees per second, with the turn keys
    center_height: float
    arm_reach: float
    slots: AtLeastOne  # the number of inventory slots
    gaze: float  # the angle of the cone that counts as looking at something
    nudge: float  # the power with which a dead investigator throws a prop


class PingConfig(Data):
    """The `[ping]` section."""

    range: Positive  # ahead of the investigator
    margin: float  # between the marker and an obstacle
    seconds: float


@component("investigator")
class Investigator:
    """Marks a member of the team. `number` starts at 1, as in the name `p1`."""

    number: int


@component("seat")
class Seat:
    """The player who swapped into this investigator. It remains if the investigator dies."""

    number: int


@component("player")
class Player:
    """The person who has this investigator's seat. Any `Player` makes the contract shared."""

    name: str  # untrusted text, unique in the contract
    look: Annotated[int, Field(ge=1, le=LOOK_COUNT)]
    is_present: bool = True  # False while a bot stands in


@component("roster")
class Roster:
    """A singleton of a shared contract, with what outlasts a player's use of a seat."""

    # the number of each tool brought, by the name of each player who was seated alive
    gear_counts: dict[str, dict[GearId, int]] = field(default_factory=dict)
    # the name of the player who is charged with the death, by dead investigator
    deaths: dict[Entity, str] = field(default_factory=dict)


@component("alive")
class Alive:
    """Marks an investigator who is alive."""


@component("corpse")
class Corpse:
    """The body of the dead `investigator`, on an entity of its own."""

    investigator: Entity


@component("unkillable")
class Unkillable:
    """Marks an investigator whom a hunting ghost cannot kill."""


@component("keys")
class Keys:
    """The names of the actions that an investigator is holding down."""

    held: list[str] = field(default_factory=list)


@component("legs")
class Legs:
    """An investigator's movement state."""

    stamina: float = 1.0  # from 0 to 1
    winded: bool = False  # stamina ran out, which prevents sprinting until it is full
    on_stairs: bool = False  # the floor has changed, and cannot again until the stairs are left
    walked: float = 0.0  # the total distance


@component("interaction_target")
class InteractionTarget:
    """The object that an investigator selected among several in reach. Turning resets it."""

    target: Entity | None = None


@component("ping")
class Ping:
    """The marker of the investigator `who`, on an entity of its own that their next ping reuses."""

    who: Entity
    at: Point
    expires_at: float  # the time from which it is hidden


@dataclass(frozen=True)
class Pinged(Event, name="pinged"):
    """The investigator `who` put their marker at the position `at`."""

    who: Entity
    at: Point


@dataclass(frozen=True)
class Refused(Event, name="refused"):
    """An action of the investigator `who` had no effect. `why` is the untranslated reason."""

    who: Entity | None
    why: str


@dataclass(frozen=True)
class Death(Event, name="death"):
    """The investigator `who` died."""

    who: Entity


@dataclass(frozen=True)
class PlayerSeated(Event, name="player_seated"):
    """`player_name` took control of `who`. `is_new` is False if that seat was already theirs."""

    who: Entity
    player_name: str
    look: int
    is_new: bool


@dataclass(frozen=True)
class BotSeated(Event, name="bot_seated"):
    """A bot took control of `who` from `player_name`, which is "" if `who` has no `Player`."""

    who: Entity
    player_name: str
