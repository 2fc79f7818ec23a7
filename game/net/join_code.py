"""Join codes: their generation and parsing, and the key and proof that derive from one."""

import hashlib
import hmac
import secrets
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from game.engine.errors import BadInput
from game.engine.text import _
from game.net.addresses import parse_socket_address

CODE_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base32
CODE_LENGTH = 10
MAX_INVITATION_LENGTH = 200

_CANONICAL_CHARACTERS = {
    variant: canonical
    for character, canonical in zip(CODE_ALPHABET + "OIL", CODE_ALPHABET + "011", strict=True)
    for variant in (character, character.lower())
}
_MINUS_SIGNS = "\N{MINUS SIGN}\N{HYPHEN BULLET}\N{KATAKANA-HIRAGANA PROLONGED SOUND MARK}"


class Invitation(NamedTuple):
    """A canonical join code, and the host's canonical `ADDRESS:PORT` if the user gave one."""

    code: str
    socket_address: str | None


def generate_code() -> str:
    """Return a random join code in canonical form: upper case, without a hyphen."""
    return "".join(secrets.choice(CODE_ALPHABET) for _index in range(CODE_LENGTH))


def format_code(code: str) -> str:
    """Return the canonical `code` as it is displayed, such as `7QX2M-K94TD`."""
    return f"{code[: CODE_LENGTH // 2]}-{code[CODE_LENGTH // 2 :]}"


def parse_invitation(text: str) -> Invitation:
    """Parse the typed or pasted `CODE` or `CODE@ADDRESS:PORT` in `text`, or raise `BadInput`."""
    if len(text) > MAX_INVITATION_LENGTH:
        raise BadInput(
            _("This is too long for a join code: over {max} characters.", max=MAX_INVITATION_LENGTH)
        )
    visible_text = "".join(
        character
        for character in unicodedata.normalize("NFKC", text)
        if not character.isspace() and unicodedata.category(character) != "Cf"
    )
    code_text, separator, address_text = visible_text.partition("@")
    code = _parse_code(code_text)
    if not separator:
        return Invitation(code, None)
    if not (socket_address := parse_socket_address(address_text)):
        raise BadInput(
            _("After @, give the host's IP address and port: 192.168.1.20:7777 or [fd00::2]:7777.")
        )
    return Invitation(code, str(socket_address))


def _parse_code(text: str) -> str:
    """Return the canonical code in `text`, which has no whitespace, or raise `BadInput`."""
    code = ""
    for character in text:
        if character in _CANONICAL_CHARACTERS:
            code += _CANONICAL_CHARACTERS[character]
        elif unicodedata.category(character) != "Pd" and character not in _MINUS_SIGNS:
            displayed = character if character.isprintable() else f"U+{ord(character):04X}"
            raise BadInput(_('A join code cannot contain "{character}".', character=displayed))
    if len(code) != CODE_LENGTH:
        raise BadInput(
            _(
                "A join code has {expected} letters and digits. This one has {actual}.",
                expected=CODE_LENGTH,
                actual=len(code),
            )
        )
    return code


@lru_cache(maxsize=16)
def derive_secret_key(code: str) -> bytes:
    """Return the 32-byte secret key of the endpoint that hosts the canonical `code`.

    The public key is visible on the network, so scrypt makes each guess at `code` expensive.
    """
    return hashlib.scrypt(code.encode(), salt=b"coldspot join code", n=2**14, r=8, p=1, dklen=32)


def compute_proof(code: str, endpoint_id: str) -> str:
    """Return 64 hex digits which prove that the endpoint `endpoint_id` knows `code`."""
    message = f"coldspot proof {endpoint_id}".encode()
    return hmac.digest(derive_secret_key(code), message, "sha256").hex()
