"""The deeds that move the ghost away from its favorite room and back."""

import math

from game.components.ghost import Confined, GhostConfig
from game.components.settings import Difficulty
from game.engine.geometry import Point, compute_direction
from game.engine.mod import Mod
from game.engine.stats import Stat
from game.engine.text import later
from game.engine.world import Entity, World
from game.site.site import Site
from game.systems.ghost.decisions import DEEDS
from game.systems.ghost.walking import teleport, walk_to
from game.systems.queries import place_of, room_at, room_of
from game.systems.rooms.favorite import LONG_ROAM_PURPOSE, favorite_of, spot_in
from game.systems.sanity.change import get_lost_sanity_fraction

LONG_ROAM_CHANCE: Stat[Entity] = Stat(
    "long_roam_chance",
    lambda world, _ghost: world.given(GhostConfig).long_roam_chance[
        world.given(Difficulty).roaming
    ],
    later("difficulty"),
)


def confine_ghost(world: World, ghost: Entity, seconds: float) -> None:
    """Teleport `ghost` to its favorite room and confine it there for `seconds`."""
    teleport(world, ghost, spot_in(world, favorite_of(world)))
    world.add(ghost, Confined(world.time + seconds))


def can_enter_room(world: World, ghost: Entity, room: Entity | None) -> bool:
    """Return whether `ghost` may enter `room`. A confined ghost may only enter its favorite."""
    confined = world.find(ghost, Confined)
    return not confined or world.time >= confined.until or room == favorite_of(world)


def start_roam(world: World, ghost: Entity) -> None:
    """Start `ghost` walking to a random reachable position nearby, if one is found.

    From the favorite room the roam may be long, which uses a larger radius and allows the adjacent
    floors.
    """
    config, rng, site = world.given(GhostConfig), world.random("roam"), world.given(Site)
    is_in_favorite_room = room_of(world, ghost) == favorite_of(world)
    is_long_roam = is_in_favorite_room and rng.chance(world.stat(LONG_ROAM_CHANCE, ghost))
    radius = rng.uniform(*config.long_roam) if is_long_roam else config.short_roam
    start = place_of(world, ghost)
    floors = [floor for floor in site.floors if abs(floor - start.floor) <= is_long_roam]
    for _attempt in range(config.roam_tries):
        distance = radius * math.sqrt(rng.random())
        dx, dy = compute_direction(rng.uniform(0, 360))
        goals = [Point(start.x + dx * distance, start.y + dy * distance, floor) for floor in floors]
        if goals := [
            goal
            for goal in goals
            if site.mesh.contains_point(goal) and can_enter_room(world, ghost, room_at(world, goal))
        ]:
            max_path_length = config.longest_detour * distance
            if walk_to(
                world,
                ghost,
                rng.choice(goals),
                LONG_ROAM_PURPOSE if is_long_roam else "roam",
                max_path_length,
            ):
                return


def walk_to_favorite_room(world: World, ghost: Entity) -> None:
    """Start `ghost` walking to a random position in its favorite room."""
    walk_to(world, ghost, spot_in(world, favorite_of(world)), "home")


def setup(mod: Mod) -> None:
    """Register the `roam` and `home` deeds, and the lost-sanity multiplier for long roams."""
    mod.hook(DEEDS, "roam", start_roam)
    mod.hook(DEEDS, "home", walk_to_favorite_room)
    mod.multiply(
        LONG_ROAM_CHANCE,
        later("lost sanity"),
        lambda world, _ghost: 1 + get_lost_sanity_fraction(world),
    )
