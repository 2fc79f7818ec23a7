"""Identifies an image's format and size from its header, since only `game.ui` may decode it."""

import re
import struct
from typing import NamedTuple

from game.site.svg import read_svg_size

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_JPEG_FRAME_MARKERS = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_JPEG_MARKER = re.compile(rb"\xff[^\x00\xff]")
_TIFF_WIDTH_TAG, _TIFF_HEIGHT_TAG, _TIFF_SHORT_TYPE = 256, 257, 3
_NETPBM_HEADER = re.compile(rb"P[1-6](?:\s|#.*+)++(\d+)(?:\s|#.*+)++(\d+)")
_XPM_HEADER = re.compile(rb'/\* XPM \*/[^"]*"\s*(\d+)\s+(\d+)')
# TGA has no signature: this matches a valid color map type, image type and pixel depth.
_TGA_HEADER = re.compile(rb".[\0\1][\1\2\3\x09\x0a\x0b].{13}[\x08\x0f\x10\x18\x20]", re.DOTALL)


class ImageHeader(NamedTuple):
    """The format of an image and its size in pixels."""

    format: str  # the usual file extension, without a dot
    width: int
    height: int


def read_image_header(content: bytes) -> ImageHeader | None:
    """Return the header of the image file `content`.

    Returns None if it has no supported format, a damaged header or no pixels.
    """
    try:
        header = _parse_header(content)
    except ValueError, LookupError, OverflowError, struct.error:
        return None
    return header if min(header.width, header.height) > 0 else None


def _parse_header(content: bytes) -> ImageHeader:
    """Detect the format of `content` and read its size. Unrecognized content is parsed as SVG."""
    if content.startswith(PNG_SIGNATURE):
        return ImageHeader("png", *struct.unpack_from(">II", content, 16))
    if content.startswith(b"\xff\xd8"):
        return ImageHeader("jpg", *_read_jpeg_size(content))
    if content.startswith((b"GIF87a", b"GIF89a")):
        return ImageHeader("gif", *struct.unpack_from("<HH", content, 6))
    if content.startswith(b"BM"):  # the 12-byte core header has 16-bit sizes
        width, height = struct.unpack_from("<HH" if content[14] == 12 else "<ii", content, 18)
        return ImageHeader("bmp", width, abs(height))
    if content.startswith(b"RIFF") and content[8:12] == b"WEBP":
        return ImageHeader("webp", *_read_webp_size(content))
    if content.startswith((b"II*\0", b"MM\0*")):
        return ImageHeader("tif", *_read_tiff_size(content))
    if content.startswith(b"qoif"):
        return ImageHeader("qoi", *struct.unpack_from(">II", content, 4))
    for extension, pattern in (("pnm", _NETPBM_HEADER), ("xpm", _XPM_HEADER)):
        if size := pattern.match(content):
            return ImageHeader(extension, int(size[1]), int(size[2]))
    if _TGA_HEADER.match(content):
        return ImageHeader("tga", *struct.unpack_from("<HH", content, 12))
    return ImageHeader("svg", *read_svg_size(content))


def _read_jpeg_size(content: bytes) -> tuple[int, int]:
    """Return the width and height from the first frame header of a JPEG file."""
    offset = 2
    while marker := _JPEG_MARKER.search(content, offset):
        length, _precision, height, width = struct.unpack_from(">HBHH", content, marker.end())
        if marker[0][1] in _JPEG_FRAME_MARKERS:
            return width, height
        offset = marker.end() + length
    raise ValueError("the JPEG has no frame header")


def _read_webp_size(content: bytes) -> tuple[int, int]:
    """Return the width and height of an extended, lossless or lossy WebP file."""
    if content[12:16] == b"VP8X":
        fields = struct.unpack_from("3s3s", content, 24)
        width, height = (int.from_bytes(field, "little") for field in fields)
        return width + 1, height + 1
    if content[12:16] == b"VP8L":
        [bits] = struct.unpack_from("<I", content, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = struct.unpack_from("<HH", content, 26)
    return width & 0x3FFF, height & 0x3FFF


def _read_tiff_size(content: bytes) -> tuple[int, int]:
    """Return the width and height from the first image directory of a TIFF file."""
    byte_order = "<" if content.startswith(b"II") else ">"
    [directory_offset] = struct.unpack_from(f"{byte_order}I", content, 4)
    [entry_count] = struct.unpack_from(f"{byte_order}H", content, directory_offset)
    values: dict[int, int] = {}
    for index in range(entry_count):
        offset = directory_offset + 2 + 12 * index
        tag, value_type = struct.unpack_from(f"{byte_order}HH", content, offset)
        layout = byte_order + ("H" if value_type == _TIFF_SHORT_TYPE else "I")
        values.setdefault(tag, struct.unpack_from(layout, content, offset + 8)[0])
    return values[_TIFF_WIDTH_TAG], values[_TIFF_HEIGHT_TAG]
