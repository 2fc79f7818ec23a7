"""Converts `SETTING=VALUE` tokens to `Settings`, and back."""

import secrets
from collections.abc import Iterable
from pathlib import Path

from game.components.ghost import GhostType
from game.components.settings import (
    MAX_PLAYERS,
    PRESET_ONLY_FIELDS,
    RANDOM_WEATHER,
    Difficulty,
    Settings,
    WeatherDefinition,
)
from game.engine.errors import BadInput, add_error_context
from game.engine.map_files import MAP_SUFFIXES
from game.engine.names import normalize_name, resolve_name
from game.engine.rules import Data, Rules
from game.engine.text import _
from game.site.tiled.reader import resolve_map_name
from game.systems.cursed.curse import parse_cursed_setting
from game.systems.gear.stock import parse_loadout

CONTRACT_SETTING_NAMES = [name for name in Settings.model_fields if name != "custom"]
DIFFICULTY_SETTING_NAMES = [
    name for name in Difficulty.model_fields if name not in PRESET_ONLY_FIELDS
]
SCHEMAS_BY_SETTING: frozendict[str, type[Data]] = frozendict(
    difficulty=Difficulty, ghost=GhostType, weather=WeatherDefinition
)


def parse_settings(rules: Rules, tokens: Iterable[str], base_directory: Path = Path()) -> Settings:
    """Return the settings that `tokens` give. Raises `BadInput` for an invalid name or value.

    The last token for a setting takes precedence. A map path is relative to `base_directory`.
    """
    contract_values: dict[str, str] = {}
    difficulty_overrides: dict[str, str] = {}
    for token in tokens:
        input_name, equals, value = token.partition("=")
        if not equals and (inferred_key := _infer_setting_name(rules, token)):
            raise BadInput(_("write {key}={value}", key=inferred_key, value=token))
        key = resolve_name(
            input_name, [*CONTRACT_SETTING_NAMES, *DIFFICULTY_SETTING_NAMES], _("setting")
        )
        if not equals or not value:
            raise BadInput(_("{key} needs a value, as in {key}=VALUE", key=key))
        if key in DIFFICULTY_SETTING_NAMES:
            difficulty_overrides[key] = normalize_name(value)
        elif key in SCHEMAS_BY_SETTING:
            contract_values[key] = resolve_name(
                value,
                [*rules.table(SCHEMAS_BY_SETTING[key]), *[RANDOM_WEATHER] * (key == "weather")],
                key,
            )
        else:
            contract_values[key] = (
                resolve_map_name(rules, value, base_directory) if key == "map" else value
            )
    with add_error_context(_("settings")):
        settings = Settings.model_validate(
            {**contract_values, "custom": dict(sorted(difficulty_overrides.items()))}
        )
        if "players" not in contract_values:  # default to one human player plus the bots
            settings = settings.copy_with(players=min(MAX_PLAYERS, settings.bots + 1))
        if settings.bots > settings.players:
            raise BadInput(_("there cannot be more bots than players"))
        parse_cursed_setting(rules, build_difficulty(rules, settings).cursed)
        parse_loadout(rules, settings.loadout or "")
    return settings


def _infer_setting_name(rules: Rules, value: str) -> str | None:
    """Return the name of the setting for which `value` is a known id or map, or None."""
    if normalize_name(value) in rules.maps or normalize_name(value).endswith(MAP_SUFFIXES):
        return "map"
    return next(
        (
            key
            for key, schema in SCHEMAS_BY_SETTING.items()
            if normalize_name(value) in rules.table(schema)
        ),
        None,
    )


def generate_seed() -> int:
    """Return a random seed of up to nine digits, from the operating system's entropy."""
    return secrets.randbelow(1_000_000_000)


def build_difficulty(rules: Rules, settings: Settings) -> Difficulty:
    """Return the difficulty preset of `settings`, with `settings.custom` applied and validated."""
    presets = rules.table(Difficulty)
    preset = presets[resolve_name(settings.difficulty, presets, _("difficulty"))]
    return Difficulty.model_validate(preset.model_dump() | settings.custom)


def format_settings(settings: Settings) -> list[str]:
    """Return the `SETTING=VALUE` tokens from which `parse_settings` recreates `settings`."""
    contract_values = {
        key: value
        for key in CONTRACT_SETTING_NAMES
        if (value := getattr(settings, key)) is not None
    }
    if settings.loadout == "":  # a token needs a value
        contract_values["loadout"] = ","
    return [f"{key}={value}" for key, value in (contract_values | settings.custom).items()]
