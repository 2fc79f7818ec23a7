"""Summoning: a harmless manifestation that precedes a cursed hunt."""

from game.components.ghost import ManifestationConfig, Manifesting
from game.components.hunt import Hunting
from game.engine.stats import Stat, constant
from game.engine.world import Entity, World
from game.systems.ghost.manifestation import end_manifestation, start_manifestation
from game.systems.queries import room_of

SUMMONED = "summoned"
SUMMONED_SHADOW_CHANCE: Stat[Entity] = constant("summoned_shadow_chance", 0.0)


def summon_ghost(world: World, ghost: Entity, summoner: Entity, seconds: float) -> None:
    """Make `ghost` manifest harmlessly to `summoner` for `seconds`, at its current position.

    Does nothing if the ghost is hunting or is not in a room.
    """
    if not world.has(ghost, Hunting) and (room := room_of(world, ghost)):
        end_manifestation(world, ghost)
        is_shadow = world.random("summoning").chance(world.stat(SUMMONED_SHADOW_CHANCE, ghost))
        appearance = "shadow" if is_shadow else next(iter(world.given(ManifestationConfig).looks))
        start_manifestation(
            world, ghost, Manifesting(summoner, room, SUMMONED, appearance, seconds)
        )
