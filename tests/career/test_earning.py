"""Pay, levels, the shop, gear loss, daily tasks and recording pruning."""

from datetime import timedelta
from functools import partial

import pytest

from game.base import load_rules
from game.career import recordings, tasks
from game.career.career import Career, create_ticket
from game.career.contract_setup import build_play_settings, is_eligible_for_pay
from game.career.profile import GhostRecord, Profile
from game.career.shop import Shop
from game.components.evidence import EvidenceDefinition
from game.components.reward import DailyTaskDefinition
from game.components.settings import Settings
from game.systems.objectives.pay import compute_pay
from tests.career.helpers import (
    TEST_DATE,
    WINNING_PAY,
    WINNING_SCRIPT,
    create_career,
    reopen_career,
)


def play_and_pay(career, start, script=WINNING_SCRIPT, **settings):
    """Run `script` with the gear of `career`, pay the contract, and return the receipt."""
    lab = start(script, loadout=career.apply_loadout(Settings()).loadout, **settings)
    return career.pay_out(career.issue_ticket(), lab.world)


def apply_transactions(career, shop_method, *arguments):
    """Apply `shop_method` to `career` once for each of `arguments`, and return the balance."""
    for argument in arguments:
        career.update_profile(partial(shop_method, career.shop, argument))
    return career.shop.get_balance(career.profile)


def test_pay_is_money_and_xp_and_each_ghost_has_its_record(start):
    career = create_career()
    play_and_pay(career, start)
    play_and_pay(career, start, "verdict jinn")
    play_and_pay(career, start, "kill p1\nverdict jinn", ghost="jinn")
    profile = reopen_career()[0].profile
    assert (profile.money, profile.xp, profile.contracts) == (WINNING_PAY + 50, WINNING_PAY + 50, 3)
    assert profile.ghosts == {
        "spirit": GhostRecord(met=2, named=1),
        "jinn": GhostRecord(met=1, named=1, deaths=1),
    }


def test_a_ticket_pays_once_and_an_abandoned_or_unpaid_one_never(start):
    career, world = create_career(), start(WINNING_SCRIPT).world
    paid_ticket, abandoned_ticket = career.issue_ticket(), career.issue_ticket()
    career.abandon_contract(abandoned_ticket, world)
    tickets = paid_ticket, paid_ticket, abandoned_ticket, create_ticket(pays=False)
    assert [career.pay_out(ticket, world).is_paid for ticket in tickets] == [
        True,
        False,
        False,
        False,
    ]
    assert (career.profile.money, career.profile.contracts) == (WINNING_PAY, 1)


def test_the_profile_does_not_grow_with_contracts(home, start):
    career, world = (
        create_career(money=10**6, xp=10**6, contracts=1000),
        start(WINNING_SCRIPT).world,
    )
    sizes = set()
    for _ in range(9):
        career.pay_out(career.issue_ticket(), world)
        sizes.add((home / "profile.json").stat().st_size)
    assert len(sizes) == 1


@pytest.mark.parametrize(("xp", "level"), [(0, 1), (99, 1), (100, 2), (399, 2), (3600, 7)])
def test_level_is_computed_from_xp(xp, level):
    shop = create_career().shop
    assert shop.compute_level(Profile(xp=xp)) == level
    assert shop.compute_required_xp(level) <= xp < shop.compute_required_xp(level + 1)


def test_purchases_are_limited_by_the_balance_and_the_truck_capacity():
    career = create_career()
    assert apply_transactions(career, Shop.buy_gear, *["crucifix"] * 3) == 150 - 2 * 30
    assert apply_transactions(career, Shop.buy_gear, "motion_sensor") == 90
    assert career.profile.bought == {"crucifix": 2}
    assert "crucifix*2@1" in career.apply_loadout(Settings()).loadout


def test_only_purchased_gear_sells_and_at_half_price():
    career = create_career()
    assert apply_transactions(career, Shop.buy_gear, "flashlight") == 120
    assert apply_transactions(career, Shop.sell_gear, "flashlight", "flashlight", "salt") == 135
    assert career.shop.get_owned_count(career.profile, "flashlight") == 1


def test_upgrade_requires_a_level_and_a_price():
    assert apply_transactions(create_career(xp=399), Shop.upgrade_gear, "flashlight") == 150
    assert (
        apply_transactions(create_career(xp=400), Shop.upgrade_gear, "flashlight", "flashlight")
        == 150 - 3 * 30
    )
    assert apply_transactions(create_career(xp=3600), Shop.upgrade_gear, "flashlight") == 60
    career = create_career(money=850)
    assert (
        apply_transactions(career, Shop.upgrade_gear, "flashlight", "flashlight") == 1000 - 8 * 30
    )
    assert "flashlight*1@3" in career.apply_loadout(Settings()).loadout


def test_two_career_instances_cannot_spend_the_same_money():
    first_career, second_career = create_career(), reopen_career()[0]
    assert (
        apply_transactions(first_career, Shop.buy_gear, "motion_sensor")
        == apply_transactions(second_career, Shop.buy_gear, "motion_sensor")
        == 50
    )


def test_the_free_loadout_has_a_tool_for_each_evidence():
    tools = {
        "emf5": "emf_reader",
        "freezing": "thermometer",
        "ultraviolet": "uv_light",
        "orbs": "video_camera",
        "writing": "writing_book",
        "spirit_box": "spirit_box",
        "dots": "dots",
    }
    assert len(tools) == len(load_rules().table(EvidenceDefinition))
    loadout_entries = create_career().apply_loadout(Settings()).loadout.split(",")
    assert set(loadout_entries) == {f"{tool}*1@1" for tool in (*tools.values(), "flashlight")}


@pytest.mark.parametrize(
    ("difficulty", "refund"), [("amateur", 50), ("intermediate", 25), ("professional", 0)]
)
def test_death_loses_purchased_gear_and_refunds_the_insured_fraction(start, difficulty, refund):
    career = create_career(bought={"crucifix": 2, "photo_camera": 1}, tiers={"crucifix": 2})
    receipt = play_and_pay(career, start, "kill p1\nverdict jinn", difficulty=difficulty)
    assert receipt.extra_lines == [("Insurance, on $100 of lost gear", refund)]
    profile = career.profile
    assert (profile.money, profile.xp, any(profile.bought.values())) == (refund, 0, False)
    assert profile.tiers == {"crucifix": 2}


@pytest.mark.parametrize(
    ("script", "settings"),
    [("", {}), ("kill p1", {"keep_gear": True}), ("kill p1", {"flashlights": False})],
)
def test_gear_is_kept_on_survival_with_keep_gear_or_if_not_brought(start, script, settings):
    career = create_career(bought={"flashlight": 1})
    play_and_pay(career, start, f"{script}\n{WINNING_SCRIPT}", **settings)
    assert career.profile.bought == {"flashlight": 1}


def test_abandoning_does_not_undo_a_death(start):
    career = create_career(bought={"crucifix": 1})
    lab = start("kill p1", loadout=career.apply_loadout(Settings()).loadout)
    career.abandon_contract(career.issue_ticket(), lab.world)
    assert (career.profile.bought, career.profile.money) == ({"crucifix": 0}, 15)


def test_each_day_has_three_tasks_and_any_can_be_drawn():
    rules = load_rules()
    days = [
        tasks.select_daily_tasks(rules, Profile(), TEST_DATE + timedelta(day_offset)).tasks
        for day_offset in range(100)
    ]
    assert {len(day) for day in days} == {3}
    assert set().union(*days) == set(rules.table(DailyTaskDefinition)) > {"zero_sanity"}


def test_only_a_later_day_brings_new_tasks():
    create_career(tasks={"bones": 2})
    earlier, later = (
        Career(load_rules(), [], lambda day_offset=day_offset: TEST_DATE + timedelta(day_offset))
        for day_offset in (-1, 1)
    )
    assert earlier.profile.tasks == {"bones": 2}
    assert list(later.profile.tasks.values()) == [0, 0, 0]


def test_zero_sanity_task_pays_money_and_xp_once(start):
    career = create_career(tasks={"zero_sanity": 0})
    script = "door front open\ntp p1 Kitchen\nset p1.sanity {}\nverdict jinn"
    worlds = [start(script.format(sanity)).world for sanity in (1, 0, 0)]
    extras = [career.pay_out(career.issue_ticket(), world).extra_lines for world in worlds]
    assert extras == [[], [("Task: Reach 0 sanity", 50)], []]
    earned = sum(compute_pay(world).total for world in worlds)
    assert career.profile.money == career.profile.xp == earned + 50


def test_a_task_counts_across_contracts_but_not_with_a_friendly_ghost(start):
    career = create_career(tasks={"contracts": 0})
    play_and_pay(career, start, friendly=True)
    assert (career.profile.money, career.profile.tasks) == (0, {"contracts": 0})
    assert [len(play_and_pay(career, start).extra_lines) for _ in range(4)] == [0, 0, 1, 0]
    assert career.profile.money == 4 * WINNING_PAY + 35


def test_every_task_is_completed_by_its_achievement():
    rules = load_rules()
    for key, task in rules.table(DailyTaskDefinition).items():
        profile, completed_tasks = tasks.advance_tasks(
            rules, Profile(tasks={key: 0}), {task.feat: 99}
        )
        assert (completed_tasks, profile.money, profile.xp) == ([task], task.pay, task.pay)


def test_buying_three_tools_is_a_task():
    career = create_career(tasks={"shopping": 0})
    assert apply_transactions(career, Shop.buy_gear, *["igniter"] * 4) == 150 - 40
    assert apply_transactions(career, Shop.record_purchases, 4) == 150 - 40 + 50


@pytest.mark.parametrize(
    "argument",
    [
        *("ghost=jinn", "GHOST=Jinn", " Ghost =jinn", "ghôst=jinn", "\uff47host=jinn"),
        *("room=Kitchen", "Room=kitchen", "seed=0", "SEED=1", "tier=3", "Loadout=salt"),
    ],
)
def test_specifying_ghost_room_seed_tier_or_loadout_disables_pay(argument):
    # Raises if the game does not accept this spelling.
    build_play_settings(load_rules(), [argument])
    assert not is_eligible_for_pay(["difficulty=amateur", argument])


def test_any_map_difficulty_or_weather_pays():
    assert is_eligible_for_pay(
        ["map=house", "difficulty=insanity", "weather=fog", "ghost_speed=1.5"]
    )


def test_pruning_deletes_the_oldest_recordings_except_marked_or_renamed_ones(tmp_path):
    names = [f"2030-01-01_00-00-00{copy}.json" for copy in ("", "_2", "_3", "_9", "_10")]
    for name in (*names, "mine.json"):
        (tmp_path / name).write_text(name)
    marked = recordings.mark_recording(tmp_path / names[0])
    # It was suspended, and has just been finished.
    recordings.prune_recordings(2, tmp_path / names[1])
    remaining_names = {path.name for path in tmp_path.iterdir()}
    assert remaining_names == {marked.name, "mine.json", names[1], names[4]}
    (tmp_path / names[0]).write_text("another")
    assert recordings.mark_recording(tmp_path / names[0]).read_text() == "another"
    assert marked.read_text() == names[0]
