"""Sanity medication, which restores sanity over time."""

from game.components.gear import GearUsed
from game.components.investigator import Alive, Refused
from game.components.noise import Noise
from game.components.sanity import Medicated, Sanity, SanityConfig
from game.components.settings import Difficulty
from game.components.tools import Medicine, Swallowed
from game.engine.mod import Mod
from game.engine.system import Phase, System
from game.engine.text import later
from game.engine.world import World
from game.systems.gear.hands import use_up
from game.systems.queries import place_of
from game.systems.sanity.change import change_sanity


class Recovery(System):
    """Restores the sanity of each active dose at a constant rate."""

    phase = Phase.SANITY

    def process(self, dt: float) -> None:
        for investigator, (medicated, _alive) in self.world.query(Medicated, Alive):
            sanity_gain = sum(
                min(remaining_sanity, rate * dt) for remaining_sanity, rate in medicated.doses
            )
            change_sanity(self.world, investigator, sanity_gain, "medication")
            doses = (
                (remaining_sanity - rate * dt, rate) for remaining_sanity, rate in medicated.doses
            )
            medicated.doses = [dose for dose in doses if dose[0] > 1e-9]
            if not medicated.doses:
                self.world.remove(investigator, Medicated)


def _on_gear_used(world: World, event: GearUsed) -> None:
    """Consume the used medication and start a dose. Refuse above `medication_limit` sanity."""
    if not (medicine := world.find(event.item, Medicine)):
        return
    if world.get(event.who, Sanity).value > world.given(SanityConfig).medication_limit:
        world.emit(Refused(event.who, later("You feel fine. Keep it for later.")))
        return
    sanity_amount = world.given(Difficulty).medication
    medicated = world.find(event.who, Medicated) or Medicated([])
    medicated.doses.append((sanity_amount, sanity_amount / medicine.seconds))
    medicated.free_sprint |= medicine.free_sprint
    world.add(event.who, medicated)
    world.emit(Noise("pills", place_of(world, event.who), event.who))
    world.emit(Swallowed(event.who))
    use_up(world, event.item)


def setup(mod: Mod) -> None:
    """Register the medicine part, its system and its handler."""
    mod.parts(Medicine)
    mod.systems(Recovery)
    mod.on(GearUsed, _on_gear_used)
