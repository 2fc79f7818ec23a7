"""Runs the monkey for one seed, in a temporary directory."""

import io
import os
import shutil
import sys
import traceback
from collections.abc import Generator, Iterator
from contextlib import ExitStack, chdir, closing, contextmanager, redirect_stderr
from importlib import import_module
from itertools import chain, count
from pathlib import Path
from pkgutil import walk_packages
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pygame

from game.career.preferences import BRIGHTNESS_PERCENTAGES, TEXT_SIZE_PERCENTAGES
from game.engine.languages import find_catalogs
from game.loading import ModSelection, get_mods_directory
from game.ui import scenes
from game.ui.audio.mixer import open_audio
from game.ui.desktop.display import open_headless_display
from game.ui.launch import create_window
from game.ui.scenes.journal.chapter import Chapter
from game.ui.scenes.menus.title_scene import TitleScene
from game.ui.scenes.settings.flashing_dialog import build_flashing_dialog
from game.ui.widgets.contract_menu import ContractMenu
from game.ui.widgets.list_menu import ListMenu
from game.ui.widgets.menu import Menu
from game.ui.window import Scene, Window
from tools.monkey import input_events
from tools.monkey.companion import Companion
from tools.monkey.player import InputGenerator
from tools.parse_caches import cache_parsers

_EXAMPLES_DIRECTORY = Path(__file__).parents[2] / "examples"
_INJECTED_ERROR_MESSAGE = "injected by the monkey tester"
_FAULTY_MOD_SOURCE = f"""
from game.api import ACTIONS, Verb

def _raise_error(world, investigator):
    raise RuntimeError("{_INJECTED_ERROR_MESSAGE}")

def setup(mod):
    mod.hook(ACTIONS, "slip", Verb(_raise_error, key="semicolon"))
"""
_WEIGHT_BY_FRAME_SECONDS = {1 / 60: 90, 0.0: 3, 0.1: 6, 5.0: 1}
_RESIZE_PROBABILITY = 0.01


def collect_scene_names() -> set[str]:
    """Import every scene, since the game does so lazily, and return the concrete ones' names."""
    for module in walk_packages(scenes.__path__, f"{scenes.__name__}."):
        import_module(module.name)
    base_types = (Scene, Menu, ListMenu, ContractMenu, Chapter)
    return _collect_subclass_names(Scene) - {base.__name__ for base in base_types}


def _collect_subclass_names(scene_type: type[Scene]) -> set[str]:
    """Return the class names of `scene_type` and of its subclasses at any depth."""
    return {scene_type.__name__}.union(*map(_collect_subclass_names, scene_type.__subclasses__()))


def run_monkey(seed: int, mean_idle_frames: int) -> Generator[str]:
    """Send random input for `seed` without end, and yield each frame's top scene class name.

    Moves are `mean_idle_frames` apart on average. The game is relaunched whenever it quits.
    """
    rng = Random(seed)
    input_generator, surface = InputGenerator(rng), pygame.Surface((160, 90))
    with _isolate_environment(rng):
        for launch_index in count():
            with (
                closing(_open_window(rng, not launch_index)) as window,
                closing(Companion(window, rng)) as companion,
            ):
                while window.scenes:
                    if rng.random() < _RESIZE_PROBABILITY:
                        surface = pygame.Surface(input_events.generate_window_size(rng))
                    idle_frames: list[input_events.FrameEvents] = [
                        [] for _frame in range(rng.randint(0, 2 * mean_idle_frames))
                    ]
                    for events in chain(
                        input_generator.generate_move(window, surface.size), idle_frames
                    ):
                        dt = rng.choices(
                            list(_WEIGHT_BY_FRAME_SECONDS), list(_WEIGHT_BY_FRAME_SECONDS.values())
                        )[0]
                        companion.update(dt)
                        window.run_frame(events, dt, surface)
                        if not window.scenes:
                            break
                        yield type(window.scenes[-1]).__name__


def _open_window(rng: Random, is_first_launch: bool) -> Window:
    """Return a window on the title screen. Randomize the preferences if `is_first_launch`."""
    window = create_window(ModSelection())
    if is_first_launch:
        map_names = list(window.rules.maps)
        window.update_preferences(
            map=rng.choice(map_names + ["house"] * len(map_names)),
            bots=rng.choice((0, 1, 1, 3)),
            mods=rng.choice(((), ("faulty",), ("faulty",))),
            language=rng.choice(["", *find_catalogs(window.rules.asset_directories.values())]),
            text_size=rng.choice(TEXT_SIZE_PERCENTAGES),
            brightness=rng.choice(BRIGHTNESS_PERCENTAGES),
        )
        window.set_rules(window.load_rules())
    open_headless_display()
    open_audio()
    window.create_flashing_dialog = build_flashing_dialog
    with window.activate_translator():
        window.push_scene(TitleScene(window))
    return window


@contextmanager
def _isolate_environment(rng: Random) -> Iterator[None]:
    """Enter a temporary home directory with the example mods, a faulty mod and dummy drivers.

    Contract seeds come from `rng`, and exceptions that the game would only print are raised.
    """
    with ExitStack() as stack:
        home_directory = stack.enter_context(TemporaryDirectory(prefix="coldspot-monkey-"))
        stack.enter_context(chdir(home_directory))  # the console writes files here
        stack.enter_context(redirect_stderr(io.StringIO()))
        environment = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "LANGUAGE": "en"}
        environment["SDL_NO_SIGNAL_HANDLERS"] = "1"  # otherwise SDL intercepts SIGTERM
        stack.enter_context(patch.dict(os.environ, environment, COLDSPOT_HOME=home_directory))
        stack.enter_context(patch("secrets.randbelow", rng.randrange))  # each contract's seed
        stack.enter_context(patch.object(traceback, "print_exc", _reraise_unless_injected))
        stack.enter_context(cache_parsers())
        shutil.copytree(_EXAMPLES_DIRECTORY, get_mods_directory())
        (mod_directory := get_mods_directory() / "faulty").mkdir()
        (mod_directory / "mod.toml").write_text('name = "faulty"\nversion = "1"\n', "utf-8")
        (mod_directory / "__init__.py").write_text(_FAULTY_MOD_SOURCE, "utf-8")
        yield


def _reraise_unless_injected() -> None:
    """Re-raise the current exception unless the faulty mod raised it.

    The console and the window recover from some exceptions, but those are still bugs.
    """
    if (error := sys.exception()) and str(error) != _INJECTED_ERROR_MESSAGE:
        raise error
