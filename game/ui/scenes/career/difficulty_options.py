"""The label, description and selectable values of each custom difficulty setting."""

from typing import NamedTuple, get_args

from game.components.gear import GearDefinition
from game.components.settings import RANDOM_WEATHER, Difficulty, WeatherDefinition
from game.engine.rules import Rules
from game.engine.text import _, format_number, later
from game.systems.cursed.curse import get_possession_ids


class DifficultyOption(NamedTuple):
    """The untranslated label and description of one setting, and its selectable numbers."""

    label: str
    description: str
    steps: tuple[float, ...] = ()  # Empty unless the setting is numeric.


_SANITY_STEPS, _FRACTION_STEPS = tuple(range(0, 101, 5)), (0, 0.25, 0.5, 0.75, 1)
_SPEED_STEPS = (0.5, 0.75, 1, 1.25, 1.5)

DIFFICULTY_OPTIONS = {
    "sanity": DifficultyOption(
        later("Starting sanity"), later("Most ghosts hunt under 50."), _SANITY_STEPS
    ),
    "medication": DifficultyOption(
        later("Medication"), later("The sanity that one dose restores."), _SANITY_STEPS
    ),
    "drain": DifficultyOption(
        later("Drain"), later("How fast the dark works."), (0, 0.5, 1, 1.5, 2)
    ),
    "setup": DifficultyOption(
        later("Setup time"), later("Seconds with no hunts."), (0, 30, 60, 120, 180, 240, 300)
    ),
    "sprint": DifficultyOption(
        later("Sprinting"), later("Whether you can sprint, and for how long.")
    ),
    "player_speed": DifficultyOption(later("Your speed"), later("Times the usual."), _SPEED_STEPS),
    "flashlights": DifficultyOption(later("Flashlights"), later("Whether the truck brings any.")),
    "keep_gear": DifficultyOption(
        later("Keep gear on dying"), later("With this on, nothing is paid.")
    ),
    "ghost_speed": DifficultyOption(
        later("Ghost's speed"), later("Times the usual, in a hunt."), _SPEED_STEPS
    ),
    "roaming": DifficultyOption(later("Roaming"), later("How often it leaves its room.")),
    "favorite_change": DifficultyOption(
        later("Changing rooms"), later("How readily it moves house.")
    ),
    "activity": DifficultyOption(later("Activity"), later("How often it touches things.")),
    "events": DifficultyOption(later("Manifestations"), later("How often it shows itself.")),
    "friendly": DifficultyOption(
        later("Friendly ghost"), later("It never hunts, and nothing is paid.")
    ),
    "grace": DifficultyOption(
        later("Grace"), later("Seconds to run before a hunt can kill."), (0, 1, 2, 3, 4, 5)
    ),
    "hunt_duration": DifficultyOption(
        later("Hunt length"), later("A larger place makes it longer still.")
    ),
    "kill_extension": DifficultyOption(
        later("Kills extend a hunt"), later("With none, a kill ends it.")
    ),
    "evidence": DifficultyOption(
        later("Evidence given"), later("The rest is hidden."), (0, 1, 2, 3)
    ),
    "print_chance": DifficultyOption(
        later("Chance of prints"), later("For a ghost that leaves them."), _FRACTION_STEPS
    ),
    "print_life": DifficultyOption(
        later("Life of prints"), later("Seconds until they fade."), (15, 30, 60, 90, 120, 180)
    ),
    "weather": DifficultyOption(
        later("Weather"), later("It sets the cold, and how far sounds carry.")
    ),
    "doors_open": DifficultyOption(
        later("Doors open at the start"), later("An open door hides its tracks.")
    ),
    "hiding": DifficultyOption(
        later("Hiding places"), later("The rest are blocked, but one on each floor.")
    ),
    "breaker": DifficultyOption(later("Breaker"), later("How you find it.")),
    "breaker_on_map": DifficultyOption(
        later("Breaker in the briefing"), later("Whether you are told its room.")
    ),
    "tells_shyness": DifficultyOption(
        later("Shyness in the briefing"), later("Whether it answers a group.")
    ),
    "sanity_monitor": DifficultyOption(later("Sanity monitor"), later("Whether it works.")),
    "activity_monitor": DifficultyOption(later("Activity monitor"), later("Whether it works.")),
    "hunt_reads_monitor": DifficultyOption(
        later("Hunts follow the monitor"), later("Its error can then tip a hunt.")
    ),
    "cursed": DifficultyOption(
        later("Cursed possessions"), later("How many lie on the site, or which one.")
    ),
}
_VALUE_LABELS = {
    "true": later("Yes"),
    "false": later("No"),
    "none": later("None"),
    "low": later("Low"),
    "medium": later("Medium"),
    "high": later("High"),
    "very_high": later("All"),
    "on": later("On"),
    "off": later("Off"),
    "broken": later("Broken"),
    "unlimited": later("Unlimited"),
    RANDOM_WEATHER: later("Random"),
}


def serialize_value(value: object) -> str:
    """Return `value` as it is written in a `key=value` setting."""
    return f"{value:g}" if type(value) in (int, float) else str(value).lower()


def format_value_label(value: object) -> str:
    """Return the translated label of `value`."""
    if isinstance(value, float):
        return format_number(value)
    return _(_VALUE_LABELS.get(serialize_value(value), serialize_value(value)))


def build_value_labels(rules: Rules, setting_name: str) -> dict[str, str]:
    """Map each selectable value of `setting_name`, in serialized form, to its translated label."""
    if setting_name == "weather":
        weather_labels = {
            name: _(weather.name) for name, weather in rules.table(WeatherDefinition).items()
        }
        return {RANDOM_WEATHER: _(_VALUE_LABELS[RANDOM_WEATHER]), **weather_labels}
    if setting_name == "cursed":
        possession_labels = {
            name: _(rules.table(GearDefinition)[name].name) for name in get_possession_ids(rules)
        }
        return {
            str(count): str(count) for count in range(len(possession_labels) + 1)
        } | possession_labels
    values = (
        DIFFICULTY_OPTIONS[setting_name].steps
        or get_args(Difficulty.model_fields[setting_name].annotation)
        or (False, True)
    )
    return {serialize_value(value): format_value_label(value) for value in values}
