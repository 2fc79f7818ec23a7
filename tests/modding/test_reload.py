"""`reload` preserves the contract's state where possible, and always if a mod fails to load."""

import pytest

from game.api import BadInput
from game.loading import ModSelection
from tests.modding.mod_files import WISP_TOML, replace_in_file, write_mod
from tests.support import START_INVESTIGATION_SCRIPT, TEST_MAP_PATH, get_xy

COUNTER_MOD_SOURCE = """
    @dataclass
    class Count:
        ticks: int = 0
    @dataclass
    class Growth:
        step: int
        size: int = 0
    class CounterSystem(System):
        def process(self, dt):
            self.world.single(Count).ticks += 1
            for _ghost, growth in self.world.each(Growth):
                growth.size += growth.step
    def setup(mod):
        mod.parts(Growth)
        mod.system(CounterSystem)
        mod.on(ContractStarted, lambda world, event: world.add(ROOT, Count()))
        mod.hook(PATHS, "count", Field(lambda world, ghost: world.single(Count).ticks))
        mod.hook(PATHS, "size", Field(lambda world, ghost: world.get(ghost, Growth).size))
"""


@pytest.fixture
def mod_directory(home):
    """Install the mod `bog`, with code, a ghost and a map, and return its directory."""
    files = {"maps/hut.tmx": TEST_MAP_PATH.read_bytes()}
    return write_mod(
        home / "mods", "bog", COUNTER_MOD_SOURCE, WISP_TOML + "traits.growth.step = 1", files=files
    )


@pytest.fixture
def lab(mod_directory, start):
    """Return a lab that has run for 1 s with the mod `bog`, and reloads it from disk."""
    script = f"{START_INVESTIGATION_SCRIPT}tp p1 Kitchen\nset p1.sanity 70\nwait 1"
    lab = start(script, ModSelection().load(["bog"]), ghost="bog:wisp", map="bog:hut", drain=0)
    lab.reload_callback = lambda: ModSelection().load(["bog"])
    return lab


def test_reload_of_an_unchanged_mod_keeps_the_hash(lab):
    hash_before = lab["hash"]
    lab.run("reload")
    assert lab["hash"] == hash_before


def test_new_code_and_data_apply_to_the_existing_state(mod_directory, lab):
    replace_in_file(mod_directory / "__init__.py", "ticks += 1", "ticks += 2")
    replace_in_file(mod_directory / "data.toml", "65", "40")
    replace_in_file(mod_directory / "data.toml", "step = 1", "step = 10")
    lab.run("reload\nwait 1")
    assert [lab[path] for path in ("time", "count", "size", "ghost.threshold")] == [2, 90, 330, 40]


@pytest.mark.parametrize(
    ("file_name", "old_text", "new_text", "path", "expected_value"),
    [
        ("maps/hut.tmx", '"Kitchen"', '"Galley"', "p1.room", "Galley"),
        ("__init__.py", "ticks", "tick_total", "count", 0),
        ("data.toml", "orbs", "dots", "ghost.evidence", ["dots", "emf5", "writing"]),
    ],
)
def test_incompatible_change_restarts_and_keeps_position_and_sanity(
    mod_directory, lab, file_name, old_text, new_text, path, expected_value
):
    position = get_xy(lab, "p1")
    replace_in_file(mod_directory / file_name, old_text, new_text)
    lab.run("reload")
    assert (lab["time"], lab["p1.sanity"], get_xy(lab, "p1")) == (0, 70, position)
    assert lab[path] == expected_value


@pytest.mark.parametrize(
    ("file_name", "old_text", "new_text", "error_pattern"),
    [
        ("__init__.py", "def setup", "def def", "until these load: bog"),
        ("__init__.py", "growth.step", "growth.stpe", r"mod bog: .*:13: AttributeError"),
        ("data.toml", "ghosts.wisp", "ghosts.wasp", 'unknown ghost "bog:wisp"'),
        ("maps/hut.tmx", "</map>", "", "hut.tmx"),
    ],
)
def test_failed_reload_leaves_the_contract_unchanged(
    mod_directory, lab, file_name, old_text, new_text, error_pattern
):
    replace_in_file(mod_directory / file_name, old_text, new_text)
    with pytest.raises(BadInput, match=error_pattern):
        lab.run("reload")
    lab.run("wait 1")
    assert (lab["time"], lab["count"]) == (2, 60)


def test_code_that_requires_a_new_singleton_component_restarts_the_contract(mod_directory, lab):
    replace_in_file(mod_directory / "__init__.py", "Count(", "RenamedCount(")
    replace_in_file(mod_directory / "__init__.py", "Count)", "RenamedCount)")
    replace_in_file(mod_directory / "__init__.py", "Count:", "RenamedCount:")
    lab.run("reload\nwait 1")
    assert (lab["time"], lab["count"]) == (1, 30)


def test_mod_error_during_load_is_attributed_to_the_mod(mod_directory, lab, start, tmp_path):
    lab.execute_tokens(("save", str(tmp_path / "a.json")))
    replace_in_file(mod_directory / "__init__.py", "growth.step", "growth.stpe")
    with pytest.raises(BadInput, match=r"mod bog: .*:13: AttributeError"):
        start("", ModSelection().load(["bog"])).execute_tokens(("load", str(tmp_path / "a.json")))
