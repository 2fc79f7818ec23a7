"""A fingerprint changes with the rules, and with nothing else."""

import shutil
import unicodedata
from pathlib import Path

import pytest
from pydantic import ValidationError

from game.base import load_rules
from game.engine.errors import BadInput
from game.modding.loader import ModSource
from game.net.fingerprint import MAX_MODS, Fingerprint, compute_fingerprint, describe_differences
from game.testing import load_mods

BOG = Path(__file__).parents[2] / "examples" / "bog"


@pytest.fixture
def mod_directory(tmp_path):
    return Path(shutil.copytree(BOG, tmp_path / "copy"))


def test_hash_ignores_how_files_were_saved_and_copied(mod_directory):
    rules = load_mods(mod_directory)
    (mod_directory / "été.txt").write_text("a\n")
    expected = compute_fingerprint(rules)
    (mod_directory / "été.txt").rename(mod_directory / unicodedata.normalize("NFD", "été.txt"))
    for path in mod_directory.glob("*.t*"):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    for name in ("__pycache__/a.pyc", ".git/HEAD", ".DS_Store", "art/Thumbs.db", "mod.toml~"):
        (mod_directory / name).parent.mkdir(exist_ok=True)
        (mod_directory / name).write_text("junk")
    assert compute_fingerprint(rules) == expected


@pytest.mark.parametrize("name", ["ghosts.toml", "helper.py", "maps/new.tmx"])
def test_changed_file_is_reported_with_its_mod(mod_directory, name):
    rules = load_mods(mod_directory)
    host = compute_fingerprint(rules)
    (mod_directory / name).parent.mkdir(exist_ok=True)
    (mod_directory / name).write_text("# changed")
    assert describe_differences(host, compute_fingerprint(rules)) == [
        "The host and the guest have different files in the mod bog."
    ]


def build_fingerprint(*mods, **changes):
    fields = {"game_version": "1.0", "simulation_version": 2, "content_hash": "0" * 16}
    return Fingerprint(**fields | changes, mods=[(*mod, "0" * 16) for mod in mods])


def test_each_difference_is_named():
    host = build_fingerprint(("a", "1"), ("b", "1"), ("same", "1"))
    guest = build_fingerprint(("b", "2"), ("c", "1"), ("same", "1"), game_version="1.1")
    assert describe_differences(host, host) == []
    assert describe_differences(host, guest) == [
        "The host has Coldspot 1.0, and the guest has Coldspot 1.1.",
        "The host has the mod a, and the guest does not.",
        "The host has version 1 of the mod b, and the guest has 2.",
        "The guest has the mod c, and the host does not.",
    ]


@pytest.mark.parametrize("changes", [{"simulation_version": 3}, {"content_hash": "1" * 16}])
def test_other_build_of_the_same_version_differs(changes):
    (difference,) = describe_differences(build_fingerprint(), build_fingerprint(**changes))
    assert "different builds" in difference


def test_load_order_differs():
    mods = ("a", "1"), ("b", "1")
    (difference,) = describe_differences(build_fingerprint(*mods), build_fingerprint(*mods[::-1]))
    assert "order" in difference


@pytest.mark.parametrize("mod", [("a" * 41, "1"), ("a", "1" * 25), ("a", "\x1b[2J"), ("../a", "1")])
def test_unbounded_or_unprintable_field_is_refused(mod):
    with pytest.raises(ValidationError):
        build_fingerprint(mod)


def test_size_is_bounded():
    sources = [
        ModSource(f"m{index:039}", '"\n' * 99, lambda mod: None) for index in range(MAX_MODS + 1)
    ]
    fingerprint = compute_fingerprint(load_rules(*sources[:MAX_MODS]))
    assert len(encoded := fingerprint.model_dump_json().encode()) < 12_000
    assert Fingerprint.model_validate_json(encoded) == fingerprint
    with pytest.raises(BadInput, match="at most 100 mods"):
        compute_fingerprint(load_rules(*sources))
