"""Animates door sprites. A door that is out of sight is drawn as it was last seen."""

from collections.abc import Callable
from itertools import compress
from operator import attrgetter, ne

from game.components.room import Door, SiteEntities
from game.engine.geometry import Point, Segment, clamp, compute_direction, compute_heading
from game.engine.world import World
from game.engine.write_barrier import find_write_log
from game.site.doorways import Doorway
from game.site.site import Site
from game.ui.render import surfaces
from game.ui.render.art_library import ArtLibrary
from game.ui.render.sprite_store import SpriteLayer, SpriteStore

_OPENNESS_PER_SECOND = 4.5
_THICKNESS_METRES = 0.14


class DoorSprites:
    """Tracks the animated openness and the last seen openness of each door."""

    def __init__(self, art_library: ArtLibrary, world: World) -> None:
        self._art_library = art_library
        write_log = find_write_log(Door)
        assert write_log is not None
        self._write_log = write_log
        self.replace_world(world)
        self._materials = world.given(Site).materials
        self.animated_openness = {doorway: door.openness for doorway, door in self._doors.items()}
        self._last_seen_openness = dict(self.animated_openness)
        self._target_openness = list(self.animated_openness.values())
        # The target openness of each door that is animating, or has changed since it was last seen.
        self._pending_doors: dict[Doorway, float] = {}

    def replace_world(self, world: World) -> None:
        """Follow the doors of `world`, which must have the same `Site` as any previous one."""
        self._write_count = -1  # of `_write_log`, when the doors were last read
        entities = world.single(SiteEntities).doors
        self._doors = {
            doorway: world.get(entities[name], Door)
            for name, doorway in world.given(Site).doorways.items()
        }

    def add_all_sprites(self, sprite_store: SpriteStore) -> None:
        """Add the sprite of every door to `sprite_store`."""
        for doorway in self._last_seen_openness:
            self._update_sprite(sprite_store, doorway)

    def update(
        self, sprite_store: SpriteStore, dt: float, is_visible: Callable[[Point], bool]
    ) -> list[Doorway]:
        """Animate the doors by `dt` seconds, and return the doorways whose doors moved.

        A door's sprite is updated only while `is_visible` is true on one of its sides.
        """
        moved_doorways = []
        target_openness = self._target_openness
        if self._write_count != self._write_log.write_count:
            self._write_count = self._write_log.write_count
            target_openness = list(map(attrgetter("openness"), self._doors.values()))
        if target_openness is not self._target_openness:
            self._pending_doors.update(
                compress(
                    zip(self._doors, target_openness, strict=True),
                    map(ne, target_openness, self._target_openness, strict=False),
                )
            )
            self._target_openness = target_openness
        for doorway, target in list(self._pending_doors.items()):
            openness = self.animated_openness[doorway]
            if openness != target:
                max_step = _OPENNESS_PER_SECOND * dt
                self.animated_openness[doorway] = openness = clamp(
                    target, openness - max_step, openness + max_step
                )
                moved_doorways.append(doorway)
            if self._last_seen_openness[doorway] != openness and any(
                is_visible(doorway.get_side_point(offset)) for offset in (-0.3, 0.3)
            ):
                self._last_seen_openness[doorway] = openness
                self._update_sprite(sprite_store, doorway)
            if self._last_seen_openness[doorway] == openness == target:
                del self._pending_doors[doorway]
        return moved_doorways

    def get_leaf_segment(self, doorway: Doorway) -> Segment:
        """Return the segment from the hinge to the free edge of the door, as it was last seen."""
        dx, dy = compute_direction(
            doorway.closed_angle + doorway.swing * self._last_seen_openness[doorway]
        )
        x, y = doorway.hinge
        return x, y, x + dx * doorway.width, y + dy * doorway.width

    def _update_sprite(self, sprite_store: SpriteStore, doorway: Doorway) -> None:
        """Set the sprite of `doorway` in `sprite_store`, using the adjacent material's art."""
        ax, ay, bx, by = self.get_leaf_segment(doorway)
        adjacent_materials = self._materials.find_wall_materials(doorway.barrier, doorway.floor)
        interior_art = next(
            (material.door for material, _direction in adjacent_materials if material.door),
            "site/door",
        )
        art_name = "site/door_exit" if doorway.exit else interior_art
        size = surfaces.to_pixel_size((doorway.width, _THICKNESS_METRES), sprite_store.scale)
        image = self._art_library.get_sprite(
            art_name, size, compute_heading(bx - ax, by - ay), shadow=sprite_store.scale // 32
        )
        sprite_store.set_sprite(
            doorway, SpriteLayer.DOORS, image, (ax + bx) / 2, (ay + by) / 2, doorway.floor
        )
