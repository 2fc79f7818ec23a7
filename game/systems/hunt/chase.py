"""The hunting ghost's search, pursuit and kill."""

from game.components.ghost import GhostAiState, PathFollower
from game.components.hunt import HuntConfig, Hunting
from game.components.investigator import Unkillable
from game.components.noise import Noise
from game.components.room import Door, SiteEntities
from game.components.settings import Difficulty
from game.components.speech import Spoke
from game.engine.geometry import Point, clamp, compute_segment_distance
from game.engine.mod import Mod
from game.engine.stats import Stat
from game.engine.system import Phase, System
from game.engine.world import Entity, World
from game.site.closets import find_entered_closet
from game.site.site import Site
from game.systems.ghost.walking import follow_target, walk_to
from game.systems.hunt import senses
from game.systems.hunt.lifecycle import end_hunt
from game.systems.investigator.team import kill
from game.systems.queries import apart, get_map_size, place_of
from game.systems.reach import can_reach
from game.systems.rooms.doors import move_door

_DOOR_OPEN_DISTANCE_METRES = 0.3
_CANDIDATE_WAYPOINT_COUNT = 4


class Chase(System):
    """After the grace period, sends the ghost to a sensed target or on a search, and kills."""

    phase = Phase.HUNT
    after = ("HuntClock",)

    def process(self, dt: float) -> None:
        for ghost, (hunt, ai_state, path_follower) in self.world.query(
            Hunting, GhostAiState, PathFollower
        ):
            if hunt.grace:
                continue
            goal = None if hunt.blind else self._locate_target(ghost, hunt)
            self._update_speed_multiplier(hunt, path_follower, dt)
            if ai_state.frozen:
                continue
            if goal:
                follow_target(self.world, ghost, goal, senses.CHASE_PURPOSE)
            elif not path_follower.path:
                self._start_search_walk(ghost)
            self._open_doors_in_path(ghost)
            self._try_kill_prey(ghost, hunt)

    def _locate_target(self, ghost: Entity, hunt: Hunting) -> Point | None:
        """Update `hunt.prey` by sight, and return the position to pursue, or None.

        The priority is: a revealed target, one in sight, one seen on the previous tick, and one
        with active electronics.
        """
        world = self.world
        candidates = senses.list_targets_by_distance(world, ghost)
        # The ghost knows a target's position for one more tick after it loses sight of it.
        previous_prey = hunt.prey if hunt.prey in candidates else None
        hunt.prey = next(
            (
                investigator
                for investigator in candidates
                if senses.can_see_investigator(world, ghost, investigator)
            ),
            None,
        )
        target = (
            next(
                (
                    investigator
                    for investigator in candidates
                    if world.stat(senses.TARGET_REVEALED, investigator)
                ),
                None,
            )
            or hunt.prey
            or previous_prey
            or next(
                (
                    investigator
                    for investigator in candidates
                    if senses.can_sense_electronics(world, ghost, investigator)
                ),
                None,
            )
        )
        if target is None:
            return None
        position = place_of(world, target)
        if target == previous_prey and not hunt.prey:
            # Go to the closet's center, because part of a closet is not visible from its doorway.
            return find_entered_closet(world.given(Site), position) or position
        return position

    def _start_search_walk(self, ghost: Entity) -> None:
        """Walk to the nearest of a few random positions, which keeps the search local.

        Positions in or next to a closet are skipped.
        """
        world = self.world
        site, rng, position = world.given(Site), world.random("wander"), place_of(world, ghost)
        room_samplers = list(site.room_samplers.values())
        candidates = [
            rng.choice(room_samplers).sample_point(rng)
            for _attempt in range(_CANDIDATE_WAYPOINT_COUNT)
        ]
        for goal in sorted(candidates, key=lambda candidate: apart(candidate, position)):
            in_closet = site.floors[goal.floor].is_near_closet(goal.x, goal.y)
            if not in_closet and walk_to(world, ghost, goal, "search"):
                return

    def _update_speed_multiplier(
        self, hunt: Hunting, path_follower: PathFollower, dt: float
    ) -> None:
        """Raise the speed multiplier while prey is in sight, and lower it outside a chase."""
        config = self.world.given(HuntConfig)
        if hunt.prey or path_follower.purpose != senses.CHASE_PURPOSE:
            rate = config.rush_gain if hunt.prey else -config.rush_loss
            hunt.rush = clamp(hunt.rush + rate * dt, 1.0, config.top_rush)

    def _open_doors_in_path(self, ghost: Entity) -> None:
        """Fully open each unlocked door whose doorway `ghost` is passing through."""
        world = self.world
        position = place_of(world, ghost)
        for doorway in (
            world.given(Site)
            .floors[position.floor]
            .doorway_grid.query_point(position.x, position.y)
        ):
            door = world.single(SiteEntities).doors[doorway.name]
            door_state = world.get(door, Door)
            is_in_doorway = (
                compute_segment_distance(doorway.barrier, position.x, position.y)
                < _DOOR_OPEN_DISTANCE_METRES
            )
            if is_in_doorway and door_state.openness < 1 and not door_state.locked:
                move_door(world, door, 1.0)
                world.emit(Noise("door_creak", doorway.center))

    def _try_kill_prey(self, ghost: Entity, hunt: Hunting) -> None:
        """Kill `hunt.prey` if it is in reach, then extend or end the hunt by the difficulty."""
        world, config = self.world, self.world.given(HuntConfig)
        if not hunt.prey or world.has(hunt.prey, Unkillable):
            return
        start, end = place_of(world, ghost), senses.get_sensed_position(world, ghost, hunt.prey)
        if apart(start, end) <= config.kill_range and can_reach(world, start, end):
            kill(world, hunt.prey)
            hunt.prey = None
            if extra_seconds := config.added_per_kill[world.given(Difficulty).kill_extension][
                get_map_size(world)
            ]:
                hunt.left += extra_seconds
            else:
                end_hunt(world, ghost)


def attract_hunting_ghost(world: World, investigator: Entity, range_stat: Stat[Entity]) -> None:
    """Send a hunting ghost to `investigator`, who has spoken or fired a flash.

    The ghost reacts only within `range_stat`, and not while it sees prey, is blind or frozen, or is
    in the grace period.
    """
    for ghost, (hunt, ai_state) in world.query(Hunting, GhostAiState):
        can_react = not (hunt.grace or hunt.blind or hunt.prey or ai_state.frozen)
        if (
            can_react
            and investigator in senses.list_targets_by_distance(world, ghost)
            and senses.is_in_sense_range(world, ghost, investigator, range_stat)
        ):
            follow_target(world, ghost, place_of(world, investigator), senses.CHASE_PURPOSE)


def setup(mod: Mod) -> None:
    """Register the `Chase` system and the ghost's reaction to speech."""
    mod.systems(Chase)
    mod.on(Spoke, lambda world, event: attract_hunting_ghost(world, event.who, senses.VOICE_RANGE))
