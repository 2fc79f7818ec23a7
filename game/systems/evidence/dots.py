"""The `dots` evidence: a state in which a projector's beam reveals the walking ghost."""

import math

from game.components.evidence import DotsBegan, EvidenceConfig, VisibleInDots
from game.components.ghost import Decided, PathFollower
from game.components.investigator import Alive
from game.components.tools import Projector
from game.engine.clock import count_down
from game.engine.mod import Mod
from game.engine.stats import Stat, constant, figure
from game.engine.system import Phase, System
from game.engine.world import Entity, World
from game.systems.gear.beams import is_in_beam
from game.systems.gear.video_camera import is_visible_on_camera
from game.systems.ghost.decisions import DEEDS
from game.systems.ghost.walking import truncate_path, walk_to
from game.systems.queries import (
    company_of,
    gives,
    is_hunting_or_manifesting,
    living,
    place_of,
    the_ghost,
)
from game.systems.rooms.favorite import favorite_of, spot_in
from game.systems.sight import in_sight
from game.systems.witness import witness

DOTS_CHANCE = figure("dots_chance", EvidenceConfig, lambda config: config.dots_chance)
DOTS_AT_HOME_CHANCE: Stat[Entity] = constant("dots_at_home_chance", 0.0)
DOTS_DISTANCE: Stat[Entity] = constant("dots_distance", math.inf, " m")
DOTS_CAMERA_SHY: Stat[Entity] = constant("dots_camera_shy", 0.0)


def enter_dots(world: World, ghost: Entity) -> None:
    """Put `ghost` in the `dots` state, walking to an investigator in its room or its favorite room.

    Does nothing if the ghost lacks that evidence or is already visible.
    """
    if not gives(world, "dots") or is_hunting_or_manifesting(world, ghost):
        return
    occupants = company_of(world, ghost)
    destination = place_of(world, occupants[0]) if occupants else spot_in(world, favorite_of(world))
    walk_to(world, ghost, destination, "dots")
    truncate_path(world.get(ghost, PathFollower), world.stat(DOTS_DISTANCE, ghost))
    world.add(ghost, VisibleInDots(world.given(EvidenceConfig).dots_seconds))
    world.emit(DotsBegan(ghost))


def can_see_dots(world: World, investigator: Entity, ghost: Entity) -> bool:
    """Return whether `investigator` sees the silhouette of `ghost` in a projector's beam.

    A camera-shy ghost is visible only through a camera, and only while nobody is in its room.
    """
    position = place_of(world, ghost)
    if not world.has(ghost, VisibleInDots) or not world.has(investigator, Alive):
        return False
    if not any(
        is_in_beam(world, projector, position) for projector, _projector in world.each(Projector)
    ):
        return False
    if world.stat(DOTS_CAMERA_SHY, ghost):
        return is_visible_on_camera(world, investigator, position) and not company_of(world, ghost)
    return is_visible_on_camera(world, investigator, position) or in_sight(
        world, place_of(world, investigator), position
    )


class DotsWalk(System):
    """Counts down the `dots` state, and shows the evidence to investigators who can see it."""

    phase = Phase.SENSES
    period = 0.1
    derives = True

    def process(self, dt: float) -> None:
        world = self.world
        for ghost, dots_state in world.each(VisibleInDots):
            dots_state.remaining_seconds = count_down(dots_state.remaining_seconds, dt)
            if (
                not dots_state.remaining_seconds
                or is_hunting_or_manifesting(world, ghost)
                or not gives(world, "dots")
            ):
                world.remove(ghost, VisibleInDots)
            for investigator in living(world):
                if can_see_dots(world, investigator, ghost):
                    witness(world, investigator, "dots", place_of(world, ghost))


def _on_decided(world: World, event: Decided) -> None:
    """Roll to replace the ghost's `roam` or `home` walk with a walk in the `dots` state."""
    ghost = the_ghost(world)
    chance_stat = {"roam": DOTS_CHANCE, "home": DOTS_AT_HOME_CHANCE}.get(event.deed)
    if (
        chance_stat
        and gives(world, "dots")
        and world.random("dots").chance(world.stat(chance_stat, ghost))
    ):
        enter_dots(world, ghost)


def setup(mod: Mod) -> None:
    """Register the projector part, the `dots` system and ghost action, and the decision handler."""
    mod.parts(Projector)
    mod.systems(DotsWalk)
    mod.hook(DEEDS, "dots", enter_dots)
    mod.on(Decided, _on_decided)
