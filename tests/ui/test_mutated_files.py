"""A corrupt recording or suspended contract either opens or is reported in a dialog."""

import json
from pathlib import Path
from random import Random

import pytest

from game.testing import Lab
from game.ui.scenes.debrief.debrief_scene import DebriefScene
from game.ui.scenes.debrief.replay_scene import ReplayScene
from game.ui.scenes.play.pause_scene import PauseScene
from game.ui.scenes.play.result_scene import ResultScene
from game.ui.widgets.dialog import Dialog
from tests.mutation.mutators import mutate_json
from tests.support import TEST_MAP_PATH
from tests.ui.helpers import SMALL_SIZE, choose_buttons, win_contract

FIXTURES = Path(__file__).parents[1] / "fixtures"
RECORDING_SCRIPT = """
door front open
tp p1 9 11
tp ghost 8 11
give p1 emf_reader
press p1 use
ghost interact
ghost power
ghost manifest
wait 6
ghost hunt
wait 5
verdict jinn
"""


@pytest.fixture(scope="module")
def recording_json():
    """Return the JSON recording of a contract that runs `RECORDING_SCRIPT`."""
    with Lab(map=TEST_MAP_PATH, ghost="jinn", players=2, setup=0, grace=0) as lab:
        lab.run(RECORDING_SCRIPT)
        return lab.build_recording().model_dump_json()


def write_json(path, content):
    """Write `content` as JSON to `path`, creating its directory."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content))


@pytest.mark.parametrize("seed", range(12))
def test_a_mutated_recording_opens_or_is_reported(create_ui_driver, home, recording_json, seed):
    rng, content = Random(seed), json.loads(recording_json)
    if seed % 2:  # No schema validates the fields of an event.
        for event in content["events"]:
            time = event.pop("t")
            mutate_json(rng, event)
            event["t"] = time
    else:
        mutate_json(rng, content)
    write_json(home / "recordings" / "a.json", content)
    for button_label, scene in (("Debrief", DebriefScene), ("Watch", ReplayScene)):
        ui_driver = create_ui_driver(SMALL_SIZE)
        choose_buttons(ui_driver, "Recordings")
        ui_driver.tap_keys("RETURN")
        choose_buttons(ui_driver, button_label)
        ui_driver.run_frame()
        if isinstance(ui_driver.top_scene, Dialog):
            assert "a.json: " in ui_driver.top_scene.text
        else:
            assert isinstance(ui_driver.top_scene, scene)
            ui_driver.tap_keys("END", "TAB", "DOWN", "TAB", "5", "F2", "HOME", "RIGHT")


@pytest.mark.parametrize("seed", range(16))
@pytest.mark.parametrize(("version", "recording_key"), [(1, "so_far"), (2, "recording")])
def test_a_mutated_suspended_contract_continues_or_is_reported(
    create_ui_driver, home, version, recording_key, seed
):
    rng, content = Random(seed), json.loads((FIXTURES / f"suspended-{version}.json").read_bytes())
    path = home / "suspended" / f"{content['contract']['ticket']['id']}.json"
    mutate_json(rng, content["contract"][recording_key] if seed % 2 else content["contract"])
    write_json(path, content)
    ui_driver = create_ui_driver(SMALL_SIZE)
    choose_buttons(ui_driver, "Continue")
    ui_driver.run_frame()
    if len(ui_driver.window.scenes) == 2:
        assert (
            path.name in ui_driver.top_scene.text
            or "cannot be continued" in ui_driver.top_scene.text
        )
        assert [
            json.loads(file_path.read_bytes())
            for file_path in path.parent.glob("*.json*")
            if file_path.stat().st_size
        ] == [content]
        return
    while not isinstance(ui_driver.top_scene, PauseScene):
        ui_driver.tap_keys("RETURN")
    choose_buttons(ui_driver, "Resume")
    ui_driver.run_for(1.1)
    win_contract(ui_driver)
    assert isinstance(ui_driver.top_scene, ResultScene)
    choose_buttons(ui_driver, "Debrief")
    ui_driver.run_frame()
    assert isinstance(ui_driver.top_scene, DebriefScene | Dialog)
