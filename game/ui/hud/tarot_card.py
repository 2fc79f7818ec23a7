"""The animation of a drawn tarot card: it appears, may turn into the Fool, and burns."""

import pygame

from game.components.cursed import CardDefinition, CardDrawn, WheelSpun
from game.engine.events import Event
from game.engine.text import _
from game.engine.world import Entity, World
from game.ui.render import theme
from game.ui.render.art_library import ArtLibrary, cache_per_library
from game.ui.render.ui_painter import UiPainter, create_offscreen_painter

_CARD_SIZE = (168, 280)
_REVEAL_SECONDS, _BURN_START_SECONDS, _BURN_END_SECONDS = 1.3, 3.0, 4.2
_DEFAULT_FLAME_COLOR = (255, 170, 70)


@cache_per_library(4)
def _render_card_face(
    art_library: ArtLibrary, scale: float, card_id: str, name: str
) -> pygame.Surface:
    """Render the image for `card_id`, or blank paper if it has none, labeled with `name`."""
    painter = create_offscreen_painter(art_library, scale, _CARD_SIZE)
    if art_library.has_image(f"cards/{card_id}"):
        painter.draw_image(f"cards/{card_id}", (painter.width / 2, painter.height / 2), _CARD_SIZE)
    else:
        painter.draw_box((0, 0, *_CARD_SIZE), theme.PAPER)
    painter.draw_text(
        name,
        (painter.width / 2, painter.height - 28),
        17,
        theme.INK,
        "bold",
        "center",
        max_width=140,
    )
    return painter.surface


class TarotCardAnimation:
    """Animates the card that the viewed investigator drew last."""

    def __init__(self) -> None:
        self._draw_event: CardDrawn | None = None
        self._elapsed_seconds = 0.0
        self._flame_color: theme.Color = _DEFAULT_FLAME_COLOR

    def handle_event(self, investigator: Entity, event: Event) -> None:
        """Restart on a `CardDrawn` of `investigator`, or color the flame on their `WheelSpun`."""
        if isinstance(event, CardDrawn) and event.who == investigator:
            self._draw_event, self._elapsed_seconds, self._flame_color = (
                event,
                0.0,
                _DEFAULT_FLAME_COLOR,
            )
        elif isinstance(event, WheelSpun) and event.who == investigator:
            self._flame_color = theme.SUCCESS if event.gives else theme.DANGER

    def draw(self, painter: UiPainter, world: World, dt: float) -> None:
        """Advance the animation by `dt` seconds and draw the card with its description."""
        self._elapsed_seconds += dt
        if not self._draw_event or self._elapsed_seconds >= _BURN_END_SECONDS:
            return
        card_id = (
            self._draw_event.card
            if self._elapsed_seconds >= _REVEAL_SECONDS
            else self._draw_event.posing_as
        )
        definition = world.table(CardDefinition)[card_id]
        face = _render_card_face(painter.art_library, painter.scale, card_id, _(definition.name))
        unburned_fraction = min(
            1.0,
            (_BURN_END_SECONDS - self._elapsed_seconds) / (_BURN_END_SECONDS - _BURN_START_SECONDS),
        )
        # Left of center, since the Ouija board and the doll are drawn at the right.
        top_center = painter.width / 2 - 220, painter.height / 2 - 190
        card_rect = painter.draw_surface(
            face.subsurface(0, 0, face.width, int(face.height * unburned_fraction)),
            top_center,
            "midtop",
        )
        if unburned_fraction < 1:
            flame_points = [
                (card_rect.x + card_rect.w * index / 12, card_rect.bottom + 5 * (-1) ** index)
                for index in range(13)
            ]
            painter.draw_polyline(flame_points, self._flame_color, 7)
        sentences = [_(definition.text)]
        if self._flame_color != _DEFAULT_FLAME_COLOR:
            sentences.append(
                _("It burns green.") if self._flame_color == theme.SUCCESS else _("It burns red.")
            )
        painter.draw_prompt(
            [("", " ".join(sentences))],
            (top_center[0], top_center[1] + _CARD_SIZE[1] + 12),
            "midtop",
            self._flame_color,
        )
