"""Every version must open the files in tests/fixtures, which released versions wrote."""

import base64
import io
import shutil
from pathlib import Path

import pygame
import pytest

from game.career.profile import GhostRecord
from game.career.suspended import SuspendedContractDocument
from game.contract.recording import Recording
from game.contract.save import Save
from game.debrief.track_playback import TrackPlayback
from game.testing import Lab, load_mods
from game.ui.scenes.debrief.replay_scene import ReplayScene
from tests.modding.mod_files import write_mod
from tests.ui.helpers import SMALL_SIZE, get_pixels

FIXTURES = Path(__file__).parent.parent / "fixtures"


def test_a_version_1_user_directory_opens_and_its_contract_can_be_finished(create_ui_driver, home):
    contract = SuspendedContractDocument.read(FIXTURES / "suspended-1.json").contract
    (home / "suspended").mkdir(parents=True)
    shutil.copy(FIXTURES / "suspended-1.json", home / "suspended" / f"{contract.ticket.id}.json")
    for name in ("profile", "settings"):
        shutil.copy(FIXTURES / f"{name}-1.json", home / f"{name}.json")
    ui_driver = create_ui_driver(SMALL_SIZE)
    profile = ui_driver.window.career.profile
    assert (profile.xp, profile.money) == (600, 600 - 15 - 90)
    assert (profile.bought, profile.tiers) == ({"salt": 1}, {"flashlight": 2})
    assert profile.ghosts == {"jinn": GhostRecord(met=1, named=1)}
    assert profile.customs[ui_driver.window.preferences.value.custom]["evidence"] == "1"
    ui_driver.tap_keys("RETURN", "ESCAPE")
    presenter = ui_driver.top_scene.presenter
    stored_photo = pygame.image.load(io.BytesIO(base64.b64decode(contract.snapshots[0])))
    loaded_photo = presenter.photo_images.get_image(presenter.view, 0)
    assert (get_pixels(loaded_photo) == get_pixels(stored_photo)).all()
    ui_driver.attach_session().session.run("wait 1\nverdict spirit")
    ui_driver.run_frame()
    assert ui_driver.window.career.profile.ghosts["spirit"] == GhostRecord(met=1, named=1)


def test_a_version_1_save_loads_and_runs(start):
    lab = start()
    lab.execute_tokens(["load", str(FIXTURES / "save-1.json")])
    assert (lab["time"], lab["p1.room"], lab["ghost.type"]) == (2, "Kitchen", "spirit")
    assert lab["p1.sanity"] == pytest.approx(60, abs=1)
    lab.run("ghost hunt\nwait 1")
    assert lab["ghost.hunting"]


def test_a_version_1_recording_plays_to_its_end_from_its_tracks(create_ui_driver):
    ui_driver, recording = (
        create_ui_driver(SMALL_SIZE),
        Recording.read(FIXTURES / "recording-1.json"),
    )
    ui_driver.window.push_scene(scene := ReplayScene(ui_driver.window, recording))
    ui_driver.run_for(2.5)
    assert scene.source.tick == recording.last_tick == 60
    assert scene.presenter.view.get_eye_position()[:2] == pytest.approx((8, 11), abs=0.01)
    assert isinstance(scene.source, TrackPlayback)


def test_a_save_loads_after_a_field_and_a_component_are_added(tmp_path):
    source_template = """
        @dataclass
        class Charm:
            luck: int
            {field}
        {component}
        def setup(mod):
            mod.on(ContractStarted, lambda world, _event: world.spawn(Charm(7)))
    """
    additions = {"field": "worn: bool = True", "component": "Hex = dataclass(type('Hex', (), {}))"}
    old_rules, new_rules = (
        load_mods(write_mod(tmp_path / name, "charms", source_template.format(**substitutions)))
        for name, substitutions in (("old", dict.fromkeys(additions, "")), ("new", additions))
    )
    assert len(new_rules.components) == len(old_rules.components) + 1
    with Lab(old_rules) as old_lab, Lab(new_rules) as new_lab:
        new_lab.load_save(Save.from_contract(old_lab.contract))
        new_lab.run("wait 1")
        ((_entity, charm),) = new_lab.world.each(new_rules.components["charms:Charm"])
        assert (charm.luck, charm.worn) == (7, True)
