"""The ultraviolet light, which reveals and charges prints."""

from game.components.evidence import EvidenceConfig, UltravioletPrint
from game.components.gear import Reading
from game.components.spatial import Position
from game.components.tools import Ultraviolet
from game.engine.mod import Mod
from game.engine.system import Phase, System
from game.engine.text import _
from game.engine.world import Entity, World
from game.systems.gear.beams import is_in_beam, is_shining
from game.systems.gear.readout import DIALS, Dial, Readout
from game.systems.witness import show_to_bystanders

_INITIAL_GLOW_SECONDS = 1.0


class UltravioletReading(System):
    """Charges the glow of each print in an ultraviolet beam, and sets the reading to their count.

    A charged print stays visible after it leaves the beam.
    """

    phase = Phase.SENSES
    period = 0.1
    derives = True

    def process(self, dt: float) -> None:
        world = self.world
        for item, (lamp, reading) in world.query(Ultraviolet, Reading):
            if not is_shining(world, item):
                reading.value = None
                continue
            reading.value, max_glow = 0, world.given(EvidenceConfig).longest_glow
            for _surface, (ultraviolet_print, position) in world.query(UltravioletPrint, Position):
                if is_in_beam(world, item, position.point):
                    charged_glow = ultraviolet_print.glow_seconds + dt * (
                        1 + (max_glow - _INITIAL_GLOW_SECONDS) / lamp.charge_seconds
                    )
                    ultraviolet_print.glow_seconds = min(
                        max_glow, max(_INITIAL_GLOW_SECONDS, charged_glow)
                    )
                    reading.value += 1
                    show_to_bystanders(world, "ultraviolet", position.point)


def _get_readout(world: World, item: Entity) -> Readout:
    """Return whether the light `item` is off or illuminates a print, as a readout."""
    print_count = world.get(item, Reading).value
    if print_count is None:
        return Readout(_("Off"), "dim")
    return Readout(_("A print!"), "good") if print_count else Readout(_("No print"))


def setup(mod: Mod) -> None:
    """Register the ultraviolet part, its system and its dial."""
    mod.parts(Ultraviolet)
    mod.systems(UltravioletReading)
    mod.hook(DIALS, "ultraviolet", Dial(Ultraviolet, _get_readout))
