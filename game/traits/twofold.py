"""The `twofold` trait: paired interactions, and hunts that start from one of two positions."""

from game.components.ghost import GhostAiState, PowerTried
from game.components.hunt import HuntStarted
from game.components.settings import Range
from game.engine.component import component
from game.engine.geometry import Point
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.system import Phase, System
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.site.site import Site
from game.systems.ghost.walking import teleport
from game.systems.hunt.speed import HUNT_SPEED
from game.systems.interactions.cube import in_cube
from game.systems.interactions.selection import interact, interact_with
from game.systems.queries import place_of
from game.traits.queries import field_of
from game.traits.tells import show_tell, watch_hunts
from game.traits.witnesses import show_speed_tell, who_sees


@component("twofold")
class Twofold:
    """Follows an interaction with a second one, in a cube of side `far_cube` metres.

    `apart` is the range of the delay in seconds. A hunt is `speed_gap` m/s faster if
    `far_twin_hunts`, and that much slower otherwise.
    """

    far_cube: float
    apart: Range
    speed_gap: float
    second_interaction_time: float | None = None
    second_interaction_position: Point | None = None
    far_twin_hunts: bool = False

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "It can touch two things a moment apart, one of them up to {reach:g} m away. Each hunt "
            "is {gap:g} m/s slow from where it is, or as much too fast from where it last reached.",
            reach=self.far_cube / 2,
            gap=self.speed_gap,
        )


def _on_power_tried(world: World, event: PowerTried) -> None:
    """Perform an interaction, and schedule the second one."""
    if trait := world.find(event.ghost, Twofold):
        interact(world, event.ghost)
        trait.second_interaction_time = world.time + world.random("twofold").uniform(*trait.apart)


class FarReach(System):
    """Performs the second interaction, and shows a tell if it is outside the default cube."""

    phase = Phase.GHOST

    def process(self, dt: float) -> None:
        world = self.world
        for ghost, trait in world.each(Twofold):
            if (
                trait.second_interaction_time is not None
                and world.time >= trait.second_interaction_time
            ):
                trait.second_interaction_time = None
                if target := interact_with(
                    world, ghost, in_cube(world, ghost, side_length=trait.far_cube)
                ):
                    trait.second_interaction_position = place_of(world, target)
                    if target not in in_cube(world, ghost):
                        text = later("It touched something far beyond any other's reach.")
                        show_tell(
                            world,
                            trait,
                            text,
                            who_sees(world, trait.second_interaction_position),
                            tell_id="distant_interaction",
                        )


def _on_hunt_started(world: World, _event: HuntStarted) -> None:
    """Select a twin at random. The far twin starts at the last second interaction's position."""
    for ghost, trait in world.each(Twofold):
        trait.far_twin_hunts = world.random("twofold").chance(0.5)
        should_teleport = trait.far_twin_hunts and not world.get(ghost, GhostAiState).frozen
        if (
            should_teleport
            and trait.second_interaction_position
            and (
                mesh_location := world.given(Site).mesh.find_nearest_location(
                    trait.second_interaction_position
                )
            )
        ):
            teleport(world, ghost, mesh_location[1])


def _show_speed_tell(world: World, ghost: Entity, trait: Twofold) -> None:
    """Show the speed tell for the twin that is hunting."""
    tell_id = "slow_twin_speed"
    text = later("It hunted a shade slower than is usual, at {speed} m/s.")
    if trait.far_twin_hunts:
        tell_id = "fast_twin_speed"
        text = later("It hunted a shade faster than is usual, at {speed} m/s.")
    show_speed_tell(world, ghost, trait, text, tell_id=tell_id)


def setup(mod: Mod) -> None:
    """Register `Twofold`, its system, its event handlers, its speed modifier and its tells."""
    mod.parts(Twofold)
    mod.systems(FarReach)
    mod.on(PowerTried, _on_power_tried)
    mod.on(HuntStarted, _on_hunt_started)
    get_speed_offset = field_of(
        Twofold, lambda trait: trait.speed_gap * (1 if trait.far_twin_hunts else -1)
    )
    mod.add(HUNT_SPEED, later("which twin"), get_speed_offset)
    watch_hunts(mod, Twofold, _show_speed_tell)
