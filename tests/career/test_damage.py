"""Corrupt files, files from a newer version, and full or read-only disks."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from game.career import suspended
from game.career.career import create_ticket
from game.career.preferences import open_preferences
from game.contract.save import Save
from tests.career import jobs
from tests.career.helpers import (
    WINNING_PAY,
    WINNING_SCRIPT,
    create_career,
    posix_only,
    read_all_files,
    reopen_career,
    round_trip,
    run_in_children,
    simulate_full_disk,
)

VERSION_FIELD = re.compile(rb'"version":\d+')
CORRUPTIONS = {
    "empty": lambda valid_bytes: b"",
    "truncated": lambda valid_bytes: valid_bytes[: len(valid_bytes) // 2],
    "zeroed": lambda valid_bytes: bytes(len(valid_bytes)),
    "not text": lambda valid_bytes: b"\xff" + valid_bytes,
    "another format": lambda valid_bytes: valid_bytes.replace(b"coldspot-", b"hotspot-", 1),
    "no version": lambda valid_bytes: VERSION_FIELD.sub(b'"version":"?"', valid_bytes, 1),
    "unknown key": lambda valid_bytes: valid_bytes.replace(b"{", b'{"x":1,', 1),
}


def suspend_lab(lab):
    """Suspend the contract of `lab`, and return the suspended contract as it is read back."""
    suspended_contract = suspended.SuspendedContract(
        ticket=create_ticket(pays=True),
        save=Save.from_contract(lab.contract),
        recording=lab.build_recording(),
    )
    assert suspended.write_suspended(suspended_contract, [])
    return round_trip(suspended_contract)


@pytest.fixture(params=["profile", "settings", "suspended"])
def stored_file(request, home, start):
    """Return a valid file's path, and a function that loads it and returns whether it is intact."""
    if request.param == "profile":
        create_career(money=70)

        def is_intact(notices):
            career, new_notices = reopen_career()
            notices += new_notices
            return career.profile.money == 70

        return home / "profile.json", is_intact
    if request.param == "settings":
        open_preferences([]).update(lambda preferences: preferences.copy_with(recordings=7))
        return (
            home / "settings.json",
            lambda new_notices: open_preferences(new_notices).value.recordings == 7,
        )
    suspended_contract = suspend_lab(start())
    path = home / "suspended" / f"{suspended_contract.ticket.id}.json"
    return (
        path,
        lambda new_notices: (
            suspended.load_suspended(suspended_contract.ticket.id, new_notices)
            == suspended_contract
        ),
    )


def test_corrupt_file_is_quarantined_and_the_backup_is_used(stored_file):
    path, is_intact = stored_file
    valid_bytes = path.read_bytes()
    for number, corrupt in enumerate(CORRUPTIONS.values(), 1):
        path.write_bytes(corrupt(valid_bytes))
        assert is_intact(notices := [])
        assert f"set aside as {path.name}.damaged-{number}" in notices[0]
        assert "last good copy" in notices[1]
        assert is_intact(notices := [])
        assert notices == []
    for number, corrupt in enumerate(CORRUPTIONS.values(), 1):
        assert Path(f"{path}.damaged-{number}").read_bytes() == corrupt(valid_bytes)


def test_corrupt_file_and_corrupt_backup_are_both_quarantined(stored_file):
    path, is_intact = stored_file
    backup_path = path.with_suffix(".spare.json")
    path.write_text("one")
    backup_path.write_text("two")
    assert not is_intact(notices := [])
    assert "no good copy" in notices[-1]
    assert [Path(f"{file_path}.damaged-1").read_text() for file_path in (path, backup_path)] == [
        "one",
        "two",
    ]


def test_deleted_file_is_restored_from_its_backup(stored_file):
    path, is_intact = stored_file
    path.unlink()
    assert is_intact([])
    assert path.exists()


def test_reformatted_file_with_bom_and_crlf_loads(stored_file):
    path, is_intact = stored_file
    text = json.dumps(json.loads(path.read_bytes()), indent=2)
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert is_intact(notices := [])
    assert notices == []


def test_corrupt_digit_in_a_suspended_world_selects_the_backup(home, start):
    suspended_contract = suspend_lab(start(sanity=77))
    path = home / "suspended" / f"{suspended_contract.ticket.id}.json"
    path.write_bytes(path.read_bytes().replace(b"77.0", b"97.0", 1))
    assert (
        suspended.load_suspended(suspended_contract.ticket.id, notices := []) == suspended_contract
    )
    assert "checksum" in notices[0]


def test_newer_version_is_refused_and_not_modified(stored_file, home, start):
    path, is_intact = stored_file
    path.write_bytes(VERSION_FIELD.sub(b'"version":99,"new":1', path.read_bytes(), 1))
    file_paths = [path, path.with_suffix(".spare.json")]
    contents_before = [file_path.read_bytes() for file_path in file_paths]
    assert not is_intact(notices := [])
    assert "newer Coldspot" in notices[0]
    career = create_career()
    # The contract is still paid in memory.
    assert career.pay_out(career.issue_ticket(), start(WINNING_SCRIPT).world).is_paid
    open_preferences([]).update(lambda preferences: preferences.copy_with(recordings=9))
    assert [file_path.read_bytes() for file_path in file_paths] == contents_before
    assert not list(home.rglob("*damaged*"))


@posix_only
def test_a_full_disk_is_reported_once_and_the_pay_is_written_later(home, start):
    career, world = create_career(notices := []), start(WINNING_SCRIPT).world
    contents_before = read_all_files(home)
    with simulate_full_disk():
        paid = [career.pay_out(career.issue_ticket(), world).is_paid for _ in range(2)]
    assert (paid, career.profile.money, read_all_files(home)) == (
        [True, True],
        2 * WINNING_PAY,
        contents_before,
    )
    assert len(notices) == 1
    assert "Could not save" in notices[0]
    other_career = reopen_career()[0]
    other_career.pay_out(other_career.issue_ticket(), world)
    career.issue_ticket()
    assert reopen_career()[0].profile.money == 3 * WINNING_PAY


@posix_only
def test_pending_update_is_written_at_exit():
    program = "from tests.career import jobs; jobs.update_profile_on_full_disk()"
    subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parents[2], check=True)
    assert reopen_career()[0].profile.money == 70


@posix_only
def test_read_only_directory_is_read_and_play_continues(start, monkeypatch):
    world = start(WINNING_SCRIPT).world

    with (
        tempfile.TemporaryDirectory() as directory_name
    ):  # Other users cannot read pytest's `tmp_path`.
        monkeypatch.setenv("COLDSPOT_HOME", directory_name)
        career, directory = create_career(), Path(directory_name)
        career.pay_out(career.issue_ticket(), world)
        contents_before = read_all_files(directory)
        for path in (*directory.iterdir(), directory):
            path.chmod(0o555)
        assert run_in_children(jobs.pay_without_write_permission) == [0]
        assert read_all_files(directory) == contents_before


def test_non_iso_date_in_the_profile_selects_the_backup(home):
    create_career()
    path = home / "profile.json"
    path.write_bytes(path.read_bytes().replace(b"2030-01-01", b"31/01/2030"))
    career, notices = reopen_career()
    assert career.profile.day == "2030-01-01"
    assert "day" in notices[0]
