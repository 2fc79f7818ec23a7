"""Measure memory over fifty contracts in one window, on Linux: `python -m tools.memory_soak`.

Each contract renders a hunt at 1920x1080 on the next map, then its result, debrief and replay.
"""

import resource
from itertools import cycle
from pathlib import Path

from game.base import load_rules
from game.contract.settings import parse_settings
from game.lab.session import Session
from game.tooling.process_metrics import get_peak_megabytes, use_temporary_home
from game.tooling.stress_scenario import StressScenario
from game.ui.frame_timer import FrameTimer
from game.ui.scenes.debrief.debrief_scene import DebriefScene
from game.ui.scenes.debrief.replay_scene import ReplayScene
from game.ui.scenes.menus.title_scene import TitleScene
from game.ui.scenes.play.play_scene import PlayScene

CONTRACT_COUNT, FRAME_COUNT = 50, 60


def get_resident_megabytes() -> float:
    """Return the current resident memory of this process, from /proc."""
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


def play_contract(timer: FrameTimer, *setting_arguments: str) -> None:
    """Render one contract with `setting_arguments`, its debrief and its replay, then close them."""
    window = timer.window
    settings = parse_settings(
        window.rules, [*StressScenario.SETTINGS, "bots=2", *setting_arguments]
    )
    window.push_scene(scene := PlayScene.from_settings(window, settings, is_paid=False))
    lab_session = Session.attach_to(scene.session)
    timer.measure_frames(FRAME_COUNT, StressScenario(lab_session).update_scenario)
    lab_session.run("verdict spirit")
    recording = lab_session.build_recording()
    timer.measure_frames(5)
    for scene_type in (DebriefScene, ReplayScene):
        window.push_scene(scene_type(window, recording))
        timer.measure_frames(5)
    window.pop_scene(last_scene=window.scenes[1])


def main() -> None:
    """Play `CONTRACT_COUNT` contracts and print a Markdown table of memory use."""
    map_names = sorted(load_rules().maps)
    with use_temporary_home():
        timer = FrameTimer(load_rules(), (1920, 1080))
        timer.window.push_scene(TitleScene(timer.window))
        print("| Contracts | Resident MB | Peak MB |\n|---|---|---|")
        for contract_number, map_name in zip(range(1, CONTRACT_COUNT + 1), cycle(map_names)):
            play_contract(timer, f"map={map_name}", f"seed={contract_number}")
            if map_name == map_names[1]:  # the last contract's map, so all rows are comparable
                print(
                    f"| {contract_number} | {get_resident_megabytes():.0f} | "
                    f"{get_peak_megabytes():.0f} |"
                )


if __name__ == "__main__":
    main()
