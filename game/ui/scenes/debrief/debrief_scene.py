"""The debrief of a recording: a floor plan, a timeline and side pages that share a time cursor."""

from collections.abc import Callable

import pygame

from game.components.ghost import GhostType
from game.contract.recording import Recording
from game.debrief.debrief import Debrief
from game.debrief.report import format_event_counts
from game.engine.clock import seconds_to_ticks
from game.engine.errors import BadInput
from game.engine.text import _
from game.systems.queries import apart
from game.traits.queries import describe_ghost_tells
from game.ui.input.gamepad_buttons import SHORTCUT_SCANCODE_BY_BUTTON
from game.ui.render import theme
from game.ui.render.ui_painter import LAYOUT_SIZE, UiPainter
from game.ui.scenes.debrief import timeline
from game.ui.scenes.debrief.floor_plan_view import FloorPlanView
from game.ui.scenes.debrief.moment_list import MomentList
from game.ui.scenes.debrief.replay_scene import ReplayScene
from game.ui.scenes.debrief.sanity_page import SanityPage
from game.ui.window import Scene, Window

_MARGIN, _GAP, _HEADER_HEIGHT, _FOOTER_HEIGHT, _SIDE_PANEL_WIDTH = 18, 8, 56, 46, 420
_PLAYBACK_SPEED = 8
_SEEK_STEP_COUNT = 200  # Arrow key presses that span a long recording.
_REPLAY_LEAD_SECONDS = 3  # The replay starts this long before the cursor.
_ARROW_KEYS = pygame.KSCAN_UP, pygame.KSCAN_DOWN, pygame.KSCAN_LEFT, pygame.KSCAN_RIGHT
_FLOOR_KEY, _ZOOM_KEY, _TRACE_KEY = pygame.KSCAN_F, pygame.KSCAN_Z, pygame.KSCAN_T


def open_recording_scene(window: Window, scene_factory: Callable[[], Scene]) -> None:
    """Push the scene that `scene_factory` builds, or show its `BadInput` as a notice."""
    window.progress_label = _("Opening the recording")
    try:
        window.push_scene(scene_factory())
    except BadInput as error:
        window.notices.append(str(error))


class DebriefScene(Scene):
    """Shows the ghost's and the team's state in `recording` at the time `cursor_seconds`."""

    repeatable_keys = ("up", "down", "left", "right", *_ARROW_KEYS)

    def __init__(self, window: Window, recording: Recording) -> None:
        super().__init__(window)
        debrief = self.debrief = Debrief(recording, window.rules)
        self.plan_view, self.timeline = FloorPlanView(debrief), timeline.Timeline(debrief)
        no_tells_text = _("It gave nothing away while anyone could notice.")
        if ghost_type := window.rules.table(GhostType).get(debrief.ghost_type):
            lines = (f"• {line}" for line in describe_ghost_tells(window.rules, ghost_type))
            no_tells_text = "\n".join((no_tells_text, "", _("Next time, look for this:"), *lines))
        has_teammates = len(debrief.investigator_tracks) > 1
        self.pages: list[tuple[str, MomentList | SanityPage]] = [
            (
                _("Tells: {count}", count=len(debrief.tells)),
                MomentList(debrief.tells, no_tells_text, has_teammates),
            ),
            (_("Events"), MomentList(debrief.moments, _("Nothing happened."), has_teammates)),
            (_("Sanity"), SanityPage(debrief)),
        ]
        self.page_index, self.is_playing, self._is_dragging = 0, False, False
        self.cursor_seconds = debrief.tells[0].time if debrief.tells else debrief.end_time
        self._tab_rects: list[pygame.FRect] = []
        self._statistics_text = format_event_counts(debrief)

    @property
    def current_page(self) -> MomentList | SanityPage:
        """The selected page of the side panel."""
        return self.pages[self.page_index][1]

    def seek(self, time: float) -> None:
        """Pause, and move the cursor to `time` in seconds, clamped to the recording."""
        self.cursor_seconds, self.is_playing = self.debrief.clamp_time(time), False

    def update(self, dt: float) -> None:
        """Fade out the ambient sounds and, while playing, advance the cursor."""
        self.window.audio.update_ambience({}, dt)
        if self.is_playing:
            self.cursor_seconds = self.debrief.clamp_time(
                self.cursor_seconds + _PLAYBACK_SPEED * dt
            )
            self.is_playing = self.cursor_seconds < self.debrief.end_time

    def handle_event(self, event: pygame.Event) -> None:
        """Handle keys, the mouse wheel, clicks and dragging on the timeline."""
        if event.type == pygame.KEYDOWN:
            self._handle_key(event.scancode, bool(getattr(event, "mod", 0) & pygame.KMOD_SHIFT))
        elif event.type == pygame.MOUSEWHEEL and event.y:
            self.seek(
                self.current_page.select_adjacent(self.cursor_seconds, -1 if event.y > 0 else 1)
            )
        elif event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self._is_dragging = False
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            position = event.pos[0] / self.window.ui_scale, event.pos[1] / self.window.ui_scale
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                self._handle_click(position)
            if self._is_dragging:
                self.seek(self.timeline.convert_x_to_time(position[0]))

    def _handle_click(self, position: tuple[float, float]) -> None:
        """Handle a click at `position` on the timeline, the page, a page tab or a floor tab."""
        self._is_dragging = self.timeline.rect.collidepoint(position)
        self.seek(self.current_page.handle_click(self.cursor_seconds, position))
        for index, tab in enumerate(self._tab_rects):
            if tab.collidepoint(position):
                self.page_index = index
        for floor, tab in self.plan_view.floor_tabs.items():
            if tab.collidepoint(position):
                self.plan_view.pin_floor(floor, self.cursor_seconds)

    def _handle_key(self, scancode: int, is_shift_held: bool) -> None:
        """Handle a key press. Shift seeks by one second, and cycles the pages backward."""
        scancode = SHORTCUT_SCANCODE_BY_BUTTON.get(scancode, scancode)
        debrief, action = self.debrief, self.key_bindings.get_menu_action(scancode)
        if action in ("left", "right"):
            step_seconds = (
                1
                if is_shift_held
                else max(1, round((debrief.end_time - debrief.start_time) / _SEEK_STEP_COUNT))
            )
            self.seek(self.cursor_seconds + (step_seconds if action == "right" else -step_seconds))
        elif action in ("up", "down"):
            self.window.audio.play_sound("menu_move")
            self.seek(
                self.current_page.select_adjacent(
                    self.cursor_seconds, 1 if action == "down" else -1
                )
            )
        elif scancode in (pygame.KSCAN_HOME, pygame.KSCAN_END):
            self.seek(debrief.end_time if scancode == pygame.KSCAN_END else debrief.start_time)
        elif scancode == pygame.KSCAN_TAB or action in ("page_up", "page_down"):
            delta = -1 if is_shift_held or action == "page_up" else 1
            self.page_index = (self.page_index + delta) % len(self.pages)
        elif scancode == pygame.KSCAN_SPACE:
            self.cursor_seconds = (
                debrief.investigation_start_time
                if self.cursor_seconds == debrief.end_time
                else self.cursor_seconds
            )
            self.is_playing = not self.is_playing
        elif scancode == _FLOOR_KEY:
            self.plan_view.cycle_floor(self.cursor_seconds)
        elif scancode == _ZOOM_KEY:
            self.plan_view.is_zoomed = not self.plan_view.is_zoomed
        elif scancode == _TRACE_KEY:
            self.plan_view.shows_path = not self.plan_view.shows_path
        elif action == "accept":
            self._open_replay()
        elif action == "back":
            self.window.pop_scene()

    def _open_replay(self) -> None:
        """Open the replay just before the cursor, following the investigator nearest the ghost."""
        debrief, time, self.is_playing = self.debrief, self.cursor_seconds, False
        distance_by_name = {
            name: apart(track.get_position(time), debrief.ghost_track.get_position(time))
            for name, track in debrief.investigator_tracks.items()
        }
        investigator_name, tick = (
            min(distance_by_name, key=distance_by_name.__getitem__, default=""),
            seconds_to_ticks(time - _REPLAY_LEAD_SECONDS),
        )
        open_recording_scene(
            self.window,
            lambda: ReplayScene(self.window, debrief.recording, tick, investigator_name),
        )

    def draw(self, painter: UiPainter, dt: float) -> None:
        """Draw the header, floor plan, timeline, side panel and key hints."""
        painter.draw_list.fill(theme.BACKGROUND)
        # Keep the minimum layout size: a very small window is not scaled to fit.
        width = max(painter.width, LAYOUT_SIZE[0]) - 2 * _MARGIN
        bottom = max(painter.height, LAYOUT_SIZE[1]) - _FOOTER_HEIGHT
        timeline_rect = pygame.FRect(_MARGIN, bottom - timeline.HEIGHT, width, timeline.HEIGHT)
        plan_rect = pygame.FRect(
            _MARGIN,
            _HEADER_HEIGHT,
            width - _SIDE_PANEL_WIDTH - _GAP,
            timeline_rect.y - _GAP - _HEADER_HEIGHT,
        )
        side_rect = pygame.FRect(
            plan_rect.right + _GAP, plan_rect.y, _SIDE_PANEL_WIDTH, plan_rect.h
        )
        self._draw_header(painter)
        self.plan_view.draw(painter, plan_rect, self.cursor_seconds)
        self.timeline.draw(painter, timeline_rect, self.cursor_seconds)
        self._draw_side_panel(painter, side_rect)
        painter.draw_prompt(self._get_key_hints(), (painter.width / 2, bottom + 6), "midtop")

    def _draw_header(self, painter: UiPainter) -> None:
        """Draw the title, the contract's description and its statistics."""
        title = _("Debrief: {ghost}", ghost=self.debrief.title)
        title_right = painter.draw_text(
            title, (_MARGIN + 2, _HEADER_HEIGHT / 2), 30, face="bold", anchor="midleft"
        ).right
        right, available_width = (
            painter.width - _MARGIN - 2,
            painter.width - title_right - 3 * _MARGIN,
        )
        painter.draw_text(
            self.debrief.subtitle, (right, 8), anchor="topright", max_width=available_width
        )
        painter.draw_text(
            self._statistics_text,
            (right, 29),
            16,
            theme.MUTED,
            anchor="topright",
            max_width=available_width,
        )

    def _draw_side_panel(self, painter: UiPainter, rect: pygame.FRect) -> None:
        """Draw the page tabs and the current page in `rect`."""
        painter.draw_box(rect, (*theme.PANEL[:3], 250))
        width = (rect.w - 16) / len(self.pages)
        self._tab_rects = [
            pygame.FRect(rect.x + 10 + width * index, rect.y + 9, width - 4, 30)
            for index in range(len(self.pages))
        ]
        for index, tab in enumerate(self._tab_rects):
            is_selected = index == self.page_index
            painter.draw_box(tab, theme.ACCENT if is_selected else theme.ROW, None, 6)
            color, font_style = (theme.BACKGROUND, "bold") if is_selected else (theme.TEXT, "body")
            painter.draw_text(
                self.pages[index][0],
                tab.center,
                17,
                color,
                font_style,
                "center",
                max_width=tab.w - 8,
            )
        self.current_page.draw(
            painter,
            pygame.FRect(rect.x + 10, rect.y + 48, rect.w - 20, rect.h - 56),
            self.cursor_seconds,
        )

    def _get_key_hints(self) -> tuple[tuple[str, str], ...]:
        """Return the (key label, action) pairs shown at the bottom."""
        navigation_hint = (
            _("Time, person") if isinstance(self.current_page, SanityPage) else _("Time, moment")
        )
        return (
            (self.key_bindings.get_label("choose"), navigation_hint),
            (
                self.key_bindings.get_fixed_label(
                    pygame.KSCAN_PAGEDOWN
                    if self.key_bindings.is_gamepad_active
                    else pygame.KSCAN_TAB
                ),
                _("Page"),
            ),
            (
                self.key_bindings.get_fixed_label(pygame.KSCAN_SPACE),
                _("Pause") if self.is_playing else _("Run"),
            ),
            *[(self.key_bindings.get_fixed_label(_FLOOR_KEY), _("Floor"))]
            * (len(self.plan_view.floors) > 1),
            (self.key_bindings.get_fixed_label(_ZOOM_KEY), _("Zoom")),
            (self.key_bindings.get_fixed_label(_TRACE_KEY), _("Path")),
            (self.key_bindings.get_label("accept"), _("Watch")),
            (self.key_bindings.get_label("back"), _("Back")),
        )
