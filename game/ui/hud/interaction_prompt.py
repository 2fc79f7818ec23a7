"""The outline and key prompt of the entity that `interact` would act on."""

from itertools import islice

from game.components.contract import LeaveVote
from game.components.evidence import CameraDesk, Ignition
from game.components.investigator import InteractionTarget
from game.components.room import Door
from game.components.spatial import Facing, Position
from game.engine.geometry import Vec, compute_box_corners
from game.engine.text import _
from game.engine.world import Entity
from game.systems.gear.hands import is_shelved
from game.systems.investigator.manual_interaction import iter_reachable_targets, select_target
from game.systems.rooms.doors import get_doorway
from game.ui.input.key_bindings import KeyBindings
from game.ui.render import theme
from game.ui.render.object_sprites import find_object_appearance
from game.ui.render.scenery_painter import compute_segment_outline
from game.ui.render.ui_painter import UiPainter
from game.ui.render.world_view import WorldView

_OUTLINE_MARGIN = 0.1


def _compute_outline(view: WorldView, entity: Entity) -> tuple[Vec, ...]:
    """Return the corners of the highlight around `entity`, in world coordinates."""
    world = view.world
    if world.has(entity, Door):
        return compute_segment_outline(
            view.door_sprites.get_leaf_segment(get_doorway(world, entity)),
            0.14 + _OUTLINE_MARGIN,
            _OUTLINE_MARGIN / 2,
        )
    position, facing = world.get(entity, Position), world.find(entity, Facing)
    if is_shelved(world, entity):
        return view.site.truck.get_rectangle(*view.site.config.truck_shelf)
    if world.has(entity, CameraDesk):
        return view.site.truck.get_rectangle(*view.site.config.truck_desk)
    appearance = find_object_appearance(view.art_library, world, entity)
    width, depth = appearance.size if appearance else (0.5, 0.4)
    return compute_box_corners(
        (position.x, position.y),
        (width + _OUTLINE_MARGIN, depth + _OUTLINE_MARGIN),
        facing.degrees if facing else 0,
    )


def draw_interaction_prompt(
    painter: UiPainter,
    view: WorldView,
    key_bindings: KeyBindings,
    player_position: Vec,
    x_limits: Vec,
) -> None:
    """Outline the current target, if any, and draw its prompt within `x_limits`.

    The prompt stays above whatever `painter` has drawn in the lower half of the screen.
    """
    # Without a selected target, two suffice: the best one, and whether there is another.
    max_targets = None if view.world.get(view.viewer, InteractionTarget).target else 2
    find_candidates = view.proximity_index.find_candidates
    targets = list(
        islice(iter_reachable_targets(view.world, view.viewer, find_candidates), max_targets)
    )
    if not (target := select_target(view.world, view.viewer, targets)):
        return
    corners = [view.camera.to_screen(*corner) for corner in _compute_outline(view, target.entity)]
    painter.draw_list.draw_polyline([*corners, corners[0]], theme.ACCENT, painter.to_pixels(2))
    is_on_shelf = is_shelved(view.world, target.entity)
    prompt = _("Choose gear") if is_on_shelf else target.handle.prompt(view.world, target.entity)
    if view.world.has(target.entity, Ignition) and view.world.has(view.viewer, LeaveVote):
        prompt = _("Withdraw my vote")
    key_prompts = [(key_bindings.get_label("interact"), prompt)]
    if len(targets) > 1:
        key_prompts.append((key_bindings.get_label("cycle"), _("Next")))
    xs, ys = ([corner[axis] / painter.scale for corner in corners] for axis in (0, 1))
    # Put the prompt on the side away from the player, so that it covers neither player nor target.
    if sum(ys) / len(ys) <= player_position[1] + 8:
        position, anchor = (sum(xs) / len(xs), min(*ys, player_position[1] - 24) - 8), "midbottom"
    else:
        position, anchor = (sum(xs) / len(xs), max(*ys, player_position[1] + 24) + 8), "midtop"
    obstacles = [rect for rect in painter.drawn_rects if rect.top > painter.height / 2]
    painter.draw_prompt(key_prompts, position, anchor, x_range=x_limits, obstacles=obstacles)
