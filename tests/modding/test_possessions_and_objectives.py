"""Adding cursed possessions, cards, objectives and photo subjects through `game.api` alone."""

import re

from game.systems.objectives.pay import compute_pay
from game.testing import load_mods
from tests.modding.mod_files import build_square_svg
from tests.modding.test_api import MODDING_MANUAL
from tests.support import START_INVESTIGATION_SCRIPT, is_cursed_hunt, list_refusal_reasons

BELL_SOURCE = """
    @dataclass
    class Bell:
        cost: float
    def on_gear_used(world, event):
        if (bell := world.find(event.item, Bell)) and may_use(world, event.who, event.item):
            achieve(world, "church:toll")
            if not pay_price(world, event.who, bell.cost, "bell"):
                world.get(event.item, Gear).state = "broken"
                cursed_hunt(world)
    def setup(mod):
        mod.parts(Bell)
        mod.on(GearUsed, on_gear_used)
        mod.hook(ALLOWED, "toll", lambda world: not gives(world, "orbs"))
"""
BELL_TOML = re.search(r"```toml\n(\[gear\.bell\].*?)```", MODDING_MANUAL, re.DOTALL)[1]
ENTER_KITCHEN_SCRIPT = START_INVESTIGATION_SCRIPT + "tp p1 Kitchen\n"
# Only two base objectives are eligible with these settings.
FEW_OBJECTIVES_SETTINGS = {"loadout": "flashlight", "friendly": True}


def load_church_mod(create_mod):
    """Return the rules with the mod `church`, which adds a cursed bell and an objective."""
    return load_mods(
        create_mod(
            "church", BELL_SOURCE, BELL_TOML, files={"art/gear/bell.svg": build_square_svg("gold")}
        )
    )


def test_mod_possession_spawns_costs_sanity_and_starts_a_cursed_hunt(create_mod, start, tmp_path):
    rules = load_church_mod(create_mod)
    assert sum("bell" in name for name in start("", rules, cursed=8)["possessions"]) == 1
    lab = start(ENTER_KITCHEN_SCRIPT + "give p1 church:bell\nrepeat 2 press p1 use", rules)
    assert (lab["p1.sanity"], lab["setup.left"]) == (40, 0)
    lab.run(f'save "{tmp_path / "s.json"}"\nload "{tmp_path / "s.json"}"\nrepeat 3 press p1 use')
    assert (is_cursed_hunt(lab), list_refusal_reasons(lab)) == (
        True,
        ["It has nothing left to give."],
    )


def test_mod_objective_is_selected_only_when_eligible_and_pays_when_met(create_mod, start):
    rules = load_church_mod(create_mod)
    for excluding_settings in ({"cursed": 0}, {"cursed": "church:bell", "ghost": "mare"}):
        assert (
            "church:toll"
            not in start("", rules, **FEW_OBJECTIVES_SETTINGS, **excluding_settings)["objectives"]
        )
    lab = start(ENTER_KITCHEN_SCRIPT, rules, cursed="church:bell", **FEW_OBJECTIVES_SETTINGS)
    lab.run("give p1 church:bell\npress p1 use")
    assert lab.events("objective_met", objective="church:toll")
    assert compute_pay(lab.world).lines[1][1] == 40


def test_mod_adds_a_card_a_wish_a_question_and_a_photo_subject(create_mod, start):
    code = """
        def find_selfie_subjects(world, investigator):
            yield Subject(investigator, "fair:selfie", place_of(world, investigator))
        def apply_star_effect(world, investigator):
            change_sanity(world, investigator, -7, "star")
        def setup(mod):
            mod.hook(FATES, "star", apply_star_effect)
            mod.hook(SUBJECTS, "selfie", find_selfie_subjects)
    """
    data = """
        cards.star = { weight = 5, fate = "star", text = "It falls." }
        wishes.star = { text = "I wish upon a star.", summary = "It falls.", fate = "star" }
        questions.pet = { text = "Had you a pet?", cost = 1, answers = ["Cat"] }
        photos.selfie = { pay = [1, 2, 99] }
    """
    lab = start(
        ENTER_KITCHEN_SCRIPT + "tarot p1 fair:star", load_mods(create_mod("fair", code, data))
    )
    lab.run("give p1 monkey_paw\nsay p1 I wish upon a star\ngive p1 photo_camera\npress p1 use")
    lab.run("give p1 ouija\npress p1 use\nsay p1 had you a pet")
    assert (lab["p1.sanity"], lab["photos"]) == (85, ["fair:selfie:3"])
    assert lab.events("board_answered", answer="Cat")


def test_invalid_card_objective_and_question_are_reported(create_mod, get_load_error):
    data = """
        cards.star = { weight = 5, fate = "towre", text = "" }
        objectives.toll = { text = "", needs = ["slat"] }
        questions.mad = { text = "?", cost = 1, reply = "sanity", bands = [50], answers = ["No"] }
    """
    error_message = get_load_error(create_mod("fair", data=data))
    for expected_message in ('mean "tower"', 'mean "salt"', "one more answer"):
        assert expected_message in error_message
