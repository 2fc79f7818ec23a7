"""Every value of the difficulty presets, and the settings that no other test module covers."""

import pytest
from pytest import approx

from game.components.gear import Gear
from game.components.room import Door
from game.components.settings import Difficulty
from game.systems.objectives.pay import compute_pay
from tests.support import assert_chance, build_tmx_object, list_refusal_reasons

PRESETS = ("amateur", "intermediate", "professional", "nightmare", "insanity")
EXPECTED_PRESET_VALUES = {
    "pay": (1, 2, 3, 4, 6),
    "insurance": (0.5, 0.25, 0, 0, 0),
    "sanity": (100, 100, 100, 100, 75),
    "medication": (40, 35, 30, 25, 20),
    "drain": (1, 1.5, 2, 2, 2),
    "setup": (300, 120, 0, 0, 0),
    "grace": (5, 4, 3, 2, 2),
    "hunt_duration": ("low", "medium", "high", "high", "high"),
    "kill_extension": ("none", "none", "none", "low", "low"),
    "evidence": (3, 3, 3, 2, 1),
    "activity": ("high", "medium", "low", "low", "low"),
    "roaming": ("medium", "medium", "high", "high", "high"),
    "events": ("low", "medium", "medium", "high", "high"),
    "favorite_change": ("none", "none", "low", "medium", "high"),
    "print_life": (120, 120, 120, 120, 60),
    "breaker": ("on", "off", "off", "off", "off"),
    "tells_shyness": (True, True, False, False, False),
    "doors_open": ("none", "low", "medium", "high", "high"),
    "hiding": ("very_high", "high", "medium", "low", "low"),
    "cursed": ("1", "1", "1", "1", "0"),
    "wishes": (5, 4, 3, 3, 3),
    **dict.fromkeys(
        ("breaker_on_map", "sanity_monitor", "activity_monitor"), (True, True, True, False, False)
    ),
    **dict.fromkeys(("print_chance", "player_speed", "ghost_speed"), (1,) * 5),
    **dict.fromkeys(("friendly", "keep_gear", "hunt_reads_monitor"), (False,) * 5),
    "sprint": ("on",) * 5,
    "flashlights": (True,) * 5,
    "tier": (2,) * 5,
}
TEN_CLOSETS = [
    build_tmx_object("hiding", 8 + 3 * index, 3, 1, 1, f"closet_{index}") for index in range(10)
]


def get_pay_multiplier(lab):
    """Return the difficulty's pay multiplier for the current contract."""
    return compute_pay(lab.world).factors[0][1]


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_has_the_expected_values(start, preset):
    lab = start(difficulty=preset)
    expected = {
        key: values[PRESETS.index(preset)] for key, values in EXPECTED_PRESET_VALUES.items()
    }
    assert lab.world.given(Difficulty).model_dump(exclude={"name", "summary"}) == expected
    assert (get_pay_multiplier(lab), len(lab["possessions"])) == (
        expected["pay"],
        int(expected["cursed"]),
    )


@pytest.mark.parametrize(
    ("setting", "chance"), [("none", 0), ("low", 0.25), ("medium", 0.5), ("high", 0.75)]
)
def test_inner_doors_start_open_and_exits_never(start, setting, chance):
    lab, open_count = start(doors_open=setting), 0
    for seed in range(20):
        lab.start(lab.contract.settings.copy_with(seed=seed))
        assert lab["door.front.open"] == 0
        open_count += sum(door.openness for _door, door in lab.world.each(Door))
    assert_chance(open_count, 20 * 4, chance)


def test_the_blocked_hiding_area_count_depends_on_the_setting_and_player_count(
    start_in_single_room,
):
    expected_counts = {("very_high", 1): 0, ("high", 1): 5, ("medium", 1): 7, ("low", 2): 8}
    expected_counts |= {("low", 3): 7, ("low", 4): 6, ("very_high", 4): 0, ("none", 4): 10}
    for (setting, players), count in expected_counts.items():
        lab = start_in_single_room("", *TEN_CLOSETS, hiding=setting, players=players)
        assert len(lab["hiding.blocked"]) == count


def test_blocking_leaves_the_map_as_it_was_for_the_next_contract(start):
    assert [start(hiding="none")["hiding.blocked"] for _contract in range(2)] == [["closet"]] * 2


def test_a_floor_keeps_its_last_hiding_area(start):
    assert start(hiding="low")["hiding.blocked"] == []


@pytest.mark.parametrize("hiding", ["none", "very_high"])
def test_an_investigator_cannot_enter_a_blocked_hiding_area(start_in_single_room, hiding):
    lab = start_in_single_room("tp p1 8.5 5\nhold p1 up 1", TEN_CLOSETS[0], hiding=hiding)
    assert (lab["p1.y"] > 4) == (hiding == "none")


@pytest.mark.parametrize(
    ("sprint", "expected_metres"), [("off", 8), ("on", 12.2), ("unlimited", 15)]
)
def test_the_sprint_setting_determines_the_distance_covered(
    start_in_single_room, sprint, expected_metres
):
    lab = start_in_single_room("tp p1 5 7\nkey p1 sprint on\nhold p1 right 5", sprint=sprint)
    assert lab["p1.x"] - 5 == approx(expected_metres, abs=0.1)


@pytest.mark.parametrize("factor", [0.5, 1.5])
def test_player_and_ghost_speed_factors_apply_independently(start, factor):
    player_lab, ghost_lab = start(player_speed=factor), start(ghost_speed=factor)
    assert (player_lab["p1.speed"], player_lab["ghost.speed"]) == approx((1.6 * factor, 1.7))
    assert (ghost_lab["p1.speed"], ghost_lab["ghost.speed"]) == approx((1.6, 1.7 * factor))


def test_flashlights_can_be_disabled(start):
    lab = start(flashlights=False, players=2)
    assert "flashlight" not in {gear.kind for _item, gear in lab.world.each(Gear)}


def test_a_loadout_is_all_that_the_shelf_holds(start):
    lab = start(loadout="flashlight,salt*2@3", players=2, cursed=0)
    shelf = sorted((gear.kind, gear.tier) for _item, gear in lab.world.each(Gear))
    assert shelf == [("flashlight", 2)] * 2 + [("salt", 3)] * 2


def test_a_broken_breaker_stays_off_for_everyone(start):
    lab = start("breaker on", breaker="broken")
    assert list_refusal_reasons(lab) == ["The breaker is broken."]
    lab.run("repeat 40 ghost do breaker")
    assert not lab["power"]


@pytest.mark.parametrize(("broken", "working"), [("sanity", "activity"), ("activity", "team")])
def test_each_monitor_can_be_disabled_independently(start, broken, working):
    lab = start(**{f"{broken}_monitor": False})
    assert [name for name in ("team", "activity") if lab[f"monitor.{name}"] is not None] == [
        working
    ]


def test_custom_sanity_medication_and_drain(start_indoors):
    lab = start_indoors(sanity=25, medication=75, drain=0.5, players=2)
    assert (lab["p2.sanity"], lab["p1.drain"]) == (25, approx(0.06))
    lab.run("set p2.sanity 5\ngive p2 medication\npress p2 use\nwait 11")
    assert lab["p2.sanity"] == approx(80)


# The values of each setting, from the easiest to the hardest.
VALUES_BY_HARDNESS = {
    "sanity": (100, 75, 50, 25, 0),
    "medication": (100, 40, 0),
    "drain": (0, 1, 2),
    "setup": (300, 120, 0),
    "grace": (5, 3, 0),
    "sprint": ("unlimited", "on", "off"),
    "player_speed": (1.25, 1, 0.5),
    "ghost_speed": (0.75, 1, 1.5),
    "evidence": (3, 2, 1, 0),
    "print_chance": (1, 0.25),
    "print_life": (180, 120, 15),
    "activity": ("high", "medium", "low"),
    "hiding": ("very_high", "high", "medium", "low", "none"),
    "breaker": ("on", "off", "broken"),
    **dict.fromkeys(("roaming", "events", "hunt_duration"), ("low", "medium", "high")),
    **dict.fromkeys(
        ("favorite_change", "kill_extension", "doors_open"), ("none", "low", "medium", "high")
    ),
    **dict.fromkeys(
        ("flashlights", "sanity_monitor", "activity_monitor", "breaker_on_map", "tells_shyness"),
        (True, False),
    ),
}


@pytest.mark.parametrize("setting", VALUES_BY_HARDNESS)
def test_a_harder_choice_pays_more(start, setting):
    multipliers = [
        get_pay_multiplier(start(**{setting: value})) for value in VALUES_BY_HARDNESS[setting]
    ]
    assert multipliers == sorted(set(multipliers))
    assert 1 in multipliers


def test_the_pay_multiplier_stays_between_zero_and_fifteen(start):
    assert (
        get_pay_multiplier(start(**{key: values[-1] for key, values in VALUES_BY_HARDNESS.items()}))
        <= 15
    )
    assert get_pay_multiplier(start(ghost_speed=0.5, player_speed=1.5)) == 0


@pytest.mark.parametrize("preset", PRESETS)
def test_a_customized_preset_pays_about_the_same(start, preset):
    custom_multiplier = get_pay_multiplier(start(difficulty=preset, cursed=2))
    assert custom_multiplier == approx(
        EXPECTED_PRESET_VALUES["pay"][PRESETS.index(preset)], rel=0.15
    )


@pytest.mark.parametrize("setting", ["friendly", "keep_gear"])
def test_friendly_and_keep_gear_each_cancel_all_pay(start, setting):
    assert start("verdict spirit", difficulty="insanity", **{setting: True})["result.pay"] == 0
