"""What dead investigators can and cannot do."""

from pytest import approx

from tests.support import START_INVESTIGATION_SCRIPT, get_xy, spawn_object_at


def test_the_dead_have_unlimited_stamina(start_in_single_room):
    lab = start_in_single_room("tp p1 4 7\nkill p1\nkey p1 sprint on\nhold p1 right 8", players=2)
    assert lab["p1.x"] == approx(4 + 3 * 8)


def test_the_dead_pass_through_shut_doors_but_not_walls(start):
    lab = start("tp p1 5 4.5\nkill p1\nhold p1 right 2", players=2)
    assert (lab["p1.room"], lab["door.living_door.open"]) == ("Living Room", 0)
    lab.run("tp p1 5 11\nhold p1 right 2")
    assert lab["p1.room"] == "Hall"


def test_the_dead_toss_props_without_counting_as_an_interaction(start):
    lab = start("tp p1 7.5 11\nface p1 0\npress p1 interact", players=2)
    assert not lab.events("thrown")
    lab.run("kill p1\npress p1 interact\nwait 1")
    assert get_xy(lab, "object.cup") != (8, 11)
    assert (lab["interactions"], lab["emf.count"]) == (0, 0)


def test_the_dead_cannot_use_gear_or_switches(start):
    lab = start("tp p1 15 10.6\nface p1 180\nkill p1", players=2)
    spawn_object_at(lab, "flashlight", 14.6, 10.6)
    lab.run("press p1 interact")
    assert (lab["p1.holding"], lab["room.Gallery.lit"], len(lab.events("refused"))) == (None, 0, 1)


def test_the_ghost_neither_manifests_to_the_dead_nor_chases_them(start):
    lab = start(
        START_INVESTIGATION_SCRIPT + "tp ghost 18 11\ntp p1 19 11\nkill p1\nghost manifest",
        players=2,
        grace=0,
    )
    assert not lab["ghost.manifesting"]
    lab.run("tp p2 8 10 -1\nghost hunt\nwait 2")
    assert (lab["ghost.hunting"], lab["ghost.speed"]) == (True, approx(1.7))
