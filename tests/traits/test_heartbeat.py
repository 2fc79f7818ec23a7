"""A Phantom drains sanity exactly where the heartbeat is heard."""

import pytest

from game.systems.hunt.heartbeat import can_hear_heartbeat
from tests.support import (
    START_INVESTIGATION_SCRIPT,
    build_tmx_object,
    get_named_entity,
    write_single_room_map,
)


@pytest.mark.parametrize(
    ("position", "script", "grace", "expected"),
    [
        ("29.5 7", "ghost manifest singing", 0, True),
        ("30.5 7", "ghost manifest singing", 0, False),
        ("20 3", "ghost manifest singing", 0, False),
        ("29.5 7", "ghost manifest mist", 0, False),
        ("29.5 7", "ghost hunt", 0, True),
        ("29.5 7", "ghost hunt", 3, False),
        ("29.5 7", "", 0, False),
    ],
    ids=["in range", "too far", "behind a wardrobe", "mist", "hunt", "grace", "unseen"],
)
def test_the_drain_and_the_heartbeat_agree(start, tmp_path, position, script, grace, expected):
    lab = start(
        f"{START_INVESTIGATION_SCRIPT}tp ghost 20 7\ntp p1 {position}\n{script}\nwait 1",
        map=write_single_room_map(tmp_path, build_tmx_object("wardrobe", 20, 5)),
        ghost="phantom",
        grace=grace,
        drain=0,
    )
    assert can_hear_heartbeat(lab.world, get_named_entity(lab, "p1")) == expected
    assert lab["p1.sanity"] == pytest.approx(99.5 if expected else 100)
