"""The blinking, footsteps and voice of a hunting ghost."""

from collections.abc import Callable
from typing import NamedTuple

from game.components.ghost import GhostAiState, PathFollower
from game.components.hunt import HuntAppearance, HuntConfig, Hunting
from game.components.noise import Noise
from game.components.settings import Range
from game.engine.clock import count_down
from game.engine.geometry import clamp, lerp
from game.engine.mod import Mod
from game.engine.rules import Hook
from game.engine.stats import figure
from game.engine.system import Phase, System
from game.engine.world import Entity, World
from game.systems.ghost.walking import GHOST_SPEED
from game.systems.queries import place_of


class BlinkTiming(NamedTuple):
    """Ranges in seconds for a blink's visible phase, its invisible phase and their sum."""

    visible: Range
    invisible: Range
    cycle: Range
    skewed: bool = False  # Biases the random durations toward being visible.


# The first result that is not None replaces the default timing.
BLINK_TIMINGS: Hook[Callable[[World, Entity], BlinkTiming | None]] = Hook("rhythms")
HUNT_AUDIBLE_RANGE = figure("heard_within", HuntConfig, lambda config: config.heard_within, " m")


def get_blink_timing(world: World, ghost: Entity) -> BlinkTiming:
    """Return the first timing that a `BLINK_TIMINGS` callback gives `ghost`, or the default."""
    config = world.given(HuntConfig)
    overrides = (
        get_timing(world, ghost) for get_timing in world.rules.hooked(BLINK_TIMINGS).values()
    )
    return next(
        filter(None, overrides), BlinkTiming(config.visible, config.invisible, config.blink_cycle)
    )


def _emit_hunt_sound(world: World, ghost: Entity, sound: str) -> None:
    """Emit `sound` at the position of `ghost`, audible within `HUNT_AUDIBLE_RANGE`."""
    world.emit(Noise(sound, place_of(world, ghost), range=world.stat(HUNT_AUDIBLE_RANGE, ghost)))


class HuntPresence(System):
    """Plays a hunting ghost's voice and, after the grace period, its blinks and footsteps."""

    phase = Phase.HUNT

    def process(self, dt: float) -> None:
        world = self.world
        for ghost, (hunt, appearance, path_follower) in world.query(
            Hunting, HuntAppearance, PathFollower
        ):
            config, rng = world.given(HuntConfig), world.random("presence")
            appearance.voice_timer = count_down(appearance.voice_timer, dt)
            if not appearance.voice_timer:
                appearance.voice_timer = rng.uniform(*config.voice_interval)
                _emit_hunt_sound(world, ghost, "ghost_voice")
            if hunt.grace:
                continue
            appearance.blink_timer = count_down(appearance.blink_timer, dt)
            if not appearance.blink_timer:
                self._toggle_visibility(ghost, appearance)
            appearance.hidden_seconds = (
                0.0 if appearance.visible else appearance.hidden_seconds + dt
            )
            if path_follower.path and not world.get(ghost, GhostAiState).frozen:
                appearance.distance_since_step += world.stat(GHOST_SPEED, ghost) * dt
                if appearance.distance_since_step >= config.stride:
                    appearance.distance_since_step -= config.stride
                    _emit_hunt_sound(world, ghost, "ghost_step")

    def _toggle_visibility(self, ghost: Entity, appearance: HuntAppearance) -> None:
        """Invert `appearance.visible`, and pick a random duration for the new phase."""
        world = self.world
        timing = get_blink_timing(world, ghost)
        samples = [world.random("presence").random() for _index in range(1 + timing.skewed)]
        appearance.visible = not appearance.visible
        if appearance.visible:
            appearance.blink_count += 1
            appearance.blink_timer = appearance.visible_seconds = lerp(
                *timing.visible, max(samples)
            )
        else:
            min_seconds, max_seconds = (
                cycle - appearance.visible_seconds for cycle in timing.cycle
            )
            appearance.blink_timer = clamp(
                lerp(*timing.invisible, min(samples)), min_seconds, max_seconds
            )


def setup(mod: Mod) -> None:
    """Register the `HuntPresence` system."""
    mod.systems(HuntPresence)
