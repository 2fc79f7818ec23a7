"""Each ghost type has a tell, logged only if accurate and observable, with no side effects."""

import json

import pytest

from game.base import load_rules
from game.components.ghost import GhostType
from game.engine import snapshot
from game.modding.loader import ModSource
from game.traits import tells
from tests.support import START_INVESTIGATION_SCRIPT
from tests.traits.helpers import (
    BURN_INCENSE_SCRIPT,
    CONTROLLED_SETTINGS,
    LIGHT_CANDLE_SCRIPT,
    UNKILLABLE_SCRIPT,
)

ADJACENT_TO_GHOST_SCRIPT = (
    f"{START_INVESTIGATION_SCRIPT}{UNKILLABLE_SCRIPT}tp ghost 17 5\ntp p1 17.8 5\n"
)
HUNT_SCRIPT = f"{UNKILLABLE_SCRIPT}door front open\ntp p1 21 11\ntp ghost 15 11\nghost hunt\n"
EMF_READER_SCRIPT = (
    f"door front open\n{UNKILLABLE_SCRIPT}tp p1 Gallery\ngive p1 emf_reader 3\npress p1 use\n"
)
SPIRIT_BOX_SCRIPT = "give p1 spirit_box 3\npress p1 use\nrepeat 30 say p1 where are you"
ENTER_FAVORITE_ROOM_SCRIPT = f"door front open\n{UNKILLABLE_SCRIPT}tp p1 Bedroom\n"
TELL_CASES = {
    "spirit": (
        f"{ENTER_FAVORITE_ROOM_SCRIPT}tp ghost Bedroom\n"
        f"{BURN_INCENSE_SCRIPT}set p1.sanity 0\nwait 170",
        "still could not hunt",
    ),
    "wraith": (f"{HUNT_SCRIPT}face p1 180\ngive p1 salt 2\npress p1 use\nwait 5", "crossed salt"),
    "phantom": (f"{HUNT_SCRIPT}wait 6", "vanished for long"),
    "poltergeist": (
        "tp ghost 9 11\ntp p1 10 11\nrepeat 3 spawn cup 9 11\nghost power",
        "hurled {count}",
    ),
    "banshee": (
        "tp ghost 17 5\ntp p1 10 5\nface p1 0\ngive p1 parabolic_mic\npress p1 use\n"
        "repeat 30 ghost do whisper",
        "screamed",
    ),
    "jinn": (f"{HUNT_SCRIPT}wait 1", "dashed"),
    "mare": (f"{ENTER_FAVORITE_ROOM_SCRIPT}set p1.sanity 55\nwait 300", "lights off"),
    "revenant": (f"{HUNT_SCRIPT}wait 1", "leapt"),
    "shade": (
        f"{ENTER_FAVORITE_ROOM_SCRIPT}" + "tp ghost Bedroom\nwait 0.5\n" * 180,
        "dared do nothing",
    ),
    "demon": (f"{ENTER_FAVORITE_ROOM_SCRIPT}repeat 40 ghost power", "Unprovoked"),
    "yurei": (f"{ADJACENT_TO_GHOST_SCRIPT}door bedroom_door open\nghost power", "slammed"),
    "oni": (
        f"{ADJACENT_TO_GHOST_SCRIPT}ghost manifest walking\ntp p1 17.2 5\nwait 3",
        "touch took",
    ),
    "yokai": (
        f"{START_INVESTIGATION_SCRIPT}tp p1 10 5\ntp ghost 17 5\nghost hunt\nsay p1 hello",
        "did not hear",
    ),
    "hantu": (f"{HUNT_SCRIPT}breaker off\nwait 1", "breath showed"),
    "goryo": (
        f"{START_INVESTIGATION_SCRIPT}tp ghost 10 9.5\n"
        "tp p1 10 9\nface p1 90\ngive p1 dots 2\npress p1 use\n"
        "tp p1 10 7\ngive p1 video_camera\npress p1 use\nghost do dots\nwait 1",
        "camera alone",
    ),
    "myling": (
        f"{UNKILLABLE_SCRIPT}door front open\ntp p1 8 5\ntp ghost 19 5\nghost hunt\nwait 3",
        "silence",
    ),
    "onryo": (f"{ADJACENT_TO_GHOST_SCRIPT}{LIGHT_CANDLE_SCRIPT}ghost hunt", "in place of a hunt"),
    "twins": (f"{HUNT_SCRIPT}wait 1", "a shade"),
    "raiju": (f"{HUNT_SCRIPT}give p1 flashlight\npress p1 use\nwait 2", "gear that was on"),
    "obake": (f"{HUNT_SCRIPT}wait 15", "another shape"),
    "mimic": (
        f"{ADJACENT_TO_GHOST_SCRIPT}door bedroom_door open\nset ghost.acts_as yurei\nghost power\n"
        "set ghost.acts_as jinn\nghost power",
        "two different types",
    ),
    "moroi": (f"{ADJACENT_TO_GHOST_SCRIPT}{SPIRIT_BOX_SCRIPT}", "even in the light"),
    "deogen": (f"{ADJACENT_TO_GHOST_SCRIPT}{SPIRIT_BOX_SCRIPT}", "heavy breathing"),
    "thaye": (f"{HUNT_SCRIPT}wait 1", "Still young"),
}
DOOR_SLAM_SCRIPT = TELL_CASES["yurei"][0]


def list_tells(lab, substring=""):
    """Return the `tell_shown` events of `lab` whose text contains `substring`."""
    return [entry for entry in lab.events("tell_shown") if substring in entry["text"]]


def run_ghost_script(start, script, ghost, **settings):
    """Return a lab that has run `script` with `ghost`, whose favorite room is the bedroom."""
    return start(script, ghost=ghost, room="Bedroom", **CONTROLLED_SETTINGS, **settings)


@pytest.mark.parametrize("ghost", list(load_rules().table(GhostType)))
def test_every_type_has_a_tell_of_its_own(start, ghost):
    script, substring = TELL_CASES[ghost]
    lab = run_ghost_script(start, script, ghost)
    assert [entry["types"] for entry in list_tells(lab, substring)][:1] == [[ghost]]
    assert all(ghost in entry["types"] + entry["copiers"] for entry in list_tells(lab))


@pytest.mark.parametrize(
    "ghost", [key for key in TELL_CASES if key not in ("spirit", "mimic", "mare")]
)
def test_spirit_shows_no_tell_under_the_same_script(start, ghost):
    assert list_tells(run_ghost_script(start, TELL_CASES[ghost][0], "spirit")) == []


def test_tell_records_its_witness_room_values_and_imitators(start):
    (entry,) = list_tells(run_ghost_script(start, DOOR_SLAM_SCRIPT, "yurei"))
    assert (entry["who"], entry["room"], entry["values"]) == ("p1", "Bedroom", {"cost": 15})
    assert entry["copiers"] == ["mimic"]


def test_tell_of_a_shared_trait_lists_types_with_equal_parameters(start):
    (entry,) = list_tells(run_ghost_script(start, f"{HUNT_SCRIPT}wait 4", "oni"), "visible most")
    assert entry["types"] == ["oni", "deogen"]


@pytest.mark.parametrize("extra_command", ["tp p1 3 3", "set p1.sanity 0"])
def test_unobservable_behavior_logs_no_tell(start, extra_command):
    lab = run_ghost_script(
        start, DOOR_SLAM_SCRIPT.replace("ghost power", f"{extra_command}\nghost power"), "yurei"
    )
    assert lab["door.bedroom_door.open"] == 0
    assert list_tells(lab) == []


def test_a_teleport_shows_only_on_a_reader(start):
    assert list_tells(
        run_ghost_script(start, f"{EMF_READER_SCRIPT}repeat 5 ghost power", "wraith"), "teleported"
    )
    assert not list_tells(
        run_ghost_script(start, f"{EMF_READER_SCRIPT}press p1 use\nrepeat 5 ghost power", "wraith")
    )


def test_tell_is_not_repeated_during_its_cooldown(start):
    repeat_script = "door bedroom_door open\nghost power"
    lab = run_ghost_script(
        start, f"{DOOR_SLAM_SCRIPT}\nwait 44\n{repeat_script}\nwait 2\n{repeat_script}", "yurei"
    )
    assert [entry["t"] for entry in list_tells(lab)] == [0, 46]


@pytest.mark.parametrize("ghost", ["poltergeist", "obake", "twins", "mimic", "deogen"])
def test_tells_do_not_affect_random_state_or_outcome(start, ghost):
    def compute_outcome(rules=None):
        lab = start(f"{HUNT_SCRIPT}wait 20\nghost power\nwait 5", rules, ghost=ghost, grace=0)
        state = json.loads(snapshot.serialize_world(lab.world))
        del state["base:tell_cooldowns"]
        for _ghost, fields in state.get("base:imitates", ()):
            del fields["candidate_types"]
        return state, [entry for entry in lab.recorder.events if entry["event"] != "tell_shown"]

    class InfiniteCooldowns(dict):
        def __contains__(self, _text):
            return True

        def __missing__(self, _text):
            return float("inf")

    def disable_tells(mod):
        mod.disable_system("HuntWatching")
        mod.on(
            tells.ContractStarted,
            lambda world, _event: setattr(
                world.single(tells.TellCooldowns), "times", InfiniteCooldowns()
            ),
        )

    assert compute_outcome() == compute_outcome(load_rules(ModSource("mute", "1", disable_tells)))
