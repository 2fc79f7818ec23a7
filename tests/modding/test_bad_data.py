"""Validation errors in a mod's data files."""

import pytest

from game.testing import load_mods
from tests.modding.mod_files import WISP_TOML
from tests.support import START_INVESTIGATION_SCRIPT


def test_all_errors_are_reported_together_with_mod_file_key_and_suggestion(
    create_mod, get_load_error
):
    data = """
        [ghosts.wisp]
        evidence = ["emf5", "orbz"]
        hunt_treshold = 65
        traits.prefer = {}
        traits.dread_gaze = { rate = 1, range = 2, rnage = 3 }
        [ghosts."base:spirt"]
        [ghots.other]
    """
    mod_directory = create_mod(
        "bog", data=data, files={"more.toml": "[sanity]\nsollo = 1", "truncated.toml": "a = "}
    )
    lines = get_load_error(
        mod_directory, create_mod("fen", data='[sanity]\nsolo = "half"')
    ).splitlines()
    for mod_name, file_stem, key, hint in [
        ("bog", "data", "ghosts.wisp.evidence.1", '"orbs"?'),
        ("bog", "data", "ghosts.wisp.hunt_treshold", '"hunt_threshold"?'),
        ("bog", "data", "ghosts.wisp.traits.prefer", '"prefers"?'),
        ("bog", "data", "ghosts.wisp.traits.dread_gaze.rnage", '"range"?'),
        ("bog", "data", "ghosts.base:spirt", '"spirit"?'),
        ("bog", "data", "ghots", '"ghosts"?'),
        ("bog", "more", "sanity.sollo", '"solo"?'),
        ("bog", "truncated", "", "end of document"),
        ("fen", "data", "sanity.solo", "number"),
    ]:
        prefix = f"mod {mod_name}: {mod_directory.parent / mod_name / file_stem}.toml: {key}"
        assert [line for line in lines if line.startswith(prefix) and hint in line], prefix
    assert len(lines) == 9


@pytest.mark.parametrize(
    ("data", "expected_message"),
    [
        ("[ghosts.spirit]\nhunt_threshold = 9", 'write [ghosts."base:spirit"]'),
        ("[[ghosts]]\nname = 'x'", "must be a table"),
        ('[ghosts."a/b"]', "letters, digits and underscores"),
        (WISP_TOML + "hunt_speed = 0", "ghosts.wisp.hunt_speed"),
        (WISP_TOML.replace("65", "-1"), "ghosts.wisp.hunt_threshold"),
        (WISP_TOML.replace("orbs", "emf5"), "listed twice"),
        (WISP_TOML + "traits.dread_gaze = { rate = nan, range = 1 }", "rate: a number cannot be"),
        ("[ghost]\nrest = []", "ghost.rest"),
        ("[gear.net]", "art/gear/net.svg"),
        ("[sounds.howl]", "sounds/howl.ogg"),
    ],
)
def test_invalid_data_is_rejected(create_mod, get_load_error, data, expected_message):
    error_message = get_load_error(create_mod("bog", data=data))
    assert error_message.startswith("mod bog: ")
    assert expected_message in error_message


def test_an_id_in_two_files_is_a_duplicate(create_mod, get_load_error):
    error_message = get_load_error(
        create_mod("bog", data=WISP_TOML, files={"more.toml": WISP_TOML})
    )
    assert "more.toml: ghosts.wisp.evidence: a duplicate: data.toml" in error_message


@pytest.mark.parametrize(
    ("manifest", "expected_message"),
    [
        ('name = "bog"', "version: this key is missing"),
        ('name = "bog"\nversion = 1\ndepend = []', 'did you mean "depends"?'),
        ('name = "base"\nversion = 1', "the game's own"),
    ],
)
def test_invalid_manifest_is_rejected(create_mod, get_load_error, manifest, expected_message):
    assert expected_message in get_load_error(create_mod("bog", files={"mod.toml": manifest}))


def test_contract_runs_with_a_ghost_that_has_no_evidence(create_mod, start):
    rules = load_mods(create_mod("bog", data="[ghosts.blank]\nevidence = []\nhunt_threshold = 0"))
    script = (
        f"{START_INVESTIGATION_SCRIPT}ghost thaw\n"
        "ghost interact\nghost hunt\nwait 5\nverdict bog:blank"
    )
    lab = start(script, rules, ghost="bog:blank", evidence=1)
    assert (lab["ghost.evidence"], lab["result.correct"]) == ([], True)


@pytest.mark.parametrize(
    ("ascii_text", "unicode_text", "character_name"),
    [("= 65", "=\xa065", "no-break space"), ('"emf5"', "“emf5”", "left double quotation mark")],
)
def test_lookalike_unicode_character_is_reported_by_name(
    create_mod, get_load_error, ascii_text, unicode_text, character_name
):
    assert f"retype the {character_name}" in get_load_error(
        create_mod("bog", data=WISP_TOML.replace(ascii_text, unicode_text))
    )


@pytest.mark.parametrize("line_ending", ["\r\n", "\r"])
def test_line_endings_bom_and_file_name_case_are_ignored(create_mod, start, line_ending):
    file_bytes = WISP_TOML.replace("\n", line_ending).encode("utf-8-sig")
    rules = load_mods(create_mod("bog", files={"GHOSTS.TOML": file_bytes}))
    assert start("", rules, ghost="bog:wisp")["ghost.threshold"] == 65


@pytest.mark.parametrize(
    ("data", "key"),
    [
        ('[ghosts.wisp]\nevidence = ["", "orbs"]', "ghosts.wisp.evidence.0"),
        ("[finding]\nwitnessed_again_after = 0", "finding.witnessed_again_after"),
        ("[hearing]\nthrough_wall = 0", "hearing.through_wall"),
    ],
)
def test_value_that_would_crash_the_simulation_is_rejected(create_mod, get_load_error, data, key):
    assert f"data.toml: {key}: " in get_load_error(create_mod("bog", data=data))
