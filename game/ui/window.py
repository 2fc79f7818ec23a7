"""The window's scene stack, and the frames that it builds."""

import traceback
from collections import deque
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager, nullcontext
from functools import wraps
from typing import Concatenate

import pygame

from game.career.preferences import open_preferences
from game.engine.errors import ModFailure, find_mod_failure
from game.engine.languages import find_catalogs, load_translator, select_language
from game.engine.memory import collect_and_freeze_gc
from game.engine.rules import Rules
from game.engine.text import Translator, _, get_active_translator
from game.loading import ModSelection
from game.modding.asset_paths import get_base_asset_directory
from game.storage.user_directories import get_user_data_directory
from game.ui.audio.mixer import AudioMixer
from game.ui.background_task import BackgroundTask
from game.ui.desktop.display import Display
from game.ui.desktop.system_languages import get_system_languages
from game.ui.input.event_filter import EventFilter
from game.ui.input.gamepad import GamepadTranslator
from game.ui.input.key_bindings import KeyBindings
from game.ui.render import theme
from game.ui.render.accessibility_settings import AccessibilitySettings
from game.ui.render.art_library import ArtLibrary
from game.ui.render.backends.software import SoftwareCompositor
from game.ui.render.draw_list import DrawList
from game.ui.render.ui_painter import UiPainter
lazy from game.career.career import Career
lazy from game.systems.investigator.actions import ACTIONS
lazy from game.ui.network_backend import NetworkBackend

_MIN_LAYOUT_SIZE = (128, 72)


def _with_translator[**P, T](
    method: Callable[Concatenate[Window, P], T],
) -> Callable[Concatenate[Window, P], T]:
    """Decorate a method of `Window` so that it runs with the window's translator active."""

    @wraps(method)
    def call_method(window: Window, /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Call `method` on `window`, then restore the caller's translator."""
        with window.activate_translator():
            return method(window, *args, **kwargs)

    return call_method


class Scene:
    """The base class of a screen or dialog on the window's scene stack."""

    is_overlay = False  # the scene below is drawn first
    repeatable_keys: Collection[int | str] = ()  # the scancodes and actions that auto-repeat
    supports_text_scaling = False  # if false, the text size preference is ignored
    shows_contract = False  # a contract is on screen, so lights may flash
    uses_gameplay_bindings = False  # gamepad buttons are actions, not menu keys
    is_networked = False  # updated at least 30 times a second, even if covered or minimized
    has_text_box = False  # text input is enabled while it is the top scene

    def __init__(self, window: Window) -> None:
        self.window, self.key_bindings = window, window.key_bindings

    def handle_event(self, event: pygame.Event) -> None:
        """Handle the input `event`. Only the top scene receives events."""

    def update(self, dt: float) -> None:
        """Advance by `dt` seconds. Called only on the top scene."""

    def update_covered(self, dt: float) -> None:
        """Advance by `dt` seconds while under another scene, before the top scene's `update`."""

    def draw(self, painter: UiPainter, dt: float) -> None:
        """Draw the scene. `dt` is the frame time in seconds, or 0 below an overlay."""

    def push_scene(self, scene: Scene) -> None:
        """Open `scene` over this one."""
        self.window.push_scene(scene)

    def on_uncovered(self) -> None:
        """Handle becoming the top scene again, after the scenes above have closed."""

    def on_language_changed(self) -> None:
        """Rebuild any cached text in the new language."""

    def send_keepalives(self) -> None:
        """Tell any co-op peers that this one is alive. Called in the middle of a slow frame."""

    def prepare_to_quit(self) -> bool:
        """Save any state before a quit, and return whether the window may close."""
        return True

    def close(self) -> None:
        """Release the scene's resources, after its removal from the stack."""


class Window:
    """Owns the scene stack and what scenes share: rules, preferences, career, audio and input.

    If `rules` is None, they are loaded from `mod_selection`. With `preload`, that happens on a
    thread that starts in the second frame and also calls `preload`. Until `has_rules` is true, a
    scene must then call `wait_for_rules` before it uses `rules` or `career`, or imports a module:
    resolving a lazy import holds a lock that the thread needs.
    """

    def __init__(
        self,
        mod_selection: ModSelection,
        rules: Rules | None = None,
        preload: Callable[[], None] | None = None,
    ) -> None:
        self.notices: list[str] = []  # messages to show at the next frame
        self._asset_directories = [get_base_asset_directory()]
        self.key_bindings = KeyBindings()
        self.translator = Translator()
        self.create_flashing_dialog: Callable[[Window], Scene] | None = None
        # called before a contract's first frame
        self.on_before_contract: Callable[[], None] | None = None
        self.create_notice_dialog: Callable[[str], Scene] | None = None
        self.create_failure_scene: Callable[[ModFailure], Scene] | None = None
        self.network_backend: NetworkBackend | None = None  # None if co-op is unavailable
        self.display: Display | None = None  # None if frames are drawn off screen
        self.scenes: list[Scene] = []
        self.is_career_introduction_pending = False  # set by the first payout
        self.ui_scale = 1.0  # of the last frame, to convert mouse positions
        self.progress_label = ""  # shown if the current frame takes long; empty for the default
        self.on_next_frame: Callable[[], None] | None = None  # its exceptions always propagate
        self.has_rules = False
        self.art_library, self.audio = ArtLibrary(), AudioMixer()
        self._mod_selection, self._preload = mod_selection, preload
        self._rules_task: BackgroundTask[tuple[Rules, list[str]]] | None = None
        self._has_built_frame = False
        self._is_contract_new = False
        self._compositor = SoftwareCompositor()
        self._pending_events: deque[pygame.Event] = deque()
        self._gamepad_translator = GamepadTranslator()
        self._event_filter = EventFilter(self.key_bindings)
        with self.activate_translator():
            self._set_language("")  # the system language, for notices about the preferences file
            self.preferences = open_preferences(self.notices)
            if preload:
                # A mod may provide the language. `set_rules` reports the errors of its catalog.
                self._asset_directories += mod_selection.find_directories(
                    self.preferences.value.mods
                )
                self._set_language(self.preferences.value.language, reports_errors=False)
                self._apply_preferences()
            else:
                self._set_language(self.preferences.value.language)
                self.set_rules(rules or self.load_rules())

    def activate_translator(self) -> AbstractContextManager[object]:
        """Return a context manager within which `_` uses this window's language.

        Only the outermost one restores the caller's translator, so that a change of language
        in a nested call applies to the rest of the frame.
        """
        is_active = get_active_translator() is self.translator
        return nullcontext() if is_active else self.translator.activate()

    def release_render_caches(self) -> None:
        """Release the surfaces of the menus and of the previous site, before a contract starts."""
        self.art_library.clear_caches()
        collect_and_freeze_gc()

    @_with_translator
    def load_rules(self) -> Rules:
        """Load and return the rules of the selected mods, without applying them."""
        self.progress_label = _("Loading the mods")
        return self._mod_selection.load(self.preferences.value.mods, self.notices)

    @_with_translator
    def wait_for_rules(self) -> None:
        """Apply the rules that load in the background, once they have. Raises as `load_rules`."""
        if not self.has_rules:
            rules, notices = self._start_rules_task().wait_for_result()
            self.notices += notices
            self.set_rules(rules)

    def _start_rules_task(self) -> BackgroundTask[tuple[Rules, list[str]]]:
        """Return the task that loads the rules, which the first call starts."""

        def load_in_background() -> tuple[Rules, list[str]]:
            """Return the rules and the notices about them, after calling `preload`."""
            notices: list[str] = []
            rules = self._mod_selection.load(self.preferences.value.mods, notices)
            if self._preload:
                self._preload()
            return rules, notices

        self._rules_task = self._rules_task or BackgroundTask(load_in_background)
        return self._rules_task

    @_with_translator
    def set_rules(self, rules: Rules) -> None:
        """Apply `rules` to the audio, career, art, translations and key bindings."""
        self.rules, self.audio = rules, AudioMixer(rules)
        if self.has_rules:
            self.career.set_rules(rules)
        else:
            self.career: Career = Career(rules, self.notices)
            self.has_rules = True
        self.art_library.set_rules(rules)
        self.rules_language, self._asset_directories = (
            self.translator.language,
            list(rules.asset_directories.values()),
        )
        self._set_language(self.preferences.value.language)
        self._apply_preferences()

    @_with_translator
    def update_preferences(self, /, **changes: object) -> None:
        """Store `changes` in the preferences, and apply them immediately."""
        previous_language = self.preferences.value.language
        self.preferences.update(lambda preferences: preferences.copy_with(**changes))
        if self.preferences.value.language != previous_language:
            self._set_language(self.preferences.value.language)
            for scene in self.scenes:
                scene.on_language_changed()
        self._apply_preferences()

    def _set_language(self, requested_language: str, reports_errors: bool = True) -> None:
        """Activate the catalog of `requested_language`, or else of the best system language."""
        language_code = select_language(
            [requested_language, *get_system_languages()], find_catalogs(self._asset_directories)
        )
        self.translator, error_messages = load_translator(
            language_code, self._asset_directories, get_user_data_directory() / "cache" / "catalogs"
        )
        self.translator.activate()  # until the enclosing `activate_translator` exits
        if reports_errors:
            self.notices += [message for message in error_messages if message not in self.notices]

    def _apply_preferences(self) -> None:
        """Apply the preferences to the key bindings, audio and accessibility settings."""
        preferences = self.preferences.value
        actions = self.rules.hooked(ACTIONS) if self.has_rules else {}
        self.key_bindings.configure_actions(actions, preferences.keys)
        self.audio.apply_preferences(preferences)
        self.accessibility = AccessibilitySettings(
            reduces_flashing=preferences.calm,
            brightness_percent=preferences.brightness,
            shows_captions=preferences.captions,
        )

    def push_scene(self, scene: Scene) -> None:
        """Make `scene` the top scene."""
        self.scenes.append(scene)
        self._is_contract_new |= scene.shows_contract
        self._event_filter.text_input.set_enabled(scene.has_text_box)

    @_with_translator
    def pop_scene(self, last_scene: Scene | None = None) -> None:
        """Close the top scene, or every scene from the top down to and including `last_scene`."""
        while self.scenes:
            scene = self.scenes.pop()
            scene.close()
            if last_scene in (None, scene):
                break
        if self.scenes:
            self._event_filter.text_input.set_enabled(self.scenes[-1].has_text_box)
            self.scenes[-1].on_uncovered()

    @_with_translator
    def request_quit(self) -> None:
        """Close the window, unless a scene refuses."""
        if all(scene.prepare_to_quit() for scene in self.scenes):
            self.close()

    def close(self) -> None:
        """Close every scene, which ends the main loop."""
        while self.scenes:
            self.pop_scene()

    def run_frame(self, events: list[pygame.Event], dt: float, surface: pygame.Surface) -> None:
        """Run `build_frame`, and composite its result on `surface` in software."""
        self._compositor.composite_frame(self.build_frame(events, dt, surface.size), surface)

    @_with_translator
    def build_frame(self, events: list[pygame.Event], dt: float, size: tuple[int, int]) -> DrawList:
        """Handle `events`, advance by `dt` seconds, and return a frame of `size` pixels.

        An exception from a mod opens the failure scene, if one is configured. Others propagate.
        """
        if not self.has_rules and self._has_built_frame and self._start_rules_task().is_done:
            self.wait_for_rules()
        self._has_built_frame = True
        if callback := self.on_next_frame:
            self.on_next_frame = None
            callback()
        try:
            self._update_scenes(events, dt)
            # Scenes also advance while they draw, so a frame that is too small is built anyway.
            is_too_small = size[0] < _MIN_LAYOUT_SIZE[0] or size[1] < _MIN_LAYOUT_SIZE[1]
            draw_list = self._draw_scenes(_MIN_LAYOUT_SIZE if is_too_small else size, dt)
            if self.scenes and not is_too_small:
                return draw_list
        except Exception as error:
            if not (failure := find_mod_failure(error)) or not self.create_failure_scene:
                raise
            traceback.print_exc()
            self.push_scene(self.create_failure_scene(failure))
        blank_frame = DrawList(size)
        blank_frame.fill(theme.BACKGROUND)
        return blank_frame

    def _update_scenes(self, events: list[pygame.Event], dt: float) -> None:
        """Show pending notices, dispatch `events`, then update the scenes."""
        if self.notices and self.create_notice_dialog and self.scenes:
            self.scenes[-1].push_scene(self.create_notice_dialog("\n\n".join(self.notices)))
            self.notices.clear()
        self._pending_events += events
        initial_top_scenes = self.scenes[-1:]
        # A menu lays out its buttons while it draws, so after a scene change the remaining events
        # are deferred to the next frame.
        while self._pending_events and self.scenes[-1:] == initial_top_scenes:
            for event in self._gamepad_translator.translate_event(
                self._pending_events.popleft(), self._is_gameplay
            ):
                self._dispatch_event(event)
        for event in self._gamepad_translator.generate_repeats(dt, self._is_gameplay):
            self._dispatch_event(event)
        if not self.scenes:
            return
        if self._is_contract_new and self.on_before_contract:
            self._is_contract_new = False
            self.on_before_contract()
        if (
            self.scenes[-1].shows_contract
            and self.create_flashing_dialog
            and self._needs_flashing_dialog
        ):
            self.scenes[-1].push_scene(self.create_flashing_dialog(self))
        for scene in self.scenes[:-1]:
            if scene in self.scenes[:-1]:  # an earlier call may have closed or uncovered it
                scene.update_covered(dt)
        if not self.scenes:
            return
        self.scenes[-1].update(dt)

    def get_visible_scenes(self) -> list[Scene]:
        """Return the topmost opaque scene and its overlays."""
        opaque_indices = [index for index, scene in enumerate(self.scenes) if not scene.is_overlay]
        return self.scenes[max(opaque_indices, default=0) :]

    def _draw_scenes(self, size: tuple[int, int], dt: float) -> DrawList:
        """Return a frame of `size` pixels, with the visible scenes."""
        draw_list = DrawList(size)
        default_painter = UiPainter(draw_list, self.art_library)
        scaled_painter = UiPainter(
            draw_list,
            self.art_library,
            default_painter.scale * self.preferences.value.text_size / 100,
        )
        for scene in self.get_visible_scenes():
            painter = scaled_painter if scene.supports_text_scaling else default_painter
            self.ui_scale = painter.scale
            scene.draw(painter, dt if scene is self.scenes[-1] else 0.0)
        return draw_list

    @property
    def _is_gameplay(self) -> bool:
        """Whether the top scene treats gamepad buttons as gameplay actions."""
        return bool(self.scenes) and self.scenes[-1].uses_gameplay_bindings

    @property
    def _needs_flashing_dialog(self) -> bool:
        """Whether reduced flashing is disabled and has never been offered."""
        return not (self.preferences.value.calm_offered or self.preferences.value.calm)

    def _dispatch_event(self, event: pygame.Event) -> None:
        """Handle a quit request, or filter `event` and pass it to the top scene."""
        if not self.scenes:
            return
        scene = self.scenes[-1]
        if event.type == pygame.QUIT:
            self.request_quit()
        elif filtered_event := self._event_filter.filter_event(event, scene.repeatable_keys):
            scene.handle_event(filtered_event)
