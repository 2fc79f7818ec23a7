"""Version 1 files, as the first release wrote them, open with nothing lost."""

import json
from copy import deepcopy
from dataclasses import fields
from pathlib import Path

import pytest

from game.base import load_rules
from game.contract.save import Save
from game.contract.world_migrations import migrate_world_v1_to_v2
from game.engine.errors import BadInput
from game.engine.text_id import compute_text_id
from tools.schemas import DOCUMENT_TYPES

FIXTURES = Path(__file__).parents[1] / "fixtures"


def read_fixture(name):
    """Return the raw JSON of the version 1 fixture `name`."""
    return json.loads((FIXTURES / f"{name}-1.json").read_bytes())


def is_contained(expected, actual):
    """Return whether `actual` has every value of `expected`. It may have more keys."""
    if isinstance(expected, dict):
        return all(key in actual and is_contained(expected[key], actual[key]) for key in expected)
    if isinstance(expected, list):
        return len(expected) == len(actual) and all(
            map(is_contained, expected, actual, strict=True)
        )
    return expected == actual


def list_leaf_values(node):
    """Return the scalar values in the JSON `node`, in document order."""
    if isinstance(node, dict | list):
        children = node.values() if isinstance(node, dict) else node
        return [*list_leaf_values(child) for child in children]
    return [node]


def assert_save_preserved(old_save, new_save):
    """Assert that `new_save` has every value of `old_save`."""
    assert all(is_contained(old_save[key], new_save[key]) for key in ("mods", "settings", "plan"))
    assert list_leaf_values(old_save["world"]) == list_leaf_values(new_save["world"])


def assert_recording_preserved(old_recording, new_recording):
    """Assert that `new_recording` has every value of `old_recording`."""
    assert_save_preserved(old_recording["start"], new_recording["start"])
    unchanged_keys = old_recording.keys() - {"version", "start"}
    assert all(old_recording[key] == new_recording[key] for key in unchanged_keys)


def read_migrated(name):
    """Return the version 1 fixture `name` as JSON of the current version."""
    return DOCUMENT_TYPES[name].read(FIXTURES / f"{name}-1.json").model_dump(mode="json")


@pytest.mark.parametrize("name", ["profile", "settings"])
def test_profile_and_settings_keep_every_value(name):
    assert is_contained(read_fixture(name), read_migrated(name) | {"version": 1})


def test_save_keeps_every_value():
    assert_save_preserved(read_fixture("save"), read_migrated("save"))


def test_recording_keeps_every_value():
    assert_recording_preserved(read_fixture("recording"), read_migrated("recording"))


def test_suspended_contract_keeps_every_value():
    old, new = read_fixture("suspended")["contract"], read_migrated("suspended")["contract"]
    assert_save_preserved(old["save"], new["save"])
    assert_recording_preserved(old["so_far"], new["recording"])
    assert all(is_contained(old[key], new[key]) for key in ("ticket", "recorded_as", "snapshots"))


@pytest.mark.parametrize("name", DOCUMENT_TYPES)
def test_migration_does_not_modify_its_input(name):
    content = read_fixture(name)
    original = deepcopy(content)
    DOCUMENT_TYPES[name].migrate(content)
    assert content == original


def test_migration_does_not_validate_an_edited_save(start, tmp_path):
    content = read_fixture("save")
    content["world"]["base:Sanity"][0][1]["value"] = 100.0
    (tmp_path / "edited.json").write_text(json.dumps(content))
    with pytest.raises(BadInput, match="damaged or edited"):
        start().execute_tokens(["load", str(tmp_path / "edited.json")])


@pytest.mark.parametrize("key", ["settings", "plan", "world", "checksum"])
@pytest.mark.parametrize("value", [None, 7, [], {"shapes": [1], "base:Walk": [[1]]}])
def test_malformed_version_1_save_is_refused(start, tmp_path, key, value):
    (tmp_path / "malformed.json").write_text(json.dumps(read_fixture("save") | {key: value}))
    with pytest.raises(BadInput, match=r"malformed\.json"):
        start().execute_tokens(["load", str(tmp_path / "malformed.json")])


def test_migrated_save_can_be_written_and_loaded_again(start, tmp_path):
    Save.read(FIXTURES / "save-1.json").write(tmp_path / "rewritten.json")
    lab = start()
    lab.execute_tokens(["load", str(tmp_path / "rewritten.json")])
    assert (lab["time"], lab["p1.room"]) == (2, "Kitchen")


def test_replay_check_says_that_a_version_1_recording_predates_the_rules(coldspot):
    status, _output, errors = coldspot("replay", "--check", FIXTURES / "recording-1.json")
    assert status == 1
    assert "predates the current rules" in errors


def test_version_1_recording_has_its_debrief(coldspot):
    script = f'start\ndebrief "{FIXTURES / "recording-1.json"}"'
    status, output, _errors = coldspot("run", "-", stdin=script)
    assert status == 0
    assert "Spirit" in output
    assert "Manifestations: 1." in output
    assert "Favorite room: \n" not in output


def test_every_version_1_component_migrates_to_fields_that_exist():
    """The fixture lists the fields of each component class in the first release."""
    old_fields = json.loads((FIXTURES / "schemas" / "components-1.json").read_bytes())
    old_world = {
        old_id: [[1, {name: {} for name in names}]] for old_id, names in old_fields.items()
    }
    component_types = load_rules().components
    for component_id, [(_entity, values)] in migrate_world_v1_to_v2(old_world).items():
        expected_names = [field.name for field in fields(component_types[component_id])]
        assert list(values) == expected_names[: len(values)], component_id


def test_tell_cooldowns_are_keyed_by_id_after_migration():
    times = {"It crossed salt and left no mark.": 4.0, "A tell from a mod.": 9.0}
    world = migrate_world_v1_to_v2({"base:Told": [[1, {"times": times}]]})
    expected = {"untrodden_salt": 4.0, compute_text_id("A tell from a mod."): 9.0}
    assert world == {"base:tell_cooldowns": [[1, {"times": expected}]]}
