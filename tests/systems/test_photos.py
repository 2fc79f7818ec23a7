"""Tests for the photo camera and its subjects."""

import pytest
from pytest import approx

from game.components.ghost import PathFollower
from game.components.reward import PhotoAlbum, PhotoDefinition
from game.systems.queries import the_ghost
from tests.support import build_tmx_object, give_item, list_refusal_reasons, spawn_object_at

GIVE_CAMERA = "give p1 photo_camera 3\n"
TAKE_PHOTO = "press p1 use\nwait 1\n"
NO_SUBJECT_MESSAGE = "Nothing new here is worth a photo."
FAR_BONE = build_tmx_object("bone_spot", 3, 3)
PHOTO_PAY = {
    "ghost": (5, 10, 20),
    **dict.fromkeys(("bone", "dirty_water", "crucifix"), (2, 5, 10)),
    **dict.fromkeys(
        ("cursed", "interaction", "print", "footprint", "salt", "writing", "body", "dots"),
        (1, 2, 5),
    ),
}
CHARGE_PRINTS = "give p1 uv_light 3\npress p1 use\nwait 2\npress p1 drop\n"
TREAD_SALT_SCRIPT = "give p1 salt 1\npress p1 use\ntp ghost 19.4 7\nwait 0.2\n"
# By photo type id: the ghost type, an object to spawn beside it, and the script that creates the
# subject.
SUBJECT_SCENARIOS = {
    "ghost": ("spirit", "", "ghost manifest standing"),
    "dots": ("wraith", "", "give p1 dots 2\npress p1 use\nghost do dots"),
    "cursed": ("spirit", "voodoo", ""),
    "interaction": ("spirit", "phone", "ghost interact"),
    "dirty_water": ("spirit", "sink", "ghost interact"),
    "print": ("demon", "mirror", f"ghost interact\n{CHARGE_PRINTS}"),
    "crucifix": ("spirit", "crucifix", "ghost hunt"),
    "writing": ("spirit", "", "give p1 writing_book 3\npress p1 use\nghost interact"),
    "body": ("spirit", "", "tp p2 20 7\nkill p2"),
    "salt": ("spirit", "", TREAD_SALT_SCRIPT),
    "footprint": (
        "demon",
        "",
        f"{TREAD_SALT_SCRIPT}ghost thaw\nghost do home\nwait 1\nghost freeze\n{CHARGE_PRINTS}",
    ),
}


@pytest.fixture
def start_photo_scene(start_in_single_room):
    """Return a function that starts a lab with p1 facing the ghost from `distance` metres."""

    def start_scene(distance=1, script="", bone=FAR_BONE, **settings):
        scene = f"tp p1 {20 - distance} 7\nface p1 0\n{script}"
        return start_in_single_room(scene, bone, **{"cursed": 0, "setup": 0, "drain": 0} | settings)

    return start_scene


def get_photo_type_ids(lab):
    """Return the type id of each photo taken, in order."""
    return [event["kind"] for event in lab.events("photographed")]


def test_photo_pay_table(start):
    assert {
        key: definition.pay for key, definition in start().rules.table(PhotoDefinition).items()
    } == PHOTO_PAY


@pytest.mark.parametrize("type_id", SUBJECT_SCENARIOS)
def test_each_subject_gets_its_label_and_is_not_taken_twice(start_photo_scene, type_id):
    ghost, object_name, script = SUBJECT_SCENARIOS[type_id]
    lab = start_photo_scene(ghost=ghost, players=2)
    if object_name:
        spawn_object_at(lab, object_name, 20, 7)
    lab.run(f"{script}\n{GIVE_CAMERA}{TAKE_PHOTO * 2}")
    assert get_photo_type_ids(lab).count(type_id) == 1 or (
        type_id == "footprint" and type_id in get_photo_type_ids(lab)
    )
    photos = lab.world.single(PhotoAlbum).photos
    assert len({(photo.kind, photo.subject) for photo in photos}) == len(photos)


@pytest.mark.parametrize("object_name", ["crucifix", "writing_book", "sink", "phone"])
def test_untouched_objects_and_an_invisible_ghost_use_no_film(start_photo_scene, object_name):
    lab = start_photo_scene(script=f"spawn {object_name} 20 7\n{GIVE_CAMERA}{TAKE_PHOTO}")
    assert (lab["photos"], list_refusal_reasons(lab)) == ([], [NO_SUBJECT_MESSAGE])


@pytest.mark.parametrize(
    ("distance", "stars"), [(1.4, 3), (1.6, 2), (4.4, 2), (4.6, 1), (7.9, 1), (8.1, 0)]
)
def test_a_photo_is_graded_and_paid_by_distance(start_photo_scene, distance, stars):
    lab = start_photo_scene(
        distance, GIVE_CAMERA + TAKE_PHOTO, bone=build_tmx_object("bone_spot", 20, 7)
    )
    assert lab["photos"] == [f"bone:{stars}"] * bool(stars)


@pytest.mark.parametrize(("distance", "stars"), [(3.9, 3), (4.1, 2), (7.9, 2), (8.1, 1), (15, 1)])
def test_the_ghost_is_graded_from_farther(start_photo_scene, distance, stars):
    lab = start_photo_scene(distance, f"{GIVE_CAMERA}ghost hunt\npress p1 use", grace=0)
    assert lab["photos"] == [f"ghost:{stars}"]
    assert ("fine_ghost_photo" in lab["feats"]) == (stars == 3)


@pytest.mark.parametrize("script", ["ghost manifest mist", "ghost hunt"])
def test_ghost_is_no_subject_as_mist_or_during_the_grace_period(start_photo_scene, script):
    assert start_photo_scene(3, f"{GIVE_CAMERA}{script}\npress p1 use")["photos"] == []


@pytest.mark.parametrize(("seconds", "pay"), [(19.9, 5), (20.1, 0)])
def test_an_interaction_pays_up_to_five_within_twenty_seconds(start, seconds, pay):
    scene = "ghost freeze\ntp ghost 3 6\ntp p1 3.5 6\nface p1 180\nghost interact phone\n"
    lab = start(f"{scene}{GIVE_CAMERA}wait {seconds}\npress p1 use")
    assert (lab["photos"], lab["result.pay"]) == (["interaction:3"] * bool(pay), pay)


def test_each_interaction_is_a_new_photo_but_possessions_count_once(start_photo_scene):
    lab = start_photo_scene(script=f"spawn phone 20 7\nrepeat 2 ghost interact\n{GIVE_CAMERA}")
    lab.run(f"spawn voodoo 20 7.2\nspawn tarot 20 6.8\n{TAKE_PHOTO * 4}")
    assert (sorted(get_photo_type_ids(lab)), list_refusal_reasons(lab)) == (
        ["cursed", *["interaction"] * 2],
        [NO_SUBJECT_MESSAGE],
    )


def test_a_blown_out_flame_can_be_taken_though_it_is_not_counted(start_photo_scene):
    lab = start_photo_scene(script="give p1 igniter")
    item_name = give_item(lab, "firelight")
    lab.run(f"press p1 use\npress p1 drop\nghost interact {item_name}\n{GIVE_CAMERA}{TAKE_PHOTO}")
    assert (lab["photos"], lab["interactions"]) == (["interaction:3"], 0)


def test_manifestation_emf_is_not_a_subject(start_photo_scene):
    lab = start_photo_scene(script=f"ghost manifest mist\n{GIVE_CAMERA}{TAKE_PHOTO}")
    assert (lab["emf.max"], lab["photos"]) == (4, [])


def test_an_interaction_is_taken_at_its_photo_point(start_photo_scene):
    lab = start_photo_scene(
        script=f"spawn car 20 7\nghost interact\ntp p1 20 4\nface p1 90\n{GIVE_CAMERA}{TAKE_PHOTO}"
    )
    # the car's front is near, and its center is 3 m away
    assert lab["photos"] == ["interaction:3"]


@pytest.mark.parametrize(
    ("pose", "is_photographed"),
    [("7.5 11\nface p1 140", True), ("7.5 11\nface p1 130", False), ("5.3 11", False)],
)
def test_the_subject_must_be_ahead_and_in_sight(start_indoors, pose, is_photographed):
    lab = start_indoors(f"spawn voodoo 6.5 11\ntp p1 {pose}\n{GIVE_CAMERA}press p1 use")
    assert ("cursed" in get_photo_type_ids(lab)) == is_photographed


def test_camera_selects_the_higher_paying_subject(start_photo_scene):
    assert get_photo_type_ids(
        start_photo_scene(2, f"spawn voodoo 19 7\nghost manifest red\n{GIVE_CAMERA}{TAKE_PHOTO}")
    ) == ["ghost"]


@pytest.mark.parametrize(("tier", "delay"), [(1, 3), (2, 2), (3, 1)])
def test_the_flash_charges_by_tier(start_photo_scene, tier, delay):
    lab = start_photo_scene(
        script=f"spawn phone 20 7\nrepeat 2 ghost interact\ngive p1 photo_camera {tier}"
    )
    lab.run(f"press p1 use\nwait {delay - 0.1}\npress p1 use\nwait 0.1\npress p1 use")
    assert (len(get_photo_type_ids(lab)), list_refusal_reasons(lab)) == (
        2,
        ["The flash is still charging."],
    )


def test_a_camera_holds_five_and_the_journal_ten(start_photo_scene):
    lab = start_photo_scene(script="spawn phone 20 7\nrepeat 12 ghost interact")
    lab.run(f"{GIVE_CAMERA}{TAKE_PHOTO * 6}{GIVE_CAMERA}{TAKE_PHOTO * 5}{GIVE_CAMERA}{TAKE_PHOTO}")
    assert len(lab["photos"]) == 10
    assert list_refusal_reasons(lab) == [
        "This camera is out of film.",
        "The journal has no room for more photos.",
    ]


@pytest.mark.parametrize("ghost", ["phantom", "spirit"])
def test_a_phantom_vanishes_from_its_photo_which_still_pays(start_photo_scene, ghost):
    lab = start_photo_scene(3, f"{GIVE_CAMERA}ghost manifest singing\n{TAKE_PHOTO}", ghost=ghost)
    assert (lab["photos"], lab["ghost.manifesting"]) == (["ghost:3"], ghost != "phantom")
    assert lab["p1.sanity"] == approx(100)


def test_photographed_phantom_turns_invisible_and_keeps_hunting(start_photo_scene):
    lab = start_photo_scene(3, f"{GIVE_CAMERA}ghost hunt\nwait 0.04", ghost="phantom", grace=0)
    assert lab["ghost.visible"]
    lab.run("press p1 use")
    for _tick in range(55):
        assert (lab["ghost.visible"], lab["ghost.hunting"]) == (False, True)
        lab.run_ticks()


def test_tier_one_flash_attracts_a_hunting_ghost(start_indoors):
    scene = "tp ghost 15 12\ntp p1 10 10\nspawn voodoo 11 10\ngive p1 photo_camera 1\nghost thaw\n"
    lab = start_indoors(f"{scene}ghost hunt\npress p1 use", grace=0)
    assert lab.world.get(the_ghost(lab.world), PathFollower).purpose == "chase"
