"""Reads tile images into the form that a `MapDefinition` embeds, within a save's limits."""

import base64
import hashlib
from pathlib import Path

from game.engine.errors import BadInput, add_error_context
from game.engine.files import MEGABYTE, check_size
from game.engine.text import _
from game.site.image_formats import read_image_header
from game.site.plan import MAX_IMAGE_PIXELS, TileImage
from game.site.svg import sanitize_svg

MAX_IMAGE_MEGABYTES = 16  # for each file, and for the sum of a plan's files
MAX_STORED_MEGABYTES = 30  # of a save's 32, for a plan with images and its objects' state
DIGEST_LENGTH = 16  # hexadecimal digits; every decal stores one
_STATE_BYTES_PER_SHAPE = 1000
_BYTES_PER_IMAGE_ENTRY = 80  # the JSON of a `TileImage` without its data


def read_tile_image(path: Path) -> TileImage | None:
    """Return the image at `path`, or None unless it is a readable file in a supported format.

    Raises `BadInput` if the file is larger than `MAX_IMAGE_MEGABYTES`.
    """
    try:
        if not path.is_file():
            return None
        with path.open("rb") as stream:
            content = stream.read(MAX_IMAGE_MEGABYTES * MEGABYTE + 1)
    except OSError:
        return None
    with add_error_context(path):
        check_size(len(content), MAX_IMAGE_MEGABYTES)
    if (header := read_image_header(content)) is None:
        return None
    try:
        content = sanitize_svg(content) if header.format == "svg" else content
    except ValueError:
        return None
    return TileImage(
        digest=hashlib.sha256(content).hexdigest()[:DIGEST_LENGTH],
        width=header.width,
        height=header.height,
        data=base64.b64encode(content).decode(),
    )


class ImageCollector:
    """The distinct images of one plan, in order of first use."""

    def __init__(self) -> None:
        self.images: dict[str, TileImage] = {}  # by digest
        self._pixel_count = self._file_bytes = self._stored_bytes = 0

    def add_image(self, image: TileImage) -> None:
        """Add `image` unless it is present.

        Raises `BadInput` instead if it would exceed a limit.
        """
        if image.digest in self.images:
            return
        pixel_count = self._pixel_count + image.width * image.height
        file_bytes = self._file_bytes + len(image.data.rstrip("=")) * 3 // 4
        stored_bytes = self._stored_bytes + len(image.data) + _BYTES_PER_IMAGE_ENTRY
        if pixel_count > MAX_IMAGE_PIXELS:
            message = _("the tile images have more than the limit of {limit:,} pixels")
            raise BadInput(message.format(limit=MAX_IMAGE_PIXELS))
        if file_bytes > MAX_IMAGE_MEGABYTES * MEGABYTE:
            message = _("the tile images add up to more than the limit of {limit} MB")
            raise BadInput(message.format(limit=MAX_IMAGE_MEGABYTES))
        _check_stored_size(stored_bytes)
        self._pixel_count, self._file_bytes = pixel_count, file_bytes
        self._stored_bytes = stored_bytes
        self.images[image.digest] = image

    def reserve_space(self, plan_bytes: int, shape_count: int) -> None:
        """Account for the rest of the save: the plan's JSON without images, and its objects.

        Raises `BadInput` if the images added so far do not fit beside them.
        """
        self._stored_bytes += plan_bytes + shape_count * _STATE_BYTES_PER_SHAPE
        if self.images:
            _check_stored_size(self._stored_bytes)


def _check_stored_size(byte_count: int) -> None:
    """Raise `BadInput` if `byte_count` exceeds `MAX_STORED_MEGABYTES`."""
    if byte_count > MAX_STORED_MEGABYTES * MEGABYTE:
        message = _(
            "the tile images, painted tiles and objects need {size:.1f} MB in a save, "
            "more than the limit of {limit} MB"
        )
        raise BadInput(message.format(size=byte_count / MEGABYTE, limit=MAX_STORED_MEGABYTES))
