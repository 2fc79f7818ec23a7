"""The viewer for recordings.

If the current rules do not reproduce a recording, it plays the recorded tracks instead.
"""

from bisect import bisect_right

import pygame

from game.contract.event_log import LogEntry
from game.contract.recording import POSE_INTERVAL_TICKS, Recording
from game.debrief.moments import build_tell_moment
from game.debrief.playback import Playback
from game.debrief.player_names import PlayerNames
from game.debrief.replay import Replay
from game.debrief.track_playback import TrackPlayback
from game.engine.clock import TICKS_PER_SECOND, FixedTimestep, format_duration, seconds_to_ticks
from game.engine.events import Event
from game.engine.text import _
from game.engine.world import World
from game.lab.session import OutputListener
from game.systems.investigator.team import get_investigators_by_name
from game.ui.presentation.game_presenter import GamePresenter
from game.ui.render import theme
from game.ui.render.ui_painter import UiPainter
from game.ui.scenes.debrief import tell_callout
from game.ui.widgets.debug.key_reference import KeyReferenceScene
from game.ui.widgets.debug.overlays import DebugOverlays
from game.ui.widgets.speed_control import SpeedControl
from game.ui.window import Scene, Window

_SEEK_STEP_TICKS = seconds_to_ticks(10)
_MARKER_COLOR_BY_EVENT = {
    "hunt_started": theme.DANGER,
    "death": theme.TEXT,
    "manifested": theme.VIOLET,
}


class ReplayScene(Scene, OutputListener):
    """Plays `recording` from `tick`, with seeking, speed control and debug overlays.

    The camera follows `investigator_name`, or the first investigator if the team has no such name.
    """

    repeatable_keys = (pygame.KSCAN_LEFT, pygame.KSCAN_RIGHT, pygame.KSCAN_PERIOD)
    supports_text_scaling = shows_contract = True

    def __init__(
        self,
        window: Window,
        recording: Recording,
        tick: int = 0,
        investigator_name: str = "",
        show_log: bool = False,
    ) -> None:
        super().__init__(window)
        self.recording, self.playback = recording, Playback(window.rules, recording, self)
        self.target_tick = recording.first_tick
        team = get_investigators_by_name(self.world)
        self.investigator_name = (
            investigator_name if investigator_name in team else next(iter(team))
        )
        self.speed_control, self.timestep = SpeedControl(), FixedTimestep()
        self.presenter = GamePresenter(
            self.world,
            window.audio,
            window.art_library,
            window.key_bindings,
            lambda: window.accessibility,
            self.investigator_name,
        )
        self.presenter.view.sees_all, self.presenter.hud.shows_advice = True, False
        self.presenter.hud.shows_action_prompts = False
        self.overlays = DebugOverlays(self.presenter.view, *["log"] * show_log)
        player_names = PlayerNames(recording)
        self._tells = [
            tell
            for entry in recording.events
            if (tell := build_tell_moment(window.rules, entry, player_names))
        ]
        self._marker_entries = [
            entry for entry in recording.events if str(entry.get("event")) in _MARKER_COLOR_BY_EVENT
        ]
        self._timeline_rect = pygame.FRect()
        self._is_seeking = False
        if tick > recording.first_tick:
            self._seek_to_tick(tick)

    @property
    def source(self) -> Replay | TrackPlayback:
        """The simulation or track playback that supplies the world."""
        return self.playback.source

    @property
    def world(self) -> World:
        """The world at the current playback tick."""
        return self.playback.world

    def close(self) -> None:
        """Close the playback."""
        self.playback.close()

    def on_output_event(self, event: Event, entry: LogEntry) -> None:
        """Forward `event` to the presenter, unless a seek is skipping over it."""
        if not self._is_seeking:
            self.presenter.handle_event(event)

    def handle_event(self, event: pygame.Event) -> None:
        """Handle overlay keys, playback keys and clicks on the timeline."""
        if event.type == pygame.KEYDOWN and not self.overlays.handle_key(
            self.presenter.view, event.scancode
        ):
            self._handle_key(event.scancode)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            x, y = (coordinate / self.window.ui_scale for coordinate in event.pos)
            if self._timeline_rect.inflate(0, 24).collidepoint(x, y):
                self._seek_to_fraction((x - self._timeline_rect.x) / self._timeline_rect.w)

    def _handle_key(self, scancode: int) -> None:
        """Handle a key that controls playback or the view."""
        action = self.key_bindings.get_menu_action(scancode)
        if scancode in (pygame.KSCAN_SPACE, pygame.KSCAN_P):
            self.speed_control.toggle_pause()
        elif action in ("left", "right"):
            self._seek_to_tick(
                self.target_tick + (_SEEK_STEP_TICKS if action == "right" else -_SEEK_STEP_TICKS)
            )
        elif action in ("up", "down") or scancode in (pygame.KSCAN_MINUS, pygame.KSCAN_EQUALS):
            self.speed_control.shift_speed(
                1 if action == "up" or scancode == pygame.KSCAN_EQUALS else -1
            )
        elif scancode == pygame.KSCAN_PERIOD:
            self.speed_control.is_paused = True
            self.target_tick = min(self.target_tick + 1, self.recording.last_tick)
        elif pygame.KSCAN_1 <= scancode <= pygame.KSCAN_9:
            self._seek_to_fraction((scancode - pygame.KSCAN_1 + 1) / 10)
        elif scancode in (pygame.KSCAN_HOME, pygame.KSCAN_0, pygame.KSCAN_END):
            self._seek_to_fraction(scancode == pygame.KSCAN_END)
        elif scancode == pygame.KSCAN_O:
            team = list(get_investigators_by_name(self.world))
            self.investigator_name = team[(team.index(self.investigator_name) + 1) % len(team)]
        elif scancode == pygame.KSCAN_F11:
            self.presenter.view.sees_all = not self.presenter.view.sees_all
        elif scancode == pygame.KSCAN_F1:
            self._open_key_reference()
        elif scancode == pygame.KSCAN_ESCAPE:
            self.window.pop_scene()

    def _open_key_reference(self) -> None:
        """Open the list of the replay's keys."""
        rows = [
            ([_("Space")], _("Pause")),
            ([self.key_bindings.get_fixed_label(pygame.KSCAN_PERIOD)], _("Step one tick")),
            ([_("Left"), _("Right")], _("Back, forward 10 s")),
            ([_("Down"), _("Up")], _("Slower, faster")),
            (["0", "9"], _("Jump to that tenth")),
            ([_("Home"), _("End")], _("Jump to the start, the end")),
            (
                [self.key_bindings.get_fixed_label(pygame.KSCAN_O)],
                _("Follow the next investigator"),
            ),
            (["F11"], _("See everything")),
            ([_("Esc")], _("Back")),
        ]
        self.window.push_scene(KeyReferenceScene(self.window, (_("Replay"), rows)))

    def _seek_to_fraction(self, fraction: float) -> None:
        """Seek to `fraction` (0 to 1) of the recording's duration."""
        first_tick, last_tick = self.recording.first_tick, self.recording.last_tick
        self._seek_to_tick(round(first_tick + fraction * (last_tick - first_tick)))

    def _seek_to_tick(self, tick: int) -> None:
        """Request a jump to `tick`, clamped to the recording. The next `update` performs it."""
        self.target_tick = max(self.recording.first_tick, min(tick, self.recording.last_tick))
        self._is_seeking = True

    def update(self, dt: float) -> None:
        """Advance `target_tick` by `dt` seconds at the selected speed, and play up to it."""
        if not self._is_seeking:
            tick_count = self.timestep.consume_ticks(dt, self.speed_control.speed)
            self.target_tick = min(self.target_tick + tick_count, self.recording.last_tick)
        if self.target_tick != self.source.tick:
            self.presenter.view.interpolator.capture_poses(self.world)
        self.playback.seek(self.target_tick)
        self.presenter.set_viewpoint(
            self.world, self.investigator_name, resets_view=self._is_seeking
        )
        self._is_seeking = False
        is_advancing = self.speed_control.speed and self.target_tick < self.recording.last_tick
        self.presenter.view.interpolator.alpha = self.timestep.accumulator if is_advancing else 1.0
        self.presenter.spatial_audio.update(
            self.world, self.presenter.view.viewer, dt if is_advancing else 0.0
        )

    def draw(self, painter: UiPainter, dt: float) -> None:
        """Draw the world, the overlays, the timeline and the most recent tell."""
        recording, tick = self.recording, self.source.tick
        speed_label = self.speed_control.label
        current_time, end_time = (
            format_duration(each_tick / TICKS_PER_SECOND)
            for each_tick in (tick, recording.last_tick)
        )
        self.presenter.hud.key_prompts_override = (
            ("", f"{current_time} / {end_time}, {speed_label}"),
            (self.key_bindings.get_fixed_label(pygame.KSCAN_SPACE), _("Pause")),
            ("F1", _("Keys")),
            (self.key_bindings.get_label("back"), _("Back")),
        )
        self.presenter.draw(painter, dt, draw_overlays=self.overlays.draw_map_overlays)
        past_event_count = bisect_right(
            recording.events, round(self.world.time, 3), key=lambda entry: entry["t"]
        )
        pose_count = (tick - recording.first_tick) // POSE_INTERVAL_TICKS + 1
        tracks = {
            self.investigator_name: recording.tracks.get(self.investigator_name, [])[
                max(0, pose_count - 1000) : pose_count
            ]
        }
        self.overlays.draw_panels(
            painter,
            self.presenter,
            recording.events[max(0, past_event_count - 200) : past_event_count],
            tracks,
            dt,
        )
        self._draw_timeline(painter)
        recent_tells = [
            tell
            for tell in self._tells
            if 0 <= self.world.time - tell.time < tell_callout.CALLOUT_SECONDS
        ]
        if recent_tells:
            tell_callout.draw_tell_callout(painter, recent_tells[-1])
        if isinstance(self.source, TrackPlayback):
            painter.draw_prompt(
                [("", self._describe_track_fallback())],
                (painter.width / 2, painter.height - 124),
                "midbottom",
                theme.ACCENT,
            )

    def _describe_track_fallback(self) -> str:
        """Return the notice that explains why recorded tracks are shown instead of a simulation."""
        if pending_replay := self.playback.lagging_replay:
            time_text = format_duration(pending_replay.tick / TICKS_PER_SECOND)
            return _("Showing tracks alone while the rest catches up, from {time}.", time=time_text)
        return _("The rules have changed since this was recorded: showing its tracks and events.")

    def _draw_timeline(self, painter: UiPainter) -> None:
        """Draw the progress bar, with markers for hunts, deaths and manifestations."""
        first_tick, last_tick = self.recording.first_tick, self.recording.last_tick
        bar = self._timeline_rect = pygame.FRect(
            painter.width / 2 - 280, painter.height - 106, 560, 10
        )

        def tick_to_x(tick: float) -> float:
            """Return the x coordinate of `tick` on the bar."""
            return bar.x + bar.w * (tick - first_tick) / max(1, last_tick - first_tick)

        painter.draw_box(bar, radius=5)
        for entry in self._marker_entries:
            x = tick_to_x(entry["t"] * TICKS_PER_SECOND)
            painter.draw_polyline(
                [(x, bar.top - 4), (x, bar.bottom + 3)], _MARKER_COLOR_BY_EVENT[entry["event"]]
            )
        painter.draw_circle((tick_to_x(self.source.tick), bar.centery), 8, theme.ACCENT)
