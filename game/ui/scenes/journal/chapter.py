"""The base scene and drawing helpers for the journal's chapters: two pages under a tab bar."""

from collections.abc import Sequence

import pygame

from game.engine.geometry import Vec
from game.engine.text import _
from game.systems.evidence.stopwatch import get_stopwatch_seconds
from game.systems.investigator.players import is_shared
from game.ui.input.device_input import DeviceInput
from game.ui.render import theme
from game.ui.render.post_process import is_hunted
from game.ui.render.ui_painter import UiPainter
from game.ui.widgets.contract_menu import ContractMenu
from game.ui.widgets.menu import dim_background
from game.ui.window import Window

HIGHLIGHT_COLOR = (240, 196, 96, 150)
_PAGE_SIZE, _PAGE_MARGIN = (520, 606), 32
_TAB_ACTIONS = ("slot 1", "slot 2", "slot 3", "orders")  # Bound to the keys 1 to 4 by default.


class Chapter(ContractMenu):
    """One tab of the journal. A subclass sets `title` and implements `draw_pages`."""

    title = ""

    def __init__(self, window: Window, device_input: DeviceInput) -> None:
        super().__init__(window, device_input)
        self.chapters: list[Chapter] = [self]
        self._tab_rects: list[pygame.FRect] = []

    def draw_pages(self, painter: UiPainter, left: pygame.FRect, right: pygame.FRect) -> None:
        """Draw the content of the `left` and `right` pages, and rebuild the buttons."""
        raise NotImplementedError

    def get_accept_hint(self) -> str:
        """Return the hint for the accept key, or an empty string to hide it."""
        return ""

    def get_close_hint(self) -> str:
        """Return the hint for the key that closes the journal."""
        return _("Put away")

    def handle_event(self, event: pygame.Event) -> None:
        """Switch chapters if `event` is a click on a tab, and otherwise handle it as a menu."""
        if event.type == pygame.MOUSEBUTTONDOWN:
            position = [coordinate / self.window.ui_scale for coordinate in event.pos]
            if clicked_indices := [
                index for index, tab in enumerate(self._tab_rects) if tab.collidepoint(position)
            ]:
                self._switch_chapter(clicked_indices[0])
                return
        super().handle_event(event)

    def handle_key(self, scancode: int) -> None:
        """Handle the keys that close the journal, operate the stopwatch and switch chapters."""
        action = self.key_bindings.get_menu_action(scancode)
        if action == "journal":
            self.go_back()
        elif action == "stopwatch":
            self.device_input.submit_press("stopwatch")
        elif action == "next_slot":
            self._switch_chapter(self.chapters.index(self) + 1)
        elif action in _TAB_ACTIONS:
            self._switch_chapter(_TAB_ACTIONS.index(action))
        else:
            super().handle_key(scancode)

    def go_back(self) -> None:
        """Close the journal through its first chapter, which holds the close callback."""
        if self is self.chapters[0]:
            super().go_back()
        else:
            self.chapters[0].go_back()

    def _switch_chapter(self, index: int) -> None:
        """Replace this scene with the chapter at `index`, wrapping around."""
        self.window.pop_scene()
        self.window.push_scene(self.chapters[index % len(self.chapters)])
        self.window.audio.play_sound("page")

    def draw(self, painter: UiPainter, dt: float) -> None:
        """Draw the tabs, the cover, both pages and the key hints."""
        dim_background(painter)
        width, height = (
            min(_PAGE_SIZE[0], painter.width / 2 - 22),
            min(_PAGE_SIZE[1], painter.height - 104),
        )
        left = pygame.FRect(
            painter.width / 2 - width, (painter.height - height) / 2 - 4, width, height
        )
        right = left.move(width, 0)
        self._draw_tabs(painter, left)
        # A shared contract runs on, so the journal must not hide a hunt.
        is_alarm = is_shared(self.world) and is_hunted(self.world, self.investigator)
        painter.draw_box(
            left.union(right).inflate(28, 20),
            theme.DANGER if is_alarm else (74, 44, 36),
            theme.OUTLINE,
            14,
        )
        for page in (left, right):
            painter.draw_box(page, theme.PAPER, (176, 160, 130), 6)
        with self.device_input.use_predicted_state():
            self.draw_pages(
                painter, *(page.inflate(-2 * _PAGE_MARGIN, -32) for page in (left, right))
            )
        seconds = get_stopwatch_seconds(self.world, self.investigator) or 0
        key_hints = (
            (self.key_bindings.get_label("choose"), _("Choose")),
            (self.key_bindings.get_label("accept"), self.get_accept_hint()),
            (
                self.key_bindings.get_label("stopwatch"),
                _("Stopwatch {seconds:.1f} s", seconds=seconds),
            ),
            (self.key_bindings.get_label("journal"), self.chapters[0].get_close_hint()),
        )
        visible_hints = [hint for hint in key_hints if hint[1]]
        visible_hints[1:1] = [
            (self.key_bindings.get_label("next_slot"), _("Next chapter"))
        ] * self.key_bindings.is_gamepad_active
        if is_alarm:
            visible_hints = [("", _("HUNT!")), visible_hints[-1]]
        color = theme.DANGER if is_alarm else theme.TEXT
        painter.draw_prompt(visible_hints, (painter.width / 2, left.bottom + 15), "midtop", color)

    def draw_scrollable_page(
        self,
        painter: UiPainter,
        area: pygame.FRect,
        title: str,
        subtitle: str,
        paragraphs: Sequence[str],
        image_id: str = "",
    ) -> None:
        """Draw a text page in `area`, scrolling if it overflows.

        A new `title` resets the scroll.
        """

        def draw_content(content_rect: pygame.FRect) -> float:
            """Draw the page in `content_rect`, and return its bottom y coordinate."""
            return draw_text_page(painter, content_rect, title, subtitle, paragraphs, image_id)

        self.scroll_pane.draw(painter, area, draw_content, title, theme.FADED_INK)

    def _draw_tabs(self, painter: UiPainter, page: pygame.FRect) -> None:
        """Draw one tab per chapter above `page`, and store their bounds for hit testing."""
        self._tab_rects, x = [], page.x + 10
        for index, chapter in enumerate(self.chapters):
            title, is_current = _(chapter.title), chapter is self
            key_label = (
                ""
                if self.key_bindings.is_gamepad_active
                else self.key_bindings.get_label(_TAB_ACTIONS[index])
            )
            width = (
                painter.measure_text(title, 18, "bold")[0]
                + 36
                + (painter.measure_key_cap_width(key_label) if key_label else 0)
            )
            tab = pygame.FRect(x, page.y - 44, width, 44)
            painter.draw_box(tab, theme.ACCENT if is_current else (74, 44, 36), theme.OUTLINE)
            key_right = painter.draw_key_cap(key_label, (x + 10, tab.y + 6))
            color, font_style = (theme.INK, "bold") if is_current else (theme.TEXT, "body")
            painter.draw_text(title, (key_right + 10, tab.y + 18), 18, color, font_style, "midleft")
            self._tab_rects.append(tab)
            x = tab.right + 6


def build_journal(*chapters: Chapter) -> Chapter:
    """Link `chapters` into one journal, play the page sound, and return the first chapter."""
    for chapter in chapters:
        chapter.chapters = list(chapters)
    chapters[0].window.audio.play_sound("page")
    return chapters[0]


def draw_checkbox(painter: UiPainter, left: float, center_y: float, is_checked: bool) -> None:
    """Draw a checkbox whose left edge is centered at (`left`, `center_y`)."""
    painter.draw_box((left, center_y - 9, 18, 18), (0, 0, 0, 0), theme.INK, 3)
    if is_checked:
        check_mark_points = [
            (left + 3, center_y - 2),
            (left + 8, center_y + 6),
            (left + 21, center_y - 13),
        ]
        painter.draw_polyline(check_mark_points, theme.RED_INK, 3)


def draw_scroll_bar(
    painter: UiPainter,
    top_left: Vec,
    row_height: float,
    first_visible_row: int,
    visible_row_count: int,
    row_count: int,
) -> None:
    """Draw a vertical scroll bar at `top_left` if `row_count` exceeds `visible_row_count`."""
    if row_count > visible_row_count:
        thumb_step = row_height * visible_row_count / row_count
        painter.draw_box(
            (top_left[0] + 4, top_left[1], 4, row_height * visible_row_count),
            (214, 202, 174),
            None,
            2,
        )
        painter.draw_box(
            (
                top_left[0] + 4,
                top_left[1] + thumb_step * first_visible_row,
                4,
                thumb_step * visible_row_count,
            ),
            theme.FADED_INK,
            None,
            2,
        )


def draw_text_page(
    painter: UiPainter,
    area: pygame.FRect,
    title: str,
    subtitle: str,
    paragraphs: Sequence[str],
    image_id: str = "",
) -> float:
    """Draw a title, an optional image and subtitle, and the non-empty `paragraphs` in `area`.

    Returns the bottom y coordinate of the text.
    """
    y = painter.draw_text(
        title, area.topleft, 50, theme.INK, "hand", max_width=area.w - 80 * bool(image_id)
    ).bottom
    y = max(y, area.y + (70 if image_id else 56))
    if image_id:
        painter.draw_image(image_id, (area.right - 36, area.y + 32), (64, 64))
    if subtitle:
        y = (
            painter.draw_text(
                subtitle, (area.x, y), 18, theme.RED_INK, "bold", wrap_width=area.w
            ).bottom
            + 12
        )
    for paragraph in filter(None, paragraphs):
        y = painter.draw_text(paragraph, (area.x, y), 18, theme.INK, wrap_width=area.w).bottom + 10
    return y
