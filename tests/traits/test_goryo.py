import pytest
from pytest import approx

from game.components.evidence import VisibleInDots
from game.components.ghost import Decided, PathFollower
from game.site.pathfinding import compute_path_length
from game.systems.queries import the_ghost
from tests.support import START_INVESTIGATION_SCRIPT, assert_chance
from tests.traits.helpers import find_ghost_component, get_decision_probabilities

PLACE_PROJECTOR_SCRIPT = (
    f"{START_INVESTIGATION_SCRIPT}tp ghost 10 9.5\n"
    "tp p1 10 9\nface p1 90\ngive p1 dots 2\npress p1 use\n"
)
USE_CAMERA_SCRIPT = "give p1 video_camera\npress p1 use"


@pytest.mark.parametrize(
    ("ghost", "script", "is_seen"),
    [
        ("goryo", f"tp p1 10 7\n{USE_CAMERA_SCRIPT}", True),
        ("goryo", "tp p1 10 7", False),
        ("goryo", f"tp p1 10 8.5\n{USE_CAMERA_SCRIPT}", False),
        ("goryo", f"tp p1 10 7\n{USE_CAMERA_SCRIPT}\ntp p2 8 12", False),
        ("wraith", "tp p1 10 8.5", True),
    ],
)
def test_its_shape_shows_only_on_camera_with_nobody_in_its_room(start, ghost, script, is_seen):
    lab = start(f"{PLACE_PROJECTOR_SCRIPT}{script}\nghost do dots\nwait 1", ghost=ghost, players=2)
    assert ("dots" in lab["p1.seen"]) == is_seen


@pytest.mark.parametrize(("ghost", "favorite"), [("goryo", "Bedroom"), ("spirit", "Kitchen")])
def test_it_never_changes_its_favorite_room(start, ghost, favorite):
    lab = start(
        "repeat 20 ghost roam Kitchen",
        ghost=ghost,
        room="Bedroom",
        sanity=0,
        favorite_change="high",
    )
    assert lab["ghost.favorite"] == favorite


@pytest.mark.parametrize(("ghost", "chance"), [("goryo", 0), ("spirit", 0.6)])
def test_it_never_roams_far(start, ghost, chance):
    assert start(ghost=ghost, sanity=0, roaming="high")["ghost.long_roam_chance"] == approx(chance)


@pytest.mark.parametrize(
    ("ghost", "calm_probabilities"),
    [("goryo", (5 / 24, 1 / 6, 5 / 8)), ("spirit", (1 / 6, 1 / 3, 1 / 2))],
)
def test_when_calm_it_roams_half_as_often(start, ghost, calm_probabilities):
    probabilities = get_decision_probabilities(start(ghost=ghost, players=2))
    expected = [
        0.995 * calm_probability + 0.005 * active_probability
        for calm_probability, active_probability in zip(
            calm_probabilities, (5 / 11, 2 / 11, 0), strict=True
        )
    ]
    assert [probabilities[decision] for decision in ("interact", "roam", "home")] == approx(
        expected
    )


@pytest.mark.parametrize(
    ("ghost", "decision", "chance"),
    [
        ("goryo", "roam", 2 / 3),
        ("goryo", "home", 0.1),
        ("wraith", "roam", 1 / 3),
        ("wraith", "home", 0),
        ("deogen", "roam", 0.5),
    ],
)
def test_how_often_a_walk_becomes_a_dots_walk(start, ghost, decision, chance):
    lab = start(ghost=ghost)
    for _walk in range(500):
        lab.world.remove(the_ghost(lab.world), VisibleInDots)
        lab.world.emit(Decided(decision))
        lab.run(f"ghost do {decision}")
    assert_chance(len(lab.events("dots_began")), 500, chance)


@pytest.mark.parametrize(("ghost", "metres"), [("goryo", 1), ("wraith", 5)])
def test_its_dots_walk_is_one_metre_long(start, ghost, metres):
    lab = start("tp ghost 15.5 11\ntp p1 20.5 11\nghost do dots", ghost=ghost)
    assert compute_path_length(find_ghost_component(lab, PathFollower).path) == approx(
        metres, abs=0.01
    )
