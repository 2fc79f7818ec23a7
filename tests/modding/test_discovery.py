"""Mod discovery and load order. Discovering a mod runs none of its code."""

import pytest

from game.api import GhostType
from game.loading import ModSelection
from game.testing import load_mods
from tests.modding.mod_files import WISP_TOML, write_mod

IMPORT_MARKER_SOURCE = "open(__file__ + '.ran', 'w').close()\ndef setup(mod): pass"


@pytest.fixture(params=["directory", "entry point"])
def installed_mod(request, home, tmp_path, monkeypatch):
    """Install the mod `bog` in `mods` or as an entry point, and return its directory."""
    if request.param == "directory":
        return write_mod(home / "mods", "bog", IMPORT_MARKER_SOURCE, WISP_TOML)
    dist_info = tmp_path / "site" / "swamp-1.0.dist-info"
    dist_info.mkdir(parents=True)
    (dist_info / "METADATA").write_text("Metadata-Version: 2.1\nName: swamp\nVersion: 1.0\n")
    (dist_info / "entry_points.txt").write_text("[coldspot.mods]\nbog = swamp.bog\n")
    mod_directory = write_mod(dist_info.parent / "swamp", "bog", IMPORT_MARKER_SOURCE, WISP_TOML)
    (mod_directory.parent / "__init__.py").write_text(IMPORT_MARKER_SOURCE)
    monkeypatch.syspath_prepend(dist_info.parent)
    return mod_directory


def test_disabled_mod_runs_no_code(installed_mod, coldspot, tmp_path):
    assert "bog 1.0 (off, runs Python)" in coldspot("mod", "list")[1]
    ghosts = coldspot("run", "-", stdin="start\nget journal.ghosts")[1]
    assert "spirit" in ghosts
    assert "bog:wisp" not in ghosts
    assert list(ModSelection().load().mods) == ["base"]
    assert list(tmp_path.rglob("*.ran")) == []


def test_installed_mod_loads_when_enabled_or_passed_by_name(installed_mod):
    for rules in (ModSelection().load(["bog"]), ModSelection(["bog"]).load()):
        assert "bog:wisp" in rules.table(GhostType)
    assert (installed_mod / "__init__.py.ran").exists()


def test_load_order_is_by_dependency_then_by_name(create_mod):
    mod_directories = (
        create_mod("d"),
        create_mod("a", depends=["c"]),
        create_mod("c", depends=["base"]),
        create_mod("b"),
    )
    assert list(load_mods(*mod_directories).mods) == ["base", "b", "c", "a", "d"]


def test_two_mods_may_use_one_id(create_mod):
    rules = load_mods(create_mod("a", data=WISP_TOML), create_mod("b", data=WISP_TOML))
    assert {"a:wisp", "b:wisp"} <= set(rules.table(GhostType))
    assert "wisp" not in rules.table(GhostType)


def test_mod_can_import_from_its_dependency(create_mod, start):
    library = create_mod("library", "BONUS = 7\ndef setup(mod): pass")
    code = """
        from coldspot_mods.library import BONUS
        def setup(mod): mod.add(HUNT_THRESHOLD, "bonus", lambda world, ghost: BONUS)
    """
    rules = load_mods(create_mod("addon", code, depends=["library"]), library)
    assert start("", rules)["ghost.threshold"] == 57


def test_missing_and_circular_dependencies_are_reported(create_mod, get_load_error):
    first_directory = create_mod("first", depends=["second"])
    assert (
        get_load_error(first_directory) == 'mod first: it depends on "second", which is not loaded'
    )
    cycle_error = get_load_error(first_directory, create_mod("second", depends=["first"]))
    assert "a circular dependency" in cycle_error
    assert "first > second" in cycle_error


def test_duplicate_mod_name_reports_both_directories(create_mod, get_load_error, tmp_path):
    first_directory, second_directory = create_mod("bog"), write_mod(tmp_path / "other", "bog")
    assert f"a duplicate: {first_directory} and {second_directory}" in get_load_error(
        first_directory, second_directory
    )


def test_enabled_mod_that_fails_is_skipped_entirely_with_its_dependents(home):
    failing_source = 'def setup(mod):\n    mod.disable_system("PassiveDrain")\n    1 / 0'
    write_mod(home / "mods", "bad", failing_source, WISP_TOML)
    write_mod(home / "mods", "dependent", depends=["bad"])
    write_mod(home / "mods", "good")
    notices = []
    rules = ModSelection().load(["bad", "dependent", "good", "missing"], notices)
    assert list(rules.mods) == ["base", "good"]
    assert "PassiveDrain" in [entry.name for entry in rules.systems]
    assert "bad:wisp" not in rules.table(GhostType)
    for expected_message in (
        "__init__.py:4: ZeroDivisionError",
        "Left out: dependent",
        "missing is switched on",
    ):
        assert expected_message in "\n".join(notices)


def test_data_files_load_in_case_sensitive_name_order(tmp_path):
    files = {f"{name}.toml": f'[ghosts.{name}]\nevidence = ["orbs"]' for name in ("a", "B", "c")}
    rules = load_mods(write_mod(tmp_path, "bog", files=files))
    assert [key for key in rules.ids["ghosts"] if ":" in key] == ["bog:b", "bog:a", "bog:c"]
