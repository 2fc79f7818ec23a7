"""Patching data, modifying stats, and disabling or replacing systems."""

from game.base import load_rules
from game.testing import load_mods
from tests.modding.mod_files import WISP_TOML, build_system_source
from tests.support import START_INVESTIGATION_SCRIPT

WAIT_IN_DARKNESS_SCRIPT = f"{START_INVESTIGATION_SCRIPT}tp p1 Kitchen\nwait 2"
PATCH_TOML = '[ghosts."base:spirit"]\nhunt_threshold = 70\n[sanity]\ndrain.small = [1, 1]'


def test_patch_changes_only_its_own_keys(create_mod, start):
    lab = start(WAIT_IN_DARKNESS_SCRIPT, load_mods(create_mod("harsh", data=PATCH_TOML)), players=2)
    assert (lab["ghost.threshold"], lab["p1.sanity"]) == (70, 98)
    assert lab["ghost.evidence"] == ["emf5", "spirit_box", "writing"]


def test_mod_can_patch_its_dependency(create_mod, start):
    addon_directory = create_mod(
        "addon", data='[ghosts."bog:wisp"]\nhunt_threshold = 20', depends=["bog"]
    )
    rules = load_mods(addon_directory, create_mod("bog", data=WISP_TOML))
    assert start("", rules, ghost="bog:wisp")["ghost.threshold"] == 20


def test_explain_and_mod_list_attribute_each_change_to_its_mod(create_mod, coldspot):
    code = 'def setup(mod): mod.multiply(HUNT_THRESHOLD, "timid", lambda world, ghost: 0.5)'
    mod_arguments = "--mod", create_mod("harsh", data=PATCH_TOML), "--mod", create_mod("soft", code)
    status, output, _errors = coldspot(
        "run", "-", *mod_arguments, stdin="start ghost=spirit\nexplain ghost.threshold"
    )
    assert status == 0
    assert output.startswith("ghost.threshold: 35")
    assert "× 0.5 timid [soft]" in output
    assert "[harsh: ghosts.spirit.hunt_threshold]" in output
    harsh_listing, soft_listing = coldspot("mod", "list", *mod_arguments)[1].split(
        "soft 1.0 (on, runs Python)"
    )
    assert "patches ghosts.spirit.hunt_threshold = 70" in harsh_listing
    assert "modifies the stat" in soft_listing


def test_a_disabled_system_does_not_run(create_mod, start):
    rules = load_mods(create_mod("calm", 'def setup(mod): mod.disable_system("PassiveDrain")'))
    assert start(WAIT_IN_DARKNESS_SCRIPT, rules)["p1.sanity"] == 100


def test_replacement_system_keeps_the_original_name_and_index(create_mod, start):
    code = build_system_source('change_sanity(self.world, living(self.world)[0], -3 * dt, "x")')
    rules = load_mods(
        create_mod(
            "swap",
            code.replace("system(CustomSystem", 'replace_system("PassiveDrain", CustomSystem'),
        )
    )
    assert start(WAIT_IN_DARKNESS_SCRIPT, rules)["p1.sanity"] == 94
    expected_order = [entry.name for entry in load_rules().systems]
    assert [entry.name for entry in rules.systems] == expected_order


def test_ordering_constraint_does_not_reorder_other_systems(create_mod):
    code = build_system_source("pass").replace(
        "(CustomSystem)", '(CustomSystem, before="PassiveDrain", after="absent:One")'
    )
    expected_order = [entry.name for entry in load_rules().systems]
    expected_order.insert(expected_order.index("PassiveDrain"), "early:CustomSystem")
    assert [entry.name for entry in load_mods(create_mod("early", code)).systems] == expected_order


def test_esper_processor_state_survives_save_and_load(create_mod, start, tmp_path):
    code = """
        @dataclass
        class Particle:
            age: int = 0
        class ParticleSystem(esper.Processor):
            def process(self, dt):
                for entity, particle in esper.get_component(Particle):
                    particle.age += 1
                    if particle.age == 5:
                        esper.delete_entity(entity)
                esper.create_entity(Particle())
        def setup(mod):
            mod.system(ParticleSystem)
    """
    rules = load_mods(create_mod("dust", code))
    lab = start(f'wait 1\nsave "{tmp_path}/a.json"\nwait 1', rules)
    loaded = start(f'load "{tmp_path}/a.json"\nwait 1', rules)
    particles = loaded.world.each(rules.components["dust:Particle"])
    assert [particle.age for _entity, particle in particles] == [4, 3, 2, 1, 0]
    assert loaded["hash"] == lab["hash"]
    particles[0][1].age = 0
    assert loaded["hash"] != lab["hash"]


def test_save_with_a_missing_mod_is_rejected_and_not_modified(create_mod, coldspot, tmp_path):
    coldspot(
        "run",
        "-",
        "--mod",
        create_mod("bog", data=WISP_TOML),
        stdin="start ghost=bog:wisp\nsave a.json",
    )
    saved_bytes = (tmp_path / "a.json").read_bytes()
    status, _output, errors = coldspot("run", "-", stdin="load a.json")
    assert status == 2
    assert "it needs these mods: bog" in errors
    assert (tmp_path / "a.json").read_bytes() == saved_bytes
