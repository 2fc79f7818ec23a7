import pytest

from game.components.light import Switch
from game.traits.snuffs_lights import SnuffsLights
from tests.support import START_INVESTIGATION_SCRIPT, get_named_entity
from tests.traits.helpers import (
    BURN_INCENSE_SCRIPT,
    CONTROLLED_SETTINGS,
    EVIDENCE_BY_TYPE,
    LIGHT_CANDLE_SCRIPT,
    UNKILLABLE_SCRIPT,
    find_ghost_component,
)

# Each script gives that type's trait some state to save.
STATE_SCRIPTS = {
    "onryo": f"{LIGHT_CANDLE_SCRIPT}ghost hunt",
    "twins": "ghost power\nwait 2\nghost power",
    "yurei": BURN_INCENSE_SCRIPT,
    "yokai": "say p1 hello",
    "thaye": "set ghost.age 4",
    "moroi": "give p1 spirit_box 3\npress p1 use\nrepeat 20 say p1 where are you",
    "mare": "lights Kitchen on",
    "mimic": "set ghost.acts_as thaye",
    "phantom": "ghost power",
}


def save_and_load(start, lab, directory):
    """Save `lab` in `directory`, and return a new lab that loads the save."""
    lab.run(f'save "{directory / "save.json"}"')
    return start(f'load "{directory / "save.json"}"')


@pytest.mark.parametrize("ghost", EVIDENCE_BY_TYPE)
def test_a_loaded_contract_continues_exactly_as_the_saved_one(start, tmp_path, ghost):
    setup_script = (
        f"door front open\n{UNKILLABLE_SCRIPT}tp ghost 8 10\ntp p1 10 10\ntp p2 Gallery\n"
    )
    state_script = STATE_SCRIPTS.get(ghost, "ghost hunt\nwait 1")
    lab = start(setup_script + state_script, ghost=ghost, players=2, sanity=30, setup=0, grace=0)
    loaded_lab = save_and_load(start, lab, tmp_path)
    for _second in range(6):
        for path in ("hash", "ghost.speed", "ghost.threshold", "ghost.target", "p1.drain"):
            assert loaded_lab[path] == lab[path]
        lab.run("wait 1")
        loaded_lab.run("wait 1")


def test_a_mares_scheduled_switch_off_happens_after_loading(start, tmp_path):
    lab = start(
        f"{START_INVESTIGATION_SCRIPT}tp ghost 8 10\nlights Kitchen on",
        ghost="mare",
        **CONTROLLED_SETTINGS,
    )
    switch = get_named_entity(lab, "kitchen_switch")
    find_ghost_component(lab, SnuffsLights).pending_switches.append((switch, 0.5))
    loaded_lab = save_and_load(start, lab, tmp_path)
    assert loaded_lab.world.get(switch, Switch).on
    loaded_lab.run("wait 0.6")
    assert not loaded_lab.world.get(switch, Switch).on
