"""The conditions of the base game's feats: the counted achievements that meet objectives."""

from collections.abc import Callable

from game.components.cursed import BoardAnswered
from game.components.gear import Gear
from game.components.ghost import Ghost, Manifesting
from game.components.hunt import HuntEnded, Hunting, HuntStarted, HuntWarded
from game.components.investigator import Alive, Death
from game.components.reward import ObjectiveProgress, PayConfig, Photographed
from game.components.sanity import FULL_SANITY, Sanity
from game.components.tools import (
    Answered,
    BlownOut,
    EmfSensor,
    Microphone,
    MotionSensed,
    SaltTrodden,
    Shelter,
    Smudged,
    SpiritBox,
)
from game.engine.events import Event
from game.engine.mod import Mod
from game.engine.system import Phase, System
from game.engine.world import World
from game.systems.gear.salt import TREADS_SALT
from game.systems.ghost.decisions import DEED_FACTOR
from game.systems.objectives.objective_tracking import (
    ALLOWED,
    achieve,
    achieve_once,
    can_sanity_fall_below,
)
from game.systems.queries import living_on_site, place_of, the_ghost
from game.systems.sanity.change import team_sanity
from game.systems.sight import in_sight


class FeatWatch(System):
    """Polls for the feats that depend on world state instead of an event."""

    phase = Phase.SENSES
    period = 0.2
    derives = True

    def process(self, dt: float) -> None:
        world, living_rows = self.world, self.world.query(Sanity, Alive)
        if living_rows and team_sanity(world) < world.given(PayConfig).low_sanity:
            achieve_once(world, "low_sanity")
        if any(not sanity.value for _investigator, (sanity, _alive) in living_rows):
            achieve_once(world, "zero_sanity")
        if any(sensor.source for _item, (sensor, _gear) in world.query(EmfSensor, Gear)):
            achieve_once(world, "emf_reading")
        if any(hunt.prey for _ghost, hunt in world.each(Hunting)):
            world.single(ObjectiveProgress).seen_this_hunt = True
        for ghost, manifestation in world.each(Manifesting):
            position = manifestation.mist or place_of(world, ghost)
            if any(
                in_sight(world, place_of(world, investigator), position)
                for investigator in living_on_site(world)
            ):
                achieve_once(world, "witness")


def _on_hunt_started(world: World, _event: HuntStarted) -> None:
    """Reset the per-hunt flags."""
    progress = world.single(ObjectiveProgress)
    progress.seen_this_hunt = progress.died_this_hunt = False


def _on_death(world: World, _event: Death) -> None:
    """Record that an investigator died during the current hunt."""
    world.single(ObjectiveProgress).died_this_hunt = True


def _on_hunt_ended(world: World, _event: HuntEnded) -> None:
    """Count `survive_hunt` if nobody died, and also `escape` if the ghost had a target."""
    progress = world.single(ObjectiveProgress)
    if not progress.died_this_hunt:
        achieve(world, "survive_hunt")
        if progress.seen_this_hunt:
            achieve(world, "escape")


def _can_reach_low_sanity(world: World) -> bool:
    """Return whether sanity can fall below the threshold of the `low_sanity` objective."""
    return can_sanity_fall_below(world, world.given(PayConfig).low_sanity)


def _can_ghost_manifest(world: World) -> bool:
    """Return whether the ghost can manifest in this contract.

    Some types never do at full sanity.
    """
    return world.stat(DEED_FACTOR, "manifest") > 0 or can_sanity_fall_below(world, FULL_SANITY)


def setup(mod: Mod) -> None:
    """Register the feat system, the feats' event handlers and the objectives' preconditions."""

    def register_feat[E: Event](
        feat_id: str, event_type: type[E], predicate: Callable[[World, E], object] = lambda *_: True
    ) -> None:
        """Count `feat_id` on each event of `event_type` that satisfies `predicate`."""
        mod.on(
            event_type,
            lambda world, event: achieve(world, feat_id) if predicate(world, event) else None,
        )

    mod.systems(FeatWatch)
    mod.on(HuntStarted, _on_hunt_started)
    mod.on(Death, _on_death)
    mod.on(HuntEnded, _on_hunt_ended)
    register_feat("ghost_photo", Photographed, lambda _world, event: event.kind == "ghost")
    register_feat(
        "fine_ghost_photo",
        Photographed,
        lambda _world, event: event.kind == "ghost" and event.stars == 3,
    )
    register_feat("motion", MotionSensed, lambda world, event: world.has(event.body, Ghost))
    register_feat("crucifix", HuntWarded, lambda _world, event: event.by == "crucifix")
    register_feat("box_answer", Answered, lambda world, event: world.has(event.item, SpiritBox))
    register_feat("parabolic", Answered, lambda world, event: world.has(event.item, Microphone))
    register_feat("incense", Smudged)
    register_feat("incense_chase", Smudged, lambda _world, event: event.chasing)
    register_feat("blow_out", BlownOut, lambda world, event: world.has(event.flame, Shelter))
    register_feat("salt", SaltTrodden)
    register_feat("ouija_answer", BoardAnswered, lambda _world, event: event.question != "goodbye")
    mod.hook(ALLOWED, "salt", lambda world: world.stat(TREADS_SALT, the_ghost(world)) > 0)
    mod.hook(ALLOWED, "low_sanity", _can_reach_low_sanity)
    mod.hook(ALLOWED, "witness", _can_ghost_manifest)
    mod.hook(ALLOWED, "ghost_photo", _can_ghost_manifest)
