"""`game.api` suffices for the examples, does not import pygame, and is fully documented."""

import ast
import re
import subprocess
import sys

from game import api
from game.systems.gear.readout import get_readout
from game.testing import Lab, failures_of, load_mods
from tests.modding.mod_files import EXAMPLES_DIRECTORY, build_square_svg

MODDING_MANUAL = (EXAMPLES_DIRECTORY.parent / "docs" / "modding.md").read_text(encoding="utf-8")


def test_importing_the_api_does_not_import_pygame():
    code = "import sys, game.api; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_examples_import_no_game_module_except_the_api():
    imported_modules = set()
    for path in EXAMPLES_DIRECTORY.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported_modules |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported_modules.add(node.module)
    assert {name for name in imported_modules if name.split(".")[0] == "game"} == {"game.api"}


def test_manual_documents_every_api_name():
    names = [*api.__all__, *(f"mod.{name}" for name in vars(api.Mod) if name[0] != "_")]
    assert [name for name in names if not re.search(rf"`{name}[`(]", MODDING_MANUAL)] == []


def test_manual_tutorial_mod_passes_its_scenarios(coldspot, tmp_path):
    coldspot("mod", "new", "my_mod")
    mod_directory = tmp_path / "my_mod"
    module_source, new_setup = re.findall(r"```py\n(.*?)```", MODDING_MANUAL, re.DOTALL)[:2]
    (mod_directory / "breather.py").write_text(module_source)
    source_before_setup, _old_setup = (mod_directory / "__init__.py").read_text().split("def setup")
    (mod_directory / "__init__.py").write_text(source_before_setup + new_setup)
    (mod_directory / "breather.scenario").write_text(
        re.search(r"```text\n(.*?)```", MODDING_MANUAL, re.DOTALL)[1]
    )
    assert failures_of(mod_directory / "breather.scenario", load_mods(mod_directory)) == []
    assert failures_of(mod_directory / "first.scenario", load_mods(mod_directory)) == []


def test_manual_trait_and_tool_example_works(create_mod, coldspot):
    section = MODDING_MANUAL.split("## A trait and a tool")[1]
    data, code = re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)[:2]
    files = {"__init__.py": code, "art/gear/meter.svg": build_square_svg("red")}
    mod_directory = create_mod("leech", data=data, files=files)
    assert coldspot("check", mod_directory)[0] == 0
    with Lab(load_mods(mod_directory), ghost="leech:leech", players=2, setup=0) as lab:
        lab.run("door front open\ntp p1 Kitchen\ngive p1 leech:meter\npress p1 use")
        held_item = lab.world.get(api.living(lab.world)[0], api.Hands).held
        # Twice the small-map drain rate of 0.12.
        assert get_readout(lab.world, held_item).text == "0.24/s"
