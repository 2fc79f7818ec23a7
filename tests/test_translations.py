"""The built-in catalogs are complete and up to date, and their phrases match when typed."""

import re

import pytest

from game.base import load_rules
from game.components.cursed import QuestionDefinition, WishDefinition
from game.components.speech import PhraseDefinition
from game.debrief.formatting import fill_template
from game.engine.languages import get_format_fields, list_plural_forms, load_translator
from game.engine.text import Translator, _, counted, format_number
from game.systems.investigator.speech import find_best_phrase_match
from tools import messages

UPDATE_HINT = "Run `python -m tools.messages`, translate what it lists, and remove the fuzzy flags."
ASSETS_DIRECTORY = messages.ROOT / "assets"
TO_ASCII = str.maketrans("’éèêàâù\xa0", "'eeeaau ", "?!.")  # noqa: RUF001


@pytest.fixture(scope="module")
def template():
    """Return the template text generated from the current source and data."""
    return messages.build_template()


@pytest.fixture(
    scope="module", params=messages.find_catalog_paths(), ids=lambda path: path.parts[-3]
)
def catalog(request):
    """Return each built-in catalog, parsed."""
    return messages.parse_catalog(request.param.read_text(encoding="utf-8-sig"))


@pytest.fixture
def french():
    """Activate the French translator, which must load without errors."""
    translator, error_messages = load_translator("fr", [ASSETS_DIRECTORY])
    assert error_messages == []
    with translator.activate():
        yield


def test_the_template_is_up_to_date(template):
    stored_template = messages.TEMPLATE_PATH.read_text(encoding="utf-8")
    assert set(stored_template.split("\n\n")) ^ set(template.split("\n\n")) == set(), UPDATE_HINT


def test_no_text_is_missing_fuzzy_or_obsolete(template, catalog):
    expected_ids, actual_ids = (
        {message.id for message in source} for source in (messages.parse_catalog(template), catalog)
    )
    assert expected_ids - actual_ids == set(), UPDATE_HINT
    assert [*actual_ids - expected_ids, *catalog.obsolete] == [], UPDATE_HINT
    assert messages.find_untranslated(catalog) == [], UPDATE_HINT


def test_each_translation_has_the_format_fields_of_its_source_text(catalog):
    mismatched_texts = [
        text
        for message in catalog
        for text in list_plural_forms(message.string)
        if message.id
        and text
        and get_format_fields([text]) != get_format_fields(list_plural_forms(message.id))
    ]
    assert mismatched_texts == [], f"Expected the {{fields}} of the source text. {UPDATE_HINT}"


def test_french_typography(french):
    error_pattern = re.compile(r"\w'|\.\.\.|« | [:;?»%$]| !(?!=)|\w[;?!](?!\w)|\w: ")
    catalog = messages.parse_catalog(
        (ASSETS_DIRECTORY / "locale/fr/LC_MESSAGES/coldspot.po").read_text("utf-8")
    )
    texts = (
        text for message in catalog if message.id for text in list_plural_forms(message.string)
    )
    assert [text for text in texts if error_pattern.search(text)] == []


def test_french_numbers_and_plurals(french):
    space = "\N{NO-BREAK SPACE}"
    assert _("{degrees:.1f} °C", degrees=-2.5) == f"-2,5{space}°C"
    assert (format_number(0.25, ".0%"), format_number(12000, ",")) == (
        f"25{space}%",
        f"12{space}000",
    )
    assert fill_template("{speed}", {"speed": 1.7}) == "1,7"
    assert _("Written to {path}", path="a.b,c%") == "Écrit dans a.b,c%"
    plural_texts = [counted("{count} left", "{count} left", count) for count in (0, 1, 2)]
    assert plural_texts == ["0 restant", "1 restant", "2 restants"]
    with Translator().activate():
        assert format_number(1234.5, ",.1f") == "1,234.5"


@pytest.mark.parametrize("entry_type", [PhraseDefinition, QuestionDefinition, WishDefinition])
def test_speech_menu_texts_are_recognized_when_typed(catalog, entry_type):
    table = load_rules().table(entry_type)
    for key, entry in table.items():
        displayed_text = catalog[entry.text].string
        ascii_text = displayed_text.translate(TO_ASCII).lower()
        matched_ids = [find_best_phrase_match(text, table) for text in (displayed_text, ascii_text)]
        assert matched_ids == [key, key], (
            f'Add "{displayed_text}" to its `heard_in`, in assets/data.'
        )
