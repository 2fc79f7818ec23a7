"""The stopwatch: the team's, and in a shared contract one for each player."""

from game.components.contract import ContractStarted
from game.components.evidence import Stopwatch
from game.components.investigator import PlayerSeated
from game.engine.mod import Mod
from game.engine.world import ROOT, Entity, World
from game.systems.investigator.actions import ACTIONS, Verb


def _get_stopwatch(world: World, investigator: Entity) -> Stopwatch:
    """Return the stopwatch of the `Player` of `investigator`, or else the team's."""
    return world.find(investigator, Stopwatch) or world.single(Stopwatch)


def get_stopwatch_seconds(world: World, investigator: Entity = ROOT) -> float | None:
    """Return the elapsed seconds on the stopwatch of `investigator`, or None if it is cleared."""
    stopwatch = _get_stopwatch(world, investigator)
    if stopwatch.started is None:
        return None
    return (world.time if stopwatch.stopped is None else stopwatch.stopped) - stopwatch.started


def _cycle_stopwatch(world: World, investigator: Entity) -> None:
    """Advance the stopwatch to its next state: running, stopped, then cleared."""
    stopwatch = _get_stopwatch(world, investigator)
    if stopwatch.started is None:
        stopwatch.started = world.time
    elif stopwatch.stopped is None:
        stopwatch.stopped = world.time
    else:
        stopwatch.started = stopwatch.stopped = None


def _on_player_seated(world: World, event: PlayerSeated) -> None:
    """Give a new player a cleared stopwatch."""
    if event.is_new:
        world.add(event.who, Stopwatch())


def setup(mod: Mod) -> None:
    """Register the `stopwatch` action and the handlers that create the stopwatches."""
    mod.on(ContractStarted, lambda world, _event: world.add(ROOT, Stopwatch()))
    mod.on(PlayerSeated, _on_player_seated)
    mod.hook(ACTIONS, "stopwatch", Verb(_cycle_stopwatch, when_dead=True))
