"""The decoder accepts only valid messages, and a peer that breaks the protocol is disconnected."""

import json
from compression import zstd
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.components.bots import Bot
from game.net.codec import (
    MAX_GUEST_JSON_BYTES,
    ProtocolError,
    decode_guest_message,
    decode_host_message,
    encode_message,
)
from game.net.group import GroupStatus
from game.net.messages import (
    ActionRecord,
    ActionRequest,
    Actions,
    ChatLine,
    CommandRecord,
    Goodbye,
    GroupState,
    Hello,
    Inputs,
    Member,
    Ping,
    PlayerProfile,
    RepairRequest,
    StreamStart,
)
from game.net.transport import MAX_ACCEPTED_MESSAGE_BYTES, Connected, PeerAddress, Received
from game.systems.investigator.actions import Action
from tests.net.support import Party, get_component

ACTION = Action("p2", "face", "press", ("90",))
PROFILE = PlayerProfile(name="Bo")
FIRST_CONNECTION_ID = 1
STREAM_FIELDS = {"stream": 1, "tick": 0, "received_count": 0, "first": 0}
GUEST_MESSAGES = [
    *(PROFILE, ChatLine(name="Bo", text="hello"), Ping(number=1), Goodbye()),
    Actions(**STREAM_FIELDS, requests=(ActionRequest(3, ACTION),)),
    RepairRequest(stream=1),
]
HOST_MESSAGES = [
    GroupState(members=(Member(profile=PROFILE, address=PeerAddress(endpoint_id="a" * 64)),)),
    Inputs(**STREAM_FIELDS, records=(ActionRecord(0, ACTION, 2, 0), CommandRecord(0, "kill p1"))),
    StreamStart(stream=1, tick=0, contract_id="0" * 16, pays=True, seat=2, received_count=0),
]
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=30),
    lambda children: st.lists(children, max_size=4) | st.dictionaries(st.text(), children),
    max_leaves=6,
)


def decode_both_ways(payload):
    """Decode `payload` as each side does. Anything that decodes must encode again."""
    for decode in (decode_guest_message, decode_host_message):
        with suppress(ProtocolError):
            message = decode(payload)
            assert decode(encode_message(message)) == message


def replace_random_value(value, data):
    """Return the JSON `value` with one of its nested values replaced."""
    keys = list(value) if isinstance(value, dict) else []
    keys += range(len(value)) if isinstance(value, list) else []
    if not keys:
        return data.draw(JSON_VALUES)
    key = data.draw(st.sampled_from(keys))
    is_leaf = data.draw(st.integers(0, 3)) == 0
    value[key] = replace_random_value(None if is_leaf else value[key], data)
    return value


def build_actions(*actions, first=0):
    """Return the payload in which a guest requests `actions`."""
    requests = tuple(ActionRequest(0, action) for action in actions)
    return encode_message(Actions(**STREAM_FIELDS | {"first": first}, requests=requests))


def test_each_message_survives_encoding():
    assert [decode_guest_message(encode_message(item)) for item in GUEST_MESSAGES] == GUEST_MESSAGES
    assert [decode_host_message(encode_message(item)) for item in HOST_MESSAGES] == HOST_MESSAGES


@settings(max_examples=200)
@given(st.sampled_from(GUEST_MESSAGES + HOST_MESSAGES), st.integers(0), st.binary(max_size=4))
def test_corrupted_bytes_raise_only_protocol_errors(message, position, noise):
    payload = encode_message(message)
    index = position % len(payload)
    decode_both_ways(payload[:index] + noise + payload[index + 1 :])
    decode_both_ways(payload[:index])


@settings(max_examples=200)
@given(st.sampled_from(GUEST_MESSAGES + HOST_MESSAGES), st.data())
def test_wrong_values_raise_only_protocol_errors(message, data):
    content = replace_random_value(message.model_dump(mode="json"), data)
    decode_both_ways(zstd.compress(json.dumps(content).encode()))


@pytest.mark.parametrize(
    "text",
    [
        b" " * MAX_GUEST_JSON_BYTES + b'{"type":"goodbye"}',
        b"[" * 10_000,
        b'{"type":"chat","name":"Bo","text":"\\ud800"}',
        b'{"type":"chat","name":"Bo","text":"two\\nlines"}',
        b'{"type":"inputs"}',
    ],
    ids=["too large", "too deep", "surrogate", "line break", "wrong direction"],
)
def test_invalid_json_is_refused(text):
    with pytest.raises(ProtocolError):
        decode_guest_message(zstd.compress(text))


GUEST_VIOLATIONS = {
    "malformed": [b"hello"],
    "oversized": [bytes(MAX_ACCEPTED_MESSAGE_BYTES + 1)],
    "another seat": [build_actions(Action("p1", "drop"))],
    "another seat by a variant of its name": [build_actions(Action("P1", "drop"))],
    "a host-only action": [build_actions(Action("p2", "Seat_Player", "press", ("Ann", "1")))],
    "a host's message": [encode_message(HOST_MESSAGES[0])],
    "a false acknowledgment": [
        encode_message(Actions(**STREAM_FIELDS | {"received_count": 99}, requests=()))
    ],
    "unknown gear": [encode_message(PlayerProfile(name="Bo", loadout="trombone"))],
    "repeated gear": [encode_message(PlayerProfile(name="Bo", loadout="salt,salt"))],
    "too many messages": [encode_message(RepairRequest(stream=9))] * 3100,
    "too much chat": [encode_message(ChatLine(name="Bo", text="a"))] * 200,
    "too many actions": [build_actions(*[ACTION] * 400, first=400 * index) for index in range(4)],
}


@pytest.mark.parametrize("violation", GUEST_VIOLATIONS)
def test_a_guest_that_breaks_the_protocol_is_disconnected_and_the_others_play_on(violation):
    with Party(3) as party:
        party.frame_seconds = 0.1
        party.start()
        guest = party.groups[1]
        for payload in GUEST_VIOLATIONS[violation]:
            guest.transport.send_reliable(FIRST_CONNECTION_ID, payload)
        party.assert_synchronized()
        assert "invalid messages" in guest.failure
        assert [member.name for member in party.host.state.members] == ["Ann", "Cy"]
        assert get_component(party.groups[2], "p2", Bot)


def test_a_guest_cannot_chat_or_appear_under_another_name():
    with Party(2) as party:
        for message in (ChatLine(name="Ann", text="hello"), PlayerProfile(name="Ann", look=2)):
            party.groups[1].transport.send_reliable(FIRST_CONNECTION_ID, encode_message(message))
        party.run(0.1)
        assert (party.host.chat[0].name, party.host.state.members[1].name) == ("Bo", "Bo")


def test_the_proof_of_one_endpoint_admits_no_other():
    with Party(2) as party:
        guest, stranger = party.groups[1], party.network.create_transport()
        connection_id = stranger.dial_peer(party.host.transport.address)
        party.run_until(lambda: Connected in map(type, stranger.poll_events()))
        hello = Hello(
            proof=guest.proof,
            fingerprint=guest.fingerprint,
            profile=PlayerProfile(name="Eve"),
            address=stranger.address,
        )
        stranger.send_reliable(connection_id, encode_message(hello))
        party.run(0.5)
        replies = [event for event in stranger.poll_events() if isinstance(event, Received)]
        assert [decode_host_message(reply.payload).reason for reply in replies] == ["wrong_code"]


def test_guests_leave_a_host_that_breaks_the_protocol_and_play_on():
    with Party(3) as party:
        party.frame_seconds = 0.1
        party.start()
        for connection_id in (1, 2):
            party.host.transport.send_reliable(connection_id, b"hello")
        party.run(12)
        assert [member.name for member in party.groups[2].state.members] == ["Bo", "Cy"]
        assert party.groups[2].status is GroupStatus.CONNECTED


@pytest.mark.parametrize(
    ("is_lab", "line"), [(False, "kill p2"), (True, "save stolen.json"), (True, "record a.json")]
)
def test_a_guest_runs_no_command_outside_a_lab_and_none_that_writes_a_file(
    is_lab, line, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    with Party(2, is_lab=is_lab) as party:
        party.frame_seconds = 0.1
        party.start()
        session = party.host.session
        session.on_input(CommandRecord(session.contract.tick, line))
        party.assert_synchronized()
        assert not list(tmp_path.rglob("*.json"))
