"""`coldspot mod new` and `coldspot check`."""

import pytest

from tests.modding.mod_files import (
    EXAMPLES_DIRECTORY,
    WISP_TOML,
    build_square_svg,
    build_system_source,
    replace_in_file,
)

CONTAINER_TEMPLATE = "@dataclass\nclass Container:\n    value: {}\n"
ADD_CONTAINER_TEMPLATE = "self.world.add(ROOT, Container({}))"
REPLAY_ERROR_CASES = {
    "self": (
        build_system_source("self.time = self.world.time"),
        "faulty:CustomSystem keeps state on itself (time)",
    ),
    "unseeded rng": (
        build_system_source("random.random()"),
        "faulty:CustomSystem uses unseeded randomness",
    ),
    "global": (
        build_system_source(
            "GLOBAL_LIST.append(1); " + ADD_CONTAINER_TEMPLATE.format("len(GLOBAL_LIST)"),
            CONTAINER_TEMPLATE.format("int") + "GLOBAL_LIST = []",
        ),
        "faulty:CustomSystem differs between runs",
    ),
    "set": (
        build_system_source(
            ADD_CONTAINER_TEMPLATE.format("[{1}]"), CONTAINER_TEMPLATE.format("list[set[int]]")
        ),
        "Container holds a set",
    ),
    "class": (
        build_system_source(ADD_CONTAINER_TEMPLATE.format(""), "class Container: pass"),
        "Container would not be saved",
    ),
    "object": (
        build_system_source(
            ADD_CONTAINER_TEMPLATE.format("object()"), CONTAINER_TEMPLATE.format("object")
        ),
        "faulty:Container cannot be saved",
    ),
}


@pytest.mark.parametrize(
    ("code", "expected_message"), REPLAY_ERROR_CASES.values(), ids=REPLAY_ERROR_CASES
)
def test_nondeterministic_or_unserializable_state_is_reported(
    create_mod, coldspot, code, expected_message
):
    status, _output, errors = coldspot("check", create_mod("faulty", code))
    assert status == 2
    assert expected_message in errors


def test_ghost_with_duplicate_evidence_is_only_a_warning(create_mod, coldspot):
    mod_directory = create_mod(
        "bog", data=WISP_TOML.replace("orbs", "spirit_box"), files={"a.scenario": "start\nreload"}
    )
    status, _output, errors = coldspot("check", mod_directory)
    assert status == 0
    assert "warning: spirit and bog:wisp have the same evidence" in errors


def test_every_invalid_file_is_listed(create_mod, coldspot):
    files = {"art/a.svg": "?", "sounds/b.ogg": "?", "maps/c.tmx": "?", "maps/d.tmx": "?"}
    files["e.scenario"] = "start\nexpect time = 1\nwiat 1"
    status, _output, errors = coldspot("check", create_mod("bog", files=files))
    assert status == 2
    for location in ("a.svg", "b.ogg", "c.tmx", "d.tmx", "e.scenario:2", "e.scenario:3"):
        assert location in errors


@pytest.mark.parametrize(
    "mod_directory", sorted(EXAMPLES_DIRECTORY.glob("[a-z]*/")), ids=lambda path: path.name
)
def test_the_examples_pass(coldspot, mod_directory):
    assert coldspot("check", mod_directory) == (0, f"{mod_directory}: fine\n", "")


def test_a_new_mod_passes_its_scenario_and_the_check(coldspot):
    status, output, _errors = coldspot("mod", "new", "My Mod")
    assert status == 0
    assert 'ghost=my_mod:wisp --mod "My Mod"' in output
    assert coldspot("run", "My Mod/first.scenario", "--mod", "My Mod")[0] == 0
    assert coldspot("check", "My Mod") == (0, "My Mod: fine\n", "")


@pytest.mark.parametrize("name", ["taken", "9lives", "base", "taken/mod.toml"])
def test_mod_new_rejects_an_existing_path_or_an_invalid_name(create_mod, coldspot, tmp_path, name):
    create_mod("taken")
    paths_before = sorted(tmp_path.rglob("*"))
    assert coldspot("mod", "new", name)[0] == 2
    assert sorted(tmp_path.rglob("*")) == paths_before


DISPLAY_CALLBACKS_TEMPLATE = """
@dataclass
class CustomPart:
    def tell(self, rules): return {tell}
def get_readout(world, item): return {dial}
def setup(mod): mod.parts(CustomPart); mod.hook(DIALS, "custom", Dial(CustomPart, get_readout))
"""


@pytest.mark.parametrize(
    ("tell_expression", "dial_expression", "expected_message"),
    [
        ("None", "Readout('')", ":4: this must return a str, not None"),
        ("''", "'3 m'", ":5: this must return a Readout, not '3 m'"),
        ("''", "place_of(item)", ":5: TypeError"),
    ],
)
def test_check_calls_tell_and_dial_callbacks(
    create_mod, coldspot, tell_expression, dial_expression, expected_message
):
    data = (
        WISP_TOML
        + "traits.custom_part = {}\n[gear.rod]\nparts = { electronic = {}, custom_part = {} }"
    )
    art = {"art/gear/rod.svg": build_square_svg("red")}
    status, _output, errors = coldspot(
        "check",
        create_mod(
            "faulty",
            DISPLAY_CALLBACKS_TEMPLATE.format(tell=tell_expression, dial=dial_expression),
            data,
            files=art,
        ),
    )
    assert status == 2
    assert expected_message in errors


def test_failed_start_causes_no_follow_on_errors(coldspot, tmp_path):
    (tmp_path / "a.scenario").write_text("start ghost=jin\nwait 1\nget time\nwiat 1")
    status, _output, errors = coldspot("check", "a.scenario")
    assert status == 2
    assert [line.split(":")[1] for line in errors.splitlines()] == ["1", "4"]


def test_check_accepts_the_directory_of_a_new_map(coldspot, tmp_path):
    coldspot("map", "new", "cottage")
    assert coldspot("check", "cottage") == (0, "cottage: fine\n", "")
    replace_in_file(tmp_path / "cottage/cottage.tmx", "checker", "chequer")
    assert 'unknown material "chequer"' in coldspot("check", "cottage")[2]


def test_ghost_entry_in_the_config_section_suggests_the_table(create_mod, get_load_error):
    error_message = get_load_error(create_mod("bog", data=WISP_TOML.replace("ghosts.", "ghost.")))
    assert "a new entry goes under [ghosts.wisp]" in error_message
