"""Package discovery finds all the source, and each data entry has its asset file."""

import tomllib
from pathlib import Path

from game.base import load_rules
from game.components.gear import GearDefinition
from game.components.noise import SoundDefinition
from game.site.catalog import ObjectDefinition

ROOT = Path(__file__).parent.parent


def test_every_source_directory_is_a_package():
    directories = {path.parent for path in (ROOT / "game").rglob("*.py")}
    assert [path for path in directories if not (path / "__init__.py").is_file()] == []


def test_the_base_game_has_the_version_of_the_package():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert load_rules().mods["base"] == project["version"]


def test_every_data_entry_has_its_art_or_sound_file():
    rules = load_rules()
    expected_paths = [f"sounds/{key}.ogg" for key in rules.table(SoundDefinition)]
    expected_paths += [f"art/gear/{key}.svg" for key in rules.table(GearDefinition)]
    object_ids = set(rules.table(ObjectDefinition)) - {"door", "window"}
    expected_paths += [f"art/objects/{key}.svg" for key in object_ids]
    assert [path for path in expected_paths if not (ROOT / "assets" / path).is_file()] == []
