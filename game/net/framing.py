"""Length-prefixed messages on a byte stream."""

from collections.abc import Iterator

HEADER_BYTES = 4


class OversizedMessageError(Exception):
    """A length prefix exceeds the decoder's `max_message_bytes`."""


def encode_frame(payload: bytes) -> bytes:
    """Return `payload` after its big-endian length."""
    return len(payload).to_bytes(HEADER_BYTES) + payload


class FrameDecoder:
    """Reassembles messages of at most `max_message_bytes` from the chunks of a stream."""

    def __init__(self, max_message_bytes: int) -> None:
        self._max_message_bytes = max_message_bytes
        self._buffer = bytearray()

    def decode_chunk(self, chunk: bytes) -> Iterator[bytes]:
        """Yield the messages that `chunk` completes.

        Raises `OversizedMessageError` at an oversized length prefix, without waiting for the body.
        """
        self._buffer += chunk
        while len(self._buffer) >= HEADER_BYTES:
            length = int.from_bytes(self._buffer[:HEADER_BYTES])
            if length > self._max_message_bytes:
                raise OversizedMessageError(f"length {length} exceeds {self._max_message_bytes}")
            end = HEADER_BYTES + length
            if len(self._buffer) < end:
                return
            payload = bytes(self._buffer[HEADER_BYTES:end])
            del self._buffer[:end]
            yield payload
