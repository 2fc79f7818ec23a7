"""Each object that the ghost interacts with: its animation, sound, EMF level and photo point."""

from unittest.mock import Mock

import pytest
from pytest import approx

from game.base import load_rules
from game.components.emf import EmfSource
from game.components.interaction import AppearanceOverride, InteractionDefinition, Touchable
from game.components.light import Switch
from game.components.spatial import Facing
from game.engine.errors import BadInput
from game.modding.loader import ModSource
from game.render_layers.canvas import LAYERS
from game.site.catalog import ObjectDefinition
from tests.support import (
    assert_chance,
    build_tmx_object,
    get_named_entity,
    list_emitted_sounds,
    spawn_object_at,
)

NO_EMF_FIVE_SETTINGS = {"ghost": "demon"}
EXPECTED_SOUNDS = {
    "phone": "phone",
    "wall_phone": "phone",
    "mobile_phone": "mobile_phone",
    "radio": "radio",
    "piano": "piano",
    "guitar": "guitar",
    "rocking_chair": "rocking_chair",
    "clock": "clock",
    "bear_trap": "bear_trap",
    "car": "car_alarm",
    "tv": "tv",
    "computer": "computer",
    "lamp": "switch",
    "floor_lamp": "switch",
    "shower": "shower",
    "sink": "water",
    "basin": "water",
    "mirror": "knock",
    "tent": "strike",
    "sign": "strike",
    "mannequin": "mannequin",
}
# Offsets from the object's center to its front, keyboard or handle. The car faces up.
PHOTO_Y_OFFSET_RANGES = {"car": (-2.2, -1.5), "computer": (0.05, 0.31), "shower": (-0.5, -0.2)}
GONG_TOML = """
[objects.gong]
name = "Gong"
art = "objects/clock"
size = [0.8, 0.3]
interactions = ["gong"]
[interactions.gong]
name = "strike a gong"
sound = "clock"
"""


def get_last_photo_point(lab):
    """Return the photo point of the newest EMF source."""
    return lab.world.each(EmfSource)[-1][1].photo


def is_shaking(lab, name):
    """Return whether the interaction animation of the object `name` is playing."""
    return lab.world.get(get_named_entity(lab, name), Touchable).animated_until > lab["time"]


def load_rules_with_toml(mod_directory, toml_text):
    """Return the base rules plus a mod called `more`, whose data is `toml_text`."""
    (mod_directory / "more.toml").write_text(toml_text)
    return load_rules(ModSource("more", "1", lambda mod: mod.data(mod_directory)))


@pytest.mark.parametrize("object_id", EXPECTED_SOUNDS)
def test_a_fixture_shakes_sounds_counts_and_leaves_emf_two_and_a_photo_point(
    start_in_single_room, object_id
):
    lab = start_in_single_room(**NO_EMF_FIVE_SETTINGS)
    name = spawn_object_at(lab, object_id, 21, 7)
    assert not is_shaking(lab, name)
    lab.run(f"ghost interact {name}")
    assert (is_shaking(lab, name), list_emitted_sounds(lab)[-1]) == (
        True,
        EXPECTED_SOUNDS[object_id],
    )
    assert (lab["interactions"], lab["emf.count"], lab["emf.max"]) == (1, 1, 2)
    low, high = PHOTO_Y_OFFSET_RANGES.get(object_id, (0, 0))
    assert get_last_photo_point(lab).x == approx(lab[f"object.{name}.x"])
    assert low - 1e-6 <= get_last_photo_point(lab).y - lab[f"object.{name}.y"] <= high + 1e-6


@pytest.mark.parametrize(
    ("object_name", "ghost_position", "sound", "emf", "expected_photo_point"),
    [
        ("living_door", "7 4", "door_creak", 2, (6, 4.5)),
        ("bay", "9 4", "knock", 2, (10, 2)),
        ("kitchen_switch", "8 10", "switch", 2, (6.3, 9)),
        ("cup", "8 10", "whoosh", 3, (8, 11)),
    ],
)
def test_doors_windows_switches_and_props_sound_count_and_leave_emf(
    start, object_name, ghost_position, sound, emf, expected_photo_point
):
    lab = start(f"tp ghost {ghost_position}\nghost interact {object_name}", **NO_EMF_FIVE_SETTINGS)
    assert (list_emitted_sounds(lab), lab["emf.max"], lab["interactions"]) == ([sound], emf, 1)
    assert get_last_photo_point(lab)[:2] == approx(expected_photo_point)


def test_the_breaker_sounds_counts_and_leaves_emf(start_in_single_room):
    lab = start_in_single_room("tp ghost 40 10\nghost interact fuses", **NO_EMF_FIVE_SETTINGS)
    assert (lab["power"], list_emitted_sounds(lab)[-1], lab["emf.max"]) == (False, "breaker_off", 2)
    assert (lab["interactions"], get_last_photo_point(lab)[:2]) == (1, approx((41.7, 11)))


def test_a_television_is_photographed_at_its_remote(start):
    lab = start("tp ghost 12 4")
    spawn_object_at(lab, "remote", 9, 12)
    spawn_object_at(lab, "remote", 9, 6)
    lab.run("ghost interact tv")
    assert get_last_photo_point(lab)[:2] == (9, 6)


@pytest.mark.parametrize("object_id", ["radio", "tv", "computer", "lamp", "shower"])
def test_repeated_interactions_toggle_an_appliance(start_in_single_room, object_id):
    lab, states = start_in_single_room(), []
    name = spawn_object_at(lab, object_id, 21, 7)
    for _iteration in range(3):
        lab.run(f"ghost interact {name}")
        switch = lab.world.find(get_named_entity(lab, name), Switch)
        states.append(
            switch.on if switch else lab.world.has(get_named_entity(lab, name), AppearanceOverride)
        )
    assert states == [True, False, True]


@pytest.mark.parametrize(
    ("object_id", "expected_appearance", "expected_count"),
    [
        ("painting", ("fallen", ""), 1),
        ("bear_trap", ("shut", ""), 1),
        ("sink", ("", "dirty_water"), 3),
    ],
)
def test_some_fixtures_keep_their_changed_appearance(
    start_in_single_room, object_id, expected_appearance, expected_count
):
    lab = start_in_single_room()
    name = spawn_object_at(lab, object_id, 21, 7)
    lab.run(f"repeat 3 ghost interact {name}\nwait 10")
    assert (
        lab.world.get(get_named_entity(lab, name), AppearanceOverride),
        lab["interactions"],
    ) == (
        AppearanceOverride(*expected_appearance),
        expected_count,
    )


def test_a_painting_falls_with_emf_two_or_three(start_in_single_room):
    lab = start_in_single_room(**NO_EMF_FIVE_SETTINGS)
    for _painting in range(60):
        lab.run(f"ghost interact {spawn_object_at(lab, 'painting', 21, 7)}")
    assert {event["emf"] for event in lab.events("interaction")} == {2, 3}
    assert list_emitted_sounds(lab).count("painting_fall") == 60
    assert_chance(len(lab.events("interaction", emf=3)), 60, 0.5)


def test_a_teddy_bear_twists_and_laughs(start):
    lab = start("tp ghost 11 10\nlights Kitchen on", **NO_EMF_FIVE_SETTINGS)
    name = spawn_object_at(lab, "teddy", 12, 10)
    lab.run(f"ghost interact {name}")
    assert (list_emitted_sounds(lab)[-1], lab["emf.max"], lab["interactions"]) == ("teddy", 2, 1)
    assert lab.world.get(get_named_entity(lab, name), Facing).degrees != 0


def test_a_mannequin_turns_or_moves_and_stays_in_its_room(start):
    lab, positions = start(), set()
    name = spawn_object_at(lab, "mannequin", 15, 9)
    for _iteration in range(60):
        x, y = lab[f"object.{name}.x"], lab[f"object.{name}.y"]
        positions.add((x, y))
        lab.run(f"tp ghost {x} {y}\nghost interact {name}")
    assert 1 < len(positions) < 60
    assert all(14 < x < 22 and 8 < y < 14 for x, y in positions)


def test_a_new_fixture_can_be_defined_in_data_alone(start_in_single_room, tmp_path):
    lab = start_in_single_room(
        rules=load_rules_with_toml(tmp_path, GONG_TOML + 'effect = "stir"\nemf = [3]'),
        **NO_EMF_FIVE_SETTINGS,
    )
    name = spawn_object_at(lab, "more:gong", 21, 7)
    lab.run("ghost interact")
    assert lab.events("interaction", object=name, kind="more:gong", emf=3)
    assert (is_shaking(lab, name), list_emitted_sounds(lab)[-1]) == (True, "clock")


@pytest.mark.parametrize(
    "extra_toml", ['effect = "stri"', 'effect = "toggle"', 'effect = "stir"\nemf = []']
)
def test_an_invalid_fixture_definition_is_rejected_on_loading(tmp_path, extra_toml):
    with pytest.raises(BadInput, match=r"interactions\.gong"):
        load_rules_with_toml(tmp_path, GONG_TOML + extra_toml)


def test_every_randomly_selected_interaction_is_supported_by_an_object():
    rules = load_rules()
    supported_ids = {
        interaction
        for definition in rules.table(ObjectDefinition).values()
        for interaction in definition.interactions
    }
    assert supported_ids == {
        key for key, interaction in rules.table(InteractionDefinition).items() if interaction.drawn
    }


def test_a_shower_has_one_sound_for_starting_and_another_for_stopping(start_in_single_room):
    lab = start_in_single_room(
        "repeat 3 ghost interact stall", build_tmx_object("shower", 21, 7, name="stall")
    )
    heard = [sound for sound in list_emitted_sounds(lab) if sound.startswith("shower")]
    assert heard == ["shower", "shower_off", "shower"]


@pytest.mark.parametrize(("object_id", "hood_y"), [("car", 7 - 2.2), ("prison_van", 7 + 2.6)])
def test_a_vehicles_photo_point_is_on_its_hood(start_in_single_room, object_id, hood_y):
    lab = start_in_single_room(
        "ghost interact vehicle", build_tmx_object(object_id, 22, 7, name="vehicle")
    )
    ((_entity, source),) = lab.world.each(EmfSource)
    assert source.photo[:2] == pytest.approx((22, hood_y), abs=0.5)


@pytest.mark.parametrize(("calm", "opacity_count"), [(False, 2), (True, 1)])
def test_a_car_alarm_flashes_four_lights_for_its_duration(
    start_in_single_room, calm, opacity_count
):
    lab = start_in_single_room(
        "ghost interact vehicle", build_tmx_object("car", 22, 7, name="vehicle")
    )

    def draw_opacities():
        """Draw the `alarms` layer, and return the opacity of each sprite."""
        canvas = Mock(calm=calm)
        lab.world.rules.hooked(LAYERS)["alarms"](lab.world, canvas)
        return [call.kwargs["opacity"] for call in canvas.sprite.call_args_list]

    opacities = []
    for _frame in range(5):
        lab.run("wait 0.2")
        opacities += draw_opacities()
    assert (len(opacities), len(set(opacities))) == (5 * 4, opacity_count)
    lab.run("wait 4.1")
    assert draw_opacities() == []
