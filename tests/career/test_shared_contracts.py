"""A shared contract pays a career once, and keeps one suspended copy and one recording."""

from contextlib import ExitStack, closing

import pytest

from game.base import load_rules
from game.career import recordings, suspended
from game.career.active_contract import ActiveContract
from game.career.career import Ticket
from game.contract.recording import Recording
from game.contract.save import Save
from game.lab.session import Session
from game.session.game_session import GameSession
from tests.career.helpers import (
    WINNING_PAY,
    WINNING_SCRIPT,
    create_career,
    reopen_career,
    wait_until,
)

CONTRACT_ID = "0123456789abcdef"
PHOTO_SCRIPT = """
tp p1 8 11
tp ghost 10 11
face p1 0
give p1 photo_camera
ghost manifest standing
wait 1
press p1 use
"""


@pytest.fixture
def join():
    """Return a function that joins the contract of `host` as a new process, from a snapshot."""
    create_career()

    def join_contract(host, notices=None, *, has_history=True, pays=True, can_suspend=True):
        session = GameSession(load_rules())
        session.load(Save.from_contract(host.contract))
        contract = ActiveContract.join_shared(
            reopen_career()[0],
            session,
            [] if notices is None else notices,
            CONTRACT_ID,
            pays,
            can_suspend=can_suspend,
        )
        if has_history:
            deliver_history(host, contract)
        return cleanup.enter_context(closing(contract))

    with ExitStack() as cleanup:
        yield join_contract


def deliver_history(host, contract):
    contract.session.recorder.prepend_recording(host.build_recording())
    contract.on_history_received()


def run_script(contract, script):
    Session.attach_to(contract.session).run(script)


def read_recorded_ranges():
    stored = (Recording.read(file.path) for file in recordings.list_recordings())
    return sorted((recording.first_tick, recording.last_tick) for recording in stored)


def test_leaving_and_rejoining_pays_once_and_keeps_one_recording(start, join):
    host = start("wait 1")
    join(host).close()
    ticket = suspended.load_suspended(CONTRACT_ID, []).ticket
    assert ticket == Ticket(id=CONTRACT_ID, pays=True, seat=1, is_shared=True)
    host.run("wait 1")
    contract = join(host, notices := [])
    run_script(contract, WINNING_SCRIPT)
    contract.close()
    profile = reopen_career()[0].profile
    assert (profile.money, profile.unpaid, profile.settled) == (WINNING_PAY, (), (CONTRACT_ID,))
    assert (notices, suspended.list_suspended_ids(), read_recorded_ranges()) == ([], [], [(0, 60)])


@pytest.mark.parametrize("is_abandoned", [False, True])
def test_settled_contract_does_not_pay_again(start, join, is_abandoned):
    host = start("wait 1")
    first = join(host)
    if is_abandoned:
        first.abandon()
    else:
        run_script(first, WINNING_SCRIPT)
    first.close()
    second = join(host, notices := [])
    run_script(second, WINNING_SCRIPT)
    assert not second.pay_out().is_paid
    assert "will pay nothing" in notices[0]
    assert second.ticket.pays  # so that its copy still pays the others if this player hosts it
    assert reopen_career()[0].profile.money == (0 if is_abandoned else WINNING_PAY)


def test_settled_ids_are_bounded(start, join):
    old_ids = tuple(f"{index:016x}" for index in range(1000))
    create_career(settled=old_ids)
    join(start()).abandon()
    assert reopen_career()[0].profile.settled == (*old_ids[1:], CONTRACT_ID)


def test_replaced_world_is_autosaved_and_recorded_in_one_file(start, join):
    host = start("wait 1")
    contract = join(host)
    contract.save_recording()
    host.run("wait 2")
    contract.session.load(Save.from_contract(host.contract))
    deliver_history(host, contract)
    run_script(contract, "wait 1")
    wait_until(suspended.list_suspended_ids, step=contract.update_autosave)
    autosaved = suspended.load_suspended(CONTRACT_ID, [], read_only=True).recording
    assert (autosaved.first_tick, autosaved.last_tick) == (0, 90)
    contract.close()
    assert suspended.load_suspended(CONTRACT_ID, []).recording.last_tick == 120
    assert read_recorded_ranges() == [(0, 120)]


def test_recording_without_history_does_not_replace_the_earlier_one(start, join):
    host = start("wait 1")
    join(host).close()
    host.run("wait 1")
    contract = join(host, has_history=False)
    run_script(contract, "wait 1")
    contract.close()
    assert read_recorded_ranges() == [(0, 30), (60, 90)]


@pytest.mark.parametrize(("delay_seconds", "expected_photos"), [(0, {0: "picture"}), (1, {})])
def test_rejoining_keeps_the_pictures_of_the_same_photos(
    start, join, delay_seconds, expected_photos
):
    first = join(start(PHOTO_SCRIPT))
    first.capture_photos = lambda: lambda: {0: "picture"}
    first.close()
    host = start(f"wait {delay_seconds}\n{PHOTO_SCRIPT}")
    assert len(host["photos"]) == 1
    second = join(host)
    assert second.stored_photos == expected_photos
    second.close()
    assert suspended.load_suspended(CONTRACT_ID, []).snapshots == expected_photos


def test_lab_contract_neither_pays_nor_suspends(start, join):
    contract = join(start("wait 1"), pays=False, can_suspend=False)
    contract.close()
    assert (reopen_career()[0].profile.unpaid, suspended.list_suspended_ids()) == ((), [])
    assert [file.path.name[-9:] for file in recordings.list_recordings()] == ["_lab.json"]


def test_only_the_first_of_two_processes_owns_the_suspended_copy(start, join):
    host = start("wait 1")
    first, second = join(host), join(host)
    assert first.suspend()
    run_script(second, "wait 1")
    assert second.suspend()
    run_script(second, WINNING_SCRIPT)
    second.close()
    assert suspended.load_suspended(CONTRACT_ID, []).recording.last_tick == 30
    assert suspended.find_latest_shared([]) is None
    run_script(first, WINNING_SCRIPT)
    first.close()
    assert (reopen_career()[0].profile.money, suspended.list_suspended_ids()) == (WINNING_PAY, [])


def test_shared_copy_is_never_resumed_as_solo(start, join):
    join(start("wait 1")).close()
    career, notices = reopen_career()
    assert ActiveContract.resume_latest(career, load_rules(), notices) is None
    offered = []
    assert ActiveContract.resume_latest(career, load_rules(), notices, offered.append) is None
    assert offered == [suspended.find_latest_shared(notices)]
    assert (offered[0].ticket.id, notices) == (CONTRACT_ID, [])
