"""Versioned JSON files: read within a size limit, migrated, validated, and written atomically."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, Self

import pydantic_core

from game.engine.errors import BadInput, add_error_context
from game.engine.files import check_size, read_text, write_atomically
from game.engine.rules import Data
from game.engine.text import _

type JsonObject = dict[str, Any]
type Migration = Callable[[JsonObject], JsonObject]


class UnsupportedVersionError(BadInput):
    """The file's format version is higher than this release can read."""


class UnreadableFileError(BadInput):
    """The operating system refused to read the file, so its content may be intact."""


class Document(Data):
    """The schema of a stored file. A subclass gives `format` and `version` their defaults.

    `MIGRATIONS[n - 1]` converts raw JSON of version `n` to version `n + 1`, so a subclass has one
    migration fewer than its `version`. A migration returns a new object, and uses no model, since
    the models change with later versions.
    """

    MAX_MEGABYTES: ClassVar[int]
    MIGRATIONS: ClassVar[tuple[Migration, ...]] = ()

    format: str
    version: int

    @classmethod
    def read(cls, path: Path) -> Self:
        """Return the document at `path`, migrated to the current version. The file is unchanged.

        Raises `UnreadableFileError`, `UnsupportedVersionError`, or `BadInput` for invalid content.
        """
        with add_error_context(path):
            try:
                text = read_text(path, cls.MAX_MEGABYTES)
            except OSError as error:
                raise UnreadableFileError(error.strerror) from None
            try:
                content = pydantic_core.from_json(text, allow_inf_nan=False)
            except ValueError as error:
                raise BadInput(_("cut short, or not JSON: {cause}", cause=error)) from None
            return cls.model_validate(cls.migrate(content))

    @classmethod
    def migrate(cls, content: object) -> JsonObject:
        """Check the `format` and `version` of raw JSON, and convert it to the current version."""
        expected_format = cls.model_fields["format"].default
        current_version = cls.model_fields["version"].default
        if not isinstance(content, dict) or content.get("format") != expected_format:
            raise BadInput(_("not a {format} file", format=expected_format))
        stored_version = content.get("version")
        if type(stored_version) is not int or stored_version < 1:
            raise BadInput(_("its version is missing or damaged"))
        if stored_version > current_version:
            raise UnsupportedVersionError(
                _(
                    "from a newer Coldspot: its version is {version}, and this reads {newest}",
                    version=stored_version,
                    newest=current_version,
                )
            )
        try:
            for migration in cls.MIGRATIONS[stored_version - 1 :]:
                content = migration(content)
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            message = _(
                "not a valid file of version {version}: {cause!r}",
                version=stored_version,
                cause=error,
            )
            raise BadInput(message) from None
        return dict(content)

    def write(self, path: Path) -> None:
        """Replace the file at `path` atomically. Raises `BadInput` past `MAX_MEGABYTES`."""
        with add_error_context(path):
            content = self.model_dump_json().encode()
            check_size(len(content), self.MAX_MEGABYTES)
            write_atomically(path, content)
