"""The lab: a contract with debug overlays.

Each key that changes the world runs a recorded command.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import pygame

from game.career.active_contract import ActiveContract
from game.components.ghost import Ghost, GhostType
from game.components.investigator import Unkillable
from game.components.sanity import FULL_SANITY, Sanity
from game.contract.event_log import LogEntry, format_log_entry
from game.contract.settings import format_settings
from game.engine.events import Event
from game.engine.geometry import clamp
from game.engine.text import _
from game.lab.paths import format_value
from game.lab.session import OutputListener, Session
from game.session.script_lines import join_tokens
from game.storage.user_directories import build_timestamped_path, get_user_data_directory
from game.systems.investigator.players import is_shared
from game.systems.investigator.team import get_investigators_by_name
from game.systems.queries import the_ghost
from game.ui.headless.screenshot import write_screenshot
from game.ui.render import theme
from game.ui.render.ui_painter import UiPainter
from game.ui.scenes.lab.console import CONSOLE_KEYS, Console
from game.ui.scenes.play.play_scene import PlayScene
from game.ui.widgets.debug.key_reference import KeyReferenceScene
from game.ui.widgets.debug.overlays import INSPECTOR_KEYS, DebugOverlays
from game.ui.widgets.speed_control import SpeedControl
from game.ui.window import Window

_MAX_COMMAND_SECONDS = 3600.0  # in game time; a command blocks the window
_SANITY_STEP = 10
_HIDDEN_EVENT_NAMES = (
    "noise",
    "decided",
    "arrived",
    "flickered",
    "power_tried",
    "gear_moved",
    "traits_changed",
)


class Shortcut(NamedTuple):
    """A lab key's description and callback."""

    description: str  # keys with the same description share a help row
    callback: Callable[[], object]


class LabScene(PlayScene, OutputListener):
    """Adds overlays, a console and command keys to play, through the lab client `lab_session`."""

    repeatable_keys = (*PlayScene.repeatable_keys, pygame.KSCAN_PERIOD, *INSPECTOR_KEYS)
    can_pay = False

    def __init__(self, window: Window, active_contract: ActiveContract) -> None:
        """Attach a lab client to the session of `active_contract`."""
        super().__init__(window, active_contract)
        self.death_sequence = None  # the user rewinds, or takes over another investigator
        self.lab_session = lab_session = Session.attach_to(self.session, self)
        lab_session.max_line_seconds, lab_session.screenshot_callback = (
            _MAX_COMMAND_SECONDS,
            write_screenshot,
        )
        lab_session.reload_callback = window.load_rules
        self.speed_control = SpeedControl()
        self.overlays = DebugOverlays(self.presenter.view, "sanity", "ghost")
        self.console = Console(window, lab_session, on_executed=self.overlays.invalidate_panels)
        self.presenter.hud.shows_advice = False
        self._command_events: list[str] | None = None  # a list only while a command runs
        self._shortcuts = self._build_shortcuts()

    def on_language_changed(self) -> None:
        """Rebuild the shortcut descriptions and overlays in the new language."""
        super().on_language_changed()
        self._shortcuts = self._build_shortcuts()
        self.overlays.invalidate_panels()

    def _build_shortcuts(self) -> dict[int, Shortcut]:
        """Return the lab's shortcuts by scancode, described in the current language."""
        quick_save_path = str(get_user_data_directory() / "quick.save.json")
        speed_description, sanity_description = _("Slower, faster"), _("Lower, raise sanity")

        def bind_ghost_command(subcommand: str) -> Callable[[], None]:
            """Return a callback that runs `ghost` with `subcommand`."""
            return partial(self._run_command, ("ghost", subcommand))

        return {
            pygame.KSCAN_F11: Shortcut(_("See everything"), self._toggle_full_visibility),
            pygame.KSCAN_F12: Shortcut(_("Write this as a scenario"), self._export_scenario),
            **dict.fromkeys(CONSOLE_KEYS, Shortcut(_("Console"), self._open_console)),
            pygame.KSCAN_P: Shortcut(_("Pause time"), self.speed_control.toggle_pause),
            pygame.KSCAN_PERIOD: Shortcut(_("Step one tick"), self._step_tick),
            pygame.KSCAN_MINUS: Shortcut(
                speed_description, partial(self.speed_control.shift_speed, -1)
            ),
            pygame.KSCAN_EQUALS: Shortcut(
                speed_description, partial(self.speed_control.shift_speed, 1)
            ),
            pygame.KSCAN_K: Shortcut(
                _("Quick save"), partial(self._run_command, ("save", quick_save_path), _("Saved."))
            ),
            pygame.KSCAN_L: Shortcut(
                _("Quick load"), partial(self._run_command, ("load", quick_save_path), _("Loaded."))
            ),
            pygame.KSCAN_BACKSPACE: Shortcut(
                _("Rewind 10 s"), partial(self._run_command, ("rewind", "10"), _("Rewound."))
            ),
            pygame.KSCAN_HOME: Shortcut(_("Restart on the same seed"), self._restart_contract),
            pygame.KSCAN_END: Shortcut(_("Reload mods, data and map"), self.reload),
            pygame.KSCAN_U: Shortcut(_("Be unkillable"), self._toggle_unkillable),
            pygame.KSCAN_O: Shortcut(
                _("Take over the next investigator"), self._take_over_next_investigator
            ),
            pygame.KSCAN_9: Shortcut(
                sanity_description, partial(self._adjust_sanity, -_SANITY_STEP)
            ),
            pygame.KSCAN_0: Shortcut(
                sanity_description, partial(self._adjust_sanity, _SANITY_STEP)
            ),
            pygame.KSCAN_I: Shortcut(_("Force an interaction"), bind_ghost_command("interact")),
            pygame.KSCAN_COMMA: Shortcut(_("Force its power"), bind_ghost_command("power")),
            pygame.KSCAN_M: Shortcut(_("Force a manifestation"), bind_ghost_command("manifest")),
            pygame.KSCAN_H: Shortcut(_("Force a hunt"), bind_ghost_command("hunt")),
            pygame.KSCAN_N: Shortcut(_("Next type of ghost"), self._cycle_ghost_type),
        }

    # Notifications from the session

    def on_world_replaced(self) -> None:
        """Apply any reloaded rules to the window, before the new world is shown."""
        if self.session.rules is not self.window.rules:
            self.window.set_rules(self.session.rules)
            self.presenter.spatial_audio.audio = self.window.audio
        super().on_world_replaced()

    def on_output_event(self, event: Event, entry: LogEntry) -> None:
        """Print `event` if a shortcut's command is running or the console is open.

        Events in `_HIDDEN_EVENT_NAMES` are omitted.
        """
        if event.name not in _HIDDEN_EVENT_NAMES:
            if self._command_events is not None:
                self._command_events.append(format_log_entry(entry))
            if self._command_events is not None or self.window.scenes[-1] is self.console:
                self.console.write(f"{entry['t']:.1f}  {format_log_entry(entry)}", theme.MUTED)

    def on_output_value(self, path: str, value: Any) -> None:
        """Print the `value` of `path` in the console."""
        text = (
            format_value(value).replace(",", ", ")
            if isinstance(value, list)
            else format_value(value)
        )
        self.console.write(f"{path} = {text}")  # with spaces, so that a long list wraps

    def on_output_text(self, text: str) -> None:
        """Print `text` in the console."""
        self.console.write(text)

    def on_expect_failed(self, message: str) -> None:
        """Print `message` in the console as an error."""
        self.console.write(message, theme.DANGER)

    # Keys

    def handle_event(self, event: pygame.Event) -> None:
        """Pass `event` to a shortcut, or else the overlays, or else the gameplay input."""
        scancode = event.scancode if event.type == pygame.KEYDOWN else 0
        if scancode == pygame.KSCAN_F1:
            self._open_key_reference()
        elif scancode in self._shortcuts:
            self._shortcuts[scancode].callback()
        elif not self.overlays.handle_key(self.presenter.view, scancode):
            super().handle_event(event)

    def _run_command(
        self,
        tokens: tuple[str, ...],
        success_message: str = "",
        operation: Callable[[], None] | None = None,
    ) -> None:
        """Execute the command `tokens`, or `operation` instead, and show the outcome on the HUD.

        The outcome is the error message, or else `success_message`, or else the first event.
        """
        self._command_events, line = [], join_tokens(tokens)
        error_message = self.console.run_operation(
            line, operation or partial(self.lab_session.run, line)
        )
        event_texts, self._command_events = self._command_events, None
        no_effect_message = _("Nothing happened: the rules do not allow it here and now.")
        self.presenter.hud.show_toast(
            (error_message or success_message or next(iter(event_texts), no_effect_message))[-130:]
        )

    def reload(self) -> None:
        """Reload the mods, data and map. An error is shown as a notice."""
        if error_message := self.console.run_command("reload"):
            self.window.notices.append(error_message)
        else:
            self.presenter.hud.show_toast(self.console.output[-1][0][:130])

    def _open_key_reference(self) -> None:
        """Open the list of lab shortcuts and gameplay keys."""
        labels_by_description: dict[str, list[str]] = {}
        for scancode, shortcut in self._shortcuts.items():
            labels_by_description.setdefault(shortcut.description, []).append(
                self.key_bindings.layout.get_key_name(scancode)
            )
        shortcut_rows = [
            (labels, description) for description, labels in labels_by_description.items()
        ]
        self.push_scene(
            KeyReferenceScene(
                self.window,
                (_("Control"), shortcut_rows),
                (_("Play"), self.key_bindings.build_help_rows(is_shared(self.session.world))),
            )
        )

    def _open_console(self) -> None:
        """Open the console over this scene."""
        self.console.scroll_to_end()
        self.push_scene(self.console)

    def _toggle_full_visibility(self) -> None:
        """Toggle whether the view also shows what the investigator cannot see."""
        self.presenter.view.sees_all = not self.presenter.view.sees_all

    def _step_tick(self) -> None:
        """Pause time, and run one tick."""
        self.speed_control.is_paused = True
        self.session.run_frame_ticks(1)
        self.overlays.invalidate_panels()

    def _export_scenario(self) -> None:
        """Write the session to a new file in the user's `scenarios` directory."""
        path = build_timestamped_path("scenarios", ".scenario")
        self._run_command(("export", str(path)), _("Written to {path}", path=path))

    def _restart_contract(self) -> None:
        """Restart the contract with the same settings and seed."""
        tokens = ("start", *format_settings(self.session.contract.settings))
        self._run_command(tokens, _("Restarted."), self.lab_session.restart_contract)

    def _set_value(self, path: str, value: object) -> None:
        """Run the `set` command for `path` and `value`."""
        self._run_command(("set", path, format_value(value)), f"{path} = {format_value(value)}")

    def _toggle_unkillable(self) -> None:
        """Toggle whether the controlled investigator can be killed."""
        self._set_value(
            f"{self.device_input.investigator_name}.unkillable",
            not self.session.world.has(self.presenter.view.viewer, Unkillable),
        )

    def _adjust_sanity(self, delta: float) -> None:
        """Add `delta` to the controlled investigator's sanity, rounded and clamped."""
        current_sanity = self.session.world.get(self.presenter.view.viewer, Sanity).value
        self._set_value(
            f"{self.device_input.investigator_name}.sanity",
            clamp(round(current_sanity + delta), 0, FULL_SANITY),
        )

    def _take_over_next_investigator(self) -> None:
        """Move the local seat to the next investigator, wrapping around."""
        investigator_names = list(get_investigators_by_name(self.session.world))
        index = investigator_names.index(self.device_input.investigator_name)
        self.device_input.take_over(investigator_names[(index + 1) % len(investigator_names)])
        solo_message = _("Nobody else is here. Start with players=2.")
        self.presenter.hud.show_toast(
            _("You are {who}.", who=self.device_input.investigator_name)
            if investigator_names[1:]
            else solo_message
        )

    def _cycle_ghost_type(self) -> None:
        """Change the ghost to the next type in the table, wrapping around."""
        world = self.session.world
        type_ids = list(world.table(GhostType))
        index = type_ids.index(world.get(the_ghost(world), Ghost).type)
        self._set_value("ghost.type", type_ids[(index + 1) % len(type_ids)])

    # Time

    def update(self, dt: float) -> None:
        """Apply the selected speed and profiling, and advance by `dt` real seconds."""
        self.session.speed = self.speed_control.speed
        self.session.profile_callback = (
            self.overlays.record_system_time if "timing" in self.overlays.enabled_names else None
        )
        super().update(dt)

    def draw(self, painter: UiPainter, dt: float) -> None:
        """Draw the contract, with the HUD and overlays unless a menu covers it."""
        speed_label = self.speed_control.label
        self.presenter.hud.key_prompts_override = (
            ("", _("Lab, {time:.1f} s, {state}", time=self.session.world.time, state=speed_label)),
            ("F1", _("Keys")),
            (self.key_bindings.layout.get_key_name(pygame.KSCAN_RETURN), _("Console")),
        )
        recorder, dt = self.session.recorder, dt or self._covered_frame_seconds
        if not dt and self.window.scenes[-1] is self.console:
            dt = 0.25  # lets doors and the camera converge after a console command
        self.presenter.draw(painter, dt, self._is_hud_shown, self.overlays.draw_map_overlays)
        if self._is_hud_shown:
            self.overlays.draw_panels(painter, self.presenter, recorder.events, recorder.tracks, dt)

    @property
    def _is_hud_shown(self) -> bool:
        """Whether no menu covers the HUD. The console does not."""
        return self.window.scenes[-1] in (self, self.console)
