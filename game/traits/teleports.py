"""The `teleports` trait: the ghost's power moves it next to an investigator."""

from game.components.emf import EmfConfig
from game.components.ghost import PowerTried
from game.engine.component import component
from game.engine.geometry import Point, compute_direction
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.text import _, later
from game.engine.world import World
from game.site.site import Site
from game.systems.emf.sources import leave_emf
from game.systems.ghost.roaming import can_enter_room
from game.systems.ghost.walking import teleport
from game.systems.queries import apart, gives, place_of, room_at
from game.traits.queries import find_visit_targets
from game.traits.tells import show_tell
from game.traits.witnesses import find_emf_witnesses


@component("teleports")
class Teleports:
    """Teleports to at most `within` metres from an investigator, and leaves level `emf` there.

    If the ghost gives EMF 5 evidence, the level is the maximum with probability `peak_chance`.
    """

    within: float
    emf: int
    peak_chance: float

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "It can teleport to within {within:g} m of anyone inside, and leaves EMF there.",
            within=self.within,
        )


def _on_power_tried(world: World, event: PowerTried) -> None:
    """Teleport to a random offset from a random investigator, and leave EMF.

    If that point is not valid, the investigator's own position is used.
    """
    trait, candidates = world.find(event.ghost, Teleports), find_visit_targets(world, event.ghost)
    if not trait or not candidates:
        return
    rng, mesh = world.random("teleports"), world.given(Site).mesh
    target_position = place_of(world, rng.choice(candidates))
    distance = rng.uniform(0, trait.within)
    dx, dy = (axis * distance for axis in compute_direction(rng.uniform(0, 360)))
    for destination in (
        Point(target_position.x + dx, target_position.y + dy, target_position.floor),
        target_position,
    ):
        if (
            not (mesh_location := mesh.find_nearest_location(destination))
            or apart(mesh_location[1], target_position) > trait.within
        ):
            continue
        if can_enter_room(world, event.ghost, room_at(world, mesh_location[1])):
            teleport(world, event.ghost, mesh_location[1])
            is_peak = gives(world, "emf5") and rng.chance(trait.peak_chance)
            level = world.given(EmfConfig).strongest if is_peak else trait.emf
            leave_emf(world, mesh_location[1], level, can_be_emf5=False)
            text = later("It teleported to someone, and left EMF where nothing was touched.")
            show_tell(
                world,
                trait,
                text,
                find_emf_witnesses(world, mesh_location[1]),
                tell_id="teleport_emf",
            )
            return


def setup(mod: Mod) -> None:
    """Register `Teleports` and its power."""
    mod.parts(Teleports)
    mod.on(PowerTried, _on_power_tried)
