"""Autonomous bot behavior."""

from pathlib import Path

import pytest

from game.api import JOBS, GhostType, Job, ModSource, Step
from game.base import load_rules
from game.bots.steps import build_go_step, build_wait_step
from game.components.bots import Bot, BotBlackboard
from game.components.evidence import EvidenceDefinition
from game.components.gear import Hands
from game.contract.settings import parse_settings
from game.systems.gear_state import has_active_electronics
from game.systems.queries import apart, is_in_truck, place_of
from game.testing import load_mods
from game.tooling.bot_trial import simulate_trial
from tests.support import get_named_entity

MAP_NAMES = ("house", "farmhouse", "campsite", "school", "prison", "asylum")
EXAMPLES_DIRECTORY = Path(__file__).parents[2] / "examples"


def run_trial(*setting_tokens, rules=None):
    """Play a whole contract with four bots and `setting_tokens`, and return its result."""
    rules = rules or load_rules()
    return simulate_trial(rules, parse_settings(rules, ["bots=4", *setting_tokens]))


@pytest.mark.parametrize(
    ("map_name", "ghost"),
    list(zip(MAP_NAMES, ("goryo", "mimic", "shade", "twins", "wraith", "mare"), strict=True)),
)
def test_four_bots_name_the_ghost(map_name, ghost):
    result = run_trial(f"map={map_name}", f"ghost={ghost}")
    assert (result.error, result.verdict) == (None, ghost)


def test_a_mods_ghost_is_found_by_its_evidence():
    result = run_trial("ghost=bog:wisp", rules=load_mods(EXAMPLES_DIRECTORY / "bog"))
    assert (result.verdict, set(result.evidence_at)) == ("bog:wisp", {"emf5", "orbs", "writing"})


def test_without_tools_bots_guess_after_the_timeout():
    result = run_trial("loadout=flashlight", "bots=1", "players=1", "friendly=true")
    assert result.finished
    assert 1200 < result.seconds < 1260


@pytest.mark.parametrize("map_name", MAP_NAMES)
def test_a_bot_walks_to_every_room(start, map_name):
    lab = start("ghost freeze", map=map_name, bots=1, players=1, friendly=True)
    (investigator, state), site = lab.world.each(Bot)[0], lab.contract.site
    for room in site.favorite_candidates:
        goal = site.room_samplers[room].largest_triangle_center
        state.plan = [build_go_step(goal, sprint=True), build_wait_step(99)]
        while state.plan[0].do == "run":
            lab.contract.step()
        assert apart(place_of(lab.world, investigator), goal) < 0.5, room


@pytest.mark.parametrize("is_breaker_on_map", [True, False])
def test_bots_find_the_breaker(start, is_breaker_on_map):
    lab = start(
        "ghost freeze",
        map="house",
        bots=2,
        players=2,
        breaker="off",
        breaker_on_map=is_breaker_on_map,
    )
    lab.run("wait 90")
    assert lab["power"]
    assert lab.events("called_out", topic="power")


def test_bots_light_the_room_and_darken_it_to_ask(start):
    lab = start(map="house", bots=4, ghost="jinn", room="Kitchen")
    lit_when_asking, ever_lit = set(), False
    while len(lab.events("spoke")) < 4:
        question_count = len(lab.events("spoke"))
        lab.run("wait 0.2")
        ever_lit = ever_lit or any(event["by"] and event["on"] for event in lab.events("switched"))
        if len(lab.events("spoke")) > question_count:
            lit_when_asking.add(lab["room.Kitchen.lit"])
    assert (ever_lit, lit_when_asking) == (True, {0})


def test_in_a_hunt_bots_switch_electronics_off_and_hide(start):
    lab = start("ghost freeze\nwait 25", map="house", bots=4, hunt_duration="high")
    bots = [investigator for investigator, _bot in lab.world.each(Bot)]
    assert all(has_active_electronics(lab.world, investigator) for investigator in bots)
    lab.run("\n".join(f'tp p{number} "Main Bedroom"' for number in range(1, 5)))
    lab.run("ghost hunt\nwait 1")
    assert not any(has_active_electronics(lab.world, investigator) for investigator in bots)
    lab.run("wait 20")
    positions = [place_of(lab.world, investigator) for investigator in bots]
    assert all(
        lab.contract.site.floors[position.floor].find_hiding_area(position.x, position.y)
        for position in positions
    )


def test_after_a_hunt_a_bot_fetches_incense_and_burns_it_when_cornered(start):
    loadout = "flashlight,incense,igniter"
    lab = start("ghost freeze", map="house", bots=1, players=1, loadout=loadout, grace=0)
    blackboard = lab.world.single(BotBlackboard)
    blackboard.hunt_count, blackboard.room_scores["Kitchen"] = 1, 20
    lab.run("wait 40")
    assert None not in lab.world.get(get_named_entity(lab, "p1"), Hands).slots
    lab.run("tp p1 Kitchen\ntp ghost Kitchen\nghost hunt\nwait 3")
    assert lab.events("smudged", hunting=True)


def test_a_bot_with_low_sanity_takes_medication_and_leaves_the_truck(start):
    lab = start("ghost freeze", map="house", bots=1, players=1, sanity=20, friendly=True)
    lab.run("wait 30")
    assert len(lab.events("swallowed", who="p1")) == 1
    assert not is_in_truck(lab.world, get_named_entity(lab, "p1"))


def test_a_bot_picks_up_a_dead_bots_tools(start):
    lab = start("ghost freeze\nwait 20", map="house", bots=2, players=2, loadout="thermometer")
    holder, other = ("p1", "p2") if lab["p1.holding"] == "thermometer" else ("p2", "p1")
    lab.run(f"kill {holder}\nwait 40")
    assert lab[f"{other}.holding"] == "thermometer"


def test_a_mod_can_add_a_job(start):
    def setup(mod):
        whistle = [Step("press", what="say la la"), Step("wait", seconds=4)]
        mod.hook(JOBS, "whistle", Job(5, lambda _bot: whistle.copy()))

    lab = start("wait 10", rules=load_rules(ModSource("tune", "1", setup)), bots=1)
    assert [event["words"] for event in lab.events("spoke", who="p2")] == ["la la"] * 3


def test_bots_search_for_a_mods_evidence_with_its_tool(start):
    rules = load_mods(EXAMPLES_DIRECTORY / "ectoplasm")
    evidence = next(key for key in rules.table(EvidenceDefinition) if ":" in key)
    ghost = next(
        key for key, ghost_type in rules.table(GhostType).items() if evidence in ghost_type.evidence
    )
    result = run_trial(f"ghost={ghost}", rules=rules)
    assert (result.verdict, evidence in result.evidence_at) == (ghost, True)


def test_incense_that_burns_away_on_a_dead_bot_is_forgotten(start):
    lab = start("ghost freeze", map="house", bots=2, players=2, loadout="flashlight")
    lab.run("give p2 igniter\ngive p2 incense\npress p2 use\nwait 1\nkill p2\nwait 30")
    assert lab["p1.job"].startswith("search")
