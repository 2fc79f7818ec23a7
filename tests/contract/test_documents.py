"""Reading and writing save and recording files, including corrupt files and failed writes."""

import errno
import json
import os
import shutil
from contextlib import closing, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base import load_rules
from game.contract.recording import MAX_RECORDING_HOURS, Recording
from game.contract.save import Save
from game.debrief.replay import Replay
from game.debrief.track_playback import TrackPlayback
from game.engine.clock import seconds_to_ticks
from game.engine.errors import BadInput
from game.modding.loader import ModSource

SETUP_SCRIPT = (
    "tp p1 9 11\ntp ghost 8 11\ngive p1 emf_reader\ndoor front open\nghost interact\nwait 0.2"
)
parametrize_document_types = pytest.mark.parametrize(
    ("document_type", "name"), [(Save, "save"), (Recording, "record")]
)
DELETE_KEY = object()
EDGE_CASE_STRATEGY = st.sampled_from(
    [DELETE_KEY, None, True, -1, 0, 7, 0.5, 1e30, "", "nan", "x", [], [[]], {}]
)


@pytest.fixture
def lab(start, tmp_path):
    """Return a lab that has written the files `save` and `record` to `tmp_path`."""
    lab = start(SETUP_SCRIPT)
    lab.base_directory = tmp_path
    lab.run("save save\nrecord record")
    return lab


def update_json_file(path, **changes):
    """Set the top-level keys in `changes` in the JSON file at `path`."""
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def mutate_json(data, content):
    """Replace or delete one value of `content`, at any depth, drawing from Hypothesis's `data`."""
    key = data.draw(
        st.sampled_from(list(content) if isinstance(content, dict) else range(len(content)))
    )
    if content[key] and isinstance(content[key], dict | list) and data.draw(st.integers(0, 7)) < 7:
        mutate_json(data, content[key])
    elif (value := data.draw(EDGE_CASE_STRATEGY)) is DELETE_KEY:
        del content[key]
    else:
        content[key] = value


def test_save_loads_after_its_map_file_is_deleted(start, lab, tmp_path):
    map_copy = shutil.copy(lab.contract.settings.map, tmp_path / "gone.tmx")
    original = start(f'{SETUP_SCRIPT}\nsave "{tmp_path}/s.json"\nwait 2', map=map_copy)
    map_copy.unlink()
    lab.run("load s.json\nwait 2")
    assert lab["hash"] == original["hash"]


def test_save_loads_after_reformatting_with_bom_and_crlf(lab, tmp_path):
    hash_before, path = lab["hash"], tmp_path / "save"
    text = json.dumps(json.loads(path.read_text()), indent=2)
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    lab.run("wait 1\nload save")
    assert lab["hash"] == hash_before


def test_an_edited_save_is_refused(lab, tmp_path):
    world = Save.read(tmp_path / "save").world
    world["base:ghost"][0][1]["type"] = "jinn"
    update_json_file(tmp_path / "save", world=world)
    with pytest.raises(BadInput, match="damaged or edited"):
        lab.run("load save")


@pytest.mark.parametrize(
    ("column", "rows", "error_pattern"),
    [
        ("base:contract_statistics", [], "world is damaged"),
        ("base:sanity", [[2, {"value": "nan"}]], "base:sanity"),
        ("base:novelty", [], "unknown component"),
    ],
)
def test_save_with_a_valid_checksum_and_incompatible_state_is_refused(
    lab, tmp_path, column, rows, error_pattern
):
    save, recording_before = Save.from_contract(lab.contract), lab.build_recording()
    save.model_copy(update={"world": save.world | {column: rows}}).with_checksum().write(
        tmp_path / "old"
    )
    with pytest.raises(BadInput, match=error_pattern):
        lab.run("load old")
    assert lab.build_recording() == recording_before


def test_a_save_names_the_mods_that_it_needs(start, lab, tmp_path):
    start(f'save "{tmp_path}/save"', rules=load_rules(ModSource("bog", "1", lambda mod: None)))
    with pytest.raises(BadInput, match="needs these mods: bog"):
        lab.run("load save")


@parametrize_document_types
@pytest.mark.parametrize(
    ("corrupt_file", "error_pattern"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-9]), "cut short"),
        (lambda path: path.write_bytes(b""), "cut short"),
        (lambda path: path.write_text("[" * 9999), "not JSON"),
        (lambda path: path.write_bytes(b"\x80\x04pickle"), "not UTF-8"),
        (lambda path: path.write_text("[1]"), "not a coldspot-"),
        (lambda path: update_json_file(path, version=999, novelty=1), "newer Coldspot"),
        (lambda path: update_json_file(path, version="1"), "version is missing or damaged"),
        (lambda path: update_json_file(path, version=float("nan")), "not JSON"),
        (lambda path: update_json_file(path, novelty=1), "novelty"),
    ],
)
def test_corrupt_file_is_refused(lab, tmp_path, document_type, name, corrupt_file, error_pattern):
    corrupt_file(tmp_path / name)
    with pytest.raises(BadInput, match=f"{name}: .*{error_pattern}"):
        document_type.read(tmp_path / name)


def test_file_of_the_wrong_document_type_is_refused(lab, tmp_path):
    recording_before = lab.build_recording()
    with pytest.raises(BadInput, match="not a coldspot-save file"):
        lab.run("load record")
    with pytest.raises(BadInput, match="not a coldspot-recording file"):
        Recording.read(tmp_path / "save")
    assert lab.build_recording() == recording_before


@parametrize_document_types
def test_size_limits(lab, tmp_path, monkeypatch, document_type, name):
    os.truncate(tmp_path / name, document_type.MAX_MEGABYTES * 10**6 + 1)
    with pytest.raises(BadInput, match=f"limit of {document_type.MAX_MEGABYTES} MB"):
        document_type.read(tmp_path / name)
    monkeypatch.setattr(document_type, "MAX_MEGABYTES", 0)
    with pytest.raises(BadInput, match="limit of 0 MB"):
        lab.run(f"{name} oversized")
    assert not (tmp_path / "oversized").exists()


@pytest.mark.parametrize(
    ("changes", "error_pattern"),
    [
        (
            {"last_tick": seconds_to_ticks(MAX_RECORDING_HOURS * 3600) + 1},
            f"limit of {MAX_RECORDING_HOURS} hours",
        ),
        ({"steps": [[3, "kill p1"], [2, "kill p1"]]}, "out of order"),
        ({"events": [{"event": "death"}]}, "has no time"),
    ],
)
def test_recording_with_an_invalid_timeline_is_refused(lab, tmp_path, changes, error_pattern):
    update_json_file(tmp_path / "record", **changes)
    with pytest.raises(BadInput, match=error_pattern):
        Recording.read(tmp_path / "record")


@pytest.mark.parametrize("name", ["save", "record"])
def test_a_failed_write_leaves_the_old_file(lab, tmp_path, monkeypatch, name):
    def raise_disk_full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    files_before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    monkeypatch.setattr(os, "fsync", raise_disk_full)
    with pytest.raises(BadInput, match=f"{name}: No space left"):
        lab.run(f"wait 1\n{name} {name}")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == files_before


@settings(max_examples=80)
@given(data=st.data())
def test_a_mutated_save_is_refused_or_is_the_same_contract(lab, tmp_path, data):
    content = json.loads((tmp_path / "save").read_text())
    mutate_json(data, content[data.draw(st.sampled_from(["world", "world", "plan", "settings"]))])
    (tmp_path / "mutated").write_text(json.dumps(content))
    recording_before = lab.build_recording()
    try:
        lab.run("load mutated")
    except BadInput as error:
        assert "mutated: " in str(error)
        assert lab.build_recording() == recording_before
    else:
        assert lab.contract.compute_hash() == recording_before.last_hash


@settings(max_examples=60)
@given(st.data())
def test_a_mutated_recording_is_refused_or_plays_back(lab, tmp_path, data):
    content = json.loads((tmp_path / "record").read_text())
    mutate_json(data, content)
    (tmp_path / "mutated").write_text(json.dumps(content))
    with suppress(BadInput):
        recording = Recording.read(tmp_path / "mutated")
        replay = Replay(lab.rules, recording)
        with replay.session:
            replay.seek(recording.last_tick)
            assert (
                replay.divergence
                or replay.session.contract.compute_hash() == lab.contract.compute_hash()
            )
    with suppress(BadInput):
        playback = TrackPlayback(lab.rules, Recording.read(tmp_path / "mutated"))
        with closing(playback.contract):
            playback.seek(9999)
            assert playback.tick == playback.recording.last_tick


@pytest.mark.parametrize("name", ["save", "record"])
def test_stored_file_has_no_directory_of_its_map(lab, tmp_path, name):
    assert os.path.isabs(lab.contract.settings.map)  # noqa: PTH117
    content = json.loads((tmp_path / name).read_text())
    assert content.get("start", content)["settings"]["map"] == "proving.tmx"


def test_load_finds_the_map_file_again_for_reload(lab):
    map_path = lab.contract.settings.map
    lab.run("load save")
    assert lab.contract.settings.map == map_path


def test_save_is_restored_from_its_stored_geometry(lab, tmp_path):
    assert Save.read(tmp_path / "save").geometry == lab.contract.site.geometry
    assert Recording.read(tmp_path / "record").start.geometry == lab.contract.site.geometry
