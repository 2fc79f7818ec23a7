"""The chat log and entry line keep any printable text inside their areas."""

import pygame
import pytest

from game.base import load_rules
from game.ui.desktop.display import open_headless_display
from game.ui.render.art_library import ArtLibrary
from game.ui.render.ui_painter import OffscreenPainter
from game.ui.widgets.chat import CHAT_ENTRY_HEIGHT, ChatEntry, ChatLogLine, draw_chat_log

TEXTS = [
    "W" * 200,
    "a b " * 50,
    "\ufe0f",
    "a" + "\u0301" * 199,
    "日本語😀" * 50,
    "{name} %s",
    "\ufdfd" * 200,
]


@pytest.fixture
def painter():
    """Return a painter on a transparent surface."""
    open_headless_display()
    return OffscreenPainter((600, 400), ArtLibrary(load_rules()), 1)


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_the_log_stays_inside_its_area(painter, text):
    area = pygame.FRect(100, 100, 300, 90)
    draw_chat_log(painter, area, [ChatLogLine(text[:20], text)] * 9)
    drawn_rect = painter.surface.get_bounding_rect()
    assert drawn_rect and area.contains(drawn_rect)


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_the_entry_stays_inside_its_rectangle(painter, text):
    rect, entry = pygame.FRect(100, 100, 300, CHAT_ENTRY_HEIGHT), ChatEntry(print, 200)
    entry.consume_event(pygame.Event(pygame.TEXTINPUT, text=text))
    entry.draw(painter, rect, "")
    assert painter.surface.get_bounding_rect() == rect


def test_the_entry_sends_trimmed_text_once_and_never_blank_text():
    sent_texts = []
    entry = ChatEntry(sent_texts.append, 200)
    for text in (" hello ", "", "  "):
        entry.consume_event(pygame.Event(pygame.TEXTINPUT, text=text))
        entry.submit_text()
    assert sent_texts == ["hello"]
