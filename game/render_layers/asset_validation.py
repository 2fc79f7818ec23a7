"""Validates that every image and sound that the data refers to has a file."""

from collections.abc import Iterator

from game.components.gear import GearDefinition
from game.components.interaction import InteractionDefinition
from game.components.noise import SoundDefinition
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.text import _
from game.modding.asset_paths import find_asset, list_asset_paths
from game.site.catalog import ObjectDefinition
from game.site.materials import MaterialDefinition


def _list_required_assets(rules: Rules) -> Iterator[tuple[tuple[str, str], str, str]]:
    """Yield ((section, id), asset type, asset name) for each asset that `rules` refers to."""
    for key, gear in rules.table(GearDefinition).items():
        yield ("gear", key), "art", gear.art or f"gear/{key}"
    for key, object_definition in rules.table(ObjectDefinition).items():
        art = object_definition.art or f"objects/{key}"
        yield ("objects", key), "art", art
        for interaction in (
            rules.table(InteractionDefinition)[name] for name in object_definition.interactions
        ):
            if interaction.look:
                yield ("objects", key), "art", f"{art}_{interaction.look}"
    for key, interaction in rules.table(InteractionDefinition).items():
        for effect in filter(None, (interaction.overlay, interaction.flash)):
            yield ("interactions", key), "art", f"effects/{effect}"
    for key, material in rules.table(MaterialDefinition).items():
        for art in filter(None, (f"floors/{key}", material.wall, material.door)):
            yield ("materials", key), "art", art
    for key in rules.table(SoundDefinition):
        yield ("sounds", key), "sounds", key


def _find_missing_assets(rules: Rules) -> Iterator[tuple[tuple[str, ...], str]]:
    """Yield (data path, error message) for each required asset that has no file."""
    for data_path, asset_type, name in _list_required_assets(rules):
        if not find_asset(rules.asset_directories, asset_type, name):
            searched_paths = (
                " or ".join(map(str, list_asset_paths(rules.asset_directories, asset_type, name)))
                or name
            )
            yield data_path, _("its file is missing: {places}", places=searched_paths)


def setup(mod: Mod) -> None:
    """Register the check for missing assets."""
    mod.check(_find_missing_assets)
