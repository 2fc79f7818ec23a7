"""The custom types of the Tiled project that a map belongs to.

Tiled stores a class's default property values in the project file, and leaves them out of maps.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pydantic import Field

from game.engine.errors import BadInput, add_error_context
from game.engine.names import parse_integer
from game.engine.text import _
from game.site.tiled.diagnostics import Diagnostics
from game.site.tiled.documents import read_document, read_object_types
from game.site.tiled.schema import FileName, Property, Text, TiledModel

_TEXT_PROPERTIES = ("name", "size", "material", "room")


class CustomType(TiledModel):
    """A class or an enum."""

    name: Text
    members: list[Property] = []
    usages: list[str] = Field(default=[], alias="useAs")
    values: list[Text] = []
    values_as_flags: bool = Field(default=False, alias="valuesAsFlags")


class Project(TiledModel):
    """The contents of a `.tiled-project` file that affect how a map is read."""

    folders: list[FileName] = []
    types: list[CustomType] = Field(default=[], alias="propertyTypes")
    object_types_file: FileName = Field(default="", alias="objectTypesFile")  # up to Tiled 1.8

    def get_defaults(self, class_name: str, usage: str) -> list[Property]:
        """Return the members of `class_name`, if it may be used for a map, layer or object.

        A member with an empty value is left out, so that the game's own default applies.
        """
        for custom_type in self.types:
            if custom_type.name == class_name and usage in custom_type.usages:
                return [member for member in custom_type.members if member.value]
        return []

    def merge_properties(self, properties: Iterable[Property]) -> dict[str, Property]:
        """Key `properties` by normalized name, the last one winning, and resolve enum indexes."""
        merged = {tiled_property.key: tiled_property for tiled_property in properties}
        for key in _TEXT_PROPERTIES:
            if key in merged and merged[key].type == "int":
                merged[key] = self._resolve_enum(merged[key])
        return merged

    def _resolve_enum(self, tiled_property: Property) -> Property:
        """Return `tiled_property` with an enum index replaced by the name of that value."""
        for enum in self.types:
            if enum.name == tiled_property.custom_type and enum.values and not enum.values_as_flags:
                with add_error_context(tiled_property.name):
                    index = parse_integer(tiled_property.value, 0, len(enum.values) - 1)
                return tiled_property.model_copy(update={"value": enum.values[index]})
        return tiled_property


def find_project(map_path: Path, diagnostics: Diagnostics) -> Project:
    """Return the nearest project that lies beside `map_path`, or above it and lists its directory.

    A mod's map uses only a project inside the mod, so that it loads alike wherever it is installed.
    Returns an empty project if there is none.
    """
    map_directory = map_path.resolve().parent
    is_outside_mod = False
    for directory in (map_directory, *map_directory.parents):
        if is_outside_mod:
            with suppress(BadInput):
                if (project := _read_project(directory, map_directory)) and project.types:
                    message = _("the Tiled project in {path} is not read; move it into the mod")
                    diagnostics.add_warning(message.format(path=directory))
        elif project := _read_project(directory, map_directory):
            return project
        else:
            is_outside_mod = any(directory.glob("mod.toml", case_sensitive=False))
    return Project()


def _read_project(directory: Path, map_directory: Path) -> Project | None:
    """Return the project in `directory` that covers `map_directory`.

    Raises `BadInput` if several do, and their custom types differ.
    """
    projects = {}
    paths = directory.glob("[!.]*.tiled-project", case_sensitive=False)
    for path in sorted(paths, key=lambda path: path.name):
        with add_error_context(path):
            project = Project.model_validate(read_document(path, "project"))
            listed_directories = ((directory / name).resolve() for name in project.folders)
            if directory == map_directory or any(
                map(map_directory.is_relative_to, listed_directories)
            ):
                project.types += _read_legacy_classes(project, directory)
                projects[str(path)] = project
    first_project = next(iter(projects.values()), None)
    if first_project and any(other.types != first_project.types for other in projects.values()):
        message = _("these projects define different custom types; keep one: {paths}")
        raise BadInput(message.format(paths=", ".join(projects)))
    return first_project


def _read_legacy_classes(project: Project, directory: Path) -> list[CustomType]:
    """Return the classes in the project's Tiled 1.8 object types file, if that exists."""
    path = directory / project.object_types_file
    if not path.is_file():  # Tiled creates the file only when the first type is added
        return []
    with add_error_context(path):
        return [CustomType.model_validate(node) for node in read_object_types(path)]
