"""Converts the player's menu selections and `SETTING=VALUE` arguments to contract settings."""

from game.career.preferences import Preferences
from game.career.profile import Profile
from game.components.settings import RANDOM_WEATHER, Settings
from game.contract.defaults import DEFAULT_PLAY_DIFFICULTY
from game.contract.settings import generate_seed, parse_settings
from game.engine.names import normalize_name
from game.engine.rules import Rules

_PAY_DISABLING_SETTINGS = {"ghost", "room", "seed", "tier", "loadout"}


def build_play_settings(rules: Rules, arguments: list[str]) -> Settings:
    """Parse `arguments` over the defaults for play: difficulty, any weather and a random seed."""
    defaults = [f"difficulty={DEFAULT_PLAY_DIFFICULTY}", f"weather={RANDOM_WEATHER}"]
    return parse_settings(rules, [*defaults, f"seed={generate_seed()}", *arguments])


def is_eligible_for_pay(arguments: list[str]) -> bool:
    """Return whether `arguments` set none of `_PAY_DISABLING_SETTINGS`."""
    return _PAY_DISABLING_SETTINGS.isdisjoint(
        normalize_name(argument.partition("=")[0]) for argument in arguments
    )


def format_setting_arguments(values: dict[str, str]) -> list[str]:
    """Return each item of `values` as a `SETTING=VALUE` argument."""
    return [f"{key}={value}" for key, value in values.items()]


def build_menu_arguments(preferences: Preferences, profile: Profile) -> list[str]:
    """Return the arguments for the map, bot count and difficulty selected in `preferences`."""
    difficulty = profile.customs.get(preferences.custom, {"difficulty": preferences.difficulty})
    return [
        f"map={preferences.map}",
        f"bots={preferences.bots}",
        *format_setting_arguments(difficulty),
    ]
