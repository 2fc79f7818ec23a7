"""Peers run one contract in lockstep, over links that lose, repeat and reorder datagrams."""

import json
from random import Random

import pytest

from game.components.investigator import Keys, Player
from game.components.sanity import Sanity
from game.components.spatial import Facing, Position
from game.contract.settings import parse_settings
from game.debrief.replay import Replay
from game.engine.errors import BadInput
from game.lab.session import Session
from game.session.listener import SessionListener
from game.session.seats import Controller
from game.systems.investigator.actions import Action
from tests.net.support import Party, get_component, submit_action
from tests.support import TEST_MAP_PATH

MAX_LAG_TICKS = 5  # with no delay: the send interval of 2, plus the buffer of 2.5 rounded up
SLOW_LINK = {"rtt_seconds": 0.15, "jitter_seconds": 0.01, "loss": 0.02}
BAD_LINK = {"rtt_seconds": 0.3, "jitter_seconds": 0.08, "loss": 0.1, "duplication": 0.1}


def get_lines(group, investigator_name):
    """Return the recorded lines of `group` that are about `investigator_name`."""
    lines = (command.line for command in group.session.recorder.commands)
    return [line for line in lines if f" {investigator_name} " in line and "seat_" not in line]


def test_seats_follow_the_order_of_arrival_and_bots_fill_the_rest():
    with Party(3) as party:
        party.start("bots=3")
        party.run(0.2)
        assert [group.session.local_seat.investigator_name for group in party.groups] == [
            *("p1", "p2", "p3")
        ]
        seats = party.groups[1].session.seats
        assert [seats.get_controller(f"p{number}") for number in (1, 2, 3, 4)] == [
            *(Controller.REMOTE, Controller.LOCAL, Controller.REMOTE, Controller.BOT)
        ]
        assert get_component(party.groups[2], "p2", Player).name == "Bo"


@pytest.mark.parametrize("link", [{}, SLOW_LINK, BAD_LINK])
def test_random_input_gives_one_state(link):
    rng = Random(1)
    with Party(4, **link) as party:
        party.start()
        for _step in range(80):
            group = rng.choice(party.groups)
            submit_action(
                group, rng.choice(("up", "down", "left", "right")), rng.choice(("on", "off"))
            )
            submit_action(group, rng.choice(("interact", "use", "crouch", "ping")))
            party.run(0.05)
        party.assert_synchronized()


def test_each_action_applies_once_and_in_order_on_a_bad_link():
    with Party(2, **BAD_LINK) as party:
        party.start()
        for number in range(60):
            submit_action(party.groups[1], "say", "press", str(number))
            party.run_frame()
        party.run(3)
        expected = [f"press p2 say {number}" for number in range(60)]
        assert [get_lines(group, "p2") for group in party.groups] == [expected, expected]


def test_a_burst_of_actions_and_long_ones_are_paced_instead_of_refused():
    rng = Random(2)
    words = ["".join(chr(rng.randrange(0x4E00, 0x9FFF)) for _ in range(1900)) for _ in range(5)]
    with Party(2, **SLOW_LINK) as party:
        party.start()
        guest = party.groups[1]
        for word in words:
            submit_action(guest, "say", "press", word)
        for _index in range(400):
            submit_action(guest, "crouch")
        party.run_until(lambda: not guest.session.has_pending_actions)
        expected = [f"press p2 say {word}" for word in words] + ["press p2 crouch"] * 400
        assert get_lines(party.host, "p2") == expected
        party.assert_synchronized()


def test_a_held_key_lasts_as_many_ticks_as_the_guest_held_it():
    with Party(2, **SLOW_LINK) as party:
        party.start()
        party.run(2)
        session = party.groups[1].session
        first_tick = session.input_tick
        submit_action(party.groups[1], "up", "on")
        party.run_until(lambda: session.input_tick == first_tick + 10)
        submit_action(party.groups[1], "up", "off")
        party.run(1)
        assert party.host.session.recorder.commands[-2:] == [
            (first_tick, "key p2 up on"),
            (first_tick + 10, "key p2 up off"),
        ]


def test_an_aim_that_changes_every_frame_is_sent_every_second_tick_and_ends_right():
    with Party(2, **SLOW_LINK) as party:
        party.start()
        for degrees in range(1, 121):
            submit_action(party.groups[1], "face", "press", str(degrees))
            party.run_frame()
        party.run(1)
        assert len(get_lines(party.host, "p2")) <= 60 / 2 + 2
        assert get_component(party.host, "p2", Facing).degrees == 120


def test_an_invalid_action_is_rejected_on_its_own_peer_and_disconnects_nobody():
    class RejectionLog(SessionListener):
        errors = []

        def on_action_rejected(self, stamped, error):
            self.errors.append((stamped.seat.number, str(error)))

    with Party(2) as party:
        party.start()
        party.groups[1].session.listeners.append(RejectionLog())
        submit_action(party.groups[1], "fetch", "press", "trombone")
        party.assert_synchronized()
        [(seat_number, message)] = RejectionLog.errors
        assert seat_number == 2 and "trombone" in message


@pytest.mark.parametrize("action", [Action("p1", "use"), Action("p2", "SEAT_BOT")])
def test_a_guest_does_not_send_a_forbidden_action(action):
    with Party(2) as party:
        party.start()
        with pytest.raises(BadInput):
            party.groups[1].session.submit_action(action, None)
        assert not party.groups[1].session.has_pending_actions


def test_the_host_does_not_wait_for_a_stalled_guest_who_then_catches_up():
    with Party(2) as party:
        party.start()
        guest, first_tick = party.groups[1], party.host.session.contract.tick
        party.external_groups.append(guest)
        party.run(2)
        assert party.host.session.contract.tick == pytest.approx(first_tick + 60, abs=1)
        party.external_groups.clear()
        party.run(0.1)
        assert party.host.session.contract.tick - guest.session.contract.tick <= MAX_LAG_TICKS


def test_no_tick_runs_until_every_guest_has_loaded():
    with Party(2) as party:
        party.external_groups.append(party.groups[1])
        party.host.start_contract(parse_settings(party.rules, [f"map={TEST_MAP_PATH}"]), False)
        party.run(3)
        assert party.host.session.is_waiting and party.host.session.contract.tick == 0
        party.external_groups.clear()
        party.run(0.2)
        assert party.host.session.contract.tick > 0


def test_a_forced_desync_is_repaired_in_the_same_session_and_reported(home):
    with Party(3, **SLOW_LINK) as party:
        party.start()
        guest = party.groups[1]
        session = guest.session
        submit_action(guest, "strafe", "on")
        get_component(guest, "p3", Position).x += 0.001
        party.run(5)
        assert guest.session is session
        assert [group.desync_count for group in party.groups] == [1, 1, 0]
        [report_path] = (home / "desyncs").iterdir()
        difference = json.loads(report_path.read_text())["first_difference"]
        assert difference["component"] == "base:position"
        assert difference["guest"]["x"] - difference["host"]["x"] == pytest.approx(0.001)
        assert report_path.name in guest.announcements[-1]
        assert get_component(party.host, "p2", Keys).held == ["strafe"]
        guest.statistics.desync_count = party.host.statistics.desync_count = 0
        party.assert_synchronized()


def test_a_late_guest_gets_a_recording_of_the_whole_contract():
    with Party(1, **SLOW_LINK) as party:
        party.start("bots=1")
        submit_action(party.host, "up", "on")
        party.run(2.1)
        guest = party.join("Bo")
        party.run(3)
        submit_action(guest, "left", "on")
        party.run(1)
        recording = guest.session.build_recording()
        assert recording.first_tick == 0
        replay = Replay(party.rules, recording)
        with replay.session:
            replay.seek(recording.last_tick)
            assert replay.divergence is None


def test_the_end_reaches_every_peer_and_the_group_plays_another_contract():
    with Party(3, **BAD_LINK) as party:
        party.groups[1].update_profile(is_ready=True)
        party.start()
        sessions = [group.session for group in party.groups]
        for group in party.groups:
            submit_action(group, "leave")
        party.run_until(lambda: all(session.contract.is_over for session in sessions))
        assert len({session.contract.compute_hash() for session in sessions}) == 1
        for session in sessions:
            session.close()
        party.run(2)
        assert [member.profile.is_ready for member in party.groups[2].state.members] == [False] * 3
        party.start()
        assert party.groups[2].session.contract_id != sessions[0].contract_id
        party.assert_synchronized()


def test_the_commands_of_a_lab_host_reach_every_peer():
    with Party(2, is_lab=True, **SLOW_LINK) as party:
        party.start(pays=True)
        guest, lab = party.groups[1], Session.attach_to(party.host.session)
        party.run(2)
        lab.run("set p2.sanity 12")
        party.assert_synchronized()
        assert get_component(guest, "p2", Sanity).value == 12
        lab.run("rewind 3")
        party.assert_synchronized()
        assert get_component(guest, "p2", Sanity).value == 100
        assert not guest.session.pays


def test_a_lab_host_can_rewind_a_finished_contract_for_everyone():
    with Party(2, is_lab=True) as party:
        party.start()
        lab, first_session = Session.attach_to(party.host.session), party.groups[1].session
        party.run(1)
        lab.run("verdict spirit")
        party.run_until(lambda: first_session.contract.is_over)
        first_session.close()
        lab.run("rewind 0.5")
        party.assert_synchronized()
        assert not party.groups[1].session.contract.is_over


def test_a_host_without_the_lab_cannot_change_the_world():
    with Party(2) as party:
        party.start()
        with pytest.raises(BadInput, match="--lab"):
            Session.attach_to(party.host.session).run("set p2.sanity 12")
