"""The menu for selecting or typing a phrase.

A monkey paw or a nearby ouija board replaces the phrases with wishes or questions.
"""

from functools import partial
from typing import NamedTuple

import pygame

from game.components.cursed import Paw, QuestionDefinition, WishDefinition
from game.components.ghost import Ghost
from game.components.speech import PhraseDefinition
from game.engine.text import _
from game.engine.world import Entity, World
from game.systems.cursed.monkey_paw import find_held_paw, get_wish_refusal
from game.systems.cursed.ouija import find_active_board
from game.systems.queries import the_ghost
from game.ui.input.device_input import DeviceInput
from game.ui.render import theme
from game.ui.render.ui_painter import UiPainter
from game.ui.widgets.contract_menu import ContractMenu
from game.ui.widgets.menu import Menu, build_button_column, draw_menu_frame
from game.ui.widgets.text_field import TextField
from game.ui.window import Window

_WIDTH = 440
_MAX_TEXT_LENGTH = 80
_MAX_VISIBLE_CHARACTERS = 30
_MAX_VISIBLE_ROWS = 9


class _SpeechOption(NamedTuple):
    """A selectable phrase, with a translated note on its cost or effect."""

    text: str  # Untranslated, so that the simulation recognizes it in any language.
    description: str = ""


def _build_speech_options(world: World, speaker: Entity) -> tuple[str, list[_SpeechOption]]:
    """Return the menu title and the wishes, questions or phrases available to `speaker`."""
    if paw := find_held_paw(world, speaker):
        return _("Make a wish"), [
            _SpeechOption(
                wish.text,
                _(get_wish_refusal(world, speaker, world.get(paw, Paw), wish_id) or wish.summary),
            )
            for wish_id, wish in world.table(WishDefinition).items()
        ]
    if find_active_board(world, speaker):
        return _("Ask the board"), [
            _SpeechOption(
                question.text,
                _("It costs {cost:g} sanity.", cost=question.cost) if question.cost else "",
            )
            for question in world.table(QuestionDefinition).values()
        ]
    ghost_name_option = _SpeechOption(f"{world.get(the_ghost(world), Ghost).name}!")
    return _("Say aloud"), [
        *(_SpeechOption(phrase.text) for phrase in world.table(PhraseDefinition).values()),
        ghost_name_option,
    ]


class SpeechScene(ContractMenu):
    """Lists the speech options and a text field, and sends the selection as a `say` command."""

    has_text_box = True
    repeatable_keys = (pygame.KSCAN_BACKSPACE, *Menu.repeatable_keys)

    def __init__(self, window: Window, device_input: DeviceInput) -> None:
        super().__init__(window, device_input)
        self.text_field = TextField(_MAX_TEXT_LENGTH)
        self._update_options()

    def _update_options(self) -> None:
        """Rebuild the title and the options, since a board may wake while the menu is open."""
        with self.device_input.use_predicted_state():
            self.title, self.options = _build_speech_options(self.world, self.investigator)

    def update(self, dt: float) -> None:
        """Do nothing, so that the ambient sounds keep playing, unlike in other menus."""

    def handle_event(self, event: pygame.Event) -> None:
        """Offer `event` to the text field first. Typing moves the focus to the field."""
        if not self.text_field.consume_event(event):
            super().handle_event(event)
        elif self.text_field.text:
            self.focused_index = len(self.options)

    def _submit_text(self, text: str | None = None) -> None:
        """Close the menu and say `text`, or else the typed text. Blank text sends no command."""
        self.window.pop_scene()
        if tokens := (text or self.text_field.text).replace('"', "").split():
            self.device_input.submit_press("say", *tokens)

    def draw(self, painter: UiPainter, dt: float) -> None:
        """Draw the options, the focused option's description and the key hints."""
        was_typing = self.focused_index == len(self.options)
        self._update_options()
        self.focused_index = len(self.options) if was_typing else self.focused_index
        items = [
            (_(option.text), partial(self._submit_text, option.text)) for option in self.options
        ]
        typed_text = self.text_field.text
        text_field_label = (
            f"{typed_text[-_MAX_VISIBLE_CHARACTERS:]}|"
            if typed_text
            else _("Or type your own words...")
        )
        visible_row_count = min(
            _MAX_VISIBLE_ROWS, len(items) + 1, int((painter.height - 130) // 52)
        )
        buttons = build_button_column(
            40,
            painter.height / 2 - 26 * visible_row_count,
            _WIDTH,
            *items,
            (text_field_label, self._submit_text),
        )
        frame = draw_menu_frame(
            painter, self.title, buttons[0].rect.union(buttons[visible_row_count - 1].rect)
        )
        if len(buttons) > visible_row_count:
            position_text = f"{self.focused_index + 1} / {len(buttons)}"
            painter.draw_text(
                position_text, (frame.right - 18, frame.y - 22), 16, theme.MUTED, anchor="topright"
            )
        self.draw_buttons(painter, self.scroll_to_focus(buttons, visible_row_count))
        if self.focused_index < len(self.options) and (
            description := self.options[self.focused_index].description
        ):
            tooltip_rect = pygame.FRect(
                (0, 0), painter.measure_text(description, 18, wrap_width=420)
            ).inflate(24, 18)
            tooltip_rect.midleft = frame.right + 8, buttons[self.focused_index].rect.centery
            painter.draw_box(tooltip_rect)
            painter.draw_text(
                description, tooltip_rect.center, 18, theme.ACCENT, anchor="center", wrap_width=420
            )
        key_hints = (
            (self.key_bindings.get_label("choose"), _("Choose, or just type")),
            (self.key_bindings.get_label("accept"), _("Say")),
            (self.key_bindings.get_label("back"), _("Keep quiet")),
        )
        painter.draw_prompt(key_hints, (frame.x, frame.bottom + 8), "topleft")
