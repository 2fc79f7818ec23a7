"""The Wraith's teleport and the Phantom's walk."""

import math

import pytest
from pytest import approx

from game.components.emf import EmfSource
from game.components.ghost import Decided, PathFollower
from game.components.spatial import Position
from tests.support import assert_chance, assert_spans_range, get_xy, write_single_room_map
from tests.traits.helpers import BURN_INCENSE_SCRIPT, find_ghost_component, step_until


def get_emf_sources(lab):
    """Return (level, approximate position) for each EMF source."""
    return [
        (source.level, approx((position.x, position.y)))
        for _entity, (source, position) in lab.world.query(EmfSource, Position)
    ]


@pytest.mark.parametrize(("evidence", "peak_chance"), [(3, 1 / 3), (0, 0)])
def test_a_wraith_lands_within_three_metres_of_anyone_and_leaves_emf(
    start, tmp_path, evidence, peak_chance
):
    script = "tp p1 10 7\ntp p2 35 7"
    lab = start(
        script, map=write_single_room_map(tmp_path), ghost="wraith", players=3, evidence=evidence
    )
    destinations = []
    for _trial in range(400):
        lab.run("ghost power")
        destinations.append(get_xy(lab, "ghost"))
    distances = [
        min(math.dist(position, get_xy(lab, player)) for player in ("p1", "p2"))
        for position in destinations
    ]
    assert_spans_range(distances, 0, 3)
    assert_chance(sum(x < 20 for x, _y in destinations), 400, 0.5)
    levels, source_positions = zip(*get_emf_sources(lab), strict=True)
    assert list(source_positions) == destinations
    assert set(levels) <= {2, 5}
    assert_chance(levels.count(5), 400, peak_chance)


@pytest.mark.parametrize(("ghost", "floor"), [("wraith", -1), ("spirit", 0)])
def test_a_wraith_reaches_another_floor_and_keeps_its_favorite_room(start, ghost, floor):
    script = "tp p1 Cellar\nrepeat 20 ghost power"
    lab = start(script, ghost=ghost, room="Bedroom", sanity=0, favorite_change="high")
    assert (lab["ghost.floor"], lab["ghost.favorite"]) == (floor, "Bedroom")


@pytest.mark.parametrize("ghost", ["wraith", "phantom"])
def test_neither_goes_to_someone_off_the_site(start, ghost):
    lab = start("tp ghost 17 5\nghost power\nwait 3", ghost=ghost)
    assert (get_xy(lab, "ghost"), lab["emf.count"]) == ((17, 5), 0)


def test_a_phantom_walks_to_someone_stops_one_to_five_metres_short_and_leaves_emf(start, tmp_path):
    lab, distances = start("tp p1 20 7", map=write_single_room_map(tmp_path), ghost="phantom"), []
    for _walk in range(40):
        lab.run("tp ghost 14 7\nghost power")
        assert get_xy(lab, "ghost") == (14, 7)
        step_until(lab, lambda: not find_ghost_component(lab, PathFollower).path, 10)
        distances.append(math.dist(get_xy(lab, "ghost"), get_xy(lab, "p1")))
        assert get_emf_sources(lab)[-1] == (2, get_xy(lab, "ghost"))
    assert_spans_range(distances, 1, 5)


@pytest.mark.parametrize(("ghost", "floor"), [("phantom", -1), ("spirit", 0)])
def test_a_phantom_walks_to_another_floor_and_keeps_its_favorite_room(start, ghost, floor):
    script = "tp p1 6.6 8.6 -1\nghost power\nwait 19"
    lab = start(script, ghost=ghost, room="Bedroom", sanity=0, favorite_change="high")
    assert (lab["ghost.floor"], lab["ghost.favorite"]) == (floor, "Bedroom")


@pytest.mark.parametrize("ghost", ["wraith", "phantom", "banshee"])
def test_a_mimic_confined_as_a_yurei_stays_confined_after_changing_type(start, ghost):
    script = f"tp ghost 17 5\ntp p1 18 5\nset ghost.acts_as yurei\n{BURN_INCENSE_SCRIPT}tp p1 10 4"
    lab = start(f"{script}\nset ghost.acts_as {ghost}", ghost="mimic", room="Kitchen")
    for _trial in range(15):
        lab.world.emit(Decided("roam"))
        lab.run("ghost power\nwait 2")
        assert lab["ghost.room"] == "Kitchen"
