from itertools import batched

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.net.framing import FrameDecoder, OversizedMessageError, encode_frame


@given(st.lists(st.binary(max_size=40)), st.integers(1, 100))
def test_messages_survive_any_chunk_size(payloads, chunk_size):
    decoder = FrameDecoder(max_message_bytes=40)
    chunks = batched(b"".join(map(encode_frame, payloads)), chunk_size, strict=False)
    assert [*decoder.decode_chunk(bytes(chunk)) for chunk in chunks] == payloads


def test_oversized_length_is_rejected_before_its_body():
    messages = FrameDecoder(max_message_bytes=3).decode_chunk(b"\0\0\0\3abc\0\0\0\4")
    assert next(messages) == b"abc"
    with pytest.raises(OversizedMessageError):
        next(messages)
