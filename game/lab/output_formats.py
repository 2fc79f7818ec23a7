"""The formats that the file commands write, and how to recognize a file of each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pydantic_core import from_json

from game.contract.recording import Recording
from game.contract.save import Save
from game.engine.errors import BadInput
from game.engine.files import read_text
from game.engine.text import later
from game.storage.documents import Document

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"


@dataclass(frozen=True)
class OutputFormat:
    """A file format that a command writes, and a test for existing files of that format."""

    description: str  # untranslated, for error messages
    matches_file: Callable[[Path], bool]  # called only with a regular file


def _has_document_format(document_type: type[Document], path: Path) -> bool:
    """Return whether the JSON at `path` has the `format` field of `document_type`.

    Nothing else is compared, so that a truncated or outdated document matches too.
    """
    try:
        content = from_json(read_text(path, document_type.MAX_MEGABYTES), allow_partial=True)
    except BadInput, ValueError:
        return False
    expected_format = document_type.model_fields["format"].default
    return isinstance(content, dict) and content.get("format") == expected_format


def _has_png_signature(path: Path) -> bool:
    """Return whether the file at `path` begins with the PNG signature."""
    with path.open("rb") as stream:
        return stream.read(len(_PNG_SIGNATURE)) == _PNG_SIGNATURE


SAVE_FORMAT = OutputFormat(later("a save"), partial(_has_document_format, Save))
RECORDING_FORMAT = OutputFormat(later("a recording"), partial(_has_document_format, Recording))
PNG_FORMAT = OutputFormat(later("a PNG image"), _has_png_signature)
