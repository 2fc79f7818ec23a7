"""The lab's console, which runs scenario commands in the live session."""

import traceback
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile

import pygame

from game.engine.errors import BadInput, find_mod_failure
from game.engine.text import _
from game.lab.completion import apply_completion, find_hinted_commands, list_completions
from game.lab.session import Session
from game.session.script_lines import MAX_LINE_LENGTH
from game.ui.render import theme
from game.ui.render.theme import Color
from game.ui.render.ui_painter import UiPainter
from game.ui.window import Scene, Window

CONSOLE_KEYS = (pygame.KSCAN_GRAVE, pygame.KSCAN_RETURN)
_HEIGHT, _MARGIN, _SCROLL_LINES = 330, 14, 8
# What the key left of 1 types on US, French, Swedish and Danish layouts. No command needs these.
_CLOSING_KEYCODES = frozenset(map(ord, "`²§½"))
_CHARACTER_MODIFIERS = pygame.KMOD_SHIFT | pygame.KMOD_ALT | pygame.KMOD_MODE


def _is_closing_key(event: pygame.Event) -> bool:
    """Return whether `event` is Esc, or the key left of 1 typing one of `_CLOSING_KEYCODES`."""
    return bool(
        event.scancode == pygame.KSCAN_ESCAPE
        or (
            event.scancode == pygame.KSCAN_GRAVE
            and event.key in _CLOSING_KEYCODES
            and not event.mod & _CHARACTER_MODIFIERS
        )
    )


def find_common_prefix(lines: Sequence[str]) -> str:
    """Return the longest string that starts each of `lines`, or "" if `lines` is empty."""
    columns = takewhile(lambda column: len(set(column)) == 1, zip(*lines, strict=False))
    return "".join(column[0] for column in columns)


class Console(Scene):
    """A command line with history and completion. It calls `on_executed` after each command.

    The instance is reused after closing, so its history and output persist.
    """

    is_overlay = supports_text_scaling = has_text_box = True
    repeatable_keys = (
        pygame.KSCAN_BACKSPACE,
        pygame.KSCAN_DELETE,
        pygame.KSCAN_LEFT,
        pygame.KSCAN_RIGHT,
    )

    def __init__(self, window: Window, session: Session, on_executed: Callable[[], None]) -> None:
        super().__init__(window)
        self.session, self.on_executed = session, on_executed
        self.output: deque[tuple[str, Color]] = deque(maxlen=500)
        self.history: list[str] = []
        self.line, self.cursor = "", 0
        self._history_offset = self._scroll_offset = 0
        self._completion_cycle: list[str] = []  # The completions that Tab cycles through
        self.write(_("Tab completes, Up recalls, PgUp scrolls, Esc closes. Try: help"), theme.MUTED)

    def scroll_to_end(self) -> None:
        """Scroll to the newest output."""
        self._scroll_offset = 0

    def write(self, text: str, color: Color = theme.TEXT) -> None:
        """Append the lines of `text` to the output in `color`, and scroll to them."""
        self.output.extend((line, color) for line in text.splitlines())
        self._scroll_offset = 0

    def run_command(self, line: str) -> str | None:
        """Echo and execute `line`. Return its error message, if any."""
        return self.run_operation(line, partial(self.session.run, line))

    def run_operation(self, label: str, operation: Callable[[], None]) -> str | None:
        """Echo `label` and call `operation`. Any exception is printed, and its message returned."""
        self.write(f"> {label}", theme.ACCENT)
        self.window.progress_label, error_message = _("Running the command"), None
        try:
            operation()
        except BadInput as error:
            error_message = str(error)
        except Exception as error:
            traceback.print_exc()
            error_message = str(
                find_mod_failure(error) or _("a bug in the game: {error!r}", error=error)
            )
        if error_message:
            self.write(error_message, theme.DANGER)
        self.on_executed()
        return error_message

    def handle_event(self, event: pygame.Event) -> None:
        """Apply a text input or key press to the input line."""
        if event.type == pygame.TEXTINPUT:
            self._insert_text(event.text)
        elif event.type == pygame.KEYDOWN:
            if event.key == pygame.K_TAB:
                self._complete_line()
                return
            self._completion_cycle = []
            if _is_closing_key(event):
                self.window.pop_scene()
            elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
                self._submit_line()
            else:
                self._handle_editing_key(event.key, bool(event.mod & pygame.KMOD_CTRL))

    def _set_line(self, line: str, cursor: int | None = None) -> None:
        """Set the input to `line`, truncated to the length limit. `cursor` defaults to the end."""
        self.line = line[:MAX_LINE_LENGTH]
        self.cursor = min(len(self.line), len(line) if cursor is None else max(0, cursor))

    def _insert_text(self, text: str) -> None:
        """Insert `text` at the cursor."""
        self._set_line(
            self.line[: self.cursor] + text + self.line[self.cursor :], self.cursor + len(text)
        )

    def _submit_line(self) -> None:
        """Clear the input and, unless it was blank, add it to the history and run it."""
        line, self._history_offset = self.line.strip(), 0
        self._set_line("")
        if line:
            if self.history[-1:] != [line]:
                self.history.append(line)
            self.run_command(line)

    def _handle_editing_key(self, keycode: int, is_ctrl_held: bool) -> None:
        """Apply the deletion, cursor movement, history recall or scrolling bound to `keycode`."""
        before, after = self.line[: self.cursor], self.line[self.cursor :]
        if keycode == pygame.K_BACKSPACE:
            self._set_line(before[:-1] + after, self.cursor - 1)
        elif keycode == pygame.K_DELETE:
            self._set_line(before + after[1:], self.cursor)
        elif keycode == pygame.K_u and is_ctrl_held:
            self._set_line(after, 0)
        elif keycode in (pygame.K_LEFT, pygame.K_RIGHT):
            self._set_line(self.line, self.cursor + (1 if keycode == pygame.K_RIGHT else -1))
        elif keycode in (pygame.K_HOME, pygame.K_END):
            self._set_line(self.line, 0 if keycode == pygame.K_HOME else None)
        elif keycode in (pygame.K_UP, pygame.K_DOWN):
            step = 1 if keycode == pygame.K_UP else -1
            self._history_offset = min(len(self.history), max(0, self._history_offset + step))
            self._set_line(self.history[-self._history_offset] if self._history_offset else "")
        elif keycode in (pygame.K_PAGEUP, pygame.K_PAGEDOWN):
            step = _SCROLL_LINES if keycode == pygame.K_PAGEUP else -_SCROLL_LINES
            self._scroll_offset = max(0, min(len(self.output) - 1, self._scroll_offset + step))

    def _complete_line(self) -> None:
        """Extend the input to the completions' common prefix, or else cycle through them."""
        if not self._completion_cycle:
            tokens = list_completions(self.session, self.line)
            completions = [apply_completion(self.line, token) for token in tokens]
            common_prefix = find_common_prefix(completions)
            if len(completions) == 1:
                self._set_line(common_prefix + ("" if common_prefix.endswith("=") else " "))
            elif len(common_prefix) > len(self.line):
                self._set_line(common_prefix)
            else:
                self._completion_cycle = completions
        if self._completion_cycle:
            self._set_line(self._completion_cycle[0])
            self._completion_cycle = [*self._completion_cycle[1:], self._completion_cycle[0]]

    def draw(self, painter: UiPainter, dt: float) -> None:
        """Draw the output, the input line, the completions and the usage hint."""
        top, width = painter.height - _HEIGHT, painter.width - 2 * _MARGIN
        painter.draw_box((0, top, painter.width, _HEIGHT + 8), (*theme.BACKGROUND, 244))
        character_width = painter.measure_text("m" * 100, face="mono")[0] / 100
        max_characters = int(width / character_width) - 3
        commands = find_hinted_commands(self.session, self.line)
        usage = (
            f"{commands[0].usage}   {commands[0].help_text}"
            if len(commands) == 1
            else " | ".join(command.usage for command in commands)
        )
        completions_text = "  ".join(list_completions(self.session, self.line)[:40])
        for row, (hint, color) in enumerate(((completions_text, theme.COLD), (usage, theme.MUTED))):
            hint = hint if len(hint) <= max_characters else f"{hint[:max_characters]}..."
            painter.draw_text(
                hint, (_MARGIN, painter.height - 50 + 22 * row), color=color, face="mono"
            )
        start, y = max(0, self.cursor - max_characters), painter.height - 78
        painter.draw_polyline([(0, y - 6), (painter.width, y - 6)], theme.BORDER, 1)
        painter.draw_text(
            f"> {self.line[start : start + max_characters]}", (_MARGIN, y), face="mono"
        )
        x = _MARGIN + character_width * (self.cursor - start + 2)
        painter.draw_polyline([(x, y + 2), (x, y + 20)], theme.ACCENT)
        y -= 10
        for text, line_color in list(reversed(self.output))[self._scroll_offset :]:
            y -= painter.measure_text(text, face="mono", wrap_width=width)[1]
            if y < top + 4:
                break
            painter.draw_text(text, (_MARGIN, y), color=line_color, face="mono", wrap_width=width)
