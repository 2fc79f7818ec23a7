"""Renders and caches the images of the album's photos."""

import base64
import io
from collections.abc import Mapping
from contextlib import suppress

import pygame

from game.components.ghost import Manifesting
from game.components.hunt import HuntAppearance
from game.components.investigator import Alive, Investigator
from game.components.reward import Photo, PhotoAlbum
from game.components.spatial import Position
from game.engine.geometry import Point, lerp
from game.engine.world import Entity, World
from game.render_layers.ghost import GHOST_SPRITE_WIDTH, get_ghost_art
from game.systems.queries import apart
from game.traits.camera_shy import CameraShy
from game.ui.render import surfaces
from game.ui.render.art_library import ArtLibrary
from game.ui.render.backends.software import render_to_surface
from game.ui.render.draw_list import DrawList
from game.ui.render.ui_painter import LAYOUT_SIZE
from game.ui.render.world_view import WorldView

PHOTO_SIZE = (280, 210)
_FRAME_SIZE_METRES = (3.6, 2.7)
_MAX_EYE_DISTANCE = 4.0  # metres; a more distant viewpoint is moved toward the subject
_FADE_IN_SECONDS = 0.2


class PhotoImages:
    """A cache of photo images, by index in the album."""

    def __init__(self) -> None:
        self._images: dict[int, tuple[Photo, pygame.Surface]] = {}

    def get_image(self, view: WorldView, index: int) -> pygame.Surface:
        """Return the image of the album's photo `index`.

        The first call renders it from the current world, so call it when the photo is taken.
        """
        photo = view.world.single(PhotoAlbum).photos[index]
        if index not in self._images or self._images[index][0] != photo:
            self._images[index] = photo, _render_photo(view, photo)
        return self._images[index][1]

    def load_encoded_images(self, view: WorldView, encoded_images: Mapping[int, str]) -> None:
        """Cache `encoded_images`, which are base64 PNGs by index. Skip missing or invalid ones."""
        for index, photo in enumerate(view.world.single(PhotoAlbum).photos):
            with suppress(KeyError, ValueError, pygame.error):  # rendered again on demand
                png_file = io.BytesIO(base64.b64decode(encoded_images[index]))
                self._images[index] = photo, pygame.image.load(png_file, "png").convert()


def _draw_hidden_ghost(
    art_library: ArtLibrary, draw_list: DrawList, world: World, ghost: Entity, scale: int
) -> None:
    """Draw `ghost` at the center of the frame if it is between blinks or is still fading in."""
    hunt_appearance, manifestation = (
        world.find(ghost, HuntAppearance),
        world.find(ghost, Manifesting),
    )
    is_fading_in = manifestation and not manifestation.mist and manifestation.age < _FADE_IN_SECONDS
    if is_fading_in or (hunt_appearance and not hunt_appearance.visible):
        image = art_library.get_image(
            get_ghost_art(world, ghost), (round(GHOST_SPRITE_WIDTH * scale),) * 2
        )
        draw_list.draw_image(image, image.get_rect(center=draw_list.get_rect().center).topleft)


def _render_photo(view: WorldView, photo: Photo) -> pygame.Surface:
    """Render the scene around the subject of `photo` under flash, and scale it to `PHOTO_SIZE`."""
    subject_position, eye = photo.at, photo.taken_from
    fraction = min(1.0, _MAX_EYE_DISTANCE / max(apart(subject_position, eye), 0.01))
    eye = Point(
        lerp(subject_position.x, eye.x, fraction),
        lerp(subject_position.y, eye.y, fraction),
        subject_position.floor,
    )
    draw_list = DrawList(view.camera.size if all(view.camera.size) else LAYOUT_SIZE)
    world, scale = view.world, view.camera.compute_scale(draw_list.size)
    crop_rect = pygame.Rect((0, 0), surfaces.to_pixel_size(_FRAME_SIZE_METRES, scale))
    crop_rect = crop_rect.move_to(center=draw_list.get_rect().center).clip(draw_list.get_rect())
    photographer_and_dead = [
        investigator
        for investigator, (_role, position) in world.query(Investigator, Position)
        if position.point == photo.taken_from or not world.has(investigator, Alive)
    ]
    with draw_list.clip_to(crop_rect):
        view.draw_photo(draw_list, eye, subject_position, photographer_and_dead)
        if photo.kind == "ghost" and not world.has(photo.subject, CameraShy):
            _draw_hidden_ghost(view.art_library, draw_list, world, photo.subject, scale)
    return pygame.transform.smoothscale(
        render_to_surface(draw_list).subsurface(crop_rect), PHOTO_SIZE
    )
