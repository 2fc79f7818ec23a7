"""The setup phase: a countdown that starts when an exit first opens."""

from game.components.contract import (
    ContractStarted,
    ContractStatistics,
    InvestigationBegan,
    Setup,
    SetupEnded,
)
from game.components.room import DoorMoved
from game.components.settings import Difficulty
from game.engine.clock import count_down
from game.engine.mod import Mod
from game.engine.system import Phase, System
from game.engine.world import ROOT, World
from game.site.site import Site
from game.systems.queries import name_of


class SetupClock(System):
    """Counts down the setup time, and emits `SetupEnded` when it reaches zero."""

    # Runs after the sanity drain, so the tick that ends setup drains at the setup rate.
    phase = Phase.SENSES

    def process(self, dt: float) -> None:
        setup = self.world.single(Setup)
        if setup.begun and setup.left:
            setup.left = count_down(setup.left, dt)
            if not setup.left:
                self.world.emit(SetupEnded())


def _on_contract_started(world: World, _event: ContractStarted) -> None:
    """Create the setup timer and the contract statistics."""
    world.add(ROOT, Setup(world.given(Difficulty).setup), ContractStatistics())


def _on_door_moved(world: World, event: DoorMoved) -> None:
    """Begin the investigation when an exit opens for the first time."""
    setup = world.single(Setup)
    is_exit = world.given(Site).doorways[name_of(world, event.door)].exit
    if is_exit and event.openness and not setup.begun:
        setup.begun = True
        world.emit(InvestigationBegan())


def setup(mod: Mod) -> None:
    """Register the `difficulties` table, the setup clock and its event handlers."""
    mod.table("difficulties", Difficulty)
    mod.systems(SetupClock)
    mod.on(ContractStarted, _on_contract_started)
    mod.on(DoorMoved, _on_door_moved)
