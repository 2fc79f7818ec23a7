"""Derives a stable id from text, for stored keys that have no explicit id."""

from hashlib import sha256

_DIGEST_LENGTH = 16  # hexadecimal digits


def compute_text_id(text: str) -> str:
    """Return `text_` followed by the start of the SHA-256 digest of `text` in UTF-8.

    Saves contain these ids, so a change to the algorithm needs a migration.
    """
    # A JSON string may contain an unpaired surrogate, which strict UTF-8 rejects.
    digest = sha256(text.encode(errors="surrogatepass")).hexdigest()
    return f"text_{digest[:_DIGEST_LENGTH]}"
