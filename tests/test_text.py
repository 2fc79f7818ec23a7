"""User-visible text passes through gettext and is in the translation template."""

import gettext
import io
import re

import pygame
import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from game.base import load_rules
from game.career.active_contract import ActiveContract
from game.engine import text
from game.engine.errors import BadInput
from game.lab.grammar import COMMANDS
from game.loading import ModSelection
from game.ui.desktop.display import open_headless_display
from game.ui.input.device_input import DeviceInput
from game.ui.render.ui_painter import UiPainter
from game.ui.scenes.journal.evidence_scene import EvidenceScene
from game.ui.scenes.menus.title_scene import TitleScene
from game.ui.scenes.play.play_scene import PlayScene
from game.ui.window import Window
from tools import messages

NOT_TRANSLATED = {"Coldspot"}


@pytest.fixture(scope="module")
def catalog():
    """Return a pseudo-translation that wraps each message of the template in «guillemets»."""
    template = messages.build_template()
    pseudo_catalog = Catalog(locale="fr", fuzzy=False)
    for message in read_po(io.StringIO(template), abort_invalid=True):
        if message.pluralizable:
            pseudo_catalog.add(message.id, [f"«{form}»" for form in message.id])
        elif message.id:
            pseudo_catalog.add(message.id, f"«{message.id}»")
    compiled = io.BytesIO()
    write_mo(compiled, pseudo_catalog)
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


@pytest.fixture(autouse=True)
def activate_catalog(catalog):
    """Activate the pseudo-translation for the duration of each test."""
    with text.Translator("fr", catalog).activate():
        yield


@pytest.fixture
def window(catalog):
    """Yield an off-screen window that uses the pseudo-translation."""
    open_headless_display()
    window = Window(ModSelection(), load_rules())
    window.translator = text.get_active_translator()
    yield window
    window.close()


@pytest.fixture
def render_texts(window, monkeypatch):
    """Return a function that renders a frame and returns its texts, all translated."""
    drawn_texts, draw_text = [], UiPainter.draw_text

    def record_text(painter, string, *args, **kwargs):
        drawn_texts.append(string)
        return draw_text(painter, string, *args, **kwargs)

    def render_frame():
        window.run_frame([], 0, pygame.Surface((417, 233)).convert())
        texts, drawn_texts[:] = set(drawn_texts), []
        unmarked_texts = {re.sub(r"(?s)«.*»", "", string) for string in texts - NOT_TRANSLATED}
        assert {string for string in unmarked_texts if re.search(r"[a-z]{2}", string)} == set()
        return texts

    monkeypatch.setattr(UiPainter, draw_text.__name__, record_text)
    return render_frame


def test_the_title_screen_is_translated(window, render_texts):
    window.push_scene(TitleScene(window))
    assert {"«Play»", "«Career»"} <= render_texts()


def test_the_hud_is_translated(window, render_texts, start):
    lab = start(map="house")
    window.push_scene(PlayScene(window, ActiveContract(window.career, lab.game, [])))
    assert {"«The truck»", "«Sanity»"} <= render_texts()
    lab.run("tp p1 Kitchen\ngive p1 emf_reader\npress p1 flashlight")
    assert {"«Kitchen»", "«EMF reader»", "«You have no flashlight.»"} <= render_texts()


def test_every_journal_page_is_translated(window, render_texts, start):
    journal = EvidenceScene(window, DeviceInput(start().game, window.key_bindings))
    window.push_scene(journal)
    assert {"«Evidence»", "«Freezing»", "«Banshee»"} <= render_texts()
    for page_index in range(len(journal.buttons)):
        journal.focused_index = page_index
        assert render_texts()


def test_error_messages_are_translated(start):
    with pytest.raises(BadInput, match='«unknown «room» "Attic"»'):
        start("tp p1 Attic")


def test_the_help_of_every_command_is_translated():
    assert all(
        command.help_text.startswith("«") for command in load_rules().hooked(COMMANDS).values()
    )
