"""JSON encoding as a stream of chunks, so that a caller can spread it over several frames."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import batched

from pydantic_core import to_json

ITEMS_PER_CHUNK = 100


def encode_value(value: object) -> Iterator[bytes]:
    """Yield the JSON of `value`, dividing each list that is `value` or is nested in its dicts."""
    if isinstance(value, dict):
        yield from encode_object({name: encode_value(member) for name, member in value.items()})
    elif isinstance(value, list):
        yield from encode_array(value)
    else:
        yield to_json(value)


def encode_array(items: Sequence[object]) -> Iterator[bytes]:
    """Yield the JSON array of `items`, with at most `ITEMS_PER_CHUNK` items in each chunk."""
    yield b"["
    for index, batch in enumerate(batched(items, ITEMS_PER_CHUNK, strict=False)):
        yield (b"," if index else b"") + to_json(batch)[1:-1]
    yield b"]"


def encode_object(members: Mapping[str, Iterable[bytes]], base: bytes = b"{}") -> Iterator[bytes]:
    """Yield the encoded JSON object `base` extended with `members`, whose values are chunks."""
    yield base[:-1]
    for index, (name, chunks) in enumerate(members.items()):
        yield (b"," if index or base != b"{}" else b"") + to_json(name) + b":"
        yield from chunks
    yield b"}"
