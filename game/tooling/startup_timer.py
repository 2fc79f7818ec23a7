"""Times new processes: to a menu that answers keys, `--help`, and `run` of one `start`."""

from collections.abc import Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from game.tooling.process_metrics import measure_python_seconds

_SAMPLE_COUNT = 5
_IMPORTS_ONLY_PROGRAM = (
    "import babel, esper, filelock, numpy, platformdirs, pydantic, pygame, shapely, typer, os;"
    "os._exit(0)"
)
# Runs the real entry point, and presses Down once a frame is on the display. It exits once a frame
# in which the focus has moved is on the display.
MENU_PROGRAM = """
import os, pygame

def initialize_with_probe(initialize_display=pygame.display.init):
    from game.ui.desktop.display import Display
    from game.ui.window import Window

    windows = []

    def capture_window(window, scene, push_scene=Window.push_scene):
        windows.append(window)
        push_scene(window, scene)

    def present_and_press_key(display, draw_list, present_frame=Display.present_frame):
        was_presented, scenes = present_frame(display, draw_list), windows[0].scenes
        if scenes[0].focused_index:
            os._exit(0)
        scancode = pygame.KSCAN_ESCAPE if scenes[1:] else pygame.KSCAN_DOWN  # closes a notice
        for event_type in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.Event(event_type, scancode=scancode, key=0, mod=0))
        return was_presented

    Display.present_frame, Window.push_scene = present_and_press_key, capture_window
    pygame.display.init = initialize_display
    initialize_display()

pygame.display.init = initialize_with_probe
import game.__main__
"""


def measure_startup_milliseconds(mods: Sequence[str]) -> dict[str, float]:
    """Return the median of interleaved samples of each start with `mods`, and of imports alone.

    The keys are those of `coldspot bench --json`.
    """
    options = [f"--mod={mod}" for mod in mods]
    with TemporaryDirectory() as script_directory:
        (script_path := Path(script_directory, "start.scenario")).write_text(
            "start seed=1\n", "utf-8"
        )
        commands = {
            "start_ms": ("-c", MENU_PROGRAM, *options),
            "import_ms": ("-c", _IMPORTS_ONLY_PROGRAM),
            "help_ms": ("-m", "game", "--help"),
            "run_ms": ("-m", "game", "run", str(script_path), *options),
        }
        _compiling_round, *rounds = (
            {key: measure_python_seconds(*arguments) for key, arguments in commands.items()}
            for _index in range(1 + _SAMPLE_COUNT)
        )
    return {key: 1000 * median(seconds[key] for seconds in rounds) for key in commands}
