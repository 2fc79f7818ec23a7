"""Selects the mods to load, and loads them after the base game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from game.engine.errors import ModLoadError
from game.engine.memory import pause_gc
from game.engine.names import normalize_name
from game.engine.text import _
lazy from game.base import build_base_source
lazy from game.engine.rules import Rules
lazy from game.modding.discovery import (
    ModPackage,
    find_mods,
    read_mod_package,
    sort_by_dependencies,
)
lazy from game.modding.importing import build_mod_source
lazy from game.modding.loader import build_game_definition
lazy from game.storage.user_directories import get_user_data_directory


def get_mods_directory() -> Path:
    """Return the directory of the user's mods."""
    return get_user_data_directory() / "mods"


@pause_gc()
def load_rules_with_packages(packages: Iterable[ModPackage]) -> Rules:
    """Return the rules of the base game plus `packages`. Raises `ModLoadError`."""
    return build_game_definition(
        [build_base_source(), *map(build_mod_source, sort_by_dependencies(packages))]
    )


def _find_packages(names: set[str]) -> list[ModPackage]:
    """Return the installed mods that are called one of `names`."""
    packages = find_mods(get_mods_directory())[0] if names else []
    return [package for package in packages if package.name in names]


@dataclass(frozen=True)
class ModSelection:
    """The mods requested on the command line. Nothing is cached, so `load` also reloads."""

    arguments: Sequence[str] = ()  # each value of --mod: a path, or the name of an available mod

    def resolve_packages(self) -> list[ModPackage]:
        """Return the package for each of `arguments`. An existing path takes precedence."""
        mod_names = [argument for argument in self.arguments if not Path(argument).exists()]
        available = (
            {package.name: package for package in find_mods(get_mods_directory())[0]}
            if mod_names
            else {}
        )
        return [
            available[normalize_name(argument)]
            if argument in mod_names and normalize_name(argument) in available
            else read_mod_package(Path(argument))
            for argument in self.arguments
        ]

    def find_directories(self, enabled_names: Sequence[str]) -> list[Path]:
        """Return the directories of the mods that `load` would try. No mod's code runs."""
        packages = self.resolve_packages()
        return [package.path for package in (*packages, *_find_packages(set(enabled_names)))]

    def load(self, enabled_names: Sequence[str] = (), notices: list[str] | None = None) -> Rules:
        """Return the rules with the requested mods, and the mods in `enabled_names`.

        An enabled mod that is missing or fails is omitted, with a message in `notices`. A requested
        mod that fails raises `BadInput`.
        """
        notices = [] if notices is None else notices
        requested = self.resolve_packages()
        optional_names = set(enabled_names) - {package.name for package in requested}
        optional = _find_packages(optional_names)
        for name in sorted(optional_names - {package.name for package in optional}):
            notices.append(
                _("The mod {name} is switched on, but cannot be found or read.", name=name)
            )
        while True:
            try:
                return load_rules_with_packages([*requested, *optional])
            except ModLoadError as error:
                if not (failed_names := error.mods & {package.name for package in optional}):
                    raise
                notices.append(
                    _("Left out: {names}.\n{why}", names=", ".join(sorted(failed_names)), why=error)
                )
                optional = [package for package in optional if package.name not in failed_names]
