"""Encodes the album's pictures as PNG on any thread.

`pygame.image.save` takes about a frame for each picture. `zlib` releases the GIL.
"""

import base64
import struct
import zlib

import pygame

from game.career.autosave import PhotoEncoder
from game.components.reward import PhotoAlbum
from game.ui.presentation.game_presenter import GamePresenter

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH, _COLOR_TYPE_RGB, _FILTER_NONE = 8, 2, b"\0"


def capture_photos(presenter: GamePresenter) -> PhotoEncoder:
    """Copy the pixels of each photo, and return a function that encodes them in base64."""
    photo_count = len(presenter.view.world.single(PhotoAlbum).photos)
    surfaces = (
        presenter.photo_images.get_image(presenter.view, index) for index in range(photo_count)
    )
    images = [(pygame.image.tobytes(surface, "RGB"), *surface.size) for surface in surfaces]
    return lambda: {
        index: base64.b64encode(_encode_png(*image)).decode() for index, image in enumerate(images)
    }


def _encode_png(rgb_bytes: bytes, width: int, height: int) -> bytes:
    """Return a PNG file of `width` by `height` pixels from `rgb_bytes`, at 3 bytes per pixel."""
    stride = 3 * width
    rows = (_FILTER_NONE + rgb_bytes[y * stride : (y + 1) * stride] for y in range(height))
    chunks = {
        b"IHDR": struct.pack(">IIBB3x", width, height, _BIT_DEPTH, _COLOR_TYPE_RGB),
        b"IDAT": zlib.compress(b"".join(rows)),
        b"IEND": b"",
    }
    return _PNG_SIGNATURE + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        for name, data in chunks.items()
    )
