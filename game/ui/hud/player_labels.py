"""The names and colors of investigators, and the placement of labels on the map."""

from collections.abc import Iterable

import pygame

from game.components.investigator import Investigator, Player
from game.engine.geometry import Point, Vec
from game.engine.text import _
from game.engine.world import Entity, World
from game.systems.investigator.players import get_look
from game.ui.render import theme
from game.ui.render.art_library import ArtLibrary, cache_per_library
from game.ui.render.camera import Camera
from game.ui.render.plain_text import elide_text, limit_combining_marks
from game.ui.render.theme import Color
from game.ui.render.ui_painter import UiPainter, create_measuring_painter, create_offscreen_painter

MAX_NAME_WIDTH = 170  # in layout units, beside other text


def get_call_sign(world: World, investigator: Entity) -> str:
    """Return the name of the player of `investigator`, or else a label such as "No. 2"."""
    if player := world.find(investigator, Player):
        return limit_combining_marks(player.name)
    return _("No. {number}", number=world.get(investigator, Investigator).number)


def get_player_color(world: World, investigator: Entity) -> Color:
    """Return the color of the look of `investigator`."""
    return theme.LOOK_COLORS[get_look(world, investigator)]


def project_to_layout(painter: UiPainter, camera: Camera, position: Point) -> Vec:
    """Convert the world `position` to the layout units of `painter`."""
    x, y = camera.to_screen(position.x, position.y)
    return x / painter.scale, y / painter.scale


@cache_per_library(32)
def render_name_label(
    art_library: ArtLibrary, scale: float, name: str, color: Color, note: str = ""
) -> pygame.Surface:
    """Render `name` in `color` on a small box, followed by a muted `note`."""
    measurer = create_measuring_painter(art_library, scale)
    name = elide_text(measurer, name, MAX_NAME_WIDTH, face="bold")
    width, height = measurer.measure_text(name, face="bold")
    note_width = measurer.measure_text(note)[0] + 6 if note else 0
    painter = create_offscreen_painter(art_library, scale, (width + note_width + 12, height + 2))
    painter.draw_box((0, 0, painter.width, painter.height), (*theme.PANEL[:3], 170), None, 5)
    painter.draw_text(name, (6, 1), color=color, face="bold")
    painter.draw_text(note, (width + 12, 1), color=theme.MUTED)
    return painter.surface


def draw_in_free_space(painter: UiPainter, image: pygame.Surface, centers: Iterable[Vec]) -> None:
    """Draw `image` on the first of `centers` at which it covers nothing, if there is one."""
    rect = pygame.FRect(0, 0, image.width / painter.scale, image.height / painter.scale)
    for center in centers:
        rect.center = center
        rect.clamp_ip(1, 1, painter.width - 2, painter.height - 2)
        if rect.collidelist(painter.drawn_rects) < 0:
            painter.draw_surface(image, rect.topleft)
            return
