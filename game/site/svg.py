"""Measures an SVG tile image, and strips anything that could name a file."""

import re
from xml.etree.ElementTree import Element, ParseError, fromstring, tostring

_SVG_NAMESPACE = "http://www.w3.org/2000/svg"
_XLINK_NAMESPACE = "http://www.w3.org/1999/xlink"
_UNDRAWN_TAGS = {"image", "feImage", "metadata", "title", "desc", "script", "foreignObject"}
_EXTERNAL_URL = re.compile(r"""url\((?!\s*["']?#)[^)]*\)?|@import[^;]*;?""")
_LENGTH = re.compile(r"\s*([\d.eE+-]+)\s*([a-z%]*)\s*")
_PIXELS_PER_UNIT = {"in": 90, "cm": 90 / 2.54, "mm": 9 / 2.54, "pt": 1.25}  # Tiled uses 90 dpi


def read_svg_size(content: bytes) -> tuple[int, int]:
    """Return the size in pixels at which Tiled rasterizes the SVG file `content`.

    Raises `ValueError` if the file or its size cannot be parsed.
    """
    root = _parse_svg(content)
    view_box = root.get("viewBox", "0 0 0 0").replace(",", " ").split()
    view_width, view_height = map(float, view_box[2:])
    return (
        _convert_to_pixels(root.get("width", "100%"), view_width),
        _convert_to_pixels(root.get("height", "100%"), view_height),
    )


def sanitize_svg(content: bytes) -> bytes:
    """Return `content` without comments, editor metadata and references to other files."""
    try:
        root = _copy_drawn_elements(_parse_svg(content))
        root.attrib |= {"xmlns": _SVG_NAMESPACE, "xmlns:xlink": _XLINK_NAMESPACE}
        return tostring(root, encoding="unicode").encode()
    except RecursionError:
        raise ValueError("the SVG is nested too deeply") from None


def _parse_svg(content: bytes) -> Element:
    """Return the root element of `content`. Raises `ValueError` unless it is an SVG document."""
    try:
        root = fromstring(content)
    except ParseError as error:
        raise ValueError(error) from None
    if _get_tag(root) != "svg":
        raise ValueError(f"expected <svg>, got <{root.tag}>")
    return root


def _get_tag(element: Element) -> str:
    """Return the tag without the SVG namespace. A foreign tag keeps its `{namespace}`."""
    return element.tag.removeprefix(f"{{{_SVG_NAMESPACE}}}")


def _convert_to_pixels(length: str, view_length: float) -> int:
    """Convert an SVG `length` to pixels. `view_length` is both 100% and the fallback value."""
    if not (parsed := _LENGTH.fullmatch(length)):
        return int(view_length)
    scale = view_length / 100 if parsed[2] == "%" else _PIXELS_PER_UNIT.get(parsed[2], 1)
    return int(round(float(parsed[1]) * scale, 3))


def _copy_drawn_elements(element: Element) -> Element:
    """Copy `element` recursively, without undrawn or foreign elements and external references."""
    copy = Element(_get_tag(element))
    copy.text = _EXTERNAL_URL.sub("", element.text or "")
    for name, value in element.items():
        if name in ("href", f"{{{_XLINK_NAMESPACE}}}href"):
            if value.startswith("#"):
                copy.set("xlink:href", value)
        elif not name.startswith("{"):
            copy.set(name, _EXTERNAL_URL.sub("none", value))
    for child in element:
        tag = _get_tag(child)
        if tag not in _UNDRAWN_TAGS and not tag.startswith("{"):
            copy.append(_copy_drawn_elements(child))
    return copy
