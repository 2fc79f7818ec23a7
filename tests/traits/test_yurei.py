import pytest


@pytest.mark.parametrize(
    ("ghost", "door", "slams"),
    [
        ("yurei", "gallery_door", True),
        ("yurei", "bedroom_door", False),
        ("spirit", "gallery_door", False),
    ],
)
def test_it_slams_an_open_door_of_its_room_and_drains_all_nearby(start, ghost, door, slams):
    lab = start("tp ghost 15 11\ntp p1 17 11\ntp p2 7.6 11\ntp p3 7.4 11", ghost=ghost, players=4)
    lab.run(f"tp p4 13 11 -1\ndoor {door} open\nghost power")
    assert lab[f"door.{door}.open"] == (0 if slams else 1)
    nearby_sanity = 85 if slams else 100
    assert [lab[f"p{number}.sanity"] for number in (1, 2, 3, 4)] == [
        nearby_sanity,
        nearby_sanity,
        100,
        100,
    ]


@pytest.mark.parametrize(
    ("ghost", "script", "leaves_ajar"),
    [("yurei", "", False), ("yurei", "ghost hunt", True), ("spirit", "", True)],
)
def test_outside_hunts_it_never_leaves_a_door_ajar(start, ghost, script, leaves_ajar):
    lab = start(f"tp ghost 15 11\n{script}\nrepeat 20 ghost interact gallery_door", ghost=ghost)
    openness_values = [event["openness"] for event in lab.events("door_moved")]
    assert len(openness_values) == 20
    assert any(0 < openness < 1 for openness in openness_values) == leaves_ajar
