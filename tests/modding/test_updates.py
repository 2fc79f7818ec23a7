"""Loading a save after one of its mods was updated."""

import pytest

from game.components.ghost import GhostType
from game.contract.save import Save
from game.engine.errors import BadInput
from game.testing import load_mods
from tests.modding.mod_files import WISP_TOML, build_square_svg, write_mod

ART_FILES = {
    f"art/{path}.svg": build_square_svg("red")
    for path in ("gear/old", "gear/new", "objects/old", "objects/new")
}
# Each case is the mod's data, with the placeholder ID, and a script that references that id.
ID_REFERENCE_CASES = {
    "ghost": ('[ghosts.ID]\nevidence = ["orbs"]', "start ghost=bog:old"),
    "journal pick": ('[ghosts.ID]\nevidence = ["orbs"]', "start ghost=jinn\npress p1 pick bog:old"),
    "journal mark": ("[evidence.ID]", "start\npress p1 mark bog:old absent"),
    "gear": ("[gear.ID]", "start\ngive p1 bog:old"),
    "loadout": ("[gear.ID]", "start loadout=bog:old*1@1"),
    "object": (
        '[objects.ID]\nsize = [1, 1]\ninteractions = ["throw"]',
        "start\nspawn bog:old 8 11",
    ),
    "weather": ("[weather.ID]\nhigh = 9\nlow = 1", "start weather=bog:old"),
    "manifestation": (
        "[manifestations.ID]\nweight = 1\nseconds = [9, 9]",
        "start\ndoor front open\ntp p1 Kitchen\ntp ghost Kitchen\nghost manifest bog:old",
    ),
}


@pytest.mark.parametrize("case_name", ID_REFERENCE_CASES)
def test_missing_id_is_refused_at_load_naming_mod_and_id(coldspot, tmp_path, case_name):
    data, script = ID_REFERENCE_CASES[case_name]
    old_mod, new_mod = (
        write_mod(tmp_path / version, "bog", data=data.replace("ID", version), files=ART_FILES)
        for version in ("old", "new")
    )
    assert coldspot("run", "-", "--mod", old_mod, stdin=f"{script}\nsave s.json")[0] == 0
    saved_bytes = (tmp_path / "s.json").read_bytes()
    assert coldspot("run", "-", "--mod", old_mod, stdin="load s.json")[0] == 0

    status, _output, errors = coldspot("run", "-", "--mod", new_mod, stdin="load s.json")
    assert status == 2
    assert 'the mod bog no longer defines "bog:old"' in errors
    assert (tmp_path / "s.json").read_bytes() == saved_bytes


def test_missing_id_in_a_mod_component_is_refused(start, tmp_path):
    code = """
        @dataclass
        class Rumor:
            ghost: str
        def setup(mod):
            mod.on(ContractStarted, lambda world, _event: world.spawn(Rumor("bog:wisp")))
    """
    old_rules = load_mods(write_mod(tmp_path / "old", "bog", code, WISP_TOML))
    new_rules = load_mods(write_mod(tmp_path / "new", "bog", code))
    with pytest.raises(BadInput, match='the mod bog no longer defines "bog:wisp"'):
        start(rules=new_rules).load_save(Save.from_contract(start(rules=old_rules).contract))


def test_component_with_a_stored_name_survives_a_class_rename(start, tmp_path):
    code = """
        @component("charm")
        class {name}:
            luck: int
        def setup(mod):
            mod.on(ContractStarted, lambda world, _event: world.spawn({name}(7)))
    """
    old_rules, new_rules = (
        load_mods(write_mod(tmp_path / name, "bog", code.format(name=name)))
        for name in ("Charm", "LuckyCharm")
    )
    lab = start(rules=new_rules)
    lab.load_save(Save.from_contract(start(rules=old_rules).contract))
    charms = lab.world.each(new_rules.components["bog:charm"])
    assert [charm.luck for _entity, charm in charms] == [7]


EVIDENCE_UPDATES = {
    "replaced": WISP_TOML.replace("orbs", "dots"),
    "added fake": WISP_TOML + 'fakes = ["dots"]',
    "shortened": WISP_TOML.replace('"orbs", ', ""),
    "difficulty": WISP_TOML + '[difficulties."base:amateur"]\nevidence = 1',
}


@pytest.mark.parametrize("is_stored", [True, False])
@pytest.mark.parametrize("difficulty", ["amateur", "nightmare"])
@pytest.mark.parametrize("case_name", EVIDENCE_UPDATES)
def test_evidence_that_the_ghost_gives_never_rules_it_out(
    start, tmp_path, case_name, difficulty, is_stored
):
    old_rules = load_mods(write_mod(tmp_path / "old", "bog", data=WISP_TOML))
    new_rules = load_mods(write_mod(tmp_path / "new", "bog", data=EVIDENCE_UPDATES[case_name]))
    original = start(rules=old_rules, ghost="bog:wisp", difficulty=difficulty)
    save, lab = Save.from_contract(original.contract), start(rules=new_rules)
    lab.load_save(save if is_stored else save.copy_with(evidence_rules=None).with_checksum())

    ghost_evidence = lab["ghost.evidence"]
    assert ghost_evidence == original["ghost.evidence"]
    for evidence in new_rules.ids["evidence"]:
        lab.execute_tokens(
            ["press", "p1", "mark", evidence, "found" if evidence in ghost_evidence else "absent"]
        )
    assert "bog:wisp" in lab["journal.ghosts"]

    lab.run("start ghost=bog:wisp")
    assert lab.world.table(GhostType) == new_rules.table(GhostType)


def test_renamed_component_field_is_refused_naming_mod_and_fields(start, tmp_path):
    code = """
        @dataclass
        class Chilled:
            {name}: int
        def setup(mod):
            mod.on(ContractStarted, lambda world, _event: world.spawn(Chilled(7)))
    """
    old_rules, new_rules = (
        load_mods(write_mod(tmp_path / name, "bog", code.format(name=name)))
        for name in ("seconds", "duration")
    )
    with pytest.raises(BadInput, match=r"bog:Chilled: .* mod bog defines it: duration, seconds"):
        start(rules=new_rules).load_save(Save.from_contract(start(rules=old_rules).contract))
