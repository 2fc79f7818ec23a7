"""Time each screen at 1920x1080: `python -m tools.screen_times [MAP [SEED]]`.

The contract has a random seed by default, and three bots play it for ten minutes first.
"""

import sys
from collections.abc import Callable
from functools import partial
from statistics import median

import pygame

from game.base import load_rules
from game.contract.settings import generate_seed, parse_settings
from game.lab.session import Session
from game.tooling.process_metrics import use_temporary_home
from game.tooling.stress_scenario import StressScenario
from game.tooling.tick_timer import measure_seconds
from game.ui.frame_timer import FrameTimer
from game.ui.scenes.career.career_scene import CareerScene
from game.ui.scenes.career.contract_setup_scene import ContractSetupScene
from game.ui.scenes.career.custom_difficulty_scene import CustomDifficultyScene
from game.ui.scenes.career.loadout_scene import LoadoutScene
from game.ui.scenes.debrief.debrief_scene import DebriefScene
from game.ui.scenes.debrief.replay_scene import ReplayScene
from game.ui.scenes.journal.handbook_scene import HandbookScene
from game.ui.scenes.lab.lab_scene import LabScene
from game.ui.scenes.menus.mods_scene import ModsScene
from game.ui.scenes.menus.practice_scene import PracticeScene
from game.ui.scenes.menus.recordings_scene import RecordingsScene
from game.ui.scenes.menus.resume_contract import resume_latest_contract
from game.ui.scenes.menus.title_scene import TitleScene
from game.ui.scenes.play.play_scene import PlayScene
from game.ui.scenes.play.shelf_scene import ShelfScene
from game.ui.scenes.settings.key_bindings_scene import KeyBindingsScene
from game.ui.scenes.settings.settings_scene import SettingsScene
from game.ui.widgets.debug.overlays import OVERLAY_KEYS
from game.ui.window import Scene

FRAME_COUNT = 90


class ScreenBenchmark(FrameTimer):
    """Opens the screens in one off-screen window and prints a Markdown row of timings for each."""

    def measure_action(
        self,
        label: str,
        action: Callable[[], object],
        before_frame: Callable[[], None] = lambda: None,
    ) -> None:
        """Print the latency of `action` with its first frame, and the times of the following
        frames.

        `before_frame` runs before each of those frames and is not timed.
        """
        latency_seconds = measure_seconds(action) + measure_seconds(self.run_frame)
        frame_times, baseline_times = self.measure_frames(FRAME_COUNT, before_frame)
        median_frame, median_baseline = median(frame_times), median(baseline_times)
        ratio = median_frame / median_baseline
        cells = f"{1000 * latency_seconds:.0f} | {1000 * median_frame:.1f} | {ratio:.1f}"
        print(f"| {label} | {cells} | {1000 * max(frame_times):.0f} |", flush=True)

    def measure_scene(
        self, label: str, scene_factory: Callable[..., Scene], *arguments: object
    ) -> None:
        """Measure opening the scene that `scene_factory` builds from `arguments`, then close it."""
        self.measure_action(
            label, lambda: self.window.push_scene(scene_factory(self.window, *arguments))
        )
        self.window.pop_scene()

    def tap_keys(self, *scancodes: int) -> None:
        """Send a press and a release of each of `scancodes` to the top scene."""
        for scancode in scancodes:
            for event_type in (pygame.KEYDOWN, pygame.KEYUP):
                self.window.scenes[-1].handle_event(
                    pygame.Event(event_type, scancode=scancode, key=0, mod=0)
                )

    def measure_menus(self) -> None:
        """Measure the title screen and its menus."""
        self.measure_action("Title", lambda: self.window.push_scene(TitleScene(self.window)))
        self.measure_scene("New contract", ContractSetupScene, PlayScene)
        self.measure_scene(
            "Custom difficulty", CustomDifficultyScene, self.window.preferences.value
        )
        for label, scene_type in {
            "Career": CareerScene,
            "Loadout": LoadoutScene,
            "Practice": PracticeScene,
            "Mods": ModsScene,
            "Settings": SettingsScene,
            "Key bindings": KeyBindingsScene,
        }.items():
            self.measure_scene(label, scene_type)

    def measure_contract(self, *setting_arguments: str) -> None:
        """Measure the screens of a contract with `setting_arguments`, from start to replay."""
        window = self.window
        settings = parse_settings(window.rules, [*setting_arguments, "players=4", "bots=3"])
        self.measure_action("Start a contract", partial(PlayScene.start_contract, window, settings))
        play_scene = window.scenes[-1]
        assert isinstance(play_scene, PlayScene)
        self.measure_scene("Shelf", ShelfScene, play_scene.device_input)
        lab_session, investigator_name = (
            Session.attach_to(play_scene.session),
            play_scene.device_input.investigator_name,
        )
        lab_session.run(f"set {investigator_name}.unkillable true\nwait 600")
        lab_session.execute_tokens(
            ("tp", investigator_name, play_scene.session.contract.site.favorite_candidates[0])
        )
        self.measure_action("Cut to another room", lambda: None)
        self.measure_action(
            "Take a photo",
            partial(
                lab_session.run,
                f"give {investigator_name} photo_camera\npress {investigator_name} use",
            ),
        )
        scancode_by_action = {
            action: scancode for scancode, action in window.key_bindings.action_by_scancode.items()
        }
        for action in ("journal", "speak", "orders", "pause"):
            self.measure_action(action.title(), partial(self.tap_keys, scancode_by_action[action]))
            window.pop_scene()
        self.measure_scene("Handbook", HandbookScene, play_scene.device_input)
        self.measure_action("Suspend", play_scene.prepare_to_quit)
        window.pop_scene(play_scene)
        self.measure_action("Continue", partial(resume_latest_contract, window))
        window.pop_scene()
        play_scene = window.scenes[-1]
        assert isinstance(play_scene, PlayScene)
        recording = play_scene.session.build_recording()
        self.measure_action(
            "Result", partial(Session.attach_to(play_scene.session).run, "verdict spirit")
        )
        window.pop_scene()
        self.measure_scene("Recordings", RecordingsScene)
        self.measure_scene("Debrief", DebriefScene, recording)
        self.measure_action("Replay", lambda: window.push_scene(ReplayScene(window, recording)))
        self.measure_action("Replay: 10 s forward", partial(self.tap_keys, pygame.KSCAN_RIGHT))
        self.measure_action("Replay: back to the start", partial(self.tap_keys, pygame.KSCAN_HOME))
        self.measure_action("Replay: jump to the middle", partial(self.tap_keys, pygame.KSCAN_5))
        window.pop_scene()

    def measure_lab(self, *setting_arguments: str) -> None:
        """Measure the lab's overlays, quick save, rewind, quick load and console during a hunt."""
        LabScene.start_contract(
            self.window,
            parse_settings(self.window.rules, [*setting_arguments, *StressScenario.SETTINGS]),
        )
        lab_scene = self.window.scenes[-1]
        assert isinstance(lab_scene, LabScene)
        tour = StressScenario(lab_scene.lab_session)
        self.measure_frames(4 * FRAME_COUNT, tour.update_scenario)
        lab_scene.overlays.enabled_names.clear()
        self.measure_action(
            "Lab: every overlay",
            partial(self.tap_keys, *OVERLAY_KEYS, pygame.KSCAN_F11),
            tour.update_scenario,
        )
        lab_scene.overlays.enabled_names.clear()
        self.measure_action("Lab: quick save", partial(self.tap_keys, pygame.KSCAN_K))
        self.measure_action("Lab: rewind", partial(self.tap_keys, pygame.KSCAN_BACKSPACE))
        self.measure_action("Lab: quick load", partial(self.tap_keys, pygame.KSCAN_L))
        self.measure_action("Lab: console", partial(self.tap_keys, pygame.KSCAN_GRAVE))


def main(map_name: str = "house", seed: str = "") -> None:
    """Print the table for `map_name`. An empty `seed` selects a random one."""
    setting_arguments = f"map={map_name}", f"seed={seed or generate_seed()}"
    print(*setting_arguments, "\n\n| Screen | Wait ms | Frame ms | Frame / baseline | Slowest ms |")
    print("|---" * 5 + "|")
    with use_temporary_home():
        benchmark = ScreenBenchmark(load_rules(), (1920, 1080))
        benchmark.measure_menus()
        benchmark.measure_contract(*setting_arguments)
        benchmark.measure_lab(*setting_arguments)
        benchmark.window.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
