"""The ghost's decision cycle: wait, then follow an urge (such as a hunt) or pick a random deed."""

from collections.abc import Callable

from game.components.contract import Setup
from game.components.ghost import (
    Agitation,
    Decided,
    GhostAiState,
    GhostConfig,
    PathFollower,
    PowerTried,
    Weights,
)
from game.components.sanity import FULL_SANITY
from game.components.settings import Difficulty
from game.engine.clock import count_down
from game.engine.mod import Mod
from game.engine.rules import Hook
from game.engine.stats import Stat, constant
from game.engine.system import Phase, System
from game.engine.text import later
from game.engine.world import Entity, World
from game.systems.queries import get_weather, is_hunting_or_manifesting, is_solo
from game.systems.sanity.change import team_sanity

# A deed is an action that the ghost can decide on. It takes the world and the ghost.
Deed = Callable[[World, Entity], object]
DEEDS: Hook[Deed] = Hook("deeds")
# Called in order before the random choice of a deed. Returning True consumes the decision.
URGES: Hook[Callable[[World, Entity], bool]] = Hook("urges")

ACTIVITY: Stat[Entity] = Stat(
    "activity", lambda world, _ghost: FULL_SANITY - team_sanity(world), later("lost sanity")
)


def _compute_active_chance(world: World, ghost: Entity) -> float:
    """Return the probability that a decision uses the `active` weights instead of `calm`."""
    config = world.given(GhostConfig)
    divisor = config.activity_divisor[world.given(Difficulty).activity]
    divisor += get_weather(world).activity_divisor
    return config.most_active * min(1.0, (world.stat(ACTIVITY, ghost) + 1) / max(1.0, divisor))


ACTIVE_CHANCE: Stat[Entity] = Stat("active_chance", _compute_active_chance, later("activity"))


# The subject of these two stats is a deed id.
CALM_WEIGHT: Stat[str] = Stat(
    "calm_weight", lambda world, deed: world.given(GhostConfig).calm[deed]
)
DEED_FACTOR: Stat[str] = constant("deed_factor", 1.0)
# At 0 the ghost does not interact, manifest or start a hunt.
BOLDNESS: Stat[Entity] = constant("boldness", 1.0)


def compute_deed_probabilities(world: World, ghost: Entity) -> Weights:
    """Return the probability of each deed at the next decision of `ghost`, by deed id."""
    config, active_chance = world.given(GhostConfig), world.stat(ACTIVE_CHANCE, ghost)
    probabilities: Weights = {}

    def distribute_probability(chance: float, weights: Weights) -> None:
        """Add `chance` to `probabilities`, split among the deeds in proportion to `weights`."""
        total_weight = sum(weights.values()) or 1.0
        for deed, weight in weights.items():
            probabilities[deed] = probabilities.get(deed, 0.0) + chance * weight / total_weight

    distribute_probability(active_chance, config.active)
    distribute_probability(
        1 - active_chance, {deed: world.stat(CALM_WEIGHT, deed) for deed in config.calm}
    )
    distribute_probability(
        probabilities.pop("special"), config.special[world.given(Difficulty).events]
    )
    # `DEED_FACTOR` scales the final probabilities. The idle deeds absorb the difference.
    idle_weights = {deed: probabilities.pop(deed) for deed in config.idling}
    probabilities = {
        deed: chance * world.stat(DEED_FACTOR, deed) for deed, chance in probabilities.items()
    }
    distribute_probability(max(0.0, 1 - sum(probabilities.values())), idle_weights)
    return probabilities


def _get_agitation_bonus(world: World, ghost: Entity) -> float | None:
    """Return the sum of the agitation points of `ghost`, or None if it is zero."""
    return sum(world.get(ghost, Agitation).points.values()) or None


class Calming(System):
    """Decays each agitation bonus linearly, and removes those that reach zero."""

    phase = Phase.GHOST
    period = 0.5

    def process(self, dt: float) -> None:
        for _ghost, agitation in self.world.each(Agitation):
            decay = self.world.given(GhostConfig).agitation_fade * dt
            agitation.points = {
                cause: points - decay
                for cause, points in agitation.points.items()
                if points > decay
            }


class Decisions(System):
    """Counts down the decision timer of an idle ghost, and makes a decision when it expires."""

    phase = Phase.GHOST

    def process(self, dt: float) -> None:
        world = self.world
        for ghost, (ai_state, path_follower) in world.query(GhostAiState, PathFollower):
            if (
                path_follower.path
                or ai_state.frozen
                or not world.single(Setup).begun
                or is_hunting_or_manifesting(world, ghost)
            ):
                continue
            ai_state.decision_timer = count_down(ai_state.decision_timer, dt)
            if not ai_state.decision_timer:
                ai_state.decision_timer = world.random("rest").uniform(
                    *world.given(GhostConfig).rest
                )
                self._make_decision(ghost, ai_state)

    def _make_decision(self, ghost: Entity, ai_state: GhostAiState) -> None:
        """Call the urges in order. If none consumes the decision, run a weighted random deed."""
        world = self.world
        for name, urge in world.rules.hooked(URGES).items():
            if urge(world, ghost):
                ai_state.last_action = name
                return
        ai_state.last_action = world.random("deeds").weighted(
            compute_deed_probabilities(world, ghost)
        )
        world.emit(Decided(ai_state.last_action))
        world.rules.hooked(DEEDS)[ai_state.last_action](world, ghost)


def try_power(world: World, ghost: Entity) -> None:
    """Emit `PowerTried` for `ghost`. Traits handle the event."""
    world.emit(PowerTried(ghost))


def _get_solo_activity_bonus(world: World, _ghost: Entity) -> float | None:
    """Return the activity bonus of a solo contract, or None with a team."""
    return world.given(GhostConfig).solo_activity if is_solo(world) else None


def raise_agitation(world: World, ghost: Entity, cause: str, points: float) -> None:
    """Raise the activity bonus of `cause` to `points`. A larger remaining bonus is kept."""
    bonuses = world.get(ghost, Agitation).points
    bonuses[cause] = max(points, bonuses.get(cause, points))


def setup(mod: Mod) -> None:
    """Register the decision systems, the activity bonuses and the `power` deed."""
    mod.systems(Calming, Decisions)
    mod.add(ACTIVITY, later("words and incense"), _get_agitation_bonus)
    mod.add(ACTIVITY, later("solo"), _get_solo_activity_bonus)
    mod.hook(DEEDS, "power", try_power)
