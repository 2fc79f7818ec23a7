"""The checksum of a save. It is computed on raw JSON, so it does not depend on any model."""

from collections.abc import Mapping
from typing import Any

from pydantic_core import to_json

from game.engine.snapshot import hash_bytes

_CHECKED_FIELDS = ("settings", "evidence_rules", "plan", "geometry", "world")


def compute_digest(value: object) -> str:
    """Return the digest of `value` as compact JSON."""
    return hash_bytes(to_json(value))


def compute_save_checksum(
    content: Mapping[str, Any], known_digests: Mapping[str, str] = frozendict()
) -> str:
    """Return the checksum of a raw save. A field in `known_digests` is not hashed again."""
    return compute_digest(
        [known_digests.get(key) or compute_digest(content.get(key)) for key in _CHECKED_FIELDS]
    )
