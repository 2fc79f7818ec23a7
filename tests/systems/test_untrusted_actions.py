"""Any action from a peer either applies or raises `BadInput`, and the contract still replays."""

import random
from contextlib import closing
from itertools import batched, cycle

import pytest

from game.components.gear import GearDefinition
from game.contract.recording import Recording
from game.contract.save import Save
from game.debrief.replay import Replay
from game.engine.errors import BadInput
from game.engine.snapshot import list_serialization_errors
from game.systems.investigator.actions import ACTIONS, Action

ODD_ARGUMENTS = (
    *("", " ", "\t", "\n", "\r", "\0", "\x85", "\u2028", "\ud800", "\u202e", "\ufeff", "😱", "é"),
    *("#", "# a", '"', '"a b"', "[", "[]", "\\", "{", "{0}", "%s", "a b", "a" * 300, "a" * 3000),
    *("0", "1", "2", "-1", "-0", "-1e-300", "1e9", "-1e9", "1e10", "1e999", "9" * 400, "1_0"),
    *("nan", "inf", "-inf", "²", "٣", " 2 ", "base:salt", "mod:thing", "ghost", "#1", "p5", "null"),
)
VALID_ARGUMENTS = {
    "face": ("12.5",),
    "fetch": ("salt",),
    "mark": ("orbs", "found"),
    "order": ("place", "all", "salt"),
    "pick": ("MARE",),
    "ping": ("3", "4"),
    "say": ("where", "are you"),
    "slot": ("2",),
    "swap": ("p4",),
    "wish": ("sanity",),
}
SITUATION_SCRIPTS = {
    "in the truck": "",
    "in a hunt": "door front open\ntp p1 Kitchen\ntp p2 Kitchen\nghost hunt",
    "dead": "tp p1 Kitchen\nkill p1\nkill p2",
}


def build_actions(rng, name):
    """Return the action `name` in each mode and spelling, and with each odd argument."""
    valid = VALID_ARGUMENTS.get(name, ())
    argument_lists = [valid, valid[:-1], (*valid, "1")] + [
        (*valid[:index], odd, *valid[index + 1 :])
        for index in range(len(valid))
        for odd in ODD_ARGUMENTS
    ]
    variants = [(name, "press", arguments) for arguments in argument_lists]
    for spelling in (name, name.upper(), f" {name}", f"{name}\n", rng.choice(ODD_ARGUMENTS)):
        variants += [(spelling, mode, rng.choice((valid, ()))) for mode in ("press", "on", "off")]
    return [Action(rng.choice(("p1", "p2")), *variant) for variant in variants]


@pytest.mark.parametrize("situation", SITUATION_SCRIPTS)
def test_random_actions_apply_or_change_nothing(start, tmp_path, situation):
    lab, rng = start(players=4, bots=1, loadout=","), random.Random(situation)
    for name in ("p1", "p2", "p3"):  # p3 never votes, so the contract does not end
        lab.run(f"press {name} seat_player {name.upper()} 1 flashlight,salt,spirit_box")
    lab.run(SITUATION_SCRIPTS[situation])
    names = [name for name, verb in lab.rules.hooked(ACTIONS).items() if not verb.is_host_only]
    actions = [action for name in names for action in build_actions(rng, name)]
    rng.shuffle(actions)
    gear_ids, applied_names = cycle(lab.world.table(GearDefinition)), set()
    for batch in batched(actions, 25, strict=False):
        if lab[f"{batch[0].who}.alive"]:
            lab.run(f"give {batch[0].who} {next(gear_ids)} 1")
        lab.run_ticks(3)
        expected_hash = lab.contract.compute_hash()
        for action in batch:
            try:
                lab.submit_action(action)
            except BadInput as error:
                assert lab.contract.compute_hash() == expected_hash, (action, error)
            else:
                expected_hash = lab.contract.compute_hash()
                applied_names.add(action.name)
    assert applied_names >= set(names)
    assert not lab.contract.is_over
    assert list_serialization_errors(lab.world) == []
    Save.from_contract(lab.contract).write(tmp_path / "save.json")
    with closing(Save.read(tmp_path / "save.json").restore(lab.rules)) as restored:
        assert restored.compute_hash() == lab["hash"]
    lab.build_recording().write(tmp_path / "recording.json")
    replay = Replay(lab.rules, Recording.read(tmp_path / "recording.json"))
    with replay.session:
        replay.seek(lab.contract.tick)
        assert replay.divergence is None
