"""Finds mods and sorts them by dependency, without running their code."""

from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, Field, ValidationError

from game.engine.errors import BadInput, ModLoadError
from game.engine.field_errors import format_field_error
from game.engine.ids import BASE
from game.engine.names import normalize_name
from game.engine.rules import Data
from game.engine.text import _
from game.engine.validation import explain_validation_error
from game.modding.data import read_toml

ENTRY_POINT_GROUP = "coldspot.mods"
NAME_PATTERN = r"^[a-z][a-z0-9_]{0,39}$"
RESERVED_NAMES = (BASE, "engine")

_ModName = Annotated[
    str,
    Field(pattern=NAME_PATTERN),
    BeforeValidator(
        lambda name: normalize_name(name).replace("-", "_") if isinstance(name, str) else name
    ),
]


class Manifest(Data):
    """The schema of mod.toml."""

    name: _ModName
    version: Annotated[str, Field(coerce_numbers_to_str=True)]
    depends: tuple[_ModName, ...] = ()
    description: str = ""


class ModPackage(NamedTuple):
    """A mod's directory, with its validated manifest."""

    manifest: Manifest
    path: Path

    @property
    def name(self) -> str:
        """The mod's name, from its manifest."""
        return self.manifest.name

    @property
    def has_code(self) -> bool:
        """Whether the directory contains an `__init__.py`."""
        return (self.path / "__init__.py").is_file()


def read_mod_package(path: Path) -> ModPackage:
    """Return the mod in the directory `path`. Raises `BadInput` unless its mod.toml is valid."""
    manifest_path = path / "mod.toml"
    if not manifest_path.is_file():
        raise BadInput(_("{path}: not a mod, which is a folder with a mod.toml", path=path))
    try:
        manifest = Manifest.model_validate(read_toml(manifest_path))
    except ValidationError as error:
        lines = (
            f"{manifest_path}: {format_field_error(key, message)}"
            for key, message in explain_validation_error(error, Manifest)
        )
        raise BadInput("\n".join(lines)) from None
    if manifest.name in RESERVED_NAMES:
        raise BadInput(
            _(
                '{path}: the name "{name}" is the game\'s own',
                path=manifest_path,
                name=manifest.name,
            )
        )
    return ModPackage(manifest, path)


def find_mods(mods_directory: Path) -> tuple[list[ModPackage], list[str]]:
    """Return the valid mods, sorted by name, and an error message for each invalid one.

    It searches `mods_directory` and the installed Python packages.
    """
    packages, errors = [], []
    for path in (
        *sorted(mods_directory.glob("[!._]*/"), key=Path.as_posix),
        *_find_installed_directories(),
    ):
        try:
            packages.append(read_mod_package(path))
        except BadInput as error:
            errors.append(str(error))
    return sorted(packages, key=lambda package: package.name), errors


def _find_installed_directories() -> Iterator[Path]:
    """Yield the directory of each mod that an installed package declares as an entry point."""
    for entry_point in entry_points(group=ENTRY_POINT_GROUP):
        # Finding a dotted name would import its parents, so only the first part is looked up.
        top_package, *subpackages = entry_point.module.split(".")
        spec = find_spec(top_package)
        locations = list(spec.submodule_search_locations or ()) if spec else []
        yield Path(locations[0] if locations else top_package, *subpackages)


def sort_by_dependencies(packages: Iterable[ModPackage]) -> list[ModPackage]:
    """Return `packages` with dependencies first, and otherwise sorted by name.

    Raises `ModLoadError` for a duplicate name, or a missing or circular dependency.
    """
    by_name: dict[str, ModPackage] = {}
    errors = []
    for package in packages:
        first = by_name.setdefault(package.name, package)
        if first.path.resolve() != package.path.resolve():
            message = _(
                "a duplicate: {first} and {second} have this name",
                first=first.path,
                second=package.path,
            )
            errors.append((package.name, message))
    dependencies_by_name = {
        name: set(package.manifest.depends) - {BASE} for name, package in by_name.items()
    }
    for name, dependencies in dependencies_by_name.items():
        for missing in sorted(dependencies - by_name.keys()):
            errors.append((name, _('it depends on "{other}", which is not loaded', other=missing)))
    if errors:
        raise ModLoadError(errors)
    sorter = TopologicalSorter(dependencies_by_name)
    try:
        sorter.prepare()
    except CycleError as error:
        message = _("a circular dependency: {cycle}", cycle=" > ".join(error.args[1]))
        raise ModLoadError([(name, message) for name in error.args[1]]) from None
    ordered: list[ModPackage] = []
    ready: set[str] = set()
    while sorter.is_active():
        ready.update(sorter.get_ready())
        ordered.append(by_name[min(ready)])
        ready.remove(ordered[-1].name)
        sorter.done(ordered[-1].name)
    return ordered
