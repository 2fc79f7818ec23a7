"""Fixtures that drive a headless window."""

from contextlib import ExitStack

import pygame
import pytest

from game.base import load_rules
from game.contract.settings import parse_settings
from game.lab import paths
from game.lab.session import Session
from game.loading import ModSelection
from game.net.memory_transport import MemoryNetwork
from game.ui.desktop.display import Display, open_headless_display
from game.ui.launch import create_window
from game.ui.main_loop import run_main_loop
from game.ui.render.world_view import WorldView
from game.ui.scenes.menus.title_scene import TitleScene
from game.ui.scenes.play.play_scene import PlayScene
from tests.net.support import Party
from tests.ui.helpers import SMALL_SIZE
from tests.ui.shared_driver import SharedDriver
from tests.ui.text_layout_checker import TextLayoutChecker
from tools.memory_backend import create_memory_backend


class UiDriver:
    """Sends input events to the real scenes of a window, which draws on an offscreen `screen`."""

    def __init__(self, size=(640, 360), rules=None, mod_selection=None):
        open_headless_display()
        self.window = create_window(
            mod_selection or ModSelection(), None if mod_selection else rules or load_rules()
        )
        self.network = MemoryNetwork()
        self.window.network_backend = create_memory_backend(self.network)
        with self.window.activate_translator():
            self.window.push_scene(TitleScene(self.window))
        self.screen = pygame.Surface(size).convert()
        self.run_frame()

    @property
    def top_scene(self):
        """The scene at the top of the window's stack."""
        return self.window.scenes[-1]

    def start_contract(self, *arguments, scene=PlayScene):
        """Start an unpaid contract in `scene`, with the `key=value` settings `arguments`."""
        with self.window.activate_translator():
            scene.start_contract(
                self.window, parse_settings(self.window.rules, ["ghost=spirit", *arguments])
            )
        self.attach_session().run_frame()
        return self

    def attach_session(self):
        """Set `scene` to the top scene, and `session` to a lab client of its contract."""
        self.scene = scene = self.top_scene
        self.session = getattr(scene, "lab_session", None) or Session.attach_to(scene.session)
        return self

    def run_frame(self, *events, dt=1 / 30):
        """Run one frame of `dt` seconds that receives `events`."""
        self.window.run_frame(list(events), dt, self.screen)

    def open_display(self, renderer=None):
        """Give the window a display, which the main loop needs, and closes."""
        self.window.display = Display(self.window.preferences.value, self.window.notices, renderer)
        pygame.event.clear()  # the headless window's loss of focus would pause a contract
        return self

    def run_main_loop(self):
        """Run the real main loop until the window closes."""
        run_main_loop(self.open_display().window)

    def run_for(self, seconds, dt=1 / 10):
        """Run frames of `dt` seconds for a total of `seconds`."""
        for _ in range(round(seconds / dt)):
            self.run_frame(dt=dt)

    def build_key_event(self, event_type, key_name):
        """Return an event of `event_type` for `key_name`, the suffix of a `KSCAN_` constant."""
        scancode = getattr(pygame, f"KSCAN_{key_name}")
        key_name = "BACKQUOTE" if key_name == "GRAVE" else key_name
        key = getattr(pygame, f"K_{key_name}", None) or getattr(pygame, f"K_{key_name.lower()}", 0)
        return pygame.Event(event_type, scancode=scancode, key=key, mod=0)

    def tap_keys(self, *key_names):
        """Press and release each of `key_names`, without advancing time."""
        for key_name in key_names:
            self.run_frame(
                self.build_key_event(pygame.KEYDOWN, key_name),
                self.build_key_event(pygame.KEYUP, key_name),
                dt=0,
            )

    def hold_key(self, key_name, seconds, dt=1 / 10):
        """Hold `key_name` down for `seconds`, in frames of `dt` seconds."""
        self.run_frame(self.build_key_event(pygame.KEYDOWN, key_name), dt=0)
        self.run_for(seconds, dt)
        self.run_frame(self.build_key_event(pygame.KEYUP, key_name), dt=0)

    def type_text(self, text):
        """Send `text` as a text input event."""
        self.run_frame(pygame.Event(pygame.TEXTINPUT, text=text), dt=0)

    def __getitem__(self, path):
        """Return the value at the lab path `path`, such as "p1.sanity"."""
        return paths.read_value(self.session, paths.resolve_path(self.session, path))


@pytest.fixture
def create_ui_driver():
    """Return a factory of `UiDriver` objects, whose windows are closed on teardown."""
    ui_drivers = []

    def create_driver(*args, **kwargs):
        ui_drivers.append(UiDriver(*args, **kwargs))
        return ui_drivers[-1]

    yield create_driver
    for ui_driver in ui_drivers:
        ui_driver.window.close()


@pytest.fixture
def layout_checker(monkeypatch):
    """Return a `TextLayoutChecker`, and disable world rendering, which is slow and has no text."""
    monkeypatch.setattr(WorldView, "_render_frame", lambda *_arguments: None)
    return TextLayoutChecker(monkeypatch)


@pytest.fixture
def get_screen_texts(layout_checker):
    """Return a function that lists the texts that a `UiDriver`'s top scene draws."""
    return lambda ui_driver: layout_checker.check_top_scene(ui_driver.window)


@pytest.fixture
def create_shared_driver(create_ui_driver):
    """Return a factory of `SharedDriver` objects, in contracts with a 300 ms round trip."""
    with ExitStack() as cleanup:

        def create_driver(*tokens, size=2, peer_index=1, is_lab=True, pays=False, ui_driver=None):
            ui_driver = ui_driver or create_ui_driver(SMALL_SIZE)
            party = cleanup.enter_context(
                Party(size, ui_driver.window.rules, is_lab, rtt_seconds=0.3, seed=1)
            )
            cleanup.callback(ui_driver.window.close)  # before the party closes its sessions
            party.frame_seconds = 1 / 20
            party.start("seed=1", "weather=clear", *tokens, pays=pays)
            party.run(1)
            return SharedDriver(ui_driver, party, peer_index)

        yield create_driver
