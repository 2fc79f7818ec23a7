"""Renders an investigator's sprite from the feet, the held item and the body."""

import math

import pygame

from game.components.gear import Hands
from game.components.investigator import Alive
from game.engine.geometry import Point, Vec, rotate_vector
from game.engine.world import Entity, World
from game.systems.investigator.movement import is_crouching
from game.systems.investigator.players import get_look
from game.ui.render import surfaces
from game.ui.render.art_library import ArtLibrary, cache_surfaces_per_library
from game.ui.render.object_sprites import get_gear_art
from game.ui.render.pose_interpolator import PoseInterpolator
from game.ui.render.sprite_store import SpriteLayer, SpriteStore

_STANDING_METRES, _CROUCHING_METRES, _HELD_GEAR_METRES = 0.9, 0.76, 0.34  # sprite widths
_WALK_RADIANS_PER_METRE = 3.8  # phase of the walk cycle
_REACH_DEGREES = 21
_DEAD_TINT = (170, 210, 255)


def update_investigator_sprite(
    art_library: ArtLibrary,
    sprite_store: SpriteStore,
    world: World,
    investigator: Entity,
    interpolator: PoseInterpolator,
) -> Point:
    """Set the sprite of `investigator` at its pose in `interpolator`, and return that position.

    It is translucent if dead.
    """
    position, degrees = interpolator.get_pose(world, investigator)
    held_item, motion = (
        world.get(investigator, Hands).held,
        interpolator.find_predicted_motion(investigator),
    )
    walk_phase = interpolator.get_walked_metres(world, investigator) * _WALK_RADIANS_PER_METRE
    # Turning the shoulders brings the hand forward.
    degrees -= _REACH_DEGREES * motion.reach_fraction if motion else 0
    image = _render_investigator(
        art_library,
        sprite_store.scale,
        f"people/body_{get_look(world, investigator)}",
        _CROUCHING_METRES if is_crouching(world, investigator) else _STANDING_METRES,
        get_gear_art(art_library, world, held_item) if held_item else "",
        round(4 * math.sin(walk_phase)) / 4,
        round(degrees / 3) * 3 % 360,
    )
    if not world.has(investigator, Alive):
        image = art_library.get_translucent_copy(image, 0.55, _DEAD_TINT)
    sprite_store.set_sprite(investigator, SpriteLayer.BODIES, image, *position)
    return position


@cache_surfaces_per_library(12, min_count=16)
def _render_investigator(
    art_library: ArtLibrary,
    scale: int,
    body_art: str,
    body_width: float,
    held_item_art: str,
    stride: float,
    degrees: int,
) -> pygame.Surface:
    """Render an investigator facing `degrees`, at `scale` pixels per metre.

    `body_width` is in metres, `held_item_art` is empty for no item, and `stride` is the
    displacement of the feet, from -1 to 1.
    """
    shadow_offset = scale // 24
    surface = pygame.Surface(surfaces.to_pixel_size((1.35, 1.35), scale), pygame.SRCALPHA)

    def draw_part(
        art_name: str,
        size: Vec,
        forward_offset: float,
        lateral_offset: float,
        extra_degrees: float = 0,
    ) -> None:
        """Draw `art_name` at the given offsets from the body's center. Lengths are in metres."""
        dx, dy = rotate_vector(forward_offset * scale, lateral_offset * scale, degrees)
        image = art_library.get_sprite(
            art_name,
            surfaces.to_pixel_size(size, scale),
            degrees + extra_degrees,
            shadow=shadow_offset,
        )
        surfaces.blit_centered(surface, image, (surface.width / 2 + dx, surface.height / 2 + dy))

    for side_sign in (-1, 1):
        draw_part("people/foot", (0.28, 0.14), 0.2 * stride * side_sign, 0.11 * side_sign)
    if held_item_art:
        draw_part(
            held_item_art,
            (_HELD_GEAR_METRES, _HELD_GEAR_METRES),
            body_width * 0.44,
            body_width * 0.15,
        )
    draw_part(body_art, (body_width, body_width), 0, 0, 3 * stride)
    return surface
