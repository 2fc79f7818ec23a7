"""Output and exit statuses."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.cli import bench
from game.cli.bench_report import format_report
from game.tooling import startup_timer, tick_timer
from game.ui.window import Window

HUNT_SCRIPT = """start ghost=spirit players=2
ghost freeze
ghost hunt
kill p2
wait 60
get p1.room
get ghost.evidence
explain ghost.speed
help wait
expect time = 0
"""


def run_in_subprocess(*arguments, stdin="", **extra_environment):
    """Run `coldspot` in a subprocess with no display, and return its status, stdout and stderr."""
    display_variables = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    env = {
        key: value for key, value in os.environ.items() if key not in display_variables
    } | extra_environment
    command = [sys.executable, "-m", "game", *arguments]
    result = subprocess.run(
        command, input=stdin, env=env, capture_output=True, text=True, timeout=60
    )
    assert "Traceback" not in result.stderr
    return result.returncode, result.stdout, result.stderr


def test_passing_script_prints_its_values_and_is_status_0(coldspot):
    script = "\ufeffstart ghost=jinn\r\nget ghost.type\r\nget p1.room\r\nexpect time = 0"
    assert coldspot("run", "-", stdin=script) == (0, "ghost.type = jinn\np1.room = null\n", "")


def test_a_failure_is_status_1_and_later_scripts_still_run(coldspot):
    Path("a").write_text("start ghost=jinn\nexpect time = 3\nget time")
    Path("b").write_text("start ghost=yurei\nget ghost.type")
    failure = "a:2: time: expected 3, got 0\n"
    assert coldspot("run", "a", "b") == (1, "time = 0\nghost.type = yurei\n", failure)


def test_invalid_command_is_status_2_and_stops_the_script(coldspot):
    error_message = 'coldspot: <stdin>:2: unknown command "wiat"; did you mean "wait"?\n'
    assert coldspot("run", "-", stdin="start ghost=jinn\nwiat 1\nget time") == (
        2,
        "",
        error_message,
    )


def test_paths_are_relative_to_the_script_directory(coldspot, pytestconfig):
    Path("sub").mkdir()
    Path("sub/m.tmx").write_bytes(
        (pytestconfig.rootpath / "tests/scenarios/proving.tmx").read_bytes()
    )
    Path("sub/a").write_text("start map=m.tmx ghost=jinn\nsave s.json\nload s.json")
    assert coldspot("run", "sub/a") == (0, "", "")
    assert Path("sub/s.json").exists()


@pytest.mark.parametrize(
    ("line", "expected_message"),
    [
        ("play gohst=jinn", 'did you mean "ghost"'),
        ("play players=9", "players"),
        ("play map=missing.tmx", "missing.tmx: No such file"),
        ("play map=broken.tmx", "broken.tmx"),
        ("run missing", "missing: No such file"),
        ("run .", "coldspot: .: "),
        ("run", "SCRIPT"),
        ("replay broken.tmx", "broken.tmx: cut short, or not JSON"),
        ("replay missing --check", "missing: No such file"),
        ("bench --size 0x9", "--size"),
        ("bench --map broken.tmx", "broken.tmx"),
        ("dance", "dance"),
    ],
)
def test_bad_input_is_status_2(coldspot, line, expected_message):
    Path("broken.tmx").write_text("<map><layer")
    status, output, errors = coldspot(*line.split())
    assert (status, output) == (2, "")
    assert expected_message in errors


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("arguments", [(), ("play", "--lab")])
def test_no_display_is_status_2(arguments):
    status, output, errors = run_in_subprocess(*arguments)
    assert (status, output) == (2, "")
    assert "no display" in errors


def test_json_output_is_only_json_even_when_drawing(tmp_path):
    status, output, errors = run_in_subprocess(
        "run", "-", "--json", stdin=f'{HUNT_SCRIPT}shot "{tmp_path}/a.png"'
    )
    lines = [json.loads(line) for line in output.splitlines()]
    assert (status, errors) == (1, "<stdin>:10: time: expected 0, got 60\n")
    assert {"get": "p1.room", "value": None} in lines
    assert {"get": "ghost.evidence", "value": ["emf5", "spirit_box", "writing"]} in lines
    assert {"event": "death", "t": 0, "who": "p2"} in lines
    hunts = [line["event"] for line in lines if line.get("event", "").startswith("hunt_")]
    assert hunts == ["hunt_started", "hunt_ended"]


def test_output_is_escaped_under_an_ascii_encoding():
    script = "start ghost=spirit\nexplain p1.drain\nexplain ghost.cube\nget room.Kítchen.lit"
    status, output, _errors = run_in_subprocess("run", "-", stdin=script, PYTHONIOENCODING="ascii")
    assert status == 0
    assert output.endswith("room.K\\xedtchen.lit = 0\n")


def test_replay_check_accepts_a_recording_and_detects_edits(coldspot):
    coldspot("run", "-", stdin="start ghost=jinn\nwait 2\nkill p1\nrecord r.json")
    status, output, errors = coldspot("replay", "r.json", "--check")
    assert (status, errors) == (0, "")
    assert output.startswith("r.json: the same: 2.0 s")
    text = Path("r.json").read_text()
    Path("r.json").write_text(text.replace("kill p1", "ghost thaw"))
    status, output, errors = coldspot("replay", "r.json", "--check")
    assert (status, output) == (1, "")
    assert "at second 2" in errors and "death who=p1" in errors
    Path("r.json").write_text(text.replace("kill p1", "save made"))
    assert coldspot("replay", "r.json", "--check")[0] == 2
    assert not Path("made").exists()


def test_bench_json_reports_every_measurement(coldspot, monkeypatch, home):
    Path("game").mkdir()
    for name in ("game/__init__.py", "numpy.py"):
        Path(name).write_text("raise SystemExit('imported from the working directory')")
    monkeypatch.setattr(bench, "_WARM_UP_FRAME_COUNT", 1)
    monkeypatch.setattr(bench, "_MEASURED_FRAME_COUNT", 5)
    monkeypatch.setattr(bench, "_SCREEN_SIZES", {"1080p": (320, 180), "4k": (640, 360)})
    monkeypatch.setattr(tick_timer, "_MEASURED_SECONDS", 2)
    monkeypatch.setattr(startup_timer, "_SAMPLE_COUNT", 1)
    monkeypatch.setattr(Window, "release_render_caches", lambda window: None)
    measure_python_seconds = startup_timer.measure_python_seconds

    def measure_with_existing_bytecode(*arguments):
        os.environ.pop("PYTHONPYCACHEPREFIX", None)  # the bench restores the environment
        return measure_python_seconds(*arguments)

    monkeypatch.setattr(startup_timer, "measure_python_seconds", measure_with_existing_bytecode)
    check_output = subprocess.check_output

    def run_with_existing_bytecode(arguments, env):
        return check_output(arguments, env=env | {"PYTHONPYCACHEPREFIX": ""})

    monkeypatch.setattr(subprocess, "check_output", run_with_existing_bytecode)
    status, output, _errors = coldspot("bench", "--size", "320x180", "--scenes", "--json")
    measurements = json.loads(output)
    assert "No GPU was used" in format_report(measurements)  # the dummy video driver has none
    assert (measurements["renderer"], measurements["gpu"]) == ("software", None)
    assert all(measurements[key] > 0 for key in ("help_ms", "run_ms", "load_ms"))
    for screen in measurements["screens"].values():
        assert list(screen) == ["software"]
        assert 0 < screen["software"]["build_ms"] < screen["software"]["frame_ms"]["median"]
    frame = measurements.pop("frame_ms")
    assert status == 0
    assert 0 < frame["median"] <= frame["p99"]
    assert all(measurements[key] > 0 for key in ("floor_ms", "tick_ms", "reference_tick_ms"))
    assert 0 < measurements["bots"]["tick_ms"] <= measurements["bots"]["slowest_tick_ms"]
    assert all(measurements[key] > 0 for key in ("start_ms", "import_ms", "help_ms", "run_ms"))
    assert {"gear", "bots", "fog", "heavy_rain"} <= set(measurements["scenes"])
    assert not home.exists()


@pytest.mark.parametrize("command", [(), ("play",), ("host",), ("join", "7QX2M-K94TD")])
def test_the_renderer_option_reaches_the_launcher(coldspot, monkeypatch, command):
    renderers = []
    for name in ("launch_menu", "launch_contract", "launch_host", "launch_join"):
        monkeypatch.setattr(
            f"game.ui.launch.{name}", lambda *arguments: renderers.append(arguments[-1])
        )
    assert coldspot(*command, "--renderer", "software")[0] == 0
    assert coldspot(*command)[0] == 0
    assert coldspot(*command, "--renderer", "vulkan")[0] == 2
    assert renderers == ["software", None]


def test_the_renderer_option_is_refused_before_a_command(coldspot):
    status, _output, errors = coldspot("--renderer", "gpu", "play")
    assert (status, "after the command's name" in errors) == (2, True)


@pytest.mark.parametrize("options", [[], ["--json"]], ids=["without_typer", "with_typer"])
def test_an_interrupted_run_is_status_130(coldspot, monkeypatch, options):
    def raise_interrupt(*_arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("game.lab.session.Session.start", raise_interrupt)
    assert coldspot("run", "-", *options, stdin="start") == (130, "", "")
