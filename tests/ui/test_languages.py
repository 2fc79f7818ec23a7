"""Language selection, with a mod that adds a catalog."""

import json
import runpy
from pathlib import Path

import pygame
import pytest

from game.engine.languages import find_catalogs, load_translator, select_language
from game.engine.text import _, counted
from game.loading import ModSelection
from game.ui.scenes.lab.lab_scene import LabScene
from tests.modding.mod_files import write_mod
from tests.ui.helpers import (
    MAP_ARGUMENT,
    SMALL_SIZE,
    choose_buttons,
    count_changed_pixels,
    get_pixels,
    get_row_value,
)

CATALOG_PATH = "locale/eo/LC_MESSAGES/coldspot.po"
PLAY_ENTRY = 'msgid "Play"\nmsgstr "Ludu ĝin"\n'


@pytest.fixture(scope="module")
def full_catalog():
    """Return a catalog that prefixes every singular text with "~"."""
    template = runpy.run_path(Path(__file__).parents[2] / "tools" / "messages.py")[
        "collect_messages"
    ]()
    quoted = (json.dumps(forms[0], ensure_ascii=False) for forms in template if len(forms) == 1)
    return "".join(f'msgid {text}\nmsgstr "~" \n{text}\n\n' for text in quoted)


def create_driver_with_catalog(create_ui_driver, tmp_path, catalog, size=SMALL_SIZE):
    """Return a driver with a mod whose Esperanto catalog has the content `catalog`."""
    mod_directory = write_mod(tmp_path, "tongue", files={CATALOG_PATH: catalog})
    return create_ui_driver(size, mod_selection=ModSelection([str(mod_directory)]))


@pytest.mark.parametrize(
    ("requested", "expected"),
    [
        (["fr_CA.UTF-8"], "fr"),
        (["pt-br"], "pt_BR"),
        (["de", "FR"], "fr"),
        (["en_GB", "fr"], "en"),
        (["C"], "en"),
    ],
)
def test_the_closest_language_is_selected(requested, expected):
    assert select_language(requested, ["en", "fr", "pt", "pt_BR"]) == expected


def test_the_system_locales_apply_when_no_environment_variable_is_set(
    create_ui_driver, tmp_path, monkeypatch
):
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(variable, raising=False)
    locales = [{"language": "kl", "country": "GL"}, {"language": "eo", "country": None}]
    monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: locales)
    ui_driver = create_driver_with_catalog(create_ui_driver, tmp_path, PLAY_ENTRY)
    assert "Ludu ĝin" in [button.label for button in ui_driver.top_scene.buttons]


def test_a_mods_language_is_offered_and_english_comes_back_without_the_mod(
    create_ui_driver, tmp_path
):
    ui_driver = create_driver_with_catalog(create_ui_driver, tmp_path, PLAY_ENTRY)
    choose_buttons(ui_driver, "Settings")
    for _step in find_catalogs(ui_driver.window.rules.asset_directories.values()):
        if ui_driver.window.preferences.value.language != "eo":
            ui_driver.tap_keys("RIGHT")
    with ui_driver.window.activate_translator():
        assert (get_row_value(ui_driver, "Language"), _("Play")) == ("Esperanto", "Ludu ĝin")
    assert create_ui_driver(SMALL_SIZE).window.translator.language == "en"


@pytest.mark.parametrize("options", [{}, {"scene": LabScene}])
def test_switching_leaves_nothing_stale(create_ui_driver, tmp_path, full_catalog, options):
    def capture_screens(ui_driver):
        ui_driver.tap_keys("ESCAPE")
        yield get_pixels(ui_driver.screen)
        ui_driver.tap_keys("ESCAPE")
        yield get_pixels(ui_driver.screen)

    switched_driver = create_driver_with_catalog(
        create_ui_driver, tmp_path, full_catalog, (400, 225)
    ).start_contract(MAP_ARGUMENT, **options)
    switched_driver.tap_keys("T")  # This shows a toast, which lasts through the switch.
    english_screens = list(capture_screens(switched_driver))
    switched_driver.window.update_preferences(language="eo")
    switched_screens = list(capture_screens(switched_driver))
    fresh_screens = list(
        capture_screens(
            create_driver_with_catalog(
                create_ui_driver, tmp_path, full_catalog, (400, 225)
            ).start_contract(MAP_ARGUMENT, **options)
        )
    )
    assert all(map(count_changed_pixels, english_screens, switched_screens, strict=False))
    assert not any(map(count_changed_pixels, switched_screens, fresh_screens, strict=False))


def test_a_language_changes_no_event_and_no_hash(start, tmp_path, full_catalog):
    script = """
        door front open
        tp p1 Kitchen
        tp ghost Kitchen
        press p1 flashlight
        give p1 spirit_box
        press p1 use
        press p1 say Where are you?
        give p1 ouija
        press p1 use
        press p1 say Where are you?
        give p1 tarot
        press p1 use
        ghost manifest
        wait 5
        ghost hunt
        wait 15
    """
    mod_directory, results = write_mod(tmp_path, "tongue", files={CATALOG_PATH: full_catalog}), []
    for language_code in ("en", "eo"):
        translator, error_messages = load_translator(language_code, [mod_directory])
        assert error_messages == []
        with translator.activate():
            assert _("Play") == {"en": "Play", "eo": "~Play"}[language_code]
            lab = start(script)
            results.append((lab["hash"], lab.build_recording().model_dump_json(include={"events"})))
    assert results[0] == results[1]


@pytest.mark.parametrize("line_ending", ["\r\n", "\r"])
def test_a_catalog_with_a_bom_other_line_endings_and_a_plural_rule_loads(tmp_path, line_ending):
    catalog = (
        'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n > 1);\\n"\n\n'
        'msgid "{count} cat"\nmsgid_plural "{count} cats"\n'
        'msgstr[0] "{count} kato"\nmsgstr[1] "{count} katoj"\n\n' + PLAY_ENTRY
    )
    mod_directory = write_mod(
        tmp_path, "m", files={CATALOG_PATH: catalog.replace("\n", line_ending).encode("utf-8-sig")}
    )
    translator, error_messages = load_translator("eo", [mod_directory])
    assert error_messages == []
    with translator.activate():
        texts = [counted("{count} cat", "{count} cats", count) for count in (0, 1, 2)]
        assert [*texts, _("Play")] == ["0 kato", "1 kato", "2 katoj", "Ludu ĝin"]


@pytest.mark.parametrize("translation", ["{nom}", "{name.__class__}", "{name:d}", "{name"])
def test_a_translation_with_an_invalid_placeholder_is_skipped(tmp_path, translation):
    mod_directory = write_mod(
        tmp_path,
        "m",
        files={CATALOG_PATH: f'msgid "Hi {{name}}"\nmsgstr "{translation}"\n\n{PLAY_ENTRY}'},
    )
    translator, [error_message] = load_translator("eo", [mod_directory])
    assert "Hi {name}" in error_message
    with translator.activate():
        assert (_("Hi {name}", name="Al"), _("Play")) == ("Hi Al", "Ludu ĝin")


@pytest.mark.parametrize("content", [b"not a catalog", 'msgid "é"\nmsgstr "è"'.encode("latin-1")])
def test_an_invalid_catalog_is_reported_by_file_name(
    create_ui_driver, tmp_path, monkeypatch, content
):
    monkeypatch.setenv("LANGUAGE", "eo")
    assert (
        "coldspot.po"
        in create_driver_with_catalog(create_ui_driver, tmp_path, content).top_scene.text
    )


def test_a_cached_catalog_is_used_only_while_it_is_current_and_intact(tmp_path, monkeypatch):
    mod_directory = write_mod(tmp_path, "m", files={CATALOG_PATH: PLAY_ENTRY})
    cache_directory = tmp_path / "cache"

    def translate_play():
        translator, error_messages = load_translator("eo", [mod_directory], cache_directory)
        assert error_messages == []
        with translator.activate():
            return _("Play")

    assert translate_play() == "Ludu ĝin"
    with monkeypatch.context() as patch:
        patch.delattr("game.engine.languages._compile_source")
        assert translate_play() == "Ludu ĝin"
    (mod_directory / CATALOG_PATH).write_text(PLAY_ENTRY.replace("ĝin", "nun"), "utf-8")
    assert translate_play() == "Ludu nun"
    [cache_path] = cache_directory.iterdir()
    cache_path.write_bytes(cache_path.read_bytes().replace(b"nun", b"???"))
    assert translate_play() == "Ludu nun"
    cache_directory = cache_path  # a file, in which no file can be created
    assert translate_play() == "Ludu nun"


def test_a_catalog_error_is_reported_at_every_start(tmp_path):
    catalog = 'msgid "Hi {name}"\nmsgstr "{nom}"\n'
    mod_directory = write_mod(tmp_path, "m", files={CATALOG_PATH: catalog})
    for _start_index in range(2):
        [error_message] = load_translator("eo", [mod_directory], tmp_path / "cache")[1]
        assert "Hi {name}" in error_message
