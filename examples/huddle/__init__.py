"""Sanity recovery for investigators who stand together, as a plain esper processor."""

import esper

from game.api import Alive, Entity, Mod, Position, World, apart, change_sanity

MAX_DISTANCE = 2.0  # metres
SANITY_PER_SECOND = 0.2


class Huddle(esper.Processor):
    """Restores sanity to each investigator who has a teammate within `MAX_DISTANCE`."""

    world: World  # injected by the game

    def process(self, dt: float) -> None:
        team = sorted(esper.get_components(Position, Alive), key=lambda row: row[0])
        for investigator, (position, _alive) in team:
            teammate_positions = (row[0] for entity, row in team if entity != investigator)
            if any(apart(position, other) <= MAX_DISTANCE for other in teammate_positions):
                change_sanity(self.world, Entity(investigator), SANITY_PER_SECOND * dt, "company")


def setup(mod: Mod) -> None:
    """Register `Huddle` to run after the passive drain."""
    mod.system(Huddle, after="PassiveDrain")
