"""The `likes_company` trait: the ghost is more active near investigators."""

from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.ghost.decisions import ACTIVITY
from game.systems.queries import company_of


@component("likes_company")
class LikesCompany:
    """Adds `activity` while an investigator is in the room or within `range` metres."""

    activity: float
    range: float

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _(
            "It is more active with someone in its room or within {range:g} m.", range=self.range
        )


def _get_activity_bonus(world: World, ghost: Entity) -> float | None:
    """Return the trait's `activity` if an investigator is near `ghost`."""
    trait = world.find(ghost, LikesCompany)
    return trait.activity if trait and company_of(world, ghost, trait.range) else None


def setup(mod: Mod) -> None:
    """Register `LikesCompany` and its activity modifier."""
    mod.parts(LikesCompany)
    mod.add(ACTIVITY, later("company"), _get_activity_bonus)
