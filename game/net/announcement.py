"""The TXT record that announces a game on the local network."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from game.net.addresses import is_private_address
from game.net.join_code import CODE_ALPHABET, CODE_LENGTH
from game.net.transport import MAX_SOCKET_ADDRESSES

MAX_NAME_LENGTH = 40

_ADDRESS_KEYS = tuple(f"address{index}" for index in range(MAX_SOCKET_ADDRESSES))


class FoundGame(NamedTuple):
    """An announced game. Anyone on the network can announce one, so `name` is untrusted text."""

    name: str
    endpoint_id: str
    socket_addresses: tuple[str, ...]
    code: str | None = None  # only for an open game


def _sanitize_name(name: str) -> str:
    """Return at most `MAX_NAME_LENGTH` printable characters of `name`, on one line."""
    words = unicodedata.normalize("NFC", name).split()
    return "".join(filter(str.isprintable, " ".join(words)))[:MAX_NAME_LENGTH].strip()


def encode_announcement(game: FoundGame) -> dict[str, str]:
    """Return the TXT properties that announce `game`."""
    return {
        "name": _sanitize_name(game.name),
        "id": game.endpoint_id,
        **dict(zip(_ADDRESS_KEYS, game.socket_addresses, strict=False)),
        **({"code": game.code} if game.code else {}),
    }


def decode_announcement(properties: Mapping[bytes, bytes | None]) -> FoundGame | None:
    """Return the game in the TXT `properties`, or None without a valid id and private address."""

    def get_text(key: str) -> str:
        """Return the property `key`, or an empty string."""
        return (properties.get(key.encode()) or b"").decode(errors="replace")

    endpoint_id, code = get_text("id"), get_text("code")
    addresses = tuple(filter(is_private_address, map(get_text, _ADDRESS_KEYS)))
    if not addresses or not re.fullmatch("[0-9a-f]{64}", endpoint_id):
        return None
    is_open = re.fullmatch(f"[{CODE_ALPHABET}]{{{CODE_LENGTH}}}", code)
    name = _sanitize_name(get_text("name")) or addresses[0]
    return FoundGame(name, endpoint_id, addresses, code if is_open else None)


def merge_announcements(games: Iterable[FoundGame]) -> list[FoundGame]:
    """Return one game for each endpoint id in `games`, which are oldest first, sorted by name.

    The newest announcement gives the name, the code and the first addresses.
    """
    merged: dict[str, FoundGame] = {}
    for game in games:
        older_addresses = merged.get(game.endpoint_id, game).socket_addresses
        addresses = tuple(dict.fromkeys(game.socket_addresses + older_addresses))
        merged[game.endpoint_id] = game._replace(socket_addresses=addresses)
    return sorted(merged.values(), key=lambda game: (game.name.casefold(), game.endpoint_id))
