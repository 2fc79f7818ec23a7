"""Entry points that open the window on the title screen, a contract, a lobby or a replay."""

import pkgutil
import sys
from collections.abc import Callable
from contextlib import closing
from importlib import import_module

from game.career.preferences import RendererChoice
from game.engine.errors import BadInput
from game.engine.memory import pause_gc
from game.engine.rules import Rules
from game.engine.text import _
from game.loading import ModSelection
from game.ui import scenes
from game.ui.desktop.display import open_display
from game.ui.scenes.menus.title_scene import TitleScene
from game.ui.scenes.settings.flashing_dialog import build_flashing_dialog
from game.ui.shutdown import run_window
from game.ui.widgets.dialog import Dialog
from game.ui.window import Window
lazy from game.career.contract_setup import build_play_settings, is_eligible_for_pay
lazy from game.contract.contract import Contract
lazy from game.contract.recording import Recording
lazy from game.net.availability import is_available
lazy from game.net.discovery import GameBrowser
lazy from game.net.launching import HostOptions, JoinOptions, open_iroh_transport, print_invitations
lazy from game.ui.network_backend import NetworkBackend
lazy from game.ui.scenes.debrief.debrief_scene import DebriefScene
lazy from game.ui.scenes.debrief.replay_scene import ReplayScene
lazy from game.ui.scenes.lab.lab_scene import LabScene
lazy from game.ui.scenes.lobby.contract_choice import ContractChoice
lazy from game.ui.scenes.lobby.lobby_scene import LobbyScene
lazy from game.ui.scenes.lobby.opening import create_guest_lobby, create_host_lobby
lazy from game.ui.scenes.play.mod_failure_scene import ModFailureScene
lazy from game.ui.scenes.play.play_scene import PlayScene

_MAX_NOTICE_LENGTH = 900
_THREAD_SWITCH_SECONDS = 0.0005  # a frame waits this long for the GIL after each blocking call


@pause_gc()
def create_window(
    mod_selection: ModSelection,
    rules: Rules | None = None,
    preload: Callable[[], None] | None = None,
) -> Window:
    """Return a window that shows mod failures and notices in dialogs. No display is opened."""
    window = Window(mod_selection, rules, preload)
    window.create_failure_scene = lambda failure: ModFailureScene(window, failure)
    window.create_notice_dialog = lambda text: Dialog(
        window, _("Please note"), text[:_MAX_NOTICE_LENGTH], (_("OK"), None)
    )
    return window


def _create_desktop_window(mod_selection: ModSelection) -> Window:
    """Return a window whose co-op menus use the real network, if iroh is installed."""
    window = create_window(mod_selection)
    _install_network_backend(window)
    return window


def _install_network_backend(window: Window) -> None:
    """Give `window` the real network, if iroh is installed. No socket is opened."""
    if is_available():
        window.network_backend = NetworkBackend(open_iroh_transport, GameBrowser)


def _open_window(window: Window, renderer: RendererChoice | None) -> None:
    """Open the display, and install the callbacks of `window` that precede a contract.

    `renderer` overrides the preference of that name, unless it is None.
    """
    window.display = open_display(
        window.preferences.value, window.art_library, window.notices, renderer
    )
    window.create_flashing_dialog, window.on_before_contract = (
        build_flashing_dialog,
        window.release_render_caches,
    )


def launch_menu(mod_selection: ModSelection, renderer: RendererChoice | None = None) -> None:
    """Run the window from the title screen until it closes. The rules load in the background."""

    def preload_scenes() -> None:
        """Import every scene, so that none is imported on the first use of its button."""
        for module in pkgutil.walk_packages(scenes.__path__, f"{scenes.__name__}."):
            import_module(module.name)
        _install_network_backend(window)

    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    window = create_window(mod_selection, preload=preload_scenes)
    with window.activate_translator():
        try:
            _open_window(window, renderer)
        except BadInput:
            window.wait_for_rules()  # an invalid --mod is reported even without a display
            raise
        window.push_scene(TitleScene(window))
        run_window(window)
        window.wait_for_rules()  # and even after an early quit


def launch_contract(
    mod_selection: ModSelection,
    setting_tokens: list[str],
    is_lab: bool,
    renderer: RendererChoice | None = None,
) -> None:
    """Run the window from a contract with `setting_tokens`, in the lab if `is_lab`."""
    window = _create_desktop_window(mod_selection)
    with window.activate_translator():
        settings = build_play_settings(window.rules, setting_tokens)
        try:
            _open_window(window, renderer)
        except BadInput:
            Contract.start(window.rules, settings).close()  # to report an invalid map regardless
            raise
        scene_type = LabScene if is_lab else PlayScene
        window.push_scene(TitleScene(window))
        window.on_next_frame = lambda: window.push_scene(
            scene_type.from_settings(window, settings, is_eligible_for_pay(setting_tokens))
        )
        run_window(window)


def launch_host(
    mod_selection: ModSelection, host_options: HostOptions, renderer: RendererChoice | None = None
) -> None:
    """Run the window from the lobby of a new group, which is offered the options' settings."""
    window = _create_desktop_window(mod_selection)
    with window.activate_translator():
        choice = ContractChoice.from_tokens(window.rules, list(host_options.setting_tokens))
        Contract.start(window.rules, choice.settings).close()  # to report an invalid map at once
        lobby_scene = create_host_lobby(window, host_options, choice)
        print_invitations(lobby_scene.group)
        _run_lobby(window, lobby_scene, renderer)


def launch_join(
    mod_selection: ModSelection, join_options: JoinOptions, renderer: RendererChoice | None = None
) -> None:
    """Run the window from the lobby of the group that `join_options` name."""
    window = _create_desktop_window(mod_selection)
    with window.activate_translator():
        _run_lobby(window, create_guest_lobby(window, join_options), renderer)


def _run_lobby(window: Window, lobby_scene: LobbyScene, renderer: RendererChoice | None) -> None:
    """Open the display, and run `window` with `lobby_scene` over the title screen."""
    with closing(lobby_scene.group):  # also if the display cannot be opened
        _open_window(window, renderer)
        window.push_scene(TitleScene(window))
        window.push_scene(lobby_scene)
        run_window(window)


def launch_replay(
    rules: Rules,
    recording: Recording,
    shows_debrief: bool = False,
    renderer: RendererChoice | None = None,
) -> None:
    """Run the window from the replay of `recording`, or from its debrief if `shows_debrief`."""
    window = create_window(ModSelection(), rules)
    with window.activate_translator():
        _open_window(window, renderer)
        window.push_scene(
            DebriefScene(window, recording)
            if shows_debrief
            else ReplayScene(window, recording, show_log=True)
        )
        run_window(window)
