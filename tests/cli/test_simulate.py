"""`coldspot simulate`: its reports, worker processes, errors and interruption."""

import csv
import json
import os
import shlex
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

import pytest

from game.cli.simulate import _defer_sigint

SUBPROCESS_TIMEOUT_SECONDS = 120
# With no evidence to find, each contract ends within seconds.
SHORT_CONTRACT_ARGUMENTS = ("evidence=0", "players=1")
FAILING_MOD_SOURCE = """
from game.api import Phase, System

class FailingSystem(System):
    phase = Phase.SENSES
    def process(self, dt):
        raise ValueError("oops")

def setup(mod):
    mod.systems(FailingSystem)
"""


def build_simulate_command(*arguments):
    """Return the command line that runs `coldspot simulate` with `arguments`."""
    return [sys.executable, "-m", "game", "simulate", *map(str, arguments)]


def run_simulate(*arguments):
    """Run `coldspot simulate` with `arguments` in a subprocess, and return its result."""
    return subprocess.run(
        build_simulate_command(*arguments),
        capture_output=True,
        text=True,
        timeout=SUBPROCESS_TIMEOUT_SECONDS,
    )


def test_the_results_do_not_depend_on_the_jobs():
    arguments = "ghost=obake", "seed=7", "--runs", 2, "--json"
    serial_result, parallel_result = (
        run_simulate(*arguments, "--jobs", 1),
        run_simulate(*arguments, "--jobs", 2),
    )
    assert (serial_result.returncode, serial_result.stdout) == (0, parallel_result.stdout)
    report = json.loads(serial_result.stdout)
    assert [report[key] for key in ("runs", "finished", "correct", "errors")] == [2, 2, 2, 0]
    assert [contract["seed"] for contract in report["contracts"]] == [7, 8]
    assert report["deaths"] == sum(contract["deaths"] for contract in report["contracts"])


def test_workers_import_nothing_from_the_working_directory(tmp_path):
    for name in ("game.py", "numpy.py", "multiprocessing.py", "socket.py"):
        (tmp_path / name).write_text("raise SystemExit('imported from the working directory')")
    executable, *arguments = build_simulate_command(
        *SHORT_CONTRACT_ARGUMENTS, "--runs", 2, "--jobs", 2, "--json"
    )
    # The `coldspot` entry point has no working directory on `sys.path`, and does not pass -P on.
    program = "import sys; del sys.path[0]; from game.cli import main; main()"
    result = subprocess.run(
        [executable, "-W", "error", "-c", program, *arguments[2:]],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=SUBPROCESS_TIMEOUT_SECONDS,
    )
    assert "working directory" not in result.stderr
    assert "Warning" not in result.stderr
    assert json.loads(result.stdout)["finished"] == 2


PARENT_ONLY_MOD_SOURCE = """
import multiprocessing

def setup(mod):
    if multiprocessing.parent_process():
        raise ValueError("edited meanwhile")
"""


def test_a_mod_that_fails_to_load_in_a_worker_is_status_2(tmp_path):
    (tmp_path / "mod.toml").write_text('name = "edited"\nversion = "1"')
    (tmp_path / "__init__.py").write_text(PARENT_ONLY_MOD_SOURCE)
    result = run_simulate(*SHORT_CONTRACT_ARGUMENTS, "--runs", 2, "--jobs", 2, "--mod", tmp_path)
    assert result.returncode == 2
    assert "edited meanwhile" in result.stderr


def test_csv_and_the_table_have_a_row_for_each_ghost(coldspot):
    arguments = "simulate", *SHORT_CONTRACT_ARGUMENTS, "--runs", 2, "--jobs", 1, "--every-ghost"
    rows = list(csv.DictReader(coldspot(*arguments, "--csv")[1].splitlines()))
    assert [(row["ghost"], row["runs"]) for row in rows] == [
        ("spirit", "1"),
        ("wraith", "1"),
        ("all", "2"),
    ]
    assert [line.split()[1] for line in coldspot(*arguments)[1].splitlines()[2:]] == [
        row["ghost"] for row in rows
    ]


def test_failed_trial_prints_a_command_that_reproduces_it(coldspot, tmp_path):
    mod_directory = tmp_path / "my mods"
    mod_directory.mkdir()
    (mod_directory / "mod.toml").write_text('name = "faulty"\nversion = "1"')
    (mod_directory / "__init__.py").write_text(FAILING_MOD_SOURCE)
    status, output, errors = coldspot(
        "simulate", "--mod", mod_directory, "--runs", 2, "--jobs", 1, "--json"
    )
    assert (status, json.loads(output)["errors"]) == (1, 2)
    line = errors.splitlines()[1]
    assert "seed=1" in line
    assert "oops" in line
    assert coldspot(*shlex.split(line, comments=True)[1:])[2].strip() == line


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        ("bots=1 players=2", "every investigator is a bot"),
        ("bots=0", "every investigator is a bot"),
        ("map=nowhere.tmx", "nowhere.tmx"),
        ("--runs 0", "--runs"),
        ("--json --csv", "either"),
        ("ghost=oni --every-ghost", "either"),
        (f"seed={2**64 - 1} --runs 2", "seed"),
    ],
)
def test_bad_input_is_status_2(coldspot, arguments, expected_message):
    status, output, errors = coldspot("simulate", *arguments.split())
    assert (status, output) == (2, "")
    assert expected_message in errors


LOGGING_MOD_SOURCE = """
import sys
from game.api import ContractEnded

def setup(mod):
    mod.on(ContractEnded, lambda world, event: print("ended", file=sys.stderr, flush=True))
"""


@contextmanager
def start_interruptible_process(command):
    """Start `command` in a new process group, which is killed on a timeout or on exit.

    A child inherits an ignored SIGINT, as under `&` in a shell script. A launcher therefore
    restores the default disposition, and then replaces itself with `command`.
    """
    launcher = (
        "import os, signal, sys; signal.signal(signal.SIGINT, signal.SIG_DFL); "
        "os.execv(sys.argv[1], sys.argv[1:])"
    )

    def kill_process_group():
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)

    with subprocess.Popen(
        [sys.executable, "-c", launcher, *command],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        watchdog = threading.Timer(SUBPROCESS_TIMEOUT_SECONDS, kill_process_group)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            if process.returncode is None:
                kill_process_group()


@pytest.mark.skipif(os.name != "posix", reason="it signals a process group")
def test_ctrl_c_prints_the_partial_results(tmp_path):
    (tmp_path / "mod.toml").write_text('name = "logger"\nversion = "1"')
    (tmp_path / "__init__.py").write_text(LOGGING_MOD_SOURCE)
    arguments = build_simulate_command(
        *SHORT_CONTRACT_ARGUMENTS, "--runs", 50_000, "--jobs", 2, "--json", "--mod", tmp_path
    )
    with start_interruptible_process(arguments) as process:
        # By its third contract, a worker has delivered the result of its first.
        for _contract in range(6):
            process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)
        output, errors = process.communicate()
    assert process.returncode == 130
    assert 0 < json.loads(output)["runs"] < 50_000
    assert "Traceback" not in errors


def test_ctrl_c_is_deferred_while_the_workers_start():
    previous_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    has_finished = False
    try:
        with pytest.raises(KeyboardInterrupt), _defer_sigint():
            signal.raise_signal(signal.SIGINT)
            has_finished = True
    finally:
        signal.signal(signal.SIGINT, previous_handler)
    assert has_finished
