"""Random input with every gear item, from living and dead investigators."""

import random

import pytest

from game.components.cursed import WishDefinition
from game.components.evidence import EvidenceDefinition
from game.components.gear import GearDefinition
from game.systems.evidence.journal import MARKS
from game.systems.investigator.actions import ACTIONS
from tests.traits.helpers import EVIDENCE_BY_TYPE

GHOST_COMMANDS = [
    "ghost interact",
    "ghost power",
    "ghost manifest",
    "ghost do dots",
    "ghost do whisper",
]


def build_input_command(lab, rng, player, action):
    """Return a lab command that performs `action` for `player`, with random arguments."""
    if lab.rules.hooked(ACTIONS)[action].held:
        return f"key {player} {action} {rng.choice(['on', 'off'])}"
    arguments = {
        "face": [rng.randrange(360)],
        "slot": [1, 2, 3],
        "order": ["follow", "wait", "search", "place p2 salt", "truck"],
        "swap": ["p1", "p2", "p3"],
        "say": ["where are you", "montre-toi", lab["ghost.name"], "hello"],
        "fetch": list(lab.world.table(GearDefinition)),
        "wish": list(lab.world.table(WishDefinition)),
        "pick": ["", *EVIDENCE_BY_TYPE],
        "mark": [
            f"{evidence_id} {mark}"
            for evidence_id in lab.world.table(EvidenceDefinition)
            for mark in MARKS
        ],
    }
    return f"press {player} {action} {rng.choice(arguments.get(action, ['']))}"


@pytest.mark.parametrize("ghost", EVIDENCE_BY_TYPE)
def test_random_keys_break_nothing(start, ghost):
    rng = random.Random(ghost)
    lab = start(map="house", ghost=ghost, seed=rng.randrange(999), players=3, sanity=30, setup=0)
    exit_door = next(name for name, doorway in lab.contract.site.doorways.items() if doorway.exit)
    lab.run(f"door {exit_door} open\nset p1.unkillable true")
    gear = lab.world.table(GearDefinition)
    actions = [
        action
        for action, verb in lab.rules.hooked(ACTIONS).items()
        if action != "leave" and not verb.is_host_only
    ]
    for round_index, item in enumerate(rng.sample(list(gear), len(gear))):
        for player in ("p1", "p2"):
            lab.run(f'tp {player} "{lab["ghost.room"]}"')
            if lab[f"{player}.alive"]:
                tier = rng.randint(1, len(gear[item].tiers))
                lab.run(f"give {player} {item} {tier}\npress {player} use")
        lab.run({5: "ghost hunt", 9: "kill p2"}.get(round_index, rng.choice(GHOST_COMMANDS)))
        for action in rng.sample(actions, len(actions)):
            # p3 is in the truck, where `interact` would end the contract.
            players = ["p1", "p2"] if action == "interact" else ["p1", "p1", "p2", "p2", "p3"]
            lab.run(build_input_command(lab, rng, rng.choice(players), action))
            lab.run_ticks(rng.randrange(8))
        assert lab["ghost.room"]
        assert all(0 <= lab[f"p{number}.sanity"] <= 100 for number in (1, 2, 3))
    lab.run("press p1 leave")
    assert lab.contract.is_over
