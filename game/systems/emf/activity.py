"""The activity graph in the truck, which plots the total EMF activity over time."""

from game.components.contract import ContractStarted
from game.components.emf import ActivityGraph, EmfConfig, EmfSource
from game.components.hunt import Hunting
from game.engine.mod import Mod
from game.engine.system import Phase, System
from game.engine.world import ROOT, World


class ActivityMonitor(System):
    """Appends the summed activity of all EMF sources to the graph, or the maximum in a hunt."""

    phase = Phase.SENSES
    period = 1.0

    def process(self, dt: float) -> None:
        world = self.world
        max_activity, graph = world.given(EmfConfig).activity_top, world.single(ActivityGraph)
        total_activity = sum(source.activity for _entity, source in world.each(EmfSource))
        graph.values = [
            *graph.values[1:],
            max_activity if world.each(Hunting) else min(max_activity, total_activity),
        ]


def _on_contract_started(world: World, _event: ContractStarted) -> None:
    """Create the activity graph, filled with zeros."""
    world.add(ROOT, ActivityGraph([0] * world.given(EmfConfig).activity_seconds))


def setup(mod: Mod) -> None:
    """Register the activity monitor system and the handler that creates its graph."""
    mod.systems(ActivityMonitor)
    mod.on(ContractStarted, _on_contract_started)
