"""Sprites of props, fixtures and loose gear. An out-of-sight object is drawn as last seen."""

import math
from collections.abc import Callable
from itertools import islice
from typing import Any, NamedTuple

from game.components.gear import Gear
from game.components.interaction import AppearanceOverride, Projectile, ThrowConfig, Touchable
from game.components.spatial import Position, Sprite, Thing
from game.engine.geometry import Point, Vec
from game.engine.world import Entity, World
from game.site.catalog import ObjectDefinition
from game.systems.gear.hands import get_gear_definition, is_shelved
from game.ui.render import surfaces
from game.ui.render.art_library import ArtLibrary
from game.ui.render.pose_interpolator import PoseInterpolator
from game.ui.render.sprite_store import SpriteLayer, SpriteStore

_SHELVED_SIZE_METRES = 0.3
_MAX_HIDDEN_CHECKS_PER_FRAME = 16  # visibility checks of objects that changed out of sight


class ObjectAppearance(NamedTuple):
    """An object's art name, its size in metres, and the name of an optional overlay effect."""

    art: str
    size: Vec
    mirrored: bool = False
    overlay: str = ""


def get_gear_art(art_library: ArtLibrary, world: World, item: Entity) -> str:
    """Return the art name of the gear `item`, with its state as a suffix if that image exists."""
    gear = world.get(item, Gear)
    base_art = get_gear_definition(world, item).art or f"gear/{gear.kind}"
    return (
        f"{base_art}_{gear.state}"
        if art_library.has_image(f"{base_art}_{gear.state}")
        else base_art
    )


def find_object_appearance(
    art_library: ArtLibrary, world: World, entity: Entity
) -> ObjectAppearance | None:
    """Return the appearance of `entity`, or None if it has no `Thing`, `Sprite` or `Gear`."""
    if map_object := world.find(entity, Thing):
        override = world.find(entity, AppearanceOverride) or AppearanceOverride("", "")
        art_name, size = (
            world.table(ObjectDefinition)[map_object.kind].art or f"objects/{map_object.kind}",
            map_object.size,
        )
        if override.look:
            art_name = f"{art_name}_{override.look}"
            size = size[0], size[0] * art_library.get_height_ratio(art_name)
        return ObjectAppearance(art_name, size, map_object.mirrored, override.overlay)
    if sprite := world.find(entity, Sprite):
        return ObjectAppearance(sprite.art, sprite.size)
    if world.has(entity, Gear):
        width = (
            _SHELVED_SIZE_METRES
            if is_shelved(world, entity)
            else get_gear_definition(world, entity).size
        )
        return ObjectAppearance(get_gear_art(art_library, world, entity), (width, width))
    return None


class ObjectSprites:
    """Keeps the object sprites in `sprite_store` synchronized with the visible part of `world`."""

    def __init__(self, art_library: ArtLibrary, world: World, sprite_store: SpriteStore) -> None:
        self._art_library = art_library
        self._world, self._sprite_store = world, sprite_store
        self._last_seen_positions: dict[Entity, Point] = {}
        self._dirty_entities: set[Entity] = set()  # possibly changed since last drawn
        self._hidden_queue: dict[Entity, None] = {}  # changed out of sight; checked round-robin
        self._query_results: list[list[Any]] = [[], [], []]
        self._query_entities: list[set[Entity]] = [set(), set(), set()]
        self._previous_states: set[tuple[Entity, str, float, float]] = set()
        self._tracked_entities: set[Entity] = set()

    def replace_world(self, world: World) -> None:
        """Follow `world`, another copy of the same contract, in which any object may differ."""
        self._world = world
        self._dirty_entities |= self._tracked_entities

    def mark_dirty(self, entity: Entity) -> None:
        """Schedule `entity` for a redraw, starting with the next `update`."""
        self._dirty_entities.add(entity)

    def update(
        self,
        interpolator: PoseInterpolator,
        is_visible: Callable[[Point], bool],
        is_discontinuous: bool,
        reduces_flashing: bool,
    ) -> None:
        """Redraw the changed objects whose current or last seen position `is_visible`.

        If `is_discontinuous`, this frame does not follow from the previous one, so every hidden
        object is checked instead of `_MAX_HIDDEN_CHECKS_PER_FRAME`.
        """
        world, hidden_queue = self._world, self._hidden_queue
        self._detect_changes(reduces_flashing)
        rechecked_entities = list(
            islice(hidden_queue, None if is_discontinuous else _MAX_HIDDEN_CHECKS_PER_FRAME)
        )
        dirty_entities, self._dirty_entities = self._dirty_entities, set()
        for entity in self._tracked_entities & {*dirty_entities, *rechecked_entities}:
            hidden_queue.pop(entity, None)
            if not (
                is_visible(world.get(entity, Position).point)
                or is_visible(self._last_seen_positions[entity])
            ):
                hidden_queue[entity] = None
                continue
            is_moving = _is_moving(world, entity)
            self._update_sprite(
                entity, interpolator if is_moving else PoseInterpolator(), reduces_flashing
            )
            if is_moving:
                self._dirty_entities.add(entity)

    def _detect_changes(self, reduces_flashing: bool) -> None:
        """Process added and removed objects, and mark projectiles and changed objects as dirty."""
        # A query returns the same list object until an entity enters or leaves its result.
        world = self._world
        query_results = [
            world.query(component_type, Position) for component_type in (Thing, Gear, Sprite)
        ]
        changed_entities: set[Entity] = set()
        for index, rows in enumerate(query_results):
            if rows is not self._query_results[index]:
                previous_entities, current_entities = (
                    self._query_entities[index],
                    {entity for entity, _components in rows},
                )
                self._query_entities[index] = current_entities
                changed_entities |= previous_entities ^ current_entities
        self._update_tracking(changed_entities, reduces_flashing)
        self._query_results = query_results
        self._dirty_entities.update(entity for entity, _projectile in world.each(Projectile))
        self._mark_changed_states()

    def _update_tracking(self, entities: set[Entity], reduces_flashing: bool) -> None:
        """Add or remove the sprite of each of `entities`, which entered or left a query."""
        for entity in sorted(entities):
            # It may be deleted.
            has_position = any(entity in members for members in self._query_entities)
            appearance = has_position and find_object_appearance(
                self._art_library, self._world, entity
            )
            if appearance and entity not in self._tracked_entities:
                self._tracked_entities.add(entity)
                self._update_sprite(entity, PoseInterpolator(), reduces_flashing)
            elif not appearance:
                self._tracked_entities.discard(entity)
                self._hidden_queue.pop(entity, None)
                self._sprite_store.remove_sprite(entity)

    def _mark_changed_states(self) -> None:
        """Mark gear and sprites dirty if their state, art or position changed.

        Polling is needed because those changes emit no `Interaction` event.
        """
        _map_objects, gear, sprites = self._query_results
        states = {
            (entity, component.state, position.x, position.y)
            for entity, (component, position) in gear
        }
        states |= {
            (entity, component.art, position.x, position.y)
            for entity, (component, position) in sprites
        }
        self._dirty_entities.update(state[0] for state in states - self._previous_states)
        self._previous_states = states

    def _update_sprite(
        self, entity: Entity, interpolator: PoseInterpolator, reduces_flashing: bool
    ) -> None:
        """Set the sprite and overlay of `entity`: enlarged in flight, shaking if disturbed."""
        world, scale = self._world, self._sprite_store.scale
        appearance = find_object_appearance(self._art_library, world, entity)
        assert appearance is not None
        art_name, (width, depth), mirrored, overlay = appearance
        position, degrees = interpolator.get_pose(world, entity)
        lift_height = 0.0
        if projectile := world.find(entity, Projectile):
            config = world.given(ThrowConfig)
            arc = math.sin(math.pi * projectile.remaining_seconds / config.seconds)
            lift_height = (
                round(config.lift_height * (0.7 if projectile.lift_seconds else arc) * 5) / 5
            )
        if _is_moving(world, entity) and (not projectile or projectile.lift_seconds):
            # 1.0 is a steady tilt
            shake = 1.0 if reduces_flashing else math.sin(world.time * 30)
            degrees += shake * min(12, 5 / max(width, depth))
        size = surfaces.to_pixel_size((width, depth), scale * (1 + lift_height))
        image = self._art_library.get_sprite(
            art_name, size, degrees, mirrored, round(scale * (0.025 + lift_height / 4))
        )
        layer = SpriteLayer.GEAR if projectile or world.has(entity, Gear) else SpriteLayer.OBJECTS
        self._sprite_store.set_sprite(
            entity, SpriteLayer.GROUND if world.has(entity, Sprite) else layer, image, *position
        )
        if overlay:
            side = round(0.7 * min(width, depth) * scale)
            self._sprite_store.set_sprite(
                (entity,),
                SpriteLayer.GEAR,
                self._art_library.get_sprite(f"effects/{overlay}", (side, side)),
                *position,
            )
        else:
            self._sprite_store.remove_sprite((entity,))
        self._last_seen_positions[entity] = position


def _is_moving(world: World, entity: Entity) -> bool:
    """Return whether `entity` is a projectile or is still shaking from an interaction."""
    touchable = world.find(entity, Touchable)
    return world.has(entity, Projectile) or (
        touchable is not None and touchable.animated_until > world.time
    )
