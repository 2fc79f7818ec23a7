"""Non-fatal findings that the map reader collects for `coldspot check`."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from game.engine.geometry import Point
from game.engine.text import _
from game.site.tiled.schema import Property


@dataclass
class Diagnostics:
    """The warnings about one map, and the image files that it refers to."""

    warnings: dict[str, Point | None] = field(default_factory=dict)  # message: first position
    image_names: list[tuple[Path, str]] = field(default_factory=list)  # directory, relative path

    def add_warning(self, message: str, position: Point | None = None) -> None:
        """Record `message` with `position`, unless the same message is already recorded."""
        self.warnings.setdefault(message, position)

    def filter_defaults(
        self, class_name: str, members: Iterable[Property], known_names: Collection[str]
    ) -> list[Property]:
        """Return the `members` of a project's class that the game reads, and warn of the rest."""
        known_members = []
        for member in members:
            if member.key in known_names:
                known_members.append(member)
            else:
                message = _('class "{name}" of the Tiled project: unknown property "{member}"')
                self.add_warning(message.format(name=class_name, member=member.name))
        return known_members

    def uses_image(self, path: Path) -> bool:
        """Return whether the existing file `path` is an image of a tileset or an image layer."""
        images = (directory / name for directory, name in self.image_names)
        return any(image.is_file() and image.samefile(path) for image in images)
