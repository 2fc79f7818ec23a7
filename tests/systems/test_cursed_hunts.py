"""Tests for the rules that all cursed possessions share."""

from collections import Counter

import pytest

from tests.support import (
    assert_chance,
    build_tmx_object,
    find_active_hunt,
    give_item,
    is_cursed_hunt,
    list_refusal_reasons,
    spawn_object_at,
)

POSSESSION_IDS = ["tarot", "ouija", "mirror", "music_box", "circle", "voodoo", "monkey_paw"]
USE_SCRIPTS = {
    "tarot": "give p1 tarot\npress p1 use",
    "ouija": "give p1 ouija\npress p1 use\nsay p1 where are you",
    "mirror": "give p1 mirror\npress p1 use",
    "music_box": "give p1 music_box\npress p1 use",
    "circle": "give p1 igniter\ngive p1 circle\npress p1 use",
    "voodoo": "give p1 voodoo\npress p1 use",
    "monkey_paw": "give p1 monkey_paw\npress p1 wish fog",
}


def get_possession_ids(lab):
    """Return the sorted gear ids of the contract's cursed possessions."""
    return sorted(item_name.rpartition("_")[0] for item_name in lab["possessions"])


def test_one_possession_is_chosen_uniformly_and_placed_on_the_site(start):
    lab, draw_counts = start(), Counter()
    for seed in range(70):
        lab.start(lab.contract.settings.copy_with(seed=seed))
        (item_name,) = lab["possessions"]
        lab.run(
            "tp ghost {} {} {}".format(
                *(lab[f"gear.{item_name}.{axis}"] for axis in ("x", "y", "floor"))
            )
        )
        draw_counts.update(get_possession_ids(lab))
    assert sorted(draw_counts) == sorted(POSSESSION_IDS)
    for count in draw_counts.values():
        assert_chance(count, 70, 1 / 7)


def test_cursed_setting_accepts_a_count_or_a_list(start):
    assert get_possession_ids(start(cursed=0)) == []
    assert len(set(get_possession_ids(start(cursed=3)))) == 3
    assert get_possession_ids(start(cursed=7)) == sorted(POSSESSION_IDS)
    assert get_possession_ids(start(cursed="Tarot,mirror,tarot")) == ["mirror", "tarot"]


def test_map_spawn_points_position_possessions_and_the_bone(start_in_single_room):
    lab = start_in_single_room(
        "",
        build_tmx_object("cursed_spot", 30, 5),
        build_tmx_object("bone_spot", 10, 5),
        cursed="voodoo",
    )
    (item_name,) = lab["possessions"]
    assert (lab[f"gear.{item_name}.x"], lab[f"gear.{item_name}.y"]) == (30, 5)
    lab.run("tp p1 10 6\npress p1 interact")
    assert "bone" in lab["feats"]


def test_console_spawns_both_the_mirror_prop_and_the_haunted_mirror(start_indoors):
    lab = start_indoors("give p1 mirror")
    assert lab[f"object.{spawn_object_at(lab, 'mirror', 9, 9)}.x"] == 9
    assert get_possession_ids(lab) == ["mirror"]
    spawn_object_at(lab, "haunted_mirror", 9, 11)
    assert get_possession_ids(lab) == ["mirror", "mirror"]


@pytest.mark.parametrize("gear_id", POSSESSION_IDS)
def test_use_respects_the_setup_sanity_minimum_and_then_ends_setup(start_indoors, gear_id):
    lab = start_indoors("set p1.sanity 52\n" + USE_SCRIPTS[gear_id], setup=300)
    assert (lab["setup.left"], len(lab.events("setup_ended"))) == (0, 1)
    assert lab["p1.sanity"] >= 50 if gear_id in ("tarot", "music_box") else lab["p1.sanity"] == 50


@pytest.mark.parametrize("gear_id", POSSESSION_IDS)
def test_possessions_do_not_work_off_the_site(start_indoors, gear_id):
    lab = start_indoors("tp p1 12 17\n" + USE_SCRIPTS[gear_id], setup=300)
    assert list_refusal_reasons(lab) == ["It does nothing outside."]
    assert (lab["p1.sanity"], lab["setup.left"]) == (100, 300)


@pytest.mark.parametrize(
    "setup_script",
    [
        "",
        "set setup.left 300",
        "ghost hunt\ntp p1 4 19\nwait 0.1\ntp p1 8 10",
        "tp p1 18 11\ngive p1 igniter\ngive p1 incense\npress p1 use\nwait 0.2",
    ],
    ids=["full sanity", "setup", "cooldown", "incense"],
)
def test_cursed_hunt_ignores_sanity_setup_cooldown_and_incense(start_indoors, setup_script):
    lab = start_indoors(setup_script)
    assert not lab["ghost.hunting"]
    lab.run("tarot p1 death")
    assert is_cursed_hunt(lab)


def test_every_later_hunt_is_longer_too_but_has_its_usual_grace(start_indoors):
    lab = start_indoors("tarot p1 death\ntp p1 4 19\nwait 0.1\ntp p1 8 10\nghost hunt")
    assert (lab["hunts"], find_active_hunt(lab).left, find_active_hunt(lab).grace) == (2, 35, 5)


@pytest.mark.parametrize(
    ("tier", "is_used", "is_prevented"), [(2, False, False), (3, False, True), (3, True, False)]
)
def test_only_an_unused_tier_three_crucifix_prevents_a_cursed_hunt(
    start_indoors, tier, is_used, is_prevented
):
    lab = start_indoors("tp p1 18 11")
    item_name = give_item(lab, "crucifix", tier)
    lab.run("ghost hunt\ntp ghost 19 11\n" * is_used + "tarot p1 death")
    assert lab["ghost.hunting"] != is_prevented
    assert lab[f"gear.{item_name}.reading"] == (0 if is_prevented else 2 - is_used)
    assert lab["ghost.hunt_seconds"] == (15 if is_prevented else 35)


def test_a_friendly_ghost_never_hunts(start_indoors):
    assert not start_indoors("tarot p1 death", friendly=True)["ghost.hunting"]


@pytest.mark.parametrize(
    "script",
    [
        *USE_SCRIPTS.values(),
        "tarot p1 priestess\ntarot p1 tower\ntarot p1 hermit",
        "give p1 ouija\npress p1 use\nsay p1 hide and seek",
        "tp ghost 12 10\ngive p1 music_box\npress p1 use\npress p1 drop",
        "give p1 igniter\ngive p1 circle\nrepeat 9 press p1 use",
        *(
            f"give p1 monkey_paw\npress p1 wish {wish}"
            for wish in ("see", "activity", "trap", "sanity", "safety", "knowledge", "anything")
        ),
        "give p1 photo_camera\nghost hunt\npress p1 use\nspawn voodoo 9 10\npress p1 use",
    ],
    ids=lambda script: script.replace("\n", "; ")[-40:],
)
def test_save_during_a_possession_use_resumes_identically(start_indoors, start, tmp_path, script):
    save_path = f'"{tmp_path / "save.json"}"'
    lab = start_indoors(
        f"ghost thaw\n{script}\nwait 0.5\nsave {save_path}", weather="random", hiding="none"
    )
    loaded_lab, saved_event_count = start(f"load {save_path}"), len(lab.recorder.events)
    for current_lab in (lab, loaded_lab):
        current_lab.run("wait 5\npress p1 use\nsay p1 marco")
    assert (loaded_lab["hash"], loaded_lab.recorder.events) == (
        lab["hash"],
        lab.recorder.events[saved_event_count:],
    )
