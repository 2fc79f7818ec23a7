"""Composites a `DrawList` on a surface, without a GPU."""

import pygame

from game.ui.render.backends.software_lighting import SoftwareLighting
from game.ui.render.draw_list import (
    Blend,
    Blit,
    Blits,
    Circle,
    Clip,
    DrawList,
    Fill,
    LitSprites,
    Polygon,
    Polyline,
    Stretch,
)


class SoftwareCompositor:
    """Composites draw lists with pygame's surface operations."""

    def __init__(self) -> None:
        self._lighting = SoftwareLighting()

    def composite_frame(self, draw_list: DrawList, target: pygame.Surface) -> None:
        """Execute the commands of `draw_list` on `target`, which has the same size."""
        for command in draw_list.commands:
            match command:
                case Blit(image, position, area, blend):
                    target.blit(image, position, area, blend)
                case Blits(placements, blend):
                    target.fblits(placements, blend)
                case Fill(color, rect, Blend.ALPHA) if color[3:] not in ((), (255,)):
                    overlay = pygame.Surface(rect.size, pygame.SRCALPHA)
                    overlay.fill(color)
                    target.blit(overlay, rect)
                case Fill(color, rect, blend):
                    target.fill(color, rect, blend)
                case Clip(rect):
                    target.set_clip(rect)
                case LitSprites():
                    self._lighting.draw(command, target)
                case Stretch(image, rect, blend):
                    target.blit(pygame.transform.smoothscale(image, rect.size), rect, None, blend)
                case Polyline(points, color, width):
                    pygame.draw.lines(target, color, False, points, width)
                case Polygon(points, color):
                    pygame.draw.polygon(target, color, points)
                    pygame.draw.aalines(target, color, True, points)
                case Circle(center, radius, color, width):
                    pygame.draw.aacircle(target, color, center, radius, width)


def render_to_surface(draw_list: DrawList) -> pygame.Surface:
    """Composite `draw_list` on a new opaque surface, and return it."""
    surface = pygame.Surface(draw_list.size)
    SoftwareCompositor().composite_frame(draw_list, surface)
    return surface
