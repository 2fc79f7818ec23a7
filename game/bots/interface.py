"""A bot's interface to the world: what a player could know, and the keyboard's actions."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from game.components.bots import Bot, BotBlackboard, BotConfig, CalledOut
from game.components.contract import Setup
from game.components.gear import Electronic, Gear, GearDefinition, Hands, Reading, WatchingCamera
from game.components.ghost import GhostType
from game.components.hunt import Hunting
from game.components.investigator import Alive, Investigator, Keys, Legs
from game.components.light import Breaker, Power, Switch
from game.components.room import Door, SiteEntities
from game.components.settings import Difficulty, WeatherDefinition
from game.components.spatial import Facing, Position
from game.components.tools import Beam, Glowstick
from game.engine.geometry import Point
from game.engine.rng import RandomStream
from game.engine.world import Entity, World
from game.site.doorways import Doorway
from game.site.hierarchical_pathfinding import HierarchicalPathfinder, get_pathfinder
from game.site.site import Site
from game.systems.evidence.journal import merge_journal_marks
from game.systems.gear.stock import find_gear_in_truck
from game.systems.investigator.actions import perform_action
from game.systems.investigator.manual_interaction import list_reachable_targets, select_target
from game.systems.investigator.players import is_shared
from game.systems.lights.power import is_lit
from game.systems.lights.wiring import find_room_switches
from game.systems.queries import apart, get_weather, place_of, room_of
from game.systems.reach import can_reach
from game.systems.sight import is_surface_in_sight


class Teammate(NamedTuple):
    """A living investigator as reported by radio. `bot_state` is None for a human player."""

    investigator: Entity
    position: Point
    bot_state: Bot | None
    tool_ids: list[str]


class Me:
    """The sensors and controls of one bot during one tick. It does not expose the world.

    `state` is the bot's own `Bot` component, `blackboard` is the knowledge that all bots share, and
    `now` is the simulation time in seconds.
    """

    def __init__(self, world: World, investigator: Entity, state: Bot) -> None:
        self._world, self.investigator, self.state = world, investigator, state
        self.blackboard, self.now = world.single(BotBlackboard), world.time
        self.site, self.config = world.given(Site), world.given(BotConfig)
        self.rules, self.position = world.rules, world.get(investigator, Position).point

    # The briefing, the map, the journal and the radio

    @property
    def difficulty(self) -> Difficulty:
        """The difficulty of the contract."""
        return self._world.given(Difficulty)

    @property
    def weather(self) -> WeatherDefinition:
        """The current weather."""
        return get_weather(self._world)

    @property
    def pathfinder(self) -> HierarchicalPathfinder:
        """The site's pathfinder for investigators."""
        return get_pathfinder(self.site)

    @property
    def ghost_types(self) -> Mapping[str, GhostType]:
        """Every possible ghost type, by id."""
        return self._world.table(GhostType)

    @property
    def journal_marks(self) -> Mapping[str, bool]:
        """The marks of all journals by evidence id: True for found, False for ruled out."""
        return merge_journal_marks(self._world)

    @property
    def has_investigation_begun(self) -> bool:
        """Whether the investigation has begun."""
        return self._world.single(Setup).begun

    @property
    def is_hunt_active(self) -> bool:
        """Whether the ghost is hunting. The start of a hunt is audible everywhere."""
        return bool(self._world.each(Hunting))

    @property
    def rng(self) -> RandomStream:
        """The random stream that all bots share."""
        return self._world.random("bots")

    def list_teammates(self) -> list[Teammate]:
        """Return every living investigator, including this bot."""
        world = self._world
        return [
            Teammate(
                investigator,
                position.point,
                world.find(investigator, Bot),
                list(self._iterate_tool_ids(hands)),
            )
            for investigator, (_alive, position, hands) in world.query(Alive, Position, Hands)
        ]

    def list_other_jobs(self) -> list[str]:
        """Return the current job of each other living bot."""
        bots = self._world.query(Bot, Alive)
        return [
            state.job for investigator, (state, _alive) in bots if investigator != self.investigator
        ]

    @property
    def has_human_teammates(self) -> bool:
        """Whether a human player, alive or dead, is on the team."""
        return len(self._world.each(Bot)) < len(self._world.each(Investigator))

    @property
    def is_contract_shared(self) -> bool:
        """Whether the contract has named players, each with a journal of their own."""
        return is_shared(self._world)

    def list_room_switches(self, room_name: str) -> list[tuple[Entity, Point]]:
        """Return the entity and position of each light switch of `room_name`."""
        switches = find_room_switches(
            self._world, self._world.single(SiteEntities).rooms[room_name]
        )
        return [(switch, place_of(self._world, switch)) for switch in switches]

    def get_door(self, doorway: Doorway) -> Entity:
        """Return the door entity of `doorway`."""
        return self._world.single(SiteEntities).doors[doorway.name]

    def get_fixture_position(self, fixture: Entity) -> Point:
        """Return the position of `fixture`: a switch, or the breaker once it has been found."""
        return place_of(self._world, fixture)

    # The bot's body and inventory

    @property
    def is_alive(self) -> bool:
        """Whether the bot is alive."""
        return self._world.has(self.investigator, Alive)

    @property
    def is_in_truck(self) -> bool:
        """Whether the bot stands in the truck."""
        return self.site.truck.contains_point(self.position)

    @property
    def held_keys(self) -> list[str]:
        """The actions whose keys the bot holds down."""
        return self._world.get(self.investigator, Keys).held

    @property
    def legs(self) -> Legs:
        """The bot's sprint and stairs state."""
        return self._world.get(self.investigator, Legs)

    @property
    def facing(self) -> float:
        """The bot's heading, in degrees."""
        return self._world.get(self.investigator, Facing).degrees

    @property
    def watched_camera(self) -> Entity | None:
        """The camera whose feed the bot watches in the truck, or None."""
        watching = self._world.find(self.investigator, WatchingCamera)
        return watching.camera if watching else None

    @property
    def hands(self) -> Hands:
        """The bot's inventory slots."""
        return self._world.get(self.investigator, Hands)

    def get_carried_tools(self) -> dict[str, Entity]:
        """Return the entity of each carried item, by tool id."""
        return dict(
            zip(self._iterate_tool_ids(self.hands), filter(None, self.hands.slots), strict=True)
        )

    def _iterate_tool_ids(self, hands: Hands) -> Iterator[str]:
        """Yield the tool id of each item in `hands`."""
        return (self.get_tool_id(item) for item in hands.slots if item)

    def get_tool_id(self, item: Entity) -> str:
        """Return the tool id of `item`, or "" if it no longer exists, as when it has burnt up."""
        gear = self._world.find(item, Gear)
        return gear.kind if gear else ""

    def list_tools_with_part(self, part_name: str) -> list[str]:
        """Return the ids of the tools that have the part `part_name` at tier 1."""
        definitions = self.rules.table(GearDefinition).items()
        return [
            tool_id
            for tool_id, definition in definitions
            if part_name in definition.parts or part_name in definition.tiers[0]
        ]

    def find_electronic(self, item: Entity) -> Electronic | None:
        """Return the `Electronic` component of `item`, or None if it has none."""
        return self._world.find(item, Electronic)

    def needs_shaking(self, item: Entity) -> bool:
        """Return whether `item` is a glowstick below full strength."""
        return self._world.has(item, Glowstick) and self._world.get(item, Beam).strength < 1

    def get_reading(self, item: Entity) -> float | None:
        """Return the value that `item` displays, or None if it displays none."""
        return self._world.get(item, Reading).value

    # Vision

    def can_see(self, target: Point, max_distance: float = 10) -> bool:
        """Return whether `target` is in the line of sight and within `max_distance` metres."""
        return apart(self.position, target) <= max_distance and is_surface_in_sight(
            self._world, self.position, target
        )

    def can_reach(self, target: Point) -> bool:
        """Return whether nothing solid lies between the bot and `target`."""
        return can_reach(self._world, self.position, target)

    @property
    def is_room_lit(self) -> bool:
        """Whether the bot's room is lit."""
        return is_lit(self._world, room_of(self._world, self.investigator))

    def is_on_or_open(self, target: Entity) -> bool:
        """Return whether `target`, an adjacent door, switch or breaker, is open or on."""
        world = self._world
        if world.has(target, Breaker):
            return world.single(Power).on
        door = world.find(target, Door)
        return bool(door.openness) if door else world.get(target, Switch).on

    def find_visible_position(self, item: Entity) -> Point | None:
        """Return the position of `item` if a bot put it down and it is in sight, or else None."""
        position = (
            self._world.find(item, Position) if item in self.blackboard.dropped_gear else None
        )
        return position.point if position and self.can_see(position.point) else None

    def get_truck_stock(self) -> dict[str, int]:
        """Return the number of items on the truck's shelf, by tool id.

        Every bot knows it, because whoever takes a tool announces that.
        """
        return {tool_id: len(items) for tool_id, items in find_gear_in_truck(self._world).items()}

    # Actions

    def press_key(self, action: str, *arguments: Any) -> None:
        """Press the key of `action` once, passing `arguments` as text."""
        perform_action(
            self._world,
            self.investigator,
            action,
            "press",
            [str(argument) for argument in arguments],
        )

    def set_key_held(self, action: str, is_down: bool) -> None:
        """Hold or release the key of `action`, unless it is already in the state `is_down`."""
        if is_down != (action in self.held_keys):
            perform_action(self._world, self.investigator, action, "on" if is_down else "off")

    def interact_with(self, entity: Entity) -> bool:
        """Cycle the selection to `entity` and interact. Return False if it is out of reach."""
        targets = list_reachable_targets(self._world, self.investigator)
        if entity not in (target.entity for target in targets):
            return False
        while (
            target := select_target(self._world, self.investigator, targets)
        ) and target.entity != entity:
            self.press_key("cycle")
        self.press_key("interact")
        return True

    def call_out(self, topic: str, subject: str = "") -> None:
        """Emit a `CalledOut` radio message with `topic` and `subject`."""
        self._world.emit(CalledOut(self.investigator, topic, subject))
