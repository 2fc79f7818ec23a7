"""Plays one whole contract with bots, and records its outcome."""

from contextlib import closing
from dataclasses import dataclass, field

from game.components.bots import CalledOut
from game.components.contract import ContractEnded
from game.components.ghost import Ghost
from game.components.hunt import HuntStarted
from game.components.investigator import Death
from game.components.settings import Settings
from game.contract.contract import Contract
from game.engine.errors import find_mod_failure
from game.engine.events import Event
from game.engine.rules import Rules
from game.engine.world import World
from game.systems.queries import name_of, the_ghost
from game.systems.rooms.favorite import favorite_of
from game.systems.sanity.change import team_sanity

MAX_TRIAL_SECONDS = 3600


@dataclass
class Trial:
    """The outcome of one contract. The field names are the JSON keys of `coldspot simulate`.

    Times are in seconds from the start, and None for an event that never occurred.
    """

    seed: int
    ghost: str = ""
    verdict: str | None = None
    correct: bool = False
    finished: bool = False
    error: str | None = None
    seconds: float = 0.0
    deaths: int = 0
    hunts: int = 0
    room_at: float | None = None
    first_hunt_at: float | None = None
    first_hunt_sanity: float | None = None
    evidence_at: dict[str, float] = field(default_factory=dict)


def simulate_trial(rules: Rules, settings: Settings) -> Trial:
    """Simulate a contract with `settings` until it ends or `MAX_TRIAL_SECONDS` pass.

    An exception is stored in the result's `error` instead of being raised.
    """
    trial = Trial(settings.seed, settings.ghost or "")
    try:
        with closing(Contract.start(rules, settings)) as contract:
            world = contract.world
            trial.ghost = world.get(the_ghost(world), Ghost).type
            while not trial.finished and world.time < MAX_TRIAL_SECONDS:
                for event in world.step():
                    _record_event(trial, world, event)
            trial.seconds = round(world.time, 1)
    except Exception as error:  # an error on one seed must not abort the other trials
        trial.error = str(find_mod_failure(error) or f"{type(error).__name__}: {error}")
    return trial


def _record_event(trial: Trial, world: World, event: Event) -> None:
    """Update the counts and times of `trial` for `event`."""
    current_time = round(world.time, 1)
    match event:
        case CalledOut(topic="evidence", subject=evidence):
            trial.evidence_at.setdefault(evidence, current_time)
        case CalledOut(topic="room", subject=room) if trial.room_at is None:
            trial.room_at = current_time if room == name_of(world, favorite_of(world)) else None
        case HuntStarted():
            trial.hunts += 1
            if trial.hunts == 1:
                trial.first_hunt_at, trial.first_hunt_sanity = (
                    current_time,
                    round(team_sanity(world), 1),
                )
        case Death():
            trial.deaths += 1
        case ContractEnded(verdict=verdict, correct=correct):
            trial.finished, trial.verdict, trial.correct = True, verdict, correct
