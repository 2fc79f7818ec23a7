"""Manifestations: non-lethal appearances to an investigator, defined in a data table."""

import math

from game.components.contract import ContractStatistics
from game.components.ghost import (
    Ghost,
    GhostAiState,
    ManifestationConfig,
    ManifestationDefinition,
    Manifested,
    Manifesting,
    Vanished,
)
from game.components.hunt import HuntStarted
from game.components.light import Power
from game.components.noise import Noise
from game.components.spatial import Facing
from game.engine.clock import count_down
from game.engine.geometry import Point, compute_heading, lerp
from game.engine.mod import Mod
from game.engine.stats import Stat, figure
from game.engine.system import Phase, System
from game.engine.world import Entity, World
from game.site.site import Site
from game.systems.emf.sources import leave_emf
from game.systems.ghost.decisions import BOLDNESS, DEEDS
from game.systems.ghost.manifestation_effects import apply_end_effects, apply_start_effects
from game.systems.ghost.roaming import can_enter_room
from game.systems.ghost.walking import GHOST_SPEED, follow_target, stop_walking, teleport
from game.systems.queries import (
    apart,
    is_hunting_or_manifesting,
    living_near,
    living_on_site,
    name_of,
    place_of,
    room_of,
)
from game.systems.reach import can_reach
from game.systems.rooms.favorite import spot_in
from game.systems.sanity.change import change_sanity
from game.systems.sight import in_sight, is_looking_at

TOUCH_COST = figure("touch_cost", ManifestationConfig, lambda config: config.cost)
# The subjects of these stats are a manifestation id and a look id, respectively.
MANIFESTATION_WEIGHT: Stat[str] = Stat(
    "kind", lambda world, type_id: world.table(ManifestationDefinition)[type_id].weight
)
LOOK_WEIGHT: Stat[str] = Stat(
    "look", lambda world, look: world.given(ManifestationConfig).looks[look]
)

_CANDIDATE_POSITION_COUNT = 8


def manifest(
    world: World,
    ghost: Entity,
    manifestation_id: str | None = None,
    max_distance: float | None = None,
) -> None:
    """Start a manifestation of `ghost` to the nearest living investigator on the site.

    `manifestation_id` defaults to a weighted random choice, and `max_distance` (metres) to the
    configured range. An infinite `max_distance` also accepts targets on other floors. Does nothing
    if there is no target, or if the ghost is hunting, manifesting or may not enter the target's
    room.
    """
    config, rng = world.given(ManifestationConfig), world.random("manifest")
    targets = living_near(world, place_of(world, ghost), max_distance or config.range)
    if max_distance == math.inf:  # Fall back to targets on other floors.
        targets = targets or living_on_site(world)
    room = room_of(world, targets[0]) if targets else None
    if (
        room is None
        or is_hunting_or_manifesting(world, ghost)
        or not can_enter_room(world, ghost, room)
    ):
        return
    definitions = world.table(ManifestationDefinition)
    manifestation_id = manifestation_id or rng.weighted(
        {key: world.stat(MANIFESTATION_WEIGHT, key) for key in definitions}
    )
    if definitions[manifestation_id].unpowered and not world.single(Power).on:
        manifestation_id = definitions[manifestation_id].unpowered
    definition, target = definitions[manifestation_id], targets[0]
    duration_range = definition.female_seconds if world.get(ghost, Ghost).female else None
    look = rng.weighted({key: world.stat(LOOK_WEIGHT, key) for key in config.looks})
    manifestation = Manifesting(
        target, room, manifestation_id, look, rng.uniform(*duration_range or definition.seconds)
    )
    if definition.mist:
        manifestation.mist = _choose_appearance_position(
            world, ghost, room, place_of(world, target)
        )
    elif not world.get(ghost, GhostAiState).frozen:
        teleport(
            world, ghost, _choose_appearance_position(world, ghost, room, place_of(world, target))
        )
    start_manifestation(world, ghost, manifestation)


def start_manifestation(world: World, ghost: Entity, manifestation: Manifesting) -> None:
    """Stop `ghost`, attach `manifestation`, and apply its event, EMF source and room effects."""
    stop_walking(world, ghost)
    world.add(ghost, manifestation)
    world.single(ContractStatistics).manifestations += 1
    world.emit(Manifested(manifestation.target, manifestation.kind, manifestation.look))
    leave_emf(
        world, place_of(world, ghost), world.given(ManifestationConfig).emf, can_be_emf5=False
    )
    apply_start_effects(
        world, world.table(ManifestationDefinition)[manifestation.kind], manifestation.room
    )


def _choose_appearance_position(world: World, ghost: Entity, room: Entity, target: Point) -> Point:
    """Return a random position in `room` that is in sight of `target` but not in contact.

    The best of several samples is used. If `room` is unreachable, return the position of `ghost`.
    """
    if name_of(world, room) not in world.given(Site).room_samplers:
        return place_of(world, ghost)
    preferred_distance = world.given(ManifestationConfig).appears_within

    def score_position(position: Point) -> tuple[bool, float]:
        """Rank `position` by visibility, then by closeness to the preferred distance."""
        return in_sight(world, target, position), -abs(apart(position, target) - preferred_distance)

    return max(
        (spot_in(world, room) for _attempt in range(_CANDIDATE_POSITION_COUNT)), key=score_position
    )


def end_manifestation(world: World, ghost: Entity, touched: bool = False) -> None:
    """End the manifestation of `ghost`, if any. `touched` says whether contact ended it."""
    if manifestation := world.find(ghost, Manifesting):
        world.remove(ghost, Manifesting)
        stop_walking(world, ghost)
        apply_end_effects(
            world, world.table(ManifestationDefinition)[manifestation.kind], manifestation.room
        )
        world.emit(Vanished(touched))


class Manifestation(System):
    """Advances a manifestation: its sounds, its movement, contact with the target and expiry."""

    phase = Phase.GHOST

    def process(self, dt: float) -> None:
        world = self.world
        for ghost, manifestation in world.each(Manifesting):
            config, definition = (
                world.given(ManifestationConfig),
                world.table(ManifestationDefinition)[manifestation.kind],
            )
            position, target_position = (
                manifestation.mist or place_of(world, ghost),
                place_of(world, manifestation.target),
            )
            if manifestation.age >= manifestation.sounds_at:
                manifestation.sounds_at += definition.sounds_every
                world.emit(Noise(definition.sound, position))
            manifestation.left, manifestation.age = (
                count_down(manifestation.left, dt),
                manifestation.age + dt,
            )
            world.get(ghost, Facing).degrees = compute_heading(
                target_position.x - position.x, target_position.y - position.y
            )
            if not manifestation.left or not (
                definition.harmless or manifestation.target in living_on_site(world)
            ):
                end_manifestation(world, ghost)
            elif definition.harmless or manifestation.age < config.appearing:
                continue
            elif self._is_touching_target(manifestation, definition, position, target_position):
                change_sanity(
                    world, manifestation.target, -world.stat(TOUCH_COST, ghost), "manifestation"
                )
                world.emit(Noise("hiss", position))
                end_manifestation(world, ghost, touched=True)
            elif definition.mist:
                step_fraction = min(
                    1,
                    world.stat(GHOST_SPEED, ghost)
                    * dt
                    / max(apart(position, target_position), 1e-6),
                )
                manifestation.mist = Point(
                    lerp(position.x, target_position.x, step_fraction),
                    lerp(position.y, target_position.y, step_fraction),
                    position.floor,
                )
            elif definition.walks:
                follow_target(world, ghost, target_position, "manifest")

    def _is_touching_target(
        self,
        manifestation: Manifesting,
        definition: ManifestationDefinition,
        position: Point,
        target_position: Point,
    ) -> bool:
        """Return whether the target is in contact, and faces `position` if the type needs it."""
        world = self.world
        is_near = apart(position, target_position) <= world.given(ManifestationConfig).touch
        is_noticed = not definition.must_be_looked_at or is_looking_at(
            world, manifestation.target, position
        )
        return is_near and is_noticed and can_reach(world, position, target_position)


def _manifest_if_bold(world: World, ghost: Entity) -> None:
    """Start a manifestation unless the `BOLDNESS` of `ghost` is 0."""
    if world.stat(BOLDNESS, ghost):
        manifest(world, ghost)


def _on_hunt_started(world: World, _event: HuntStarted) -> None:
    """End any manifestation in progress."""
    for ghost, _manifestation in world.each(Manifesting):
        end_manifestation(world, ghost)


def setup(mod: Mod) -> None:
    """Register the manifestation config, table, system, deed and hunt handler."""
    mod.figures("manifestation", ManifestationConfig)
    mod.table("manifestations", ManifestationDefinition)
    mod.systems(Manifestation)
    mod.hook(DEEDS, "manifest", _manifest_if_bold)
    mod.on(HuntStarted, _on_hunt_started)
