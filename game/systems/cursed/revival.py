"""Reviving dead investigators."""

from game.components.cursed import CurseConfig, CurseEffects, Revived
from game.components.hunt import HuntAppearance, Hunting
from game.components.investigator import Alive, Corpse, Death
from game.components.noise import Noise
from game.components.spatial import Position
from game.engine.mod import Mod
from game.engine.world import Entity, World
from game.systems.ghost.walking import stop_walking
from game.systems.rooms.doors import clear_shut_doorways


def find_dead_investigators(world: World) -> list[Entity]:
    """Return the dead investigators in order of death, earliest first."""
    return [corpse.investigator for _entity, corpse in world.each(Corpse)]


def revive_investigator(world: World, investigator: Entity) -> None:
    """Revive `investigator` at the position of their corpse.

    A hunting ghost may be standing there, so it loses its target and gets a grace period of at
    least `revival_grace` seconds.
    """
    for ghost, hunt in world.each(Hunting):
        hunt.grace = max(hunt.grace, world.given(CurseConfig).revival_grace)
        hunt.prey = None
        stop_walking(world, ghost)
        world.get(ghost, HuntAppearance).visible = False
    for corpse_entity, (corpse, position) in world.query(Corpse, Position):
        if corpse.investigator == investigator:
            world.get(investigator, Position).move_to(position.point)
            world.delete(corpse_entity)
            world.add(investigator, Alive())
            clear_shut_doorways(world, position.point)
            world.emit(Revived(investigator))
            world.emit(Noise("revive", position.point))


def _on_death(world: World, event: Death) -> None:
    """Revive the investigator who died if a revival is pending, and consume that revival."""
    if (curse_effects := world.single(CurseEffects)).has_pending_revival:
        curse_effects.has_pending_revival = False
        revive_investigator(world, event.who)


def setup(mod: Mod) -> None:
    """Register the handler that applies a pending revival."""
    mod.on(Death, _on_death)
