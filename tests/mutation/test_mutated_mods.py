"""A mutated mod either loads and runs, or is rejected with an error that names its file."""

import json
import shutil
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from game.components.gear import GearDefinition
from game.components.ghost import GhostType
from game.engine.errors import BadInput
from game.modding.data import read_toml
from game.testing import Lab, load_mods
from game.ui.headless.screenshot import render_screenshot
from tests.modding.mod_files import EXAMPLES_DIRECTORY, write_mod
from tests.mutation.mutators import mutate_text
from tests.support import TEST_MAP_PATH

BASE_DATA_DIRECTORY = Path(__file__).parents[2] / "assets" / "data"
MANIFEST = 'name = "bog"\nversion = "1.0"\ndepends = ["base"]\ndescription = "A bog."\n'


def exercise_rules(rules, rng, ghost):
    """Run gear and ghost commands under `rules`, then render a frame.

    `BadInput` is allowed, because a mutated value can make a contract or a command invalid.
    """
    with suppress(BadInput), Lab(rules, map=TEST_MAP_PATH, ghost=ghost, bots=1, setup=0) as lab:
        lines = ["door front open", "tp p1 9 11", "tp p2 9 12", "tp ghost 8 11", "set p1.sanity 30"]
        for tool in rng.sample(list(rules.table(GearDefinition)), 6):
            lines += [f"give p1 {tool}", "press p1 use", "say p1 where are you", "press p1 drop"]
        lines += ["ghost interact", "ghost power", "ghost manifest", "wait 3", "ghost hunt"]
        for line in [*lines, "wait 5", "get hash", "debrief"]:
            with suppress(BadInput):
                lab.run(f"{line}\nwait 0.2")
        render_screenshot(lab.contract)


@pytest.mark.parametrize("seed", range(18))
def test_mod_with_mutated_text_runs_or_is_rejected(tmp_path, seed):
    rng = Random(seed)
    mod_directory = shutil.copytree(
        EXAMPLES_DIRECTORY / ("bog", "bog", "ectoplasm")[seed % 3], tmp_path / "mutated"
    )
    file_path = mod_directory / ("mod.toml", "ghosts.toml", "data.toml")[seed % 3]
    text = MANIFEST if file_path.name == "mod.toml" else file_path.read_text("utf-8")
    file_path.write_text(mutate_text(rng, text), "utf-8")
    try:
        rules = load_mods(mod_directory)
    except BadInput as error:
        assert str(mod_directory) in str(error) or "depends on" in str(error)
    else:
        exercise_rules(rules, rng, list(rules.table(GhostType))[-1])


def iterate_numbers(table, key=()):
    """Yield `(key path, value)` for each number or list of numbers in the nested `table`."""
    for name, value in table.items():
        if isinstance(value, dict):
            yield from iterate_numbers(value, (*key, name))
        elif {type(element) for element in wrap_in_list(value)} <= {int, float}:
            yield (*key, name), value


def wrap_in_list(value):
    """Return `value` if it is a list, else `[value]`."""
    return value if isinstance(value, list) else [value]


def iterate_base_numbers():
    """Yield each numeric value of the base data, after the key path that a mod uses to patch it."""
    for path in sorted(BASE_DATA_DIRECTORY.glob("*.toml")):
        sections = read_toml(path)
        for (section, entry, *rest), value in iterate_numbers(sections):
            is_table = all(isinstance(element, dict) for element in sections[section].values())
            yield (section, f"base:{entry}" if is_table else entry, *rest), value


@pytest.mark.parametrize("seed", range(4))
def test_zero_or_negative_base_values_run_or_are_rejected(tmp_path, seed):
    rng, patches = Random(seed), {}
    for key, value in iterate_base_numbers():
        if rng.random() < 0.15:
            replacements = [rng.choice((0, 0, -1)) for _element in wrap_in_list(value)]
            patches[key] = replacements if isinstance(value, list) else replacements[0]
    while True:  # Remove the rejected patches until the mod loads.
        lines = (f"{'.'.join(map(json.dumps, key))} = {value}" for key, value in patches.items())
        try:
            rules = load_mods(write_mod(tmp_path, "mutated", data="\n".join(lines)))
            break
        except BadInput as error:
            rejected_keys = [key for key in patches if is_key_reported(key, str(error))]
            assert rejected_keys, error
            patches = {key: value for key, value in patches.items() if key not in rejected_keys}
    assert patches
    exercise_rules(rules, rng, rng.choice(list(rules.table(GhostType))))


def is_key_reported(key, error_message):
    """Return whether `error_message` names the key path `key` or one of its parent tables."""
    path = [part.removeprefix("base:") for part in key]
    parent_prefixes = [f"data.toml: {'.'.join(path[:length])}:" for length in range(1, len(path))]
    return any(
        prefix in error_message for prefix in [*parent_prefixes, f"data.toml: {'.'.join(path)}"]
    )
