"""The base class of systems."""

from typing import ClassVar

import esper

from game.engine.clock import DT
from game.engine.scheduling import Phase as Phase
from game.engine.world import World


class System(esper.Processor):
    """Logic that updates components each tick: an esper processor with an execution order.

    A system keeps no state of its own, because only components are saved.
    """

    # default: that of a system in `before` or `after`, or else the last phase
    phase: ClassVar[Phase | None] = None
    before: ClassVar[tuple[str, ...]] = ()  # names of other systems
    after: ClassVar[tuple[str, ...]] = ()
    period: ClassVar[float] = DT  # seconds between runs
    derives: ClassVar[bool] = False  # also runs with dt=0 after each action or command
    world: World

    def process(self, dt: float) -> None:
        """Advance by `dt` seconds."""
        raise NotImplementedError
