"""The names above the teammates in sight, and the prompt for handing over gear."""

import pygame

from game.components.gear import Hands
from game.components.investigator import Player
from game.engine.text import _
from game.systems.gear.giving import find_give_recipient
from game.ui.hud.player_labels import (
    MAX_NAME_WIDTH,
    draw_in_free_space,
    get_call_sign,
    get_player_color,
    project_to_layout,
    render_name_label,
)
from game.ui.render.plain_text import elide_text
from game.ui.render.ui_painter import UiPainter, render_key_prompts
from game.ui.render.world_view import WorldView

_BODY_RADIUS_METRES = 0.45


def draw_name_tags(painter: UiPainter, view: WorldView, give_key_label: str | None) -> None:
    """Label each visible teammate of the viewer, and mark those whom a bot stands in for.

    Unless `give_key_label` is None, the teammate who would receive the held item has that prompt.
    """
    world, viewer = view.world, view.viewer
    can_give = give_key_label is not None and world.get(viewer, Hands).held
    recipient = find_give_recipient(world, viewer) if can_give else None
    radius = _BODY_RADIUS_METRES * view.camera.scale / painter.scale
    centers = {
        investigator: project_to_layout(painter, view.camera, position)
        for investigator, position in view.drawn_investigators.items()
        if position.floor == view.camera.floor and view.camera.is_on_screen(*position[:2], 0)
    }
    # A tag must not cover a body, least of all the viewer's.
    body_size = 1.4 * radius
    painter.drawn_rects += [
        pygame.FRect(0, 0, body_size, body_size).move_to(center=center)
        for center in centers.values()
    ]
    centers.pop(viewer, None)
    for investigator, (x, y) in centers.items():
        name, player = get_call_sign(world, investigator), world.find(investigator, Player)
        color = get_player_color(world, investigator)
        note = _("(bot)") if player and not player.is_present else ""
        if investigator == recipient:
            text = _("Give to {who}", who=elide_text(painter, name, MAX_NAME_WIDTH))
            prompts = ((give_key_label or "", f"{text} {note}".strip()),)
            image = render_key_prompts(painter.art_library, painter.scale, prompts, color)
        else:
            image = render_name_label(painter.art_library, painter.scale, name, color, note)
        width, height = image.width / painter.scale, image.height / painter.scale
        dx, dy = radius + width / 2, radius + height / 2
        offsets = (0, -dy), (dx, 0), (-dx, 0), (0, dy), (0, -dy - height - 2), (0, dy + height + 2)
        draw_in_free_space(painter, image, ((x + right, y + down) for right, down in offsets))
