"""Shared helpers of the career tests: a winning script, child processes and disk failures."""

import multiprocessing
import os
import signal
import sys
import threading
import time
import warnings
from contextlib import contextmanager
from datetime import date
from itertools import count

import pytest

from game.base import load_rules
from game.career.career import Career
from game.career.persistence import ContractPersistence

TEST_DATE = date(2030, 1, 1)
# A correct verdict on a small map pays $100, and surviving doubles it.
WINNING_SCRIPT, WINNING_PAY = "verdict spirit", 200
_DISK_CALL_NAMES = {"open", "write", "flush", "fsync", "replace", "rename", "unlink"}

posix_only = pytest.mark.skipif(
    os.name != "posix", reason="needs a fork server and resource limits"
)


def create_career(notices=None, **profile_fields):
    """Return a career with `profile_fields` stored.

    By default it has no tasks that could add pay.
    """
    career = Career(load_rules(), [] if notices is None else notices, lambda: TEST_DATE)
    career.update_profile(
        lambda stored_profile: stored_profile.copy_with(**{"tasks": {}, **profile_fields})
    )
    return career


def reopen_career():
    """Return the career as a new process would load it, and its list of notices."""
    notices = []
    return Career(load_rules(), notices, lambda: TEST_DATE), notices


def open_persistence(session, ticket, notices=None):
    """Return a new `ContractPersistence` of `session` and `ticket`, with suspension enabled."""
    notices = [] if notices is None else notices
    persistence = ContractPersistence(
        Career(load_rules(), notices, lambda: TEST_DATE), ticket, notices
    )
    persistence.enable_suspension(session.contract, session.recorder)
    return persistence


def run_in_children(*jobs, kill_at_call=None):
    """Run each job in its own process, and return their exit codes.

    A job is a picklable generator function from `jobs.py`: its setup, a `yield`, then its action.
    The actions start together. Each gets SIGKILL at its disk call number `kill_at_call`.
    """
    context = multiprocessing.get_context("forkserver")  # pytest has threads, so it cannot fork
    context.set_forkserver_preload(["tests.career.jobs"])
    barrier = context.Barrier(len(jobs))
    shared_arguments = os.environ["COLDSPOT_HOME"], barrier, kill_at_call
    children = [context.Process(target=_run_job, args=(job, *shared_arguments)) for job in jobs]
    for child in children:
        child.start()
    for child in children:
        child.join()
    return [child.exitcode for child in children]


def _run_job(job, home_directory, barrier, kill_at_call):
    """Run `job` in this child process, and exit with the code that it yields, or 0."""
    call_indexes = count()

    def kill_at_disk_call(_frame, event, function):
        is_disk_call = event == "c_call" and function.__name__ in _DISK_CALL_NAMES
        if is_disk_call and next(call_indexes) == kill_at_call:
            os.kill(os.getpid(), signal.SIGKILL)

    warnings.simplefilter("error")
    os.environ["COLDSPOT_HOME"] = home_directory
    next(steps := job())
    barrier.wait(timeout=60)
    if kill_at_call is not None:
        threading.setprofile_all_threads(kill_at_disk_call)
    exit_code = next(steps, 0)
    threading.setprofile_all_threads(None)
    sys.exit(exit_code)


def wait_until(condition, step=lambda: None, timeout_seconds=30):
    """Call `step` repeatedly until `condition` returns a true value."""
    deadline = time.monotonic() + timeout_seconds
    while not condition():
        assert time.monotonic() < deadline
        step()
        time.sleep(0.001)


@contextmanager
def simulate_full_disk(max_bytes=10):
    """Limit the files that this process writes to `max_bytes`, with `RLIMIT_FSIZE`."""
    import resource

    previous_limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (max_bytes, previous_limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, previous_limits)


def read_all_files(directory):
    """Return the bytes of each file under `directory`, except lock files, by relative path."""
    files = (path for path in directory.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in files}


def round_trip(document):
    """Return `document` as it is read back, which is without the directory of its map file."""
    return document.model_validate_json(document.model_dump_json())
