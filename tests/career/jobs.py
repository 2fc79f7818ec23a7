"""Functions for child processes. Each generator is a job: a setup, a `yield`, then its action."""

import os
import signal

from game.base import load_rules
from game.career.autosave import Autosaver
from game.career.preferences import open_preferences
from game.lab.session import Session
from game.testing import Lab
from tests.career.helpers import (
    WINNING_PAY,
    WINNING_SCRIPT,
    create_career,
    open_persistence,
    reopen_career,
    simulate_full_disk,
)
from tests.support import TEST_MAP_PATH

UNPAID_EXIT_CODE, PAID_EXIT_CODE = 10, 11

# The fork server imports this module, so its children share these.
_WON_SESSION = Lab(map=TEST_MAP_PATH, ghost="spirit")
_WON_SESSION.run(WINNING_SCRIPT)


def _restore_session(stored_save, recording=None):
    """Return a new session resumed from `stored_save` and `recording`."""
    session = Session(load_rules())
    session.load_save(stored_save, prior_recording=recording)
    return session


def open_career():
    """Open the career, which restores a damaged profile from its backup."""
    yield
    reopen_career()


def pay_ticket(ticket):
    """Pay `ticket` for a won contract."""
    persistence = open_persistence(_WON_SESSION, ticket)
    yield
    persistence.pay_out(_WON_SESSION.world)


def pay_ticket_and_report(ticket):
    """Pay `ticket`, and yield an exit code that says whether this process paid it."""
    persistence = open_persistence(_WON_SESSION, ticket)
    yield
    yield PAID_EXIT_CODE if persistence.pay_out(_WON_SESSION.world).is_paid else UNPAID_EXIT_CODE


def suspend_contract(ticket, stored_save, recording):
    """Suspend the contract of `stored_save` under `ticket`."""
    persistence = open_persistence(_restore_session(stored_save, recording), ticket)
    yield
    assert persistence.suspend()


def autosave_contract(ticket, stored_save, recording):
    """Autosave the contract of `stored_save` under `ticket`."""
    session = _restore_session(stored_save, recording)
    autosaver = Autosaver(ticket, session.contract, session.recorder, [])
    yield
    autosaver.start(None, dict)
    assert autosaver.flush()


def write_save(stored_save, path):
    """Write `stored_save` to `path` with the `save` command."""
    session = _restore_session(stored_save)
    yield
    session.execute_tokens(["save", str(path)])


def set_recording_limit(limit):
    """Set the `recordings` setting to `limit`."""
    store = open_preferences([])
    yield
    store.update(lambda document: document.copy_with(recordings=limit))


def pay_contracts(contract_count):
    """Issue and pay `contract_count` tickets."""
    career, _notices = reopen_career()
    yield
    for _ in range(contract_count):
        assert career.pay_out(career.issue_ticket(), _WON_SESSION.world).is_paid


def pay_with_file_size_limit(ticket, max_bytes):
    """Pay `ticket`, and be killed by SIGXFSZ when a file exceeds `max_bytes`."""
    import resource

    career, _notices = reopen_career()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)  # the kernel then kills it inside the write
    yield
    with simulate_full_disk(max_bytes):
        career.pay_out(ticket, _WON_SESSION.world)


def update_profile_on_full_disk():
    """Set the money to $70 while the disk is full, which leaves the update pending."""
    career = create_career()
    with simulate_full_disk():
        career.update_profile(lambda document: document.copy_with(money=70))
    assert reopen_career()[0].profile.money == 0


def pay_without_write_permission():
    """Pay a contract as a user who cannot write the data directory, and assert the notice."""
    reopen_career()  # completes lazy imports, which the other user may not be able to read
    if os.geteuid() == 0:  # root may write anywhere
        os.setuid(65534)
    yield
    career, notices = reopen_career()
    assert career.pay_out(career.issue_ticket(), _WON_SESSION.world).is_paid
    assert career.profile.money == 2 * WINNING_PAY
    assert "Permission denied" in notices[0]
