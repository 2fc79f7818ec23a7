"""Each type of content that a mod can add through `game.api` alone."""

from pathlib import Path

import pytest

from game.api import DEEDS, Gear, Ghost, GhostType, _
from game.engine.languages import load_translator
from game.systems.gear.readout import get_readout
from game.testing import load_mods
from tests.modding.mod_files import WISP_TOML, build_square_svg
from tests.support import START_INVESTIGATION_SCRIPT, TEST_MAP_PATH, spawn_object_at

KNOCK_SOUND_PATH = Path(__file__).parents[2] / "assets" / "sounds" / "knock.ogg"


def test_mod_ghost_is_in_the_journal_and_can_be_randomly_selected(create_mod, start):
    rules = load_mods(create_mod("bog", data=WISP_TOML))
    lab = start("press p1 mark orbs found", rules, ghost="bog:wisp")
    assert lab["ghost.threshold"] == 65
    assert "bog:wisp" in lab["journal.ghosts"]
    assert rules.table(GhostType)["bog:wisp"].name == "Wisp"
    for seed in range(150):
        lab.start(lab.contract.settings.copy_with(ghost=None, seed=seed))
        if lab.world.each(Ghost)[0][1].type == "bog:wisp":
            break
    assert lab["ghost.type"] == "bog:wisp"


def test_mod_adds_a_difficulty_and_a_map(create_mod, start):
    data = """
        [difficulties.grim]
        sanity = 30
        medication = 10
        drain = 2
        setup = 7
        grace = 1
        hunt_duration = "high"
        kill_extension = "none"
        activity = "low"
        roaming = "low"
        events = "low"
        favorite_change = "none"
        breaker = "off"
    """
    map_xml = TEST_MAP_PATH.read_text("utf-8").replace('"Kitchen"', '"Galley"')
    rules = load_mods(create_mod("sea", data=data, files={"maps/Ship.tmx": map_xml}))
    lab = start("tp p1 Galley", rules, map="sea:ship", difficulty="sea:grim")
    assert (lab["p1.sanity"], lab["setup.left"], lab["p1.room"]) == (30, 7, "Galley")


def test_mod_adds_a_fixture_with_an_interaction_a_sound_and_a_handle(create_mod, start):
    code = """
        @dataclass
        class Bell:
            cost: float
        def toll_bell(world, ghost, bell):
            for investigator in living(world):
                change_sanity(world, investigator, -world.get(bell, Bell).cost, "bell")
        def ring_bell(world, investigator, bell):
            change_sanity(world, investigator, 3, "bell")
        def setup(mod):
            mod.parts(Bell)
            mod.hook(EFFECTS, "toll", Effect(toll_bell))
            mod.hook(HANDLES, "bell", Handle(Bell, lambda world, bell: "Ring", ring_bell))
    """
    data = """
        [sounds.dong]
        [interactions.toll]
        effect = "toll"
        sound = "dong"
        emf = [4]
        [objects.bell]
        size = [0.4, 0.4]
        interactions = ["toll"]
        parts.bell = { cost = 8 }
    """
    files = {
        "art/objects/bell.svg": build_square_svg("gold"),
        "sounds/dong.ogg": KNOCK_SOUND_PATH.read_bytes(),
    }
    rules = load_mods(create_mod("church", code, data, files=files))
    lab = start(
        f"{START_INVESTIGATION_SCRIPT}tp ghost Kitchen\ntp p1 Kitchen\nface p1 0", rules, evidence=0
    )
    bell = spawn_object_at(lab, "church:bell", lab["p1.x"] + 0.3, lab["p1.y"])
    lab.run(f"ghost interact {bell}")
    assert lab.events("interaction", object=bell, kind="church:toll", emf=4)
    assert lab.events("noise", sound="church:dong")
    assert lab["p1.sanity"] == 92
    lab.run("press p1 interact")
    assert lab["p1.sanity"] == 95


def test_mod_adds_gear_with_a_use_action_and_a_readout(create_mod, start):
    code = """
        @dataclass
        class Clicker:
            step: int
        def on_gear_used(world, event):
            if clicker := world.find(event.item, Clicker):
                reading = world.get(event.item, Reading)
                reading.value = (reading.value or 0) + clicker.step
        def get_readout(world, item):
            return Readout(f"{world.get(item, Reading).value} clicks")
        def setup(mod):
            mod.parts(Clicker)
            mod.on(GearUsed, on_gear_used)
            mod.hook(DIALS, "clicker", Dial(Clicker, get_readout))
    """
    data = "[gear.clicker]\nparts.clicker = { step = 2 }"
    rules = load_mods(
        create_mod("kit", code, data, files={"art/gear/clicker.svg": build_square_svg("red")})
    )
    lab = start("press p1 fetch kit:clicker\nrepeat 3 press p1 use", rules)
    item = next(item for item, gear in lab.world.each(Gear) if gear.kind == "kit:clicker")
    assert get_readout(lab.world, item).text == "6 clicks"


def test_mod_adds_an_action_an_event_a_command_and_a_path(create_mod, start):
    code = """
        @dataclass(frozen=True)
        class Prayed(Event):
            investigator: Entity
        @command("bless WHO N", changes=True)
        def bless_investigator(session, investigator, count):
            for _index in range(count):
                session.world.emit(Prayed(investigator))
        def emit_prayed(world, investigator):
            world.emit(Prayed(investigator))
        def on_prayed(world, event):
            change_sanity(world, event.investigator, 2, "prayer")
        def setup(mod):
            mod.hook(ACTIONS, "pray", Verb(emit_prayed))
            mod.on(Prayed, on_prayed)
            mod.hook(PATHS, "WHO.faith", stat_field(constant("faith", 7)))
            add_commands(mod, bless_investigator)
    """
    lab = start("press p1 pious:pray\nbless p1 3", load_mods(create_mod("pious", code)), sanity=60)
    assert (lab["p1.sanity"], lab["p1.faith"]) == (68, 7)
    assert len(lab.events("pious:prayed", investigator="p1")) == 4


def test_trait_state_is_reset_for_each_contract(create_mod, start):
    code = """
        @dataclass
        class Anger:
            points: float
        @dataclass
        class Grudge:
            anger: Anger
        def on_power_tried(world, event):
            world.get(event.ghost, Grudge).anger.points += 5
        def setup(mod):
            mod.parts(Grudge)
            mod.on(PowerTried, on_power_tried)
            mod.add(HUNT_THRESHOLD, "grudge", field_of(Grudge, lambda trait: trait.anger.points))
    """
    rules = load_mods(create_mod("bog", code, WISP_TOML + "traits.grudge.anger.points = 1"))
    for _contract in range(2):
        assert start("ghost power", rules, ghost="bog:wisp")["ghost.threshold"] == 65 + 1 + 5


def test_mod_adds_a_deed_that_takes_the_world_and_the_ghost(create_mod):
    code = """
        def setup(mod):
            mod.hook(DEEDS, "sulk", lambda world, ghost: None)
    """
    assert "bog:sulk" in load_mods(create_mod("bog", code)).hooked(DEEDS)


@pytest.mark.parametrize(("language", "expected_name"), [("fr", "Follet"), ("de", "Wisp")])
def test_mod_adds_a_translation(create_mod, language, expected_name):
    catalog = b'msgid "Wisp"\nmsgstr "Follet"\n'
    rules = load_mods(create_mod("bog", files={"locale/fr/LC_MESSAGES/coldspot.po": catalog}))
    translator, error_messages = load_translator(language, rules.asset_directories.values())
    assert error_messages == []
    with translator.activate():
        assert _("Wisp") == expected_name
