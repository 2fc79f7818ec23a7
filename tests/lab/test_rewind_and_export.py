"""Rewinding a session, and exporting it as a scenario."""

import pytest

from game.lab import export
from game.session import recorder
from game.testing import failures_of

SCRIPT_PARTS = [
    "door front open\ntp p1 ghost_room\ngive p1 emf_reader\npress p1 use\nwait 3.1",
    'say p1 "#1" hello\nghost interact\nhold p1 left 6.9',
    "set p1.unkillable true\nghost hunt\nwait 2.5",
    "hold p1 down 9",
]


def run_script_parts(lab, parts):
    """Run `parts` in `lab` with `ghost_room` replaced by the favorite room, and return `lab`."""
    lab.run("\n".join(parts).replace("ghost_room", f'"{lab["ghost.favorite"]}"'))
    return lab


@pytest.mark.parametrize("tick", [0, 1, 93, 299, 300, 301, 375, 644])
def test_rewinding_to_a_tick_equals_simulating_up_to_it(start, tick):
    rewound, direct = (
        run_script_parts(start(ghost="poltergeist"), SCRIPT_PARTS),
        start(ghost="poltergeist"),
    )
    for step in rewound.recorder.commands:
        if step.tick <= tick:
            direct.run_ticks(step.tick - direct.contract.tick)
            direct.run(step.line)
    direct.run_ticks(tick - direct.contract.tick)
    rewound.run(f"rewind {(rewound.contract.tick - tick) / 30}")
    assert rewound.build_recording() == direct.build_recording()
    for lab in (rewound, direct):
        lab.run("wait 5")
    assert rewound.build_recording() == direct.build_recording()


def test_rewinding_stops_at_the_start_and_undoes_a_verdict(start):
    assert start("wait 1\nkill p1\nverdict jinn\nrewind 99")["hash"] == start()["hash"]


def test_rewinding_reaches_a_tick_whose_keyframe_was_discarded(start, monkeypatch):
    monkeypatch.setattr(recorder, "_MAX_KEYFRAMES", 4)
    lab = start("wait 15")
    expected_hash = lab["hash"]
    lab.run("wait 45")
    assert len(lab.recorder.keyframes) <= 4
    lab.run("rewind 45")
    assert lab["hash"] == expected_hash


@pytest.mark.parametrize("uses_shipped_map", [True, False])
@pytest.mark.parametrize(
    "extra_lines", ["", "save s.json\nwait 1\nload s.json", "rewind 4", "kill p2\nwait 0.1"]
)
def test_an_exported_scenario_passes(start, tmp_path, uses_shipped_map, extra_lines):
    lab = start(
        ghost="yurei", players=2, drain=1.5, **({"map": "house"} if uses_shipped_map else {})
    )
    lab.base_directory = tmp_path
    run_script_parts(
        lab,
        [
            *SCRIPT_PARTS[:2],
            extra_lines,
            SCRIPT_PARTS[2],
            "verdict yurei",
            'export "out/my test.scenario"',
        ],
    )
    moved_path = (tmp_path / "out").rename(tmp_path / "moved") / "my test.scenario"
    text = moved_path.read_text()
    assert text.startswith("start " if uses_shipped_map and "load" not in extra_lines else "load ")
    assert text.endswith(f"expect hash = {lab['hash']}\n")
    assert failures_of(moved_path) == []


def test_an_export_splits_a_wait_that_exceeds_the_line_limit(start, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "MAX_LINE_SECONDS", 2)
    path = tmp_path / "a.scenario"
    start(f'wait 2\nwait 2\nwait 0.5\nexport "{path}"')
    assert "\nwait 2\nwait 2\nwait 0.5\n" in path.read_text()


def test_an_exported_scenario_fails_after_a_change(start, tmp_path):
    path = tmp_path / "a.scenario"
    start(f'set p1.sanity 40\nwait 1\nexport "{path}"')
    path.write_text(path.read_text().replace("set p1.sanity 40", "set p1.sanity 41"))
    assert "p1.sanity: expected 40, got 41" in failures_of(path)[0]
