"""A complete investigation of the bedroom with real gear, for every ghost type."""

import pytest

from tests.traits.helpers import CONTROLLED_SETTINGS, EVIDENCE_BY_TYPE

PLACE_GEAR_SCRIPT = """
door front open
set room.Bedroom.temperature 1
tp ghost 16 5
tp p1 14.6 7.4
face p1 315
give p1 video_camera 3
press p1 use
press p1 drop
give p1 dots 3
press p1 use
tp p1 16.6 5.4
give p1 dots 2
press p1 use
give p1 writing_book 3
press p1 use
give p1 spirit_box 3
press p1 use
press p1 drop
give p1 emf_reader 3
press p1 use
give p1 uv_light 1
give p1 thermometer 3
"""
WATCH_CAMERA_SCRIPT = "tp p1 4 19\npress p1 watch\n"
FORCE_ACTIVITY_SCRIPT = (
    "repeat 8 ghost interact bedroom_door\nrepeat 3 ghost interact\nghost power\nghost do dots\n"
)
USE_EACH_TOOL_SCRIPT = "press p1 slot 1\npress p1 slot 2\npress p1 use\npress p1 slot 3\n"
SEARCH_ROOM_SCRIPT = f"""
lights Bedroom off
tp p1 15 4.2
{USE_EACH_TOOL_SCRIPT}
tp p1 19.2 3.5
{USE_EACH_TOOL_SCRIPT}
tp p1 17 5.4
{USE_EACH_TOOL_SCRIPT}
repeat 3 say p1 where are you
"""


def get_observable_evidence(ghost):
    """Return the evidence of the type `ghost`, including a mimic's false orbs."""
    return EVIDENCE_BY_TYPE[ghost] | ({"orbs"} if ghost == "mimic" else set())


def collect_evidence(lab, expected, min_seconds, max_seconds, extra_script=""):
    """Alternate 10 s at the camera with a room search, and return the evidence seen.

    Stops once `expected` is found and `min_seconds` have passed, or after `max_seconds`.
    """
    lab.run(PLACE_GEAR_SCRIPT)
    for round_number in range(1, max_seconds // 10 + 1):
        lab.run(f"{WATCH_CAMERA_SCRIPT}{extra_script}wait 10\n{SEARCH_ROOM_SCRIPT}")
        if round_number * 10 >= min_seconds and expected <= set(lab["p1.seen"]):
            break
    return set(lab["p1.seen"])


def start_in_bedroom(start, ghost, script="", **settings):
    """Start a contract at zero sanity with a friendly `ghost` in the bedroom."""
    return start(
        script,
        ghost=ghost,
        room="Bedroom",
        sanity=0,
        friendly=True,
        **CONTROLLED_SETTINGS,
        **settings,
    )


@pytest.mark.parametrize("ghost", EVIDENCE_BY_TYPE)
def test_forced_activity_gives_all_of_its_evidence_and_no_other(start, ghost):
    for seed in range(6):
        lab = start_in_bedroom(start, ghost, "ghost freeze", seed=seed)
        assert collect_evidence(
            lab, get_observable_evidence(ghost), 10, 200, FORCE_ACTIVITY_SCRIPT
        ) == get_observable_evidence(ghost), seed


@pytest.mark.parametrize("ghost", EVIDENCE_BY_TYPE)
def test_unforced_activity_gives_all_of_its_evidence_and_no_other(start, ghost):
    lab = start_in_bedroom(start, ghost, seed=100 + list(EVIDENCE_BY_TYPE).index(ghost))
    assert collect_evidence(
        lab, get_observable_evidence(ghost), 90, 1200
    ) == get_observable_evidence(ghost)


@pytest.mark.parametrize("evidence_count", [0, 1, 2])
@pytest.mark.parametrize("ghost", ["goryo", "hantu", "deogen", "mimic"])
def test_hidden_evidence_never_shows_but_false_orbs_always_do(start, ghost, evidence_count):
    lab = start_in_bedroom(start, ghost, "ghost freeze", evidence=evidence_count)
    expected = set(lab["ghost.evidence"]) | (
        get_observable_evidence(ghost) - EVIDENCE_BY_TYPE[ghost]
    )
    assert len(expected) == evidence_count + (ghost == "mimic")
    assert collect_evidence(lab, expected, 30, 200, FORCE_ACTIVITY_SCRIPT) == expected


@pytest.mark.parametrize("imitated_type", ["wraith", "goryo", "deogen", "revenant"])
def test_a_mimic_never_gives_the_evidence_of_the_type_it_copies(start, imitated_type):
    lab = start_in_bedroom(start, "mimic", "ghost freeze")
    extra_script = f"set ghost.acts_as {imitated_type}\n{FORCE_ACTIVITY_SCRIPT}"
    assert collect_evidence(
        lab, get_observable_evidence("mimic"), 30, 200, extra_script
    ) == get_observable_evidence("mimic")
