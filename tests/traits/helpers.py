"""Expected evidence by ghost type, and the scripts and helpers that trait tests share."""

from game.engine.clock import seconds_to_ticks
from game.systems.ghost.decisions import compute_deed_probabilities
from game.systems.hunt.attempt import list_hunt_blockers
from game.systems.queries import the_ghost

_EVIDENCE_ROWS = """
spirit emf5 spirit_box writing
wraith emf5 spirit_box dots
phantom spirit_box ultraviolet dots
poltergeist spirit_box ultraviolet writing
banshee ultraviolet orbs dots
jinn emf5 ultraviolet freezing
mare spirit_box orbs writing
revenant orbs writing freezing
shade emf5 writing freezing
demon ultraviolet writing freezing
yurei orbs freezing dots
oni emf5 freezing dots
yokai spirit_box orbs dots
hantu ultraviolet orbs freezing
goryo emf5 ultraviolet dots
myling emf5 ultraviolet writing
onryo spirit_box orbs freezing
twins emf5 spirit_box freezing
raiju emf5 orbs dots
obake emf5 ultraviolet orbs
mimic spirit_box ultraviolet freezing
moroi spirit_box writing freezing
deogen spirit_box writing dots
thaye orbs writing dots
"""
EVIDENCE_BY_TYPE = {
    row.split()[0]: set(row.split()[1:]) for row in _EVIDENCE_ROWS.strip().splitlines()
}

# Settings that disable the setup phase, passive drain and the hunt's grace period.
CONTROLLED_SETTINGS = {"setup": 0, "drain": 0, "grace": 0}
UNKILLABLE_SCRIPT = "set p1.unkillable true\n"
BURN_INCENSE_SCRIPT = "give p1 igniter\ngive p1 incense 1\npress p1 use\n"
LIGHT_CANDLE_SCRIPT = "give p1 igniter\ngive p1 firelight 3\npress p1 use\n"


def get_decision_probabilities(lab):
    """Return the probability of each of the ghost's decisions."""
    return compute_deed_probabilities(lab.world, the_ghost(lab.world))


def find_ghost_component(lab, component_type):
    """Return the ghost's component of `component_type`, or None."""
    return lab.world.find(the_ghost(lab.world), component_type)


def step_until(lab, predicate, timeout_seconds):
    """Step until `predicate()` is true and return the seconds taken; fail on timeout."""
    start_time = lab["time"]
    for _tick in range(seconds_to_ticks(timeout_seconds)):
        if predicate():
            return lab["time"] - start_time
        lab.run_ticks()
    raise AssertionError(f"expected the condition to become true within {timeout_seconds} s")


def can_ghost_hunt(lab):
    """Return whether nothing blocks a hunt."""
    return not list_hunt_blockers(lab.world, the_ghost(lab.world))
