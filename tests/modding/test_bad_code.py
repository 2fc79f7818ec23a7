"""An error in a mod's code exits with status 2, and reports the mod's name and the line."""

import pytest

from game.testing import load_mods
from tests.modding.mod_files import build_system_source

SETUP_PREFIX = "def setup(mod): "
CYCLIC_SYSTEMS_SOURCE = """
class First(System):
    after = "Second"
    def process(self, dt): pass
class Second(First):
    after = "First"
def setup(mod): mod.systems(First, Second)
"""
UNSUPPORTED_PART_SOURCE = """
class Unsupported: pass
@dataclass
class Part:
    value: Unsupported = None
def setup(mod): mod.parts(Part)
"""
LOAD_ERROR_CASES = {
    "import": ("import missing_module", ":2: ModuleNotFoundError"),
    "syntax": ("def (", ":2: SyntaxError"),
    "exit": ("raise SystemExit(0)", ":2: SystemExit"),
    "setup": (SETUP_PREFIX + "1 / 0", ":2: ZeroDivisionError"),
    "no setup": ("pass", "has no setup(mod)"),
    "setup without a parameter": ("def setup(): pass", "setup() takes 0"),
    "check": (SETUP_PREFIX + "mod.check(lambda rules: 1 / 0)", ":2: ZeroDivisionError"),
    "unknown system": (SETUP_PREFIX + 'mod.disable_system("PasiveDrain")', 'mean "PassiveDrain"?'),
    "unknown constraint": (
        build_system_source("pass").replace("(CustomSystem)", '(CustomSystem, after="Chace")'),
        'mean "Chase"?',
    ),
    "duplicate system": (
        build_system_source("pass") + "; mod.system(CustomSystem)",
        '"bad:CustomSystem" is a duplicate',
    ),
    "cycle": (CYCLIC_SYSTEMS_SOURCE, "bad:First > bad:Second"),
    "instance": (
        build_system_source("pass").replace("(CustomSystem)", "(CustomSystem())"),
        "give the class itself",
    ),
    "phase": (
        build_system_source("pass").replace("(CustomSystem)", '(CustomSystem, "sanity")'),
        "Phase.SANITY",
    ),
    "no dt": (
        build_system_source("pass").replace(", dt", ""),
        ":4: this must be a function of (self, dt)",
    ),
    "no process": (
        build_system_source("pass").replace("process", "update"),
        "has no process(self, dt)",
    ),
    "handler": (SETUP_PREFIX + "mod.on(Death, lambda event: 0)", "function of (world, event)"),
    "modifier": (SETUP_PREFIX + 'mod.add(DRAIN_RATE, "x", 2)', "function of (world, subject)"),
    "layer": (
        SETUP_PREFIX + 'mod.hook(LAYERS, "x", lambda canvas: 0)',
        "function of (world, canvas)",
    ),
    "unwrapped dial": (
        SETUP_PREFIX + 'mod.hook(DIALS, "x", lambda world, item: 0)',
        "made with Dial(...)",
    ),
    "dial": (SETUP_PREFIX + 'mod.hook(DIALS, "x", Dial(Gear, lambda item: 0))', "of (world, item)"),
    "effect": (
        SETUP_PREFIX + 'mod.hook(EFFECTS, "x", Effect(lambda world: 0))',
        "of (world, ghost, thing)",
    ),
    "tell": (
        "@dataclass\nclass Part:\n    def tell(self): pass\n" + SETUP_PREFIX + "mod.parts(Part)",
        ":4: this must be a function of (self, rules)",
    ),
    "schema": (SETUP_PREFIX + 'mod.figures("x", dict)', "subclass of Data"),
}
RUNTIME_ERROR_CASES = {
    "system": (build_system_source("1 / 0"), ":5: ZeroDivisionError"),
    "handler": (SETUP_PREFIX + "mod.on(DoorMoved, lambda world, event: {}[1])", ":2: KeyError"),
    "first event": (
        SETUP_PREFIX + "mod.on(ContractStarted, lambda world, event: {}[1])",
        ":2: KeyError",
    ),
    "modifier": (
        SETUP_PREFIX + 'mod.add(DRAIN_RATE, "x", lambda world, investigator: 1 / 0)',
        ":2: ZeroDivision",
    ),
    "no number": (
        SETUP_PREFIX + 'mod.replace(DRAIN_RATE, "x", lambda world, investigator: "2")',
        ":2: a modifier",
    ),
    "layer": (
        SETUP_PREFIX + 'mod.hook(LAYERS, "x", lambda world, canvas: 1 / 0)',
        ":2: ZeroDivision",
    ),
    "endless event": (
        "class Recurring(Event): pass\n"
        + build_system_source("self.world.emit(Recurring())")
        + "; mod.on(Recurring, World.emit)",
        "bad:recurring is emitted without end",
    ),
}
SCRIPT = "start\ndoor front open\ntp p1 Kitchen\nwait 1\nshot a.png"


@pytest.mark.parametrize(
    ("code", "expected_message"),
    [*LOAD_ERROR_CASES.values(), *RUNTIME_ERROR_CASES.values()],
    ids=[*LOAD_ERROR_CASES, *(f"runtime: {name}" for name in RUNTIME_ERROR_CASES)],
)
def test_mod_error_is_reported_without_a_traceback(create_mod, coldspot, code, expected_message):
    status, _output, errors = coldspot("run", "-", "--mod", create_mod("bad", code), stdin=SCRIPT)
    assert status == 2
    assert "mod bad: " in errors
    assert expected_message in errors
    assert "Traceback" not in errors


def test_part_with_an_unsupported_field_type_is_reported(create_mod, get_load_error):
    error_message = get_load_error(
        create_mod("bad", UNSUPPORTED_PART_SOURCE, '[ghosts."base:spirit"]\ntraits.part = {}')
    )
    assert error_message.startswith("mod bad: ")
    assert "Unsupported" in error_message


def test_unregistered_part_error_suggests_mod_parts(create_mod, get_load_error):
    assert "mod.parts(...)" in get_load_error(
        create_mod("bad", data='[ghosts."base:spirit"]\ntraits.zzz = {}')
    )


def test_hook_defined_by_a_mod_accepts_values_of_different_types(create_mod):
    code = """
        CUSTOM_HOOK = Hook("custom")
        def setup(mod):
            mod.hook(CUSTOM_HOOK, "a", Readout(""))
            mod.hook(CUSTOM_HOOK, "b", Point(0, 0, 0))
    """
    rules = load_mods(create_mod("mix", code))
    assert [list(entries) for hook, entries in rules.hooks.items() if hook.name == "custom"] == [
        ["mix:a", "mix:b"]
    ]
