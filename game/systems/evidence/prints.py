"""Ultraviolet prints on the objects that the ghost touches."""

from game.components.evidence import Footprint, UltravioletPrint
from game.components.interaction import Interaction, InteractionDefinition
from game.components.settings import Difficulty
from game.engine.clock import count_down
from game.engine.mod import Mod
from game.engine.stats import Stat, constant
from game.engine.system import Phase, System
from game.engine.text import later
from game.engine.world import Entity, World
from game.systems.queries import gives, the_ghost

PRINT_CHANCE: Stat[Entity] = Stat(
    "print_chance", lambda world, _ghost: world.given(Difficulty).print_chance, later("difficulty")
)
ODD_PRINT_CHANCE: Stat[Entity] = constant("odd_print_chance", 0.0)


class PrintsFade(System):
    """Counts down the lifetime and glow of each print, and removes expired prints."""

    phase = Phase.ROOMS

    def process(self, dt: float) -> None:
        for surface, ultraviolet_print in self.world.each(UltravioletPrint):
            ultraviolet_print.remaining_seconds = count_down(
                ultraviolet_print.remaining_seconds, dt
            )
            ultraviolet_print.glow_seconds = ultraviolet_print.glow_seconds and count_down(
                ultraviolet_print.glow_seconds, dt
            )
            if not ultraviolet_print.remaining_seconds and self.world.has(surface, Footprint):
                self.world.delete(surface)
            elif not ultraviolet_print.remaining_seconds:
                self.world.remove(surface, UltravioletPrint)


def _on_interaction(world: World, event: Interaction) -> None:
    """Roll for a print on the touched object, if the ghost has the `ultraviolet` evidence."""
    ghost, rng = the_ghost(world), world.random("prints")
    leaves_prints = world.table(InteractionDefinition)[event.kind].prints
    if (
        leaves_prints
        and gives(world, "ultraviolet")
        and rng.chance(world.stat(PRINT_CHANCE, ghost))
    ):
        is_odd = rng.chance(world.stat(ODD_PRINT_CHANCE, ghost))
        world.add(event.object, UltravioletPrint(world.given(Difficulty).print_life, is_odd))


def setup(mod: Mod) -> None:
    """Register the print expiry system and the interaction handler."""
    mod.systems(PrintsFade)
    mod.on(Interaction, _on_interaction)
