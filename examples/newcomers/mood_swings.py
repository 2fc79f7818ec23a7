"""A trait with state, a system that updates it, and its own event."""

from dataclasses import dataclass

from game.api import (
    HUNT_SECONDS,
    Entity,
    Event,
    Mod,
    Phase,
    Rules,
    Setup,
    System,
    World,
    _,
    field_of,
)

from .hunt_profile import HuntProfile, register_hunt_profile


@dataclass
class MoodSwings:
    """Alternates between the `calm` and `angry` profiles every `seconds`.

    `angry_hunt_length` multiplies the duration of a hunt in the angry state.
    """

    seconds: float
    calm: HuntProfile
    angry: HuntProfile
    angry_hunt_length: float
    is_angry: bool = False
    elapsed: float = 0.0

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _("Every {seconds:g} s it swings between calm and fury.", seconds=self.seconds)


@dataclass(frozen=True)
class MoodSwung(Event):
    """Emitted when the state changes. `angry` is the new state."""

    angry: bool


class Swinging(System):
    """Toggles `MoodSwings.is_angry` periodically, once the investigation has begun."""

    phase = Phase.GHOST
    period = 1.0

    def process(self, dt: float) -> None:
        for _ghost, trait in self.world.each(MoodSwings):
            trait.elapsed += dt * self.world.single(Setup).begun
            if trait.elapsed >= trait.seconds:
                trait.elapsed, trait.is_angry = 0.0, not trait.is_angry
                self.world.emit(MoodSwung(trait.is_angry))


def _get_hunt_profile(world: World, ghost: Entity) -> HuntProfile | None:
    """Return the profile for the current state of `ghost`, or None without the trait."""
    trait = world.find(ghost, MoodSwings)
    return None if trait is None else trait.angry if trait.is_angry else trait.calm


def setup(mod: Mod) -> None:
    """Register `MoodSwings`, its system and its stat modifiers."""
    mod.parts(MoodSwings)
    mod.system(Swinging)
    register_hunt_profile(mod, "its mood", _get_hunt_profile)
    get_duration_multiplier = field_of(
        MoodSwings, lambda trait: trait.angry_hunt_length if trait.is_angry else None
    )
    mod.multiply(HUNT_SECONDS, "its mood", get_duration_multiplier)
