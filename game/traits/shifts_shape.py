"""The `shifts_shape` trait: the hunting ghost uses another shape for single blinks."""

from game.components.evidence import UltravioletPrint
from game.components.ghost import Ghost, GhostConfig, PowerTried
from game.components.hunt import HuntAppearance, Hunting, HuntStarted
from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.system import Phase, System
from game.engine.text import _, later
from game.engine.world import World
from game.systems.queries import place_of
from game.traits.tells import show_tell
from game.traits.witnesses import who_sees


@component("shifts_shape")
class ShiftsShape:
    """Changes shape with probability `chance` per blink.

    A change is forced in the last `surely_within` seconds of a hunt that has had none. The ghost's
    power multiplies the remaining lifetime of every print by `fades_prints`.
    """

    chance: float
    surely_within: float  # seconds from the end of the hunt
    fades_prints: float
    last_blink: int = 0
    has_shifted: bool = False

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "At least once a hunt it wears another shape for one blink. It can make its prints "
            "fade early."
        )


class ShapeShifting(System):
    """Selects the ghost's shape at each new blink, and shows the tell if it differs."""

    phase = Phase.HUNT
    after = ("HuntPresence",)

    def process(self, dt: float) -> None:
        world = self.world
        for ghost, (trait, appearance, hunt) in world.query(ShiftsShape, HuntAppearance, Hunting):
            if appearance.blink_count == trait.last_blink:
                continue
            trait.last_blink, appearance.shape = appearance.blink_count, None
            rng, own_shape = world.random("shifts_shape"), world.get(ghost, Ghost).shape
            if rng.chance(trait.chance) or (
                not trait.has_shifted and hunt.left < trait.surely_within
            ):
                other_shapes = [
                    shape
                    for shape in range(1, world.given(GhostConfig).shapes + 1)
                    if shape != own_shape
                ]
                appearance.shape, trait.has_shifted = rng.choice(other_shapes), True
                text = later("For one blink, it wore another shape.")
                show_tell(
                    world,
                    trait,
                    text,
                    who_sees(world, place_of(world, ghost)),
                    tell_id="shape_change",
                )


def _on_hunt_started(world: World, _event: HuntStarted) -> None:
    """Reset the trait's per-hunt state."""
    for _ghost, trait in world.each(ShiftsShape):
        trait.last_blink, trait.has_shifted = 0, False


def _on_power_tried(world: World, event: PowerTried) -> None:
    """Multiply the remaining lifetime of every print by `fades_prints`."""
    if trait := world.find(event.ghost, ShiftsShape):
        for _surface, uv_print in world.each(UltravioletPrint):
            uv_print.remaining_seconds *= trait.fades_prints


def setup(mod: Mod) -> None:
    """Register `ShiftsShape`, its system and its event handlers."""
    mod.parts(ShiftsShape)
    mod.systems(ShapeShifting)
    mod.on(HuntStarted, _on_hunt_started)
    mod.on(PowerTried, _on_power_tried)
