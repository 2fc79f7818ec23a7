"""The passive sanity drain, its modifiers, and the sanity cost of a death."""

from game.components.contract import Setup
from game.components.investigator import Alive, Death
from game.components.light import RoomLight
from game.components.room import InRoom, Room
from game.components.sanity import Sanity, SanityConfig
from game.components.settings import Difficulty, Settings
from game.engine.geometry import lerp
from game.engine.mod import Mod
from game.engine.stats import Stat, constant
from game.engine.system import Phase, System
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.queries import get_map_size, get_weather, is_solo
from game.systems.sanity.change import change_sanity, get_minimum_sanity


class PassiveDrain(System):
    """Drains the sanity of each living investigator on the site at `DRAIN_RATE`."""

    phase = Phase.SANITY

    def process(self, dt: float) -> None:
        for investigator, _components in self.world.query(Sanity, Alive, InRoom):
            drain_rate = self.world.stat(DRAIN_RATE, investigator)
            change_sanity(self.world, investigator, -drain_rate * dt, "darkness")


def _get_base_drain_rate(world: World, _investigator: Entity) -> float:
    """Return the drain in points per second for the map size, during or after setup."""
    setup_rate, normal_rate = world.given(SanityConfig).drain[get_map_size(world)]
    return setup_rate if world.single(Setup).left else normal_rate


def _get_map_label(world: World) -> str:
    """Return the translated label of the base drain rate."""
    labels_by_size = {"small": _("small map"), "medium": _("medium map"), "large": _("large map")}
    label = labels_by_size[get_map_size(world)]
    return _("{map} in setup", map=label) if world.single(Setup).left else label


def _get_difficulty_label(world: World) -> str:
    """Return the translated difficulty name, or "custom" if the settings override the drain."""
    is_custom = "drain" in world.given(Settings).custom
    return _("custom") if is_custom else _(world.given(Difficulty).name)


def _get_drain_factor_label(world: World) -> str:
    """Return the difficulty label, with the weather's name if the weather adds drain."""
    label, weather = _get_difficulty_label(world), get_weather(world)
    return f"{label} + {_(weather.name)}" if weather.drain else label


DRAIN_RATE: Stat[Entity] = Stat("drain", _get_base_drain_rate, _get_map_label, "/s")
DRAIN_FACTOR: Stat[Entity] = Stat(
    "drain_factor",
    lambda world, _investigator: world.given(Difficulty).drain,
    _get_difficulty_label,
)


# The fraction of the protection from lights and flames that an investigator receives.
LIGHT_PROTECTION: Stat[Entity] = constant("protection", 1.0)


def _get_solo_multiplier(world: World, _investigator: Entity) -> float | None:
    """Return the drain multiplier of a solo contract, or None with a team."""
    return world.given(SanityConfig).solo if is_solo(world) else None


def _get_room_light_multiplier(world: World, investigator: Entity) -> float | None:
    """Return the drain multiplier for the room's main lights, or None if none is lit.

    A fully lit room stops the drain, unless it is a large room.
    """
    membership = world.find(investigator, InRoom)
    if membership is None or not (lit_fraction := world.get(membership.room, RoomLight).share):
        return None
    lit_fraction *= world.stat(LIGHT_PROTECTION, investigator)
    is_large_room = world.get(membership.room, Room).large
    return lerp(
        1.0, world.given(SanityConfig).large_room_lit if is_large_room else 0.0, lit_fraction
    )


def _get_not_begun_multiplier(world: World, _investigator: Entity) -> float | None:
    """Return 0 until an exit has been opened, then None."""
    return None if world.single(Setup).begun else 0.0


def _get_off_site_or_dead_multiplier(world: World, investigator: Entity) -> float | None:
    """Return 0 if `investigator` is off the site or dead, otherwise None."""
    return None if world.has(investigator, InRoom) and world.has(investigator, Alive) else 0.0


def _get_setup_minimum_multiplier(world: World, investigator: Entity) -> float | None:
    """Return 0 if `investigator` is at or below the setup minimum, otherwise None."""
    minimum = get_minimum_sanity(world)
    return 0.0 if minimum and world.get(investigator, Sanity).value <= minimum else None


def _on_death(world: World, event: Death) -> None:
    """Subtract the death cost from the sanity of every other investigator, alive or dead."""
    for investigator, _sanity in world.each(Sanity):
        if investigator != event.who:
            change_sanity(world, investigator, -world.given(SanityConfig).death, "death")


def setup(mod: Mod) -> None:
    """Register the `sanity` config, the drain system, its multipliers and the death handler."""
    mod.figures("sanity", SanityConfig)
    mod.systems(PassiveDrain)
    mod.multiply(
        DRAIN_RATE,
        _get_drain_factor_label,
        lambda world, investigator: world.stat(DRAIN_FACTOR, investigator),
    )
    mod.multiply(DRAIN_RATE, later("solo"), _get_solo_multiplier)
    mod.multiply(DRAIN_RATE, later("room lights"), _get_room_light_multiplier)
    mod.multiply(DRAIN_RATE, later("no exit opened yet"), _get_not_begun_multiplier)
    mod.multiply(DRAIN_RATE, later("off the site or dead"), _get_off_site_or_dead_multiplier)
    mod.multiply(DRAIN_RATE, later("setup floor"), _get_setup_minimum_multiplier)
    mod.on(Death, _on_death)
