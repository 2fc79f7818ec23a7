"""Upgrades the raw JSON of a `MapDefinition` from an older save format."""

import re
from pathlib import Path
from typing import Any

import pydantic_core

from game.engine.errors import BadInput
from game.site.tile_images import DIGEST_LENGTH, ImageCollector, read_tile_image

_IMAGE_SUFFIX = re.compile(r"(?i)\.(png|jpe?g|jfif|gif|bmp|webp|tiff?|tga|qoi|xpm|svg|p[nbgp]m)")


def migrate_plan_v1_to_v2(plan: dict[str, Any]) -> dict[str, Any]:
    """Return a copy of `plan` in which each decal's absolute `image` path is replaced by a digest.

    The image is embedded if the path is a regular image file within the limits. Otherwise the
    decal's `image` becomes "", which draws nothing. A malformed `plan` is returned as it is, for
    schema validation to report.
    """
    match plan:
        case {"decals": [_, *_] as decals, "shapes": list(shapes)} if all(map(_has_image, decals)):
            pass
        case _:
            return plan
    placeholders = [decal | {"image": "0" * DIGEST_LENGTH} for decal in decals]
    collector = ImageCollector()
    collector.reserve_space(
        len(pydantic_core.to_json(plan | {"decals": placeholders})), len(shapes)
    )
    paths = dict.fromkeys(decal["image"] for decal in decals)
    digests = {path: _embed_image(Path(path), collector) for path in paths}
    migrated = plan | {"decals": [decal | {"image": digests[decal["image"]]} for decal in decals]}
    if collector.images:
        migrated["images"] = [image.model_dump() for image in collector.images.values()]
    return migrated


def _has_image(decal: object) -> bool:
    """Return whether the raw `decal` is an object whose `image` is a string."""
    return isinstance(decal, dict) and isinstance(decal.get("image"), str)


def _embed_image(path: Path, collector: ImageCollector) -> str:
    """Add the image at `path` to `collector` and return its digest, or "" if it is unusable."""
    if not path.is_absolute() or not _IMAGE_SUFFIX.fullmatch(path.suffix):
        return ""
    try:
        if image := read_tile_image(path):
            collector.add_image(image)
    except BadInput:
        return ""
    return image.digest if image else ""
