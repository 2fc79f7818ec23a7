"""Real processes that are killed at each disk call, or that run concurrently."""

import shutil
import signal
from functools import partial
from itertools import count

import pytest

from game.career import suspended
from game.career.preferences import open_preferences
from game.contract.recording import Recording
from game.contract.save import Save
from tests.career import jobs
from tests.career.helpers import (
    WINNING_PAY,
    WINNING_SCRIPT,
    create_career,
    open_persistence,
    posix_only,
    reopen_career,
    round_trip,
    run_in_children,
)

pytestmark = posix_only


def suspend_session(session, ticket):
    """Suspend the contract of `session` under `ticket`, and return its closed persistence."""
    persistence = open_persistence(session, ticket)
    assert persistence.suspend()
    persistence.close()
    return persistence


def crash_at_each_disk_call(home, job):
    """Run `job` repeatedly from the same files in `home`, killing it at each disk call in turn.

    Yields after each crash, and once more after the first complete run.
    """
    initial_files = shutil.copytree(home, home.with_name("before"))
    for call_index in count():
        (exit_code,) = run_in_children(job, kill_at_call=call_index)
        assert exit_code in (0, -signal.SIGKILL)
        yield
        if exit_code == 0:
            assert call_index >= 5
            return
        shutil.rmtree(home)
        shutil.copytree(initial_files, home)


def test_contract_is_paid_exactly_once_after_a_crash_during_payment(home, start):
    lab, ticket, observed_states = start(), create_career().issue_ticket(), set()
    suspend_session(lab, ticket)
    lab.run(WINNING_SCRIPT)
    for _ in crash_at_each_disk_call(home, partial(jobs.pay_ticket, ticket)):
        career, notices = reopen_career()
        state = career.profile.money, career.profile.contracts, career.profile.unpaid
        assert state in [(0, 0, (ticket.id,)), (WINNING_PAY, 1, ())]
        assert notices == []
        # An unpaid contract must still be resumable.
        assert state[0] or suspended.list_suspended_ids() == [ticket.id]
        observed_states.add(state)
        career.pay_out(ticket, lab.world)
        assert reopen_career()[0].profile.money == WINNING_PAY
    assert len(observed_states) == 2
    assert suspended.list_suspended_ids() == []


@pytest.mark.parametrize("job", [jobs.suspend_contract, jobs.autosave_contract])
def test_crash_during_suspension_leaves_the_old_or_the_new_state(home, start, job):
    lab, observed_states = start(), set()
    persistence = suspend_session(lab, create_career().issue_ticket())
    old_save = round_trip(Save.from_contract(lab.contract))
    lab.run("wait 10")
    new_save = round_trip(Save.from_contract(lab.contract))
    for _ in crash_at_each_disk_call(
        home, partial(job, persistence.ticket, new_save, lab.build_recording())
    ):
        (ticket_id,), notices = suspended.list_suspended_ids(), []
        suspended_contract = suspended.load_suspended(ticket_id, notices)
        assert (suspended_contract.save, suspended_contract.recording.last_tick) in [
            (old_save, 0),
            (new_save, 300),
        ]
        assert notices == []
        assert Recording.read(persistence.recording_path).last_tick in (0, 300)
        observed_states.add(suspended_contract.recording.last_tick)
    assert observed_states == {0, 300}


def test_crash_during_saving_leaves_the_old_or_the_new_save(home, start):
    lab, path, observed_states = start(), home / "quick.save.json", set()
    lab.execute_tokens(["save", str(path)])
    old_save = round_trip(Save.from_contract(lab.contract))
    lab.run("wait 1")
    for _ in crash_at_each_disk_call(
        home, partial(jobs.write_save, round_trip(Save.from_contract(lab.contract)), path)
    ):
        assert Save.read(path) in (old_save, round_trip(Save.from_contract(lab.contract)))
        observed_states.add(Save.read(path).checksum)
    assert len(observed_states) == 2


def test_crash_during_a_settings_update_leaves_the_old_or_the_new_value(home):
    open_preferences([]).update(lambda preferences: preferences.copy_with(recordings=7))
    notices, observed_states = [], set()
    for _ in crash_at_each_disk_call(home, partial(jobs.set_recording_limit, 8)):
        observed_states.add(open_preferences(notices).value.recordings)
    assert (observed_states, notices) == ({7, 8}, [])


def test_crash_during_recovery_keeps_the_backup_and_the_damaged_file(home):
    create_career(money=70)
    (home / "profile.json").write_bytes(b"{oops")
    for _ in crash_at_each_disk_call(home, jobs.open_career):
        assert reopen_career()[0].profile.money == 70
        assert (home / "profile.json.damaged-1").read_bytes() == b"{oops"


def test_partial_write_leaves_the_old_profile():
    ticket = create_career().issue_ticket()
    for max_bytes in (1, 60, 120):
        job = partial(jobs.pay_with_file_size_limit, ticket, max_bytes)
        assert run_in_children(job) == [-signal.SIGXFSZ]
        career, notices = reopen_career()
        assert (career.profile.money, career.profile.unpaid, notices) == (0, (ticket.id,), [])


def test_concurrent_processes_lose_no_pay():
    create_career()
    assert run_in_children(*[partial(jobs.pay_contracts, 15)] * 3) == [0, 0, 0]
    profile = reopen_career()[0].profile
    assert (profile.money, profile.contracts, profile.unpaid) == (45 * WINNING_PAY, 45, ())


def test_concurrent_processes_pay_a_ticket_once(start):
    ticket = create_career().issue_ticket()
    suspend_session(start(), ticket)
    exit_codes = run_in_children(*[partial(jobs.pay_ticket_and_report, ticket)] * 2)
    assert sorted(exit_codes) == [jobs.UNPAID_EXIT_CODE, jobs.PAID_EXIT_CODE]
    profile = reopen_career()[0].profile
    assert (profile.money, profile.contracts, suspended.list_suspended_ids()) == (
        WINNING_PAY,
        1,
        [],
    )
