"""Fixtures that start a lab in a common initial state."""

import pytest

from tests.support import START_INVESTIGATION_SCRIPT, write_single_room_map


@pytest.fixture
def start_in_single_room(start, tmp_path):
    """Return a `start` variant: one long dark room, begun, with the ghost frozen at (20, 7)."""

    def start_lab(script="", *shapes, size="small", **settings):
        map_path = write_single_room_map(tmp_path, *shapes, size=size)
        return start(
            f"{START_INVESTIGATION_SCRIPT}tp ghost 20 7\n{script}", map=map_path, **settings
        )

    return start_lab


@pytest.fixture
def start_indoors(start):
    """Return a `start` variant: no setup or drain, p1 in Kitchen, the ghost frozen in Gallery."""

    def start_lab(script="", **settings):
        default_settings = {"room": "Bedroom", "setup": 0, "drain": 0, "cursed": 0}
        initial_script = f"{START_INVESTIGATION_SCRIPT}tp ghost 19 11\ntp p1 8 10\nface p1 0\n"
        return start(initial_script + script, **default_settings | settings)

    return start_lab
