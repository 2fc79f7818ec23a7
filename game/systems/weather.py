"""Weather selection and its stat modifiers. In play, only a wish changes the weather."""

from game.components.contract import ContractStarted
from game.components.settings import RANDOM_WEATHER, CurrentWeather, Settings, WeatherDefinition
from game.engine.mod import Mod
from game.engine.stats import omit_if_one
from game.engine.text import _
from game.engine.world import ROOT, World
from game.systems.ghost.decisions import DEED_FACTOR
from game.systems.queries import get_weather
from game.systems.sanity.drain import DRAIN_FACTOR


def select_weather(world: World) -> None:
    """Set the weather from the settings, or by weighted random choice for `RANDOM_WEATHER`."""
    weather = world.given(Settings).weather
    if weather == RANDOM_WEATHER:
        weights = {
            weather_id: definition.weight
            for weather_id, definition in world.table(WeatherDefinition).items()
        }
        weather = world.random("weather").weighted(weights)
    world.add(ROOT, CurrentWeather(weather))


def _get_weather_label(world: World) -> str:
    """Return the translated name of the current weather."""
    return _(get_weather(world).name)


def _get_manifestation_multiplier(world: World, deed: str) -> float | None:
    """Return the weather's multiplier for the `manifest` deed, or None if it has no effect."""
    return omit_if_one(get_weather(world).manifestations) if deed == "manifest" else None


def setup(mod: Mod) -> None:
    """Register the `weather` table, its selection, and its drain and deed modifiers."""
    mod.table("weather", WeatherDefinition)
    mod.on(ContractStarted, lambda world, _event: select_weather(world))
    mod.add(
        DRAIN_FACTOR,
        _get_weather_label,
        lambda world, _investigator: get_weather(world).drain or None,
    )
    mod.multiply(DEED_FACTOR, _get_weather_label, _get_manifestation_multiplier)
