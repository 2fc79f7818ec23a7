"""Renders a contract's world from one investigator's viewpoint."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import pygame

from game.components.gear import WatchingCamera
from game.components.interaction import Interaction, Thrown
from game.components.investigator import Alive
from game.components.reward import Photographed
from game.components.room import VisitedRooms
from game.components.tools import Lens
from game.engine.clock import DT
from game.engine.events import Event
from game.engine.geometry import Point
from game.engine.rules import Rules
from game.engine.world import Entity, World
from game.render_layers.canvas import LAYERS
from game.site.catalog import ObjectDefinition
from game.site.site import Site
from game.systems.cursed.mirror import find_mirror_view_position, is_using_mirror
from game.systems.gear.video_camera import find_viewed_camera
from game.systems.lights.flicker import is_disturbed
from game.systems.proximity_index import ProximityIndex
from game.systems.queries import get_weather
from game.ui.render.accessibility_settings import AccessibilitySettings
from game.ui.render.art_library import ArtLibrary, cache_per_library
from game.ui.render.camera import Camera
from game.ui.render.chunk_cache import ChunkCache
from game.ui.render.door_sprites import DoorSprites
from game.ui.render.dots_and_grain import draw_grain, draw_projector_dots
from game.ui.render.draw_list import DrawList
from game.ui.render.layer_canvas import LayerCanvas
from game.ui.render.light_caster import Light
from game.ui.render.light_sources import collect_visible_lights
from game.ui.render.lightmap import Lightmap
from game.ui.render.object_sprites import ObjectSprites
from game.ui.render.pose_interpolator import PoseInterpolator
from game.ui.render.post_process import PostProcessAnimator, PostProcessParameters
from game.ui.render.scenery_painter import SceneryPainter, load_ground_texture
from game.ui.render.shadows import ShadowGeometry
from game.ui.render.sprite_store import SpriteStore
from game.ui.render.static_geometry import StaticGeometry
from game.ui.render.team_sprites import TeamSprites
from game.ui.render.weather_effects import compute_lightning_intensity, draw_weather_particles

_CHUNK_METRES, _CHUNK_CAPACITY = 4, 35
_PREFETCH_METRES, _PREFETCH_SECONDS_PER_PIXEL = 2, 2.5e-10  # 0.5 ms a frame at 1080p
_SLOW_FRAME_SECONDS = 0.05
_MIRROR_LIGHT, _FLASH_LIGHT = (7.0, (215, 195, 255)), (9.0, (235, 232, 225))  # (radius, color)
_FLASH_SECONDS = 0.1


@cache_per_library(1)
def _get_scenery_chunks(
    art_library: ArtLibrary, site: Site, rules: Rules, scale: int
) -> ChunkCache:
    """Return the chunk cache of the static scenery of `site` at `scale` pixels per metre."""
    geometry_by_floor = {
        floor: StaticGeometry(site, floor, rules.table(ObjectDefinition)) for floor in site.floors
    }
    for material in {
        material for geometry in geometry_by_floor.values() for material in geometry.materials
    }:
        # Preload the texture, because loading one can take longer than a frame.
        load_ground_texture(art_library, site, material, scale)

    def paint_chunk(chunk: pygame.Surface, floor: int, left: int, top: int) -> Iterator[None]:
        """Paint the scenery of `floor` on `chunk`, whose origin is (`left`, `top`)."""
        painter = SceneryPainter(art_library, site, chunk, scale, left, top)
        return painter.paint_in_steps(geometry_by_floor[floor])

    return ChunkCache(_CHUNK_METRES * scale, _CHUNK_CAPACITY, paint_chunk)


class _RenderCaches(NamedTuple):
    """The rendering state that must be rebuilt when the viewport size changes."""

    lightmap: Lightmap
    scenery: ChunkCache
    sprite_store: SpriteStore
    object_sprites: ObjectSprites


class WorldView:
    """Renders `world` as the investigator `viewer` sees it.

    Setting `sees_all` disables the visibility checks.
    """

    def __init__(
        self,
        world: World,
        viewer: Entity,
        art_library: ArtLibrary,
        get_accessibility: Callable[[], AccessibilitySettings],
    ) -> None:
        self.world, self.viewer, self.site = world, viewer, world.given(Site)
        self.art_library, self.get_accessibility = art_library, get_accessibility
        art_library.set_rules(world.rules)
        self.proximity_index = ProximityIndex()
        self.sees_all = False
        self.camera, self.interpolator, self.door_sprites = (
            Camera(),
            PoseInterpolator(),
            DoorSprites(art_library, world),
        )
        self.panels: list[tuple[str, Sequence[str]]] = []  # added by render layers
        self.drawn_investigators: dict[Entity, Point] = {}  # in the latest frame
        self._shadows = {
            floor: ShadowGeometry(geometry, self.site.config)
            for floor, geometry in self.site.floors.items()
        }
        for doorway, openness in self.door_sprites.animated_openness.items():
            self._shadows[doorway.floor].set_door_openness(doorway, openness)
        self._render_caches: _RenderCaches | None = None
        self._post_process, self._team_sprites = (
            PostProcessAnimator(),
            TeamSprites(art_library, world),
        )
        self._flash_remaining_seconds = 0.0

    def replace_world(self, world: World) -> None:
        """Show `world`, a copy of the same contract, and keep the caches and what was seen."""
        self.world = world
        self.door_sprites.replace_world(world)
        self.interpolator.capture_poses(world)
        if self._render_caches:
            self._render_caches.object_sprites.replace_world(world)

    def handle_event(self, event: Event) -> None:
        """Mark the object of `event` dirty, or start the flash if the viewer took a photo."""
        if isinstance(event, Interaction | Thrown) and self._render_caches:
            self._render_caches.object_sprites.mark_dirty(event.object)
        elif (
            isinstance(event, Photographed)
            and event.who == self.viewer
            and not self._reduces_flashing
        ):
            self._flash_remaining_seconds = _FLASH_SECONDS

    def release_render_caches(self) -> None:
        """Free the lightmap and the sprites. The next frame rebuilds them."""
        self._render_caches = None

    def is_visible(self, position: Point) -> bool:
        """Return whether `position` was visible in the latest frame, or `sees_all` is set."""
        return self.sees_all or (
            self._render_caches is not None and self._render_caches.lightmap.is_visible(position)
        )

    def _is_investigator_visible(self, investigator: Entity) -> bool:
        """Return whether `investigator` is in sight. A living viewer does not see the dead."""
        world = self.world
        is_perceivable = (
            self.sees_all or world.has(investigator, Alive) or not world.has(self.viewer, Alive)
        )
        return is_perceivable and self.is_visible(
            self.interpolator.get_pose(world, investigator)[0]
        )

    @property
    def _reduces_flashing(self) -> bool:
        """The current value of `AccessibilitySettings.reduces_flashing`."""
        return self.get_accessibility().reduces_flashing

    @property
    def is_remote_view(self) -> bool:
        """Whether the viewer is looking at another location, through a mirror or a monitor."""
        return self.world.has(self.viewer, WatchingCamera) or is_using_mirror(
            self.world, self.viewer
        )

    def get_eye_position(self) -> Point:
        """Return the viewpoint: the mirror's target, the watched camera, or the viewer."""
        if is_using_mirror(self.world, self.viewer) and (
            mirror_target := find_mirror_view_position(self.world)
        ):
            return mirror_target
        watching = self.world.find(self.viewer, WatchingCamera)
        return self.interpolator.get_pose(self.world, watching.camera if watching else self.viewer)[
            0
        ]

    def draw(self, draw_list: DrawList, dt: float) -> None:
        """Advance the camera and the animations by `dt` seconds, and draw a frame."""
        eye, video_camera = self.get_eye_position(), find_viewed_camera(self.world, self.viewer)
        self.camera.follow_target(eye, draw_list.size, dt)
        post_process = self._post_process.update(
            self.world, self.viewer, eye, dt, self.sees_all, self._reduces_flashing
        )
        self._flash_remaining_seconds = max(0.0, self._flash_remaining_seconds - dt)
        extra_lights = [Light("mirror", eye.x, eye.y, *_MIRROR_LIGHT)] * post_process.is_mirror_view
        extra_lights += [Light("flash", eye.x, eye.y, *_FLASH_LIGHT)] * bool(
            self._flash_remaining_seconds
        )
        self._render_frame(draw_list, dt, eye, video_camera, post_process, extra_lights)

    def draw_photo(
        self,
        draw_list: DrawList,
        eye: Point,
        subject: Point,
        hidden_investigators: Collection[Entity],
    ) -> None:
        """Draw a frame that is centered on `subject` and lit by a flash at `eye`."""
        previous_camera, self.camera = self.camera, Camera()
        self.camera.follow_target(subject, draw_list.size, 0)
        self._render_frame(
            draw_list,
            0,
            eye,
            None,
            PostProcessParameters(),
            [Light("flash", eye.x, eye.y, *_FLASH_LIGHT)],
            hidden_investigators,
        )
        self.camera = previous_camera

    def _render_frame(
        self,
        draw_list: DrawList,
        dt: float,
        eye: Point,
        video_camera: Entity | None,
        post_process: PostProcessParameters,
        extra_lights: list[Light],
        hidden_investigators: Collection[Entity] | None = None,
    ) -> None:
        """Draw the scenery, sprites, light, dots, render layers, weather and grain, in that order.

        `video_camera` is the one that the viewer is looking through, if any. `extra_lights` are
        added to the world's lights. A photo passes `hidden_investigators`, and then the viewer is
        drawn only if in sight, like any other.
        """
        world, camera, weather = self.world, self.camera, get_weather(self.world)
        art_library, reduces_flashing = self.art_library, self._reduces_flashing
        lightmap, scenery, sprite_store, object_sprites = self._get_render_caches()
        for doorway in self.door_sprites.update(sprite_store, dt, self.is_visible):
            self._shadows[doorway.floor].set_door_openness(
                doorway, self.door_sprites.animated_openness[doorway]
            )
            lightmap.light_caster.invalidate_near(*doorway.hinge)
        lightmap.ambient_light.set_visited_rooms(world.get(self.viewer, VisitedRooms).rooms)
        lightmap.ambient_light.set_sky_color(weather.light)
        lights = collect_visible_lights(
            world, camera, self.interpolator, video_camera, self.proximity_index, reduces_flashing
        )
        lights += extra_lights
        viewpoint, shadows = None if self.sees_all else eye, self._shadows[camera.floor]
        is_above_ground = camera.floor >= self.site.truck.center.floor
        lightning_intensity = (
            compute_lightning_intensity(weather, world.time, reduces_flashing) * is_above_ground
        )
        brightness_percent = self.get_accessibility().brightness_percent
        lightmap.update(
            camera,
            shadows,
            viewpoint,
            lights,
            post_process,
            lightning_intensity,
            brightness_percent,
        )
        object_sprites.update(
            self.interpolator,
            self.is_visible,
            is_discontinuous=not 0 < dt < _SLOW_FRAME_SECONDS,
            reduces_flashing=reduces_flashing,
        )
        self.drawn_investigators = self._team_sprites.update_investigators(
            sprite_store,
            world,
            self.interpolator,
            lambda investigator: (
                (investigator == self.viewer or self._is_investigator_visible(investigator))
                if hidden_investigators is None
                else investigator not in hidden_investigators
                and self._is_investigator_visible(investigator)
            ),
        )
        self._team_sprites.update_canopies(sprite_store, eye)
        weather_time = world.time + (self.interpolator.alpha - 1) * DT
        if not post_process.is_mirror_view:
            lightmap.add_fog(camera, weather, weather_time)
        floor, viewport = camera.floor, camera.get_viewport()
        sprites = scenery.list_chunks(floor, viewport) + sprite_store.list_sprites(floor, viewport)
        lightmap.draw(draw_list, camera, sprites)
        scenery.prefetch_chunks(
            floor,
            viewport.inflate((2 * _PREFETCH_METRES * camera.scale,) * 2),
            _PREFETCH_SECONDS_PER_PIXEL * draw_list.width * draw_list.height,
        )
        draw_projector_dots(draw_list, lightmap.compute_dot_positions(camera))
        get_pose = partial(self.interpolator.get_pose, world)
        canvas = LayerCanvas(
            draw_list,
            art_library,
            reduces_flashing,
            camera,
            self.viewer,
            self.sees_all,
            self.is_visible,
            get_pose,
        )
        for layer in world.rules.hooked(LAYERS).values():
            layer(world, canvas)
        self.panels = canvas.panels
        if not post_process.is_mirror_view:
            draw_weather_particles(
                art_library,
                draw_list,
                camera,
                self.site,
                weather,
                weather_time,
            )
        if video_camera:
            draw_grain(
                draw_list,
                world.get(video_camera, Lens).grain * (1 if is_disturbed(world, eye) else 0.03),
                is_static=reduces_flashing or not dt,
            )

    def _get_render_caches(self) -> _RenderCaches:
        """Return the render caches, rebuilt if they were released or the viewport was resized."""
        if self._render_caches is None or self._render_caches.lightmap.size != self.camera.size:
            scale = self.camera.scale
            sprite_store = SpriteStore(scale)
            self.door_sprites.add_all_sprites(sprite_store)
            self._render_caches = _RenderCaches(
                Lightmap(self.art_library, self.site, self.camera),
                _get_scenery_chunks(self.art_library, self.site, self.world.rules, scale),
                sprite_store,
                ObjectSprites(self.art_library, self.world, sprite_store),
            )
        return self._render_caches
