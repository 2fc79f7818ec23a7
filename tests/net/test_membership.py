"""Joining, refusals, the lobby, dropping out and returning."""

from threading import Event

import pytest

from game.career.career import Ticket
from game.career.suspended import SuspendedContract
from game.components.bots import Bot
from game.components.investigator import Keys, Player
from game.components.settings import Settings
from game.contract.save import Save
from game.engine.errors import BadInput
from game.net.group import GroupStatus
from game.net.messages import MAX_CHAT_LENGTH, ContractOffer, clean_name
from game.session.game_session import GameSession
from game.testing import load_mods
from tests.net.support import Party, get_component, submit_action
from tests.support import TEST_MAP_PATH

HUDDLE_PATH = TEST_MAP_PATH.parents[2] / "examples" / "huddle"


def get_names(group):
    """Return the members' names as `group` knows them."""
    return [member.name for member in group.state.members]


def is_bot(party, investigator_name):
    """Return whether a bot controls `investigator_name` on the first live peer."""
    return bool(get_component(party.list_live_groups()[0], investigator_name, Bot))


def test_everyone_sees_the_members_their_profiles_and_pings():
    with Party(3, rtt_seconds=0.15) as party:
        party.groups[1].update_profile(look=5, is_ready=True)
        party.run(3)
        assert get_names(party.groups[2]) == ["Ann", "Bo", "Cy"]
        member = party.groups[2].state.members[1]
        assert (member.profile.look, member.profile.is_ready) == (5, True)
        assert 150 <= member.ping_ms <= 150 + 2 * 17  # each side waits for its next frame
        assert party.groups[1].announcements == ["Cy joined."]


def test_a_taken_name_gets_a_number():
    with Party(2) as party:
        assert [party.join(name).profile.name for name in ("Ann", "bo")] == ["Ann 2", "bo 2"]


def test_a_taken_look_is_replaced_also_during_a_contract():
    with Party(1) as party:
        party.start("bots=2")
        guests = [party.join("Bo", look=1), party.join("Cy", look=7)]
        party.run(0.5)
        assert [guest.profile.look for guest in guests] == [2, 7]
        assert get_component(party.host, "p2", Player).look == 2


def test_each_failure_to_join_has_its_own_message():
    with Party(4) as party:
        full = party.join("Eve")
        party.groups[3].close()
        party.host.set_locked(True)
        locked = party.join("Eve")
        wrong_code = party.join("Eve", code="0000000000")
        unreachable = party.join("Eve", address="10.0.0.99:7777")
        assert "full" in full.failure
        assert "closed" in locked.failure
        assert "Wrong code" in wrong_code.failure
        assert "unreachable" in unreachable.failure
        assert get_names(party.host) == ["Ann", "Bo", "Cy"]


def test_other_mods_are_refused_by_name():
    with Party(1) as party:
        guest = party.join("Bo", rules=load_mods(HUDDLE_PATH))
        assert guest.status is GroupStatus.CLOSED
        assert "The guest has the mod huddle" in guest.failure


def test_a_mod_needs_no_network_code():
    with Party(2, rules=load_mods(HUDDLE_PATH), rtt_seconds=0.15) as party:
        party.start("bots=2")
        party.assert_synchronized()


def test_a_kicked_guest_is_told_and_cannot_return():
    with Party(3) as party:
        party.start()
        party.host.kick_guest("Bo")
        party.run(0.5)
        assert "removed you" in party.groups[1].failure
        assert is_bot(party, "p2")
        assert "removed you" in party.join("BO").failure
        assert party.groups[2].announcements[-1] == "Bo was kicked."


def test_chat_reaches_everyone_as_plain_text():
    with Party(3) as party:
        party.groups[1].send_chat(" {name} %s <b>\x1b\n=1+1 ")
        party.run(0.1)
        party.host.send_chat("é" * 1000)
        party.host.send_chat(" \n")
        party.run(0.1)
        for group in party.groups:
            lines = [(line.name, line.text) for line in group.chat]
            assert lines == [("Bo", "{name} %s <b> =1+1"), ("Ann", "é" * MAX_CHAT_LENGTH)]


def test_typing_too_fast_is_not_a_protocol_error():
    with Party(2) as party:
        for index in range(600):
            party.groups[1].send_chat("hello")
            party.groups[1].update_profile(is_ready=bool(index % 2))
            party.run_frame()
        party.run(1)
        assert party.groups[1].status is GroupStatus.CONNECTED
        assert party.host.state.members[1].profile.is_ready


@pytest.mark.parametrize(
    ("input_name", "expected"), [("  Zoe\u0301 \t B ", "Zoé B"), ("\ufeffA\u202e{0}", "A{0}")]
)
def test_names_are_normalized(input_name, expected):
    assert clean_name(input_name) == expected


@pytest.mark.parametrize("input_name", ["", " \x00 ", "x" * 21])
def test_a_name_of_a_bad_length_is_refused(input_name):
    with pytest.raises(BadInput, match="1 to 20"):
        clean_name(input_name)


def test_the_offer_reveals_neither_the_ghost_nor_a_directory():
    with Party(2) as party:
        settings = Settings(map="/home/ann/shed.tmx", ghost="jinn", room="Hall", seed=5, bots=1)
        party.host.set_offer(ContractOffer(settings=settings, pays=False))
        party.run(0.1)
        assert party.groups[1].state.offer.settings == Settings(map="shed.tmx", bots=1)


def test_a_newcomer_takes_the_seat_of_a_bot_and_the_next_finds_none():
    with Party(1, rtt_seconds=0.15) as party:
        party.start("bots=1")
        party.join("Bo")
        party.run(1)
        assert not is_bot(party, "p2")
        assert "no bot's seat" in party.join("Cy").failure
        party.assert_synchronized()


def test_a_killed_guest_is_replaced_within_3_s_and_gets_the_same_seat_back():
    with Party(3, rtt_seconds=0.15) as party:
        party.start("bots=1")
        party.host.set_locked(True)
        party.kill(party.groups[1])
        assert party.run_until(lambda: is_bot(party, "p2")) < 3
        returned = party.join("bo", look=6)
        party.assert_synchronized()
        assert get_component(party.host, "p2", Player) == Player("Bo", 6)
        assert returned.session.local_seat.number == 2
        assert not is_bot(party, "p2")


def test_a_guest_who_restarts_at_once_is_not_taken_for_a_namesake():
    with Party(2) as party:
        party.start("bots=1")
        party.kill(party.groups[1])
        party.run(0.1)
        returned = party.join("Bo")
        party.run(0.5)
        assert (returned.profile.name, returned.session.local_seat.number) == ("Bo", 2)


def test_a_newcomer_leaves_the_seat_of_an_absent_player_free_if_there_is_another():
    with Party(2) as party:
        party.start("bots=1")
        party.groups[1].close()
        newcomer = party.join("Cy")
        party.run(0.5)
        assert newcomer.session.local_seat.number == 3


@pytest.mark.parametrize("isolated_index", [0, 1, 2])
def test_a_5_s_outage_changes_no_host_and_keeps_held_keys(isolated_index):
    with Party(3, rtt_seconds=0.3, loss=0.1) as party:
        party.start()
        submit_action(party.groups[1], "strafe", "on")
        party.run(1)
        transport = party.groups[isolated_index].transport
        transport.partition = 1
        party.run(5)
        transport.partition = 0
        party.assert_synchronized()
        assert party.host.is_host
        assert not any(is_bot(party, name) for name in ("p1", "p2", "p3"))
        assert get_component(party.host, "p2", Keys).held == ["strafe"]


def test_a_host_that_is_slow_to_load_sends_heartbeats(monkeypatch):
    with Party(2) as party:
        has_sent, start = Event(), GameSession.start
        monkeypatch.setattr("game.net.group._KEEPALIVE_INTERVAL_SECONDS", 0.001)
        monkeypatch.setattr(party.host.transport, "send_datagram", lambda *_: has_sent.set())
        monkeypatch.setattr(
            GameSession, "start", lambda *arguments: has_sent.wait(30) and start(*arguments)
        )
        party.host.start_contract(Settings(map=str(TEST_MAP_PATH)), pays=False)
        assert has_sent.is_set()


def test_closing_a_running_contract_leaves_the_group():
    with Party(2) as party:
        party.start()
        party.groups[1].session.close()
        party.run(0.1)
        assert party.groups[1].status is GroupStatus.CLOSED
        assert get_names(party.host) == ["Ann"]
        assert is_bot(party, "p2")


def test_a_group_suspends_at_one_tick_and_any_member_can_host_the_rest():
    with Party(3, rtt_seconds=0.15) as party:
        party.start()
        party.run(1)
        sessions = [group.session for group in party.groups]
        party.host.suspend_contract()
        party.run(1)
        assert all(session.is_suspended for session in sessions)
        assert len({session.contract.compute_hash() for session in sessions}) == 1
        copy = SuspendedContract(
            ticket=Ticket(id=sessions[1].contract_id, pays=False, seat=2),
            save=Save.from_contract(sessions[1].contract),
            recording=sessions[1].build_recording(),
        )
        for session in sessions:
            session.close()
        party.host.close()
        party.run(2)
        party.join("ANN", look=8)
        party.groups[1].resume_contract(copy)
        party.assert_synchronized()
        names = [get_component(party.groups[2], name, Player).name for name in ("p1", "p2", "p3")]
        assert names == ["Ann", "Bo", "Cy"]
        assert party.groups[3].session.local_seat.number == 1
        assert get_component(party.groups[2], "p1", Player).look == 8
