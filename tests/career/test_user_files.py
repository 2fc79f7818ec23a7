"""Symbolic links, permissions, pruning with unreadable settings, and read-only commands."""

import os
import stat

import pytest

from game.career import recordings
from game.career.preferences import open_preferences
from game.engine.files import write_atomically
from tests.career.helpers import (
    create_career,
    open_persistence,
    posix_only,
    read_all_files,
    reopen_career,
)

SETTINGS_JSON = '{"format": "coldspot-settings", "version": 1, "recordings": 200}'


@pytest.fixture
def linked_profile(home, tmp_path):
    """Return the target of a symlinked profile that holds $70."""
    create_career(money=70)
    (tmp_path / "synced").mkdir()
    target = (home / "profile.json").rename(tmp_path / "synced" / "career.json")
    (home / "profile.json").symlink_to(os.path.relpath(target, home))
    return target


@posix_only
def test_a_linked_profile_is_written_and_locked_at_its_target(home, linked_profile):
    linked_profile.chmod(0o600)
    create_career(money=80)
    assert (home / "profile.json").is_symlink()
    assert b'"money":80' in linked_profile.read_bytes()
    assert stat.S_IMODE(linked_profile.stat().st_mode) == 0o600
    assert linked_profile.with_name("career.json.lock").exists()


@posix_only
def test_damaged_link_target_is_quarantined_and_the_link_is_kept(home, linked_profile):
    linked_profile.write_text("{")
    assert reopen_career()[0].profile.money == 70
    assert (home / "profile.json").is_symlink()
    assert linked_profile.with_name("career.json.damaged-1").read_text() == "{"
    assert b'"money":70' in linked_profile.read_bytes()


@posix_only
def test_a_link_into_a_missing_directory_is_written_when_that_returns(linked_profile, tmp_path):
    unmounted_directory = linked_profile.parent.rename(tmp_path / "unmounted")
    career = create_career(notices := [], money=80)
    assert "Could not save" in notices[0]
    assert not linked_profile.parent.exists()
    unmounted_directory.rename(linked_profile.parent)
    career.store.refresh()
    assert b'"money":80' in linked_profile.read_bytes()


@posix_only
def test_neither_a_link_loop_nor_a_linked_pipe_is_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, target in (("loop", "loop"), ("link", "pipe")):
        (tmp_path / name).symlink_to(target)
        with pytest.raises(OSError, match=name):
            write_atomically(tmp_path / name, b"content")
        assert (tmp_path / name).is_symlink()
    assert (tmp_path / "pipe").is_fifo()


@pytest.fixture
def record_contract(home, start):
    """Write 60 recordings. Returns a function that adds one and returns the new count."""
    (directory := home / "recordings").mkdir(parents=True)
    for second in range(60):
        (directory / f"2020-01-01_00-00-{second:02}.json").touch()
    lab = start()

    def record_contract():
        open_persistence(lab, create_career().issue_ticket()).save_recording(
            lab.contract, lab.recorder
        )
        return len(list(directory.iterdir()))

    return record_contract


@pytest.mark.parametrize("has_backup", [False, True])
@pytest.mark.parametrize(
    "content",
    [
        SETTINGS_JSON[:-1],
        SETTINGS_JSON.replace(": 1,", ": 99,"),
        SETTINGS_JSON.replace("200", "0"),
        None,
    ],
)
def test_unreadable_settings_prune_nothing_on_this_start_or_the_next(
    home, record_contract, content, has_backup
):
    path = home / "settings.json"
    if has_backup:
        open_preferences([]).update(lambda preferences: preferences.copy_with(volume=10))
        path.unlink()
    path.write_text(content) if content else path.mkdir()
    for expected_count in (61, 62):
        open_preferences([]).update(lambda preferences: preferences.copy_with(volume=20))
        assert record_contract() == expected_count


def test_pruning_resumes_when_the_damaged_settings_are_removed(home, record_contract):
    (home / "settings.json").write_text("{")
    open_preferences([])
    (home / "settings.json.damaged-1").unlink()
    assert record_contract() == 50


def test_a_limit_raised_while_the_game_runs_applies(home, record_contract):
    open_preferences([]).update(lambda preferences: preferences.copy_with(volume=10))
    (home / "settings.json").write_text(SETTINGS_JSON)
    assert record_contract() == 61


def test_an_unmarked_lab_recording_stays_in_its_category(tmp_path):
    path = tmp_path / "2030-01-01_00-00-00_lab.json"
    path.touch()
    marked = recordings.mark_recording(path)
    path.touch()
    assert recordings.unmark_recording(marked).name == "2030-01-01_00-00-00_2_lab.json"


def test_replay_check_reports_damaged_settings_and_modifies_nothing(home, start, coldspot):
    start("wait 1").build_recording().write(home / "one.json")
    (home / "settings.json").write_text("{")
    files_before = read_all_files(home)
    status, output, errors = coldspot("replay", home / "one.json", "--check")
    assert (status, read_all_files(home)) == (0, files_before)
    assert "the same" in output
    assert "settings.json: cut short" in errors


def test_mod_list_reports_damaged_settings_and_modifies_nothing(home, coldspot):
    home.mkdir()
    (home / "settings.json").write_text("{")
    status, output, _errors = coldspot("mod", "list")
    assert (status, read_all_files(home)) == (0, {"settings.json": b"{"})
    assert "settings.json: cut short" in output
