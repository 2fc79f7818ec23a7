"""The `ping` action."""

import pytest

from game.components.investigator import Ping
from game.engine.errors import BadInput
from game.systems.investigator.pings import list_active_pings


def get_ping_xy(lab):
    (ping,) = list_active_pings(lab.world)
    return pytest.approx(ping.at[:2])


@pytest.mark.parametrize(
    ("script", "expected_xy"),
    [
        ("tp p1 10 7\nface p1 0", (15, 7)),
        ("tp p1 10 4\nface p1 270", (10, 2.15)),
        ("tp p1 4 10\nface p1 90", (4, 15)),
        ("tp p1 4 10\nface p1 90\ndoor front shut", (4, 11.85)),
        ("tp p1 10 7\nface p1 180\nkill p1", (5, 7)),
    ],
)
def test_it_marks_the_faced_point_up_to_an_obstacle(start_in_single_room, script, expected_xy):
    lab = start_in_single_room(f"{script}\npress p1 ping")
    assert get_ping_xy(lab) == expected_xy


def test_coordinates_are_on_the_same_floor_and_within_the_map(start_in_single_room):
    lab = start_in_single_room("press p1 ping 30 5")
    assert lab.events("pinged", who="p1", at=[30, 5, 0])
    lab.run("press p1 ping -1e9 5")
    assert get_ping_xy(lab) == (lab.contract.site.plan.bounds[0], 5)
    for arguments in ("1", "nan 1", "1 inf"):
        with pytest.raises(BadInput):
            lab.run(f"press p1 ping {arguments}")


def test_each_investigator_has_one_for_five_seconds(start):
    lab = start("press p1 ping\npress p2 ping\nwait 2\npress p1 ping\nwait 2.9", players=2)
    assert len(lab.world.each(Ping)) == 2
    lab.run("expect pings = [p1,p2]\nwait 0.2\nexpect pings = [p1]\nwait 2\nexpect pings = []")


def test_it_ignores_the_ghost_and_makes_no_noise(start_in_single_room):
    lab = start_in_single_room("tp p1 18 7\nface p1 0\nghost hunt")
    event_count = len(lab.recorder.events)
    lab.run("press p1 ping")
    assert get_ping_xy(lab) == (23, 7)
    assert [event["event"] for event in lab.recorder.events[event_count:]] == ["pinged"]
