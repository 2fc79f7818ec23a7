import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.net.announcement import (
    MAX_NAME_LENGTH,
    FoundGame,
    decode_announcement,
    encode_announcement,
    merge_announcements,
)

GAME = FoundGame("Zoé", "a" * 64, ("10.0.0.1:7777", "[fd00::1]:7777"))


def encode_properties(game, **overrides):
    properties = {key: value.encode() for key, value in encode_announcement(game).items()}
    return {key.encode(): value for key, value in (properties | overrides).items()}


@pytest.mark.parametrize("game", [GAME, GAME._replace(code="7QX2MK94TD")])
def test_announcement_round_trips(game):
    assert decode_announcement(encode_properties(game)) == game


def test_private_game_announces_only_name_id_and_addresses():
    expected_values = {GAME.name, GAME.endpoint_id, *GAME.socket_addresses}
    assert set(encode_announcement(GAME).values()) == expected_values


def test_longest_name_fits_a_txt_string():
    properties = encode_properties(GAME._replace(name="\N{GHOST}" * 1000))
    assert len(b"name=" + properties[b"name"]) <= 255


@given(st.binary(max_size=250) | st.text().map(str.encode) | st.none())
def test_received_name_is_short_and_printable(name):
    game = decode_announcement(encode_properties(GAME, name=name))
    assert game.name.isprintable()
    assert 0 < len(game.name) <= MAX_NAME_LENGTH


def test_invalid_code_and_public_address_are_dropped():
    game = decode_announcement(encode_properties(GAME, code=b"7QX2M", address0=b"192.0.2.1:1"))
    assert game == GAME._replace(socket_addresses=GAME.socket_addresses[1:])


@pytest.mark.parametrize(
    "overrides", [{"id": b"a" * 63}, {"id": None}, {"address0": b"\xff", "address1": None}]
)
def test_announcement_without_id_or_address_is_ignored(overrides):
    assert decode_announcement(encode_properties(GAME, **overrides)) is None


def test_two_hosts_of_one_code_are_one_game():
    newer = FoundGame("Max", GAME.endpoint_id, ("10.0.0.2:1",))
    other = FoundGame("ada", "b" * 64, ("10.0.0.3:1",))
    merged = newer._replace(socket_addresses=("10.0.0.2:1", *GAME.socket_addresses))
    assert merge_announcements([GAME, newer, other]) == [other, merged]
