"""Collects the active lights that can affect the viewport."""

import random

from game.components.cursed import Circle
from game.components.gear import Electronic
from game.components.light import Bulb, Color, LightConfig
from game.components.tools import Beam, Flame, Lens, Projector
from game.engine.world import Entity, World
from game.systems.gear.beams import compute_sweep_offset, is_shining
from game.systems.gear.hands import get_holder_or_item
from game.systems.lights.flicker import is_disturbed
from game.systems.proximity_index import ProximityIndex
from game.ui.render.camera import Camera
from game.ui.render.light_caster import Light
from game.ui.render.pose_interpolator import PoseInterpolator

_FLICKER_STEPS_PER_SECOND = 6
_ANGLE_STEP_DEGREES = 2
_RED_BULB_COLOR, _NIGHT_VISION_COLOR = (255, 30, 20), (70, 140, 85)
_FLAME_RADIUS_AND_COLOR = (2.8, (225, 150, 70))
# True marks a dim step. The generator is independent of the simulation's random streams. Dim steps
# are at most 4 apart, so that even a short flicker is visible.
_FLICKER_PATTERN = [
    not step for gap in random.Random(0).choices((2, 3, 4), k=33) for step in range(gap)
]


def _apply_flicker(color: Color, time: float, phase_seed: int, reduces_flashing: bool) -> Color:
    """Return `color` dimmed by the flicker pattern at `time`, offset by `phase_seed`."""
    if reduces_flashing:  # dim steadily for the whole flicker
        return color[0] // 2, color[1] // 2, color[2] // 2
    if _FLICKER_PATTERN[
        (int(time * _FLICKER_STEPS_PER_SECOND) + phase_seed * 31) % len(_FLICKER_PATTERN)
    ]:
        return color[0] // 3, color[1] // 3, color[2] // 3
    return color


def collect_visible_lights(
    world: World,
    camera: Camera,
    interpolator: PoseInterpolator,
    video_camera: Entity | None,
    proximity_index: ProximityIndex,
    reduces_flashing: bool,
) -> list[Light]:
    """Return the lights of the bulbs, beams, flames and summoning circles that reach the viewport.

    If the viewer is looking through `video_camera`, its night vision cone is included.
    """
    now, lights = world.time, []

    def add_item_light(
        item: Entity, emitter: type, radius: float, color: Color, cone_degrees: float = 0
    ) -> None:
        """Append the light of the component `emitter` of `item`, if it reaches the viewport."""
        position, degrees = interpolator.get_pose(world, get_holder_or_item(world, item))
        if position.floor == camera.floor and camera.is_on_screen(position.x, position.y, radius):
            if world.has(item, Electronic) and is_disturbed(world, position):
                color = _apply_flicker(color, now, item, reduces_flashing)
            direction_degrees = (
                round((degrees + compute_sweep_offset(world, item)) / _ANGLE_STEP_DEGREES)
                * _ANGLE_STEP_DEGREES
                % 360
            )
            projects_dots = world.has(item, Projector)
            lights.append(
                Light(
                    (item, emitter),
                    position.x,
                    position.y,
                    radius,
                    color,
                    cone_degrees,
                    direction_degrees * (0 < cone_degrees < 360),
                    projects_dots,
                )
            )

    search_radius = max(camera.size) / camera.scale / 2 + world.given(LightConfig).ceiling_radius
    bulbs = proximity_index.find_candidates(world, Bulb, camera.center or (0, 0), search_radius)
    for entity, (bulb, bulb_position) in bulbs:
        if (
            bulb.glowing
            and bulb_position.floor == camera.floor
            and camera.is_on_screen(bulb_position.x, bulb_position.y, bulb.radius)
        ):
            color = _RED_BULB_COLOR if bulb.red else bulb.color
            color = (
                _apply_flicker(color, now, entity, reduces_flashing)
                if bulb.flickers_until > now
                else color
            )
            lights.append(
                Light((entity, Bulb), bulb_position.x, bulb_position.y, bulb.radius, color)
            )
    for item, beam in world.each(Beam):
        if is_shining(world, item):
            add_item_light(item, Beam, beam.range * beam.strength, beam.color, beam.cone)
    for item, flame in world.each(Flame):
        if flame.lit:
            add_item_light(item, Flame, *_FLAME_RADIUS_AND_COLOR)
    for item, circle in world.each(Circle):
        if circle.lit_count:
            add_item_light(
                item,
                Circle,
                _FLAME_RADIUS_AND_COLOR[0] + 0.4 * circle.lit_count,
                _FLAME_RADIUS_AND_COLOR[1],
            )
    if video_camera:
        lens = world.get(video_camera, Lens)
        add_item_light(video_camera, Lens, lens.range * 1.3, _NIGHT_VISION_COLOR, lens.cone * 1.1)
    return lights
