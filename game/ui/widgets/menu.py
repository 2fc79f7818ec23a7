"""The base scene for menus of buttons, with keyboard, mouse and gamepad navigation."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

import pygame

from game.engine.geometry import clamp
from game.ui.render import theme
from game.ui.render.draw_list import Blend
from game.ui.render.ui_painter import UiPainter
from game.ui.widgets.scroll_pane import PAGE_DELTA_BY_ACTION, ScrollPane
from game.ui.window import Scene, Window

_DIRECTION_BY_ACTION = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_BUTTON_HEIGHT, _BUTTON_GAP, _ARROW_WIDTH = 44, 8, 32


@dataclass
class Button:
    """A menu button. `on_adjust`, if set, is called with -1 for left and 1 for right."""

    label: str
    on_press: Callable[[], object]
    rect: pygame.FRect
    on_adjust: Callable[[int], object] | None = None
    is_visible: bool = True
    is_self_drawn: bool = False  # `draw_buttons` skips it, because the menu draws it differently


def build_button_column(
    left: float,
    top: float,
    width: float,
    *items: tuple[str, Callable[[], object]],
    height: float = _BUTTON_HEIGHT,
) -> list[Button]:
    """Return one button per (label, callback) pair in `items`, stacked downward from `top`."""
    row_pitch = height + _BUTTON_GAP
    return [
        Button(label, on_press, pygame.FRect(left, top + row_pitch * row_index, width, height))
        for row_index, (label, on_press) in enumerate(items)
    ]


def build_button_row(
    area: pygame.FRect, *items: tuple[str, Callable[[], object]], gap: float = _BUTTON_GAP
) -> list[Button]:
    """Return one button per (label, callback) pair in `items`, side by side and filling `area`."""
    return [
        Button(*item, rect)
        for item, rect in zip(items, split_into_columns(area, len(items), gap), strict=True)
    ]


def split_into_columns(area: pygame.FRect, count: int, gap: float) -> list[pygame.FRect]:
    """Return `count` rectangles of equal width, `gap` apart, that fill `area`."""
    pitch = (area.w + gap) / max(count, 1)
    return [
        pygame.FRect(area.x + pitch * index, area.y, pitch - gap, area.h) for index in range(count)
    ]


class Menu(Scene):
    """A scene that moves a focus among buttons and activates the focused one.

    A subclass rebuilds `buttons` on each `draw`, usually through `draw_buttons`.
    """

    repeatable_keys: Collection[int | str] = (pygame.KSCAN_UP, pygame.KSCAN_DOWN)
    has_button_rows = False  # if true, up and down never skip a row for a better aligned button

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.buttons: list[Button] = []
        self.focused_index = 0
        self.first_visible_index = 0
        self.scroll_pane = ScrollPane(window.key_bindings)  # For subclasses that draw long text.
        self.pointer_position = (0.0, 0.0)

    def go_back(self) -> None:
        """Handle the back action. By default, close the menu."""
        self.window.pop_scene()

    def update(self, dt: float) -> None:
        """Fade out the ambient sounds."""
        self.window.audio.update_ambience({}, dt)

    def handle_event(self, event: pygame.Event) -> None:
        """Move the focus, scroll or activate a button in response to a key or mouse `event`."""
        if event.type == pygame.KEYDOWN and self.buttons:
            if (
                action := self.key_bindings.get_menu_action(event.scancode)
            ) in _DIRECTION_BY_ACTION:
                self._navigate(*_DIRECTION_BY_ACTION[action])
            elif action in PAGE_DELTA_BY_ACTION and self.scroll_pane.overflow_height:
                self.scroll_pane.scroll_pages(PAGE_DELTA_BY_ACTION[action])
            else:
                self.handle_key(event.scancode)
        elif event.type == pygame.MOUSEWHEEL and self.buttons:
            if self.scroll_pane.overflow_height and self.scroll_pane.area.collidepoint(
                self.pointer_position
            ):
                self.scroll_pane.scroll_pages(-event.y / 4)
            else:
                self.focused_index = int(
                    clamp(self.focused_index - event.y, 0, len(self.buttons) - 1)
                )
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.pointer_position = position = (
                event.pos[0] / self.window.ui_scale,
                event.pos[1] / self.window.ui_scale,
            )
            for index, button in enumerate(self.buttons):
                if button.is_visible and button.rect.collidepoint(position):
                    self.focused_index = index
                    if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                        self.handle_click(position[0])

    def handle_click(self, x: float) -> None:
        """Handle a click on the focused button at the layout coordinate `x`.

        On an adjustable button, the right arrow increments the value and the rest of the right half
        decrements it. Any other click activates the button.
        """
        button = self.buttons[self.focused_index]
        if button.on_adjust and x > button.rect.centerx:
            self._navigate(1 if x > button.rect.right - _ARROW_WIDTH else -1, 0)
        else:
            self.activate_focused()

    def handle_key(self, scancode: int) -> None:
        """Handle a key press that neither moves the focus nor scrolls: accept or back."""
        if (
            self.key_bindings.get_menu_action(scancode) in ("accept", "interact")
            or scancode == pygame.KSCAN_SPACE
        ):
            self.activate_focused()
        elif scancode == pygame.KSCAN_ESCAPE:
            self.go_back()

    def scroll_to_focus(self, buttons: list[Button], visible_row_count: int) -> list[Button]:
        """Scroll the column `buttons` in place so that the focused one is visible, and return it.

        At most `visible_row_count` buttons stay visible.
        """
        self.focused_index = min(self.focused_index, len(buttons) - 1)
        self.first_visible_index = max(
            min(self.first_visible_index, self.focused_index),
            self.focused_index - visible_row_count + 1,
        )
        scroll_offset = buttons[self.first_visible_index].rect.y - buttons[0].rect.y
        for index, button in enumerate(buttons):
            button.rect.y -= scroll_offset
            button.is_visible = 0 <= index - self.first_visible_index < visible_row_count
        return buttons

    def draw_buttons(self, painter: UiPainter, buttons: list[Button]) -> None:
        """Store `buttons` as the menu's current buttons and draw the visible ones."""
        self.buttons, self.focused_index = buttons, min(self.focused_index, len(buttons) - 1)
        for index, button in enumerate(buttons):
            if not button.is_visible or button.is_self_drawn:
                continue
            is_focused, rect = index == self.focused_index, button.rect
            painter.draw_box(
                rect,
                theme.ACCENT if is_focused else theme.PANEL,
                None if is_focused else theme.BORDER,
            )
            color, font_style = (theme.BACKGROUND, "bold") if is_focused else (theme.TEXT, "body")
            painter.draw_text(
                button.label, rect.center, 20, color, font_style, "center", max_width=rect.w - 20
            )

    def activate_focused(self) -> None:
        """Play the accept sound and call the focused button's `on_press`."""
        self.window.audio.play_sound("menu_accept")
        self.buttons[self.focused_index].on_press()

    def _navigate(self, dx: int, dy: int) -> None:
        """Move the focus in the direction (`dx`, `dy`), or adjust the focused value by `dx`."""
        focused_button = self.buttons[self.focused_index]
        self.window.audio.play_sound("menu_move")
        if dx and focused_button.on_adjust:
            focused_button.on_adjust(dx)
            return

        def compute_cost(index: int) -> tuple[float, ...]:
            """Return the sort key of button `index`: the nearest one ahead sorts first."""
            rect = self.buttons[index].rect
            offset_x, offset_y = rect.x - focused_button.rect.x, rect.y - focused_button.rect.y
            if dy and self.has_button_rows:
                lateral_distance = abs(rect.centerx - focused_button.rect.centerx)
                return offset_y * dy < 0, offset_y * dy, lateral_distance
            forward_distance, lateral_distance = (
                offset_x * dx + offset_y * dy,
                abs(offset_x * dy + offset_y * dx),
            )
            # With no button ahead, the farthest one behind wins, so the focus wraps around.
            return forward_distance < 0, forward_distance + 3 * lateral_distance

        def is_candidate(index: int) -> bool:
            """Return whether button `index` is in another row (for `dy`) or this one (for `dx`)."""
            rect = self.buttons[index].rect
            return (
                rect.y != focused_button.rect.y
                if dy
                else rect.y == focused_button.rect.y and rect.x != focused_button.rect.x
            )

        self.focused_index = min(
            filter(is_candidate, range(len(self.buttons))),
            key=compute_cost,
            default=self.focused_index,
        )


def draw_menu_frame(painter: UiPainter, title: str, buttons_rect: pygame.FRect) -> pygame.FRect:
    """Draw a titled panel around `buttons_rect`, and return its bounds without the title bar."""
    frame = buttons_rect.inflate(32, 32)
    painter.draw_box((frame.x, frame.y - 40, frame.w, frame.h + 40), radius=12)
    painter.draw_text(title, (frame.x + 18, frame.y - 28), 24, face="bold")
    return frame


def dim_background(painter: UiPainter) -> None:
    """Darken everything drawn so far."""
    painter.draw_list.fill((95, 95, 115), blend=Blend.MULTIPLY)
