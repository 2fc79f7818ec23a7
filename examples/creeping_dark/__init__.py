"""Replaces the passive drain with one that increases with the time spent in darkness."""

from dataclasses import dataclass

from game.api import (
    DRAIN_RATE,
    PATHS,
    Alive,
    Data,
    Entity,
    Field,
    Mod,
    Session,
    System,
    World,
    add_commands,
    change_sanity,
    command,
)


class CreepConfig(Data):
    """The drain multiplier reaches 1 after `seconds_to_usual`, and is capped at `most`."""

    seconds_to_usual: float
    most: float


@dataclass
class InTheDark:
    """The number of consecutive seconds for which an investigator has been draining."""

    seconds: float = 0.0


class CreepingDrain(System):
    """Scales `DRAIN_RATE`, so lights, difficulty and other mods still affect the drain."""

    def process(self, dt: float) -> None:
        world, config = self.world, self.world.given(CreepConfig)
        for investigator, _alive in world.each(Alive):
            if not (rate := world.stat(DRAIN_RATE, investigator)):
                world.remove(investigator, InTheDark)
                continue
            if not world.has(investigator, InTheDark):
                world.add(investigator, InTheDark())
            darkness = world.get(investigator, InTheDark)
            darkness.seconds += dt
            multiplier = min(config.most, darkness.seconds / config.seconds_to_usual)
            change_sanity(world, investigator, -rate * multiplier * dt, "creeping dark")


@command("brood WHO SECONDS", changes=True)
def set_darkness_seconds(session: Session, investigator: Entity, seconds: float) -> None:
    """Set how long an investigator has been in the dark."""
    session.world.add(investigator, InTheDark(seconds))


def get_darkness_seconds(world: World, investigator: Entity) -> float:
    """Return the seconds that `investigator` has spent in the dark, or 0."""
    return (world.find(investigator, InTheDark) or InTheDark()).seconds


def setup(mod: Mod) -> None:
    """Register the config, the replacement system, the `WHO.dark` path and `brood`."""
    mod.figures("creep", CreepConfig)
    mod.replace_system("PassiveDrain", CreepingDrain)
    mod.hook(PATHS, "WHO.dark", Field(get_darkness_seconds))
    add_commands(mod, set_darkness_seconds)
