"""Manifestation probabilities and sanity costs by ghost type."""

from collections import Counter

import pytest
from pytest import approx

from game.systems.ghost.manifestation import end_manifestation
from game.systems.queries import the_ghost
from tests.support import START_INVESTIGATION_SCRIPT, assert_chance, write_single_room_map
from tests.traits.helpers import CONTROLLED_SETTINGS


@pytest.mark.parametrize(
    ("ghost", "probabilities"),
    [
        (
            "spirit",
            {
                "mist": 0.25,
                "walking": 0.25,
                "singing": 0.25,
                "burst": 0.083,
                "full": 1 / 3,
                "shadow": 1 / 3,
            },
        ),
        ("banshee", {"singing": 0.54}),
        ("mare", {"burst": 0.139}),
        ("shade", {"mist": 0.6, "singing": 0, "shadow": 2 / 3}),
        ("oni", {"mist": 0, "walking": 0.5, "full": 2 / 3}),
    ],
)
def test_the_probability_of_each_kind_and_look(start, ghost, probabilities):
    lab = start(f"{START_INVESTIGATION_SCRIPT}tp ghost 17 5\ntp p1 18 5", ghost=ghost)
    for _trial in range(1200):
        lab.run("ghost manifest")
        end_manifestation(lab.world, the_ghost(lab.world))
    counts = Counter(event[key] for event in lab.events("manifested") for key in ("kind", "look"))
    for name, probability in probabilities.items():
        assert_chance(counts[name], 1200, probability)


@pytest.mark.parametrize(("ghost", "cost"), [("oni", 20), ("spirit", 10)])
def test_touching_an_oni_ends_the_event_and_costs_double(start, ghost, cost):
    setup_script = (
        f"{START_INVESTIGATION_SCRIPT}tp ghost 17 5\ntp p1 18 5\nghost manifest walking\nwait 2"
    )
    lab = start(setup_script, ghost=ghost, **CONTROLLED_SETTINGS)
    assert (lab["p1.sanity"], lab["ghost.manifesting"]) == (100 - cost, False)


@pytest.mark.parametrize(
    ("ghost", "x", "script", "sanity_loss"),
    [
        ("phantom", 19.9, "ghost manifest singing", 2),
        ("phantom", 19.9, "ghost hunt", 2),
        ("phantom", 20.1, "ghost manifest singing", 0),
        ("phantom", 15, "", 0),
        ("spirit", 15, "ghost manifest singing", 0),
    ],
)
def test_a_visible_phantom_drains_half_a_point_a_second_within_ten_metres(
    start, tmp_path, ghost, x, script, sanity_loss
):
    setup_script = f"{START_INVESTIGATION_SCRIPT}tp ghost 10 7\ntp p1 {x} 7\n{script}\nwait 4"
    lab = start(
        setup_script, map=write_single_room_map(tmp_path), ghost=ghost, **CONTROLLED_SETTINGS
    )
    assert lab["p1.sanity"] == approx(100 - sanity_loss, abs=0.05)


def test_a_wall_shields_from_a_phantom_and_light_does_not(start):
    setup_script = (
        f"{START_INVESTIGATION_SCRIPT}tp ghost 15 7\ntp p1 19 7\n"
        "tp p2 13 7\nlights Bedroom on\nghost hunt\nwait 4"
    )
    lab = start(setup_script, ghost="phantom", players=2, **CONTROLLED_SETTINGS)
    assert (lab["p1.sanity"], lab["p2.sanity"]) == approx((98, 100), abs=0.05)
