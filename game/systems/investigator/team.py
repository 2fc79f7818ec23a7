"""Investigator creation, lookup by name, and death."""

from game.components.contract import ContractStarted
from game.components.evidence import WitnessedEvidence
from game.components.gear import Hands
from game.components.investigator import (
    Alive,
    Corpse,
    Death,
    InteractionTarget,
    Investigator,
    InvestigatorConfig,
    Keys,
    Legs,
)
from game.components.noise import Noise
from game.components.room import Occupant, VisitedRooms
from game.components.sanity import Sanity, SanityMonitorOffset
from game.components.settings import Difficulty, Settings
from game.components.spatial import Facing, Name, Position, Sprite
from game.components.speech import GhostProximityTimer
from game.engine.mod import Mod
from game.engine.names import resolve_name
from game.engine.text import _
from game.engine.world import Entity, World
from game.site.site import Site
from game.systems.investigator.players import get_look
from game.systems.queries import place_of

_SPAWN_TRUCK_LENGTH_FRACTIONS = (0.5, 0.65, 0.35, 0.8)
_CORPSE_SIZE_METRES = (1.7, 1.0)


def get_investigators_by_name(world: World) -> dict[str, Entity]:
    """Return every investigator, alive or dead, by name (`p1`, `p2`, ...)."""
    return {name.text: entity for entity, (name, _investigator) in world.query(Name, Investigator)}


def resolve_investigator(world: World, input_name: str) -> Entity:
    """Return the investigator that `input_name` matches. Raises `BadInput` if there is none."""
    team = get_investigators_by_name(world)
    return team[resolve_name(input_name, team, _("investigator"))]


def build_corpse_sprite(world: World, investigator: Entity) -> Sprite:
    """Return the sprite of the corpse of `investigator`, in their look."""
    return Sprite(f"people/dead_{get_look(world, investigator)}", _CORPSE_SIZE_METRES)


def kill(world: World, who: Entity) -> None:
    """Kill the investigator `who`, spawn a corpse and emit `Death`, unless already dead."""
    if world.has(who, Alive):
        world.remove(who, Alive)
        world.spawn(
            Corpse(who),
            build_corpse_sprite(world, who),
            Position(*place_of(world, who)),
            Facing(world.get(who, Facing).degrees),
        )
        world.emit(Death(who))
        world.emit(Noise("death", place_of(world, who)))


def _spawn_investigators(world: World, _event: ContractStarted) -> None:
    """Spawn one investigator per player in the truck."""
    truck, config = world.given(Site).truck, world.given(InvestigatorConfig)
    for index in range(world.given(Settings).players):
        world.spawn(
            Name(f"p{index + 1}"),
            Investigator(index + 1),
            Alive(),
            Position(
                *truck.get_position(0.5, _SPAWN_TRUCK_LENGTH_FRACTIONS[index]), config.center_height
            ),
            Facing((truck.angle + 270) % 360),
            Occupant(),
            VisitedRooms([]),
            Keys(),
            Legs(),
            InteractionTarget(),
            Hands([None] * config.slots),
            Sanity(world.given(Difficulty).sanity),
            SanityMonitorOffset(),
            GhostProximityTimer(),
            WitnessedEvidence(),
        )


def setup(mod: Mod) -> None:
    """Register the `investigator` config and the investigators' creation."""
    mod.figures("investigator", InvestigatorConfig)
    mod.on(ContractStarted, _spawn_investigators)
