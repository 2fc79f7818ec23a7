"""Write a sample and the schema of each stored format's current version: `python -m
tools.fixtures`.

The samples represent files that users already have, so an existing file is never replaced.
"""

import json
import os
import shutil
from datetime import date
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from game.base import load_rules
from game.career import suspended
from game.career.career import Career
from game.components.settings import Settings
from game.contract.save import Save
from game.engine.files import write_atomically
from game.lab.session import Session
from game.loading import ModSelection
from game.storage.user_directories import get_user_data_directory
from game.testing import Lab
from game.ui.desktop.display import open_headless_display
from game.ui.scenes.play.play_scene import PlayScene
from game.ui.window import Window
from tools.schemas import DOCUMENT_TYPES, build_schema

ROOT = Path(__file__).parent.parent
FIXTURE_DIRECTORY, TEST_MAP_PATH = Path("tests/fixtures"), "tests/scenarios/proving.tmx"
CONTRACT_SCRIPT = """
door front open
tp p1 8 11
tp ghost 10 11
face p1 0
give p1 photo_camera
ghost manifest standing
wait 1
press p1 use
set p1.sanity 60
wait 1
"""


def _populate_career(career: Career) -> None:
    """Give `career` task progress, a payout, a purchase, an upgrade and a custom difficulty."""
    career.update_profile(lambda current: current.copy_with(tasks={"bones": 1}))
    with Lab(map=TEST_MAP_PATH, ghost="jinn", difficulty="professional") as lab:
        lab.run("verdict jinn")
        career.pay_out(career.issue_ticket(), lab.world)
    career.update_profile(partial(career.shop.buy_gear, "salt"))
    career.update_profile(partial(career.shop.upgrade_gear, "flashlight"))
    custom_settings = {"difficulty": "amateur", "evidence": "1"}
    career.update_profile(
        lambda current: current.copy_with(customs={"Nuit d'été": custom_settings})
    )


def write_fixtures() -> None:
    """Play a short contract and write each missing sample and schema to `FIXTURE_DIRECTORY`."""
    open_headless_display()
    window = Window(ModSelection(), load_rules())
    window.career = Career(window.rules, window.notices, lambda: date(2027, 1, 1))
    window.preferences.update(lambda current: current.copy_with(custom="Nuit d'été", recordings=20))
    _populate_career(window.career)
    scene = PlayScene.from_settings(
        window, Settings(map=TEST_MAP_PATH, ghost="spirit", seed=1), is_paid=True
    )
    window.push_scene(scene)
    window.run_frame([], 0, pygame.Surface((160, 90)).convert())
    Session.attach_to(scene.session).run(CONTRACT_SCRIPT)
    Save.from_contract(scene.session.contract).write(get_user_data_directory() / "save.json")
    scene.session.build_recording().write(get_user_data_directory() / "recording.json")
    window.request_quit()
    (suspended_name,) = suspended.list_suspended_ids()
    shutil.copy(
        suspended.get_suspended_path(suspended_name), get_user_data_directory() / "suspended.json"
    )
    for name, document_type in DOCUMENT_TYPES.items():
        file_name = f"{name}-{document_type.model_fields['version'].default}.json"
        schema = json.dumps(build_schema(document_type), indent=1, ensure_ascii=False) + "\n"
        _write_if_absent(
            FIXTURE_DIRECTORY / file_name, (get_user_data_directory() / f"{name}.json").read_bytes()
        )
        _write_if_absent(FIXTURE_DIRECTORY / "schemas" / file_name, schema.encode())


def _write_if_absent(path: Path, content: bytes) -> None:
    """Write `content` to `path` and print the path, unless the file exists."""
    if not path.exists():
        write_atomically(path, content)
        print(path)


if __name__ == "__main__":
    os.chdir(ROOT)  # so that the samples store a relative map path
    with TemporaryDirectory() as home_directory:
        os.environ["COLDSPOT_HOME"] = home_directory
        write_fixtures()
