"""The wire format of a message: JSON in one zstd frame."""

from compression import zstd

from pydantic import TypeAdapter
from pydantic_core import from_json

from game.contract.recording import Recording
from game.engine.rules import Data
from game.net.messages import GuestMessage, HostMessage

MAX_GUEST_JSON_BYTES = 32_000
MAX_HOST_JSON_BYTES = Recording.MAX_MEGABYTES * 1_000_000

# Text that most datagrams contain, which zstd refers to instead of sending it. Peers with different
# dictionaries cannot even tell each other their versions, so never change it.
_DICTIONARY = zstd.ZstdDict(
    b'{"type":"ping","number":1,"ping_ms":1}'
    b'"interact","press",[]],"use","cycle","crouch","strafe","turn_left","turn_right",'
    b'["p4","sprint","on",[]],["p3","down","off",[]],["p2","right","on",[]],["p1","left","up",'
    b'{"type":"actions","stream":1,"tick":1,"received_count":0,"first":0,"requests":[]}'
    b'"requests":[[1,["p2","face","press",["1"]],1,null]],"checkpoint":[1,"'
    b'{"type":"inputs","stream":1,"tick":1,"received_count":0,"first":0,"records":[],'
    b'"checkpoint":null}',
    is_raw=True,
).as_digested_dict
_COMPRESSOR = zstd.ZstdCompressor(zstd_dict=_DICTIONARY)
_GUEST_ADAPTER: TypeAdapter[GuestMessage] = TypeAdapter(GuestMessage)
_HOST_ADAPTER: TypeAdapter[HostMessage] = TypeAdapter(HostMessage)


class ProtocolError(Exception):
    """A peer sent something that no correct build sends."""


def encode_message(message: Data) -> bytes:
    """Return `message` in the wire format."""
    return _COMPRESSOR.compress(message.model_dump_json().encode(), zstd.ZstdCompressor.FLUSH_FRAME)


def decode_guest_message(payload: bytes) -> GuestMessage:
    """Return the message in `payload`, from an accepted connection. Raises `ProtocolError`."""
    return _decode_message(payload, _GUEST_ADAPTER, MAX_GUEST_JSON_BYTES)


def decode_host_message(payload: bytes) -> HostMessage:
    """Return the message in `payload`, from a dialed connection. Raises `ProtocolError`."""
    return _decode_message(payload, _HOST_ADAPTER, MAX_HOST_JSON_BYTES)


def _decode_message[T](payload: bytes, adapter: TypeAdapter[T], max_json_bytes: int) -> T:
    """Decompress at most `max_json_bytes` of `payload`, and validate them with `adapter`."""
    decompressor = zstd.ZstdDecompressor(_DICTIONARY)
    try:
        text = decompressor.decompress(payload, max_json_bytes)
        if not decompressor.eof or decompressor.unused_data:
            raise ProtocolError(f"expected one zstd frame of at most {max_json_bytes} bytes")
        return adapter.validate_python(from_json(text, allow_inf_nan=False))
    except (zstd.ZstdError, ValueError) as error:
        raise ProtocolError(f"malformed message: {type(error).__name__}") from None
