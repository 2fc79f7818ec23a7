"""File commands replace only their own earlier outputs, and `check` agrees with `run`."""

import os
from pathlib import Path

import pytest

from game.engine.errors import BadInput
from game.testing import failures_of

START_LINE = "start ghost=spirit\n"
OUTPUT_COMMANDS = ("save", "record", "export", "shot")
# As the first release's `export` wrote it.
EXPORT_WITHOUT_CHECKSUM = """\
start map=house difficulty=amateur ghost=spirit weather=clear seed=0 players=2 bots=0
set p1.sanity 40
wait 1
press p1 say hello

expect time = 1
expect interactions = 0
expect ghost.type = spirit
expect ghost.room = Nursery
expect ghost.favorite = Nursery
expect ghost.hunting = false
expect p1.sanity = 40
expect p1.alive = true
expect p1.room = null
expect p2.sanity = 100
expect p2.alive = true
expect p2.room = null
# Any change to the rules changes the hash. Delete it to keep the test above.
expect hash = f0b5006179a08950
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs symlinks and FIFOs")


def read_tree(root):
    """Return the content of each file under `root`, and False for every other path."""
    return {path: path.is_file() and path.read_bytes() for path in root.rglob("*")}


@pytest.fixture
def run_lines(coldspot, tmp_path):
    """Return a function that checks and runs script lines, and returns their common exit status."""
    script = Path("scripts/main.scenario")
    script.parent.mkdir()

    def run_lines(lines):
        script.write_text(START_LINE + lines, encoding="utf-8")
        tree_before = read_tree(tmp_path)
        check_status, _output, _errors = coldspot("check", script)
        assert read_tree(tmp_path) == tree_before
        run_status, _output, errors = coldspot("run", script)
        assert check_status == run_status, errors
        if run_status and "\n" not in lines:
            assert read_tree(tmp_path) == tree_before
        return run_status

    return run_lines


@pytest.mark.parametrize("second_command", OUTPUT_COMMANDS)
@pytest.mark.parametrize("first_command", OUTPUT_COMMANDS)
def test_only_the_same_command_replaces_an_output(run_lines, first_command, second_command):
    expected_status = 0 if first_command == second_command else 2
    assert (
        run_lines(f"{first_command} out/a.png\n{second_command} out/../out/a.png")
        == expected_status
    )
    assert run_lines(f"{second_command} out/a.png") == expected_status


@pytest.mark.parametrize("command", OUTPUT_COMMANDS)
@pytest.mark.parametrize("content", [b"", START_LINE.encode(), b'{"format": "other"}', b"\xff\xfe"])
def test_an_unrelated_file_is_not_replaced(run_lines, command, content):
    Path("scripts/a.png").write_bytes(content)
    assert run_lines(f"{command} a.png") == 2


@pytest.mark.parametrize(
    "line",
    [
        "save ../home/profile.json",
        "save ../home/Profile.Spare.JSON",
        "record ../home/settings.json",
        "save ../home/profile.json/a",
        "save ../home/missing/../profile.json",
        "save ../home/suspended/1.json",
        "save ../home",
        "save ../home/recordings",
        "record ../home/recordings/2999-01-01_00-00-00.json",
        "record ../home/quick.save.json",
        "export ../home/mods/bog/__init__.py",
        "repeat 1 SAVE ../home/profile.json",
    ],
)
def test_reserved_user_paths_are_not_created(run_lines, line):
    assert run_lines(line) == 2


def test_a_hidden_file_outside_the_scripts_directory_needs_an_output_suffix(run_lines):
    assert run_lines("export ../.bash_profile") == run_lines("save ../.config/start.sh") == 2
    assert run_lines("save .state\nsave ../state\nsave ../.cache/state.json") == 0


def test_the_players_recordings_are_not_replaced(run_lines):
    assert run_lines("record ../home/recordings/best.json") == 0
    assert run_lines("record ../home/recordings/best.json") == 2


def test_other_user_paths_are_writable(run_lines):
    assert run_lines("repeat 2 save ../home/quick.save.json\nexport ../home/scenarios/a") == 0


@posix_only
def test_a_symlink_is_validated_by_its_target(run_lines, home):
    Path("scripts/dangling").symlink_to(home / "profile.json")
    Path("scripts/loop").symlink_to("loop")
    Path("scripts/outside").symlink_to("..")
    Path("scripts/link.json").symlink_to("real.json")
    assert run_lines("save dangling") == run_lines("save loop") == 2
    assert run_lines("shot outside/a.png") == 0
    assert run_lines("shot outside/a.png") == run_lines("shot ../a.png") == 2
    assert run_lines("save link.json\nload real.json\nsave link.json") == 0
    assert Path("scripts/link.json").is_symlink()


@posix_only
def test_the_target_of_a_symlinked_profile_is_reserved(run_lines, home, tmp_path):
    home.mkdir()
    (home / "profile.json").symlink_to(tmp_path / "synced.json")
    assert run_lines("save ../synced.json") == 2


@posix_only
@pytest.mark.parametrize("command", OUTPUT_COMMANDS)
def test_a_fifo_is_not_opened(run_lines, command):
    os.mkfifo("scripts/a.png")
    assert run_lines(f"{command} a.png") == 2


@pytest.mark.parametrize("name", ["main.scenario", "hard_link"])
def test_the_running_script_is_not_replaced(coldspot, name):
    Path("main.scenario").write_text(f"{START_LINE}export {name}")
    Path("hard_link").hardlink_to("main.scenario")
    for command in ("run", "check"):
        status, _output, errors = coldspot(command, "main.scenario")
        assert status == 2
        assert "running script" in errors
    with pytest.raises(BadInput, match="running script"):
        failures_of(Path("main.scenario"))


@pytest.mark.parametrize(
    ("lines", "expected_status"),
    [
        ("save a/s.json\nrecord b/s.json\nload a/s.json\ndebrief b/s.json", 0),
        ("save a/s.json\nload b/s.json", 2),
        ("save a/s.json\nsave a", 2),
        ("save a\nsave a/s.json", 2),
        ("save s.json\nload s.json\nexport e.scenario\nload e.start.json", 0),
    ],
)
def test_check_sees_the_scripts_earlier_outputs(run_lines, lines, expected_status):
    assert run_lines(lines) == expected_status


@pytest.mark.parametrize("has_checksum", [True, False])
@pytest.mark.parametrize(
    ("old_text", "new_text", "expected_status"),
    [
        ("\n", "\n", 0),
        ("\n", "\r\n", 0),
        ("wait 1\n", "wait 1\nexpect p1.sanity = 40\n", 2),
        ("wait 1\n", "wait 1  # a note\n", 2),
        ("expect hash", "# expect hash", 2),
    ],
)
def test_an_edited_export_is_not_replaced(
    run_lines, has_checksum, old_text, new_text, expected_status
):
    path, text = Path("scripts/e.scenario"), EXPORT_WITHOUT_CHECKSUM
    if has_checksum:
        run_lines("wait 1\nexport e.scenario")
        text = path.read_text(encoding="utf-8")
    path.write_bytes(text.replace(old_text, new_text).encode())
    assert run_lines("export e.scenario") == expected_status


def test_the_checksum_detects_an_edited_value(start, tmp_path):
    path = tmp_path / "e.scenario"
    lab = start(f'set p1.sanity 40\nexport "{path}"')
    path.write_text(path.read_text().replace("sanity 40", "sanity 41"))
    with pytest.raises(BadInput, match="not an unedited export"):
        lab.run(f'export "{path}"')


@pytest.mark.parametrize("name", ["e.scenario", "e.start.json"])
def test_export_validates_both_files_before_writing_either(start, tmp_path, name):
    (tmp_path / name).write_text("notes")
    with pytest.raises(BadInput, match=name):
        start(f'export "{tmp_path / "e.scenario"}"')
    assert read_tree(tmp_path) == {tmp_path / name: b"notes"}


def test_standard_input_replaces_a_png_under_the_working_directory(coldspot):
    assert coldspot("run", "-", stdin=f"{START_LINE}repeat 2 shot a.png") == (0, "", "")
    assert coldspot("run", "-", stdin=f"{START_LINE}save a.png")[0] == 2
