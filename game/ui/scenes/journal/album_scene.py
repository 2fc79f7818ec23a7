"""The journal's second chapter: the objectives and the photos."""

from functools import partial

import pygame

from game.components.reward import (
    ObjectiveDefinition,
    ObjectiveProgress,
    PayConfig,
    Photo,
    PhotoAlbum,
    PhotoDefinition,
)
from game.engine.text import _, later
from game.systems.objectives.objective_tracking import BONE
from game.systems.objectives.photos import get_photo_pay
from game.ui.hud.truck_panels import get_briefing_lines
from game.ui.input.device_input import DeviceInput
from game.ui.presentation.game_presenter import GamePresenter
from game.ui.render import theme
from game.ui.render.ui_painter import UiPainter
from game.ui.scenes.journal.chapter import HIGHLIGHT_COLOR, Chapter, draw_checkbox, draw_text_page
from game.ui.widgets.menu import Button
from game.ui.window import Window

_COLUMN_COUNT, _CELL_SIZE = 4, (112, 88)
_PREVIEW_SIZE = (280, 210)
_REFERENCE_PAGE_HEIGHT = 574  # On a shorter page, the cells and the preview are scaled down.


class AlbumScene(Chapter):
    """Shows the objectives on the left page, and the photo grid and preview on the right."""

    title = later("Objectives and photos")

    def __init__(self, window: Window, device_input: DeviceInput, presenter: GamePresenter) -> None:
        super().__init__(window, device_input)
        self._presenter = presenter

    @property
    def photos(self) -> list[Photo]:
        """The album's photos, to which a teammate may add while the journal is open."""
        return self.world.single(PhotoAlbum).photos

    @property
    def photo_images(self) -> list[pygame.Surface]:
        """The image of each of `photos`."""
        presenter = self._presenter
        return [
            presenter.photo_images.get_image(presenter.view, index)
            for index in range(len(self.photos))
        ]

    def draw_pages(self, painter: UiPainter, left: pygame.FRect, right: pygame.FRect) -> None:
        """Draw the objectives, the thumbnails, and the focused photo or else the instructions."""
        self.scroll_pane.draw(
            painter, left, partial(self._draw_objectives, painter), color=theme.FADED_INK
        )
        scale = min(1, right.w / (_COLUMN_COUNT * _CELL_SIZE[0]), right.h / _REFERENCE_PAGE_HEIGHT)
        width, height = _CELL_SIZE[0] * scale, _CELL_SIZE[1] * scale
        cell_rects = [
            pygame.FRect(right.x + width * x, right.bottom - height * (3 - y), width, height)
            for y, x in (
                divmod(photo_index, _COLUMN_COUNT)
                for photo_index in range(self.world.given(PayConfig).photos)
            )
        ]
        self.buttons = [Button("", lambda: None, rect) for rect in cell_rects]
        painter.draw_box(cell_rects[self.focused_index], HIGHLIGHT_COLOR, theme.FADED_INK, 6)
        images = self.photo_images
        for index, rect in enumerate(cell_rects):
            painter.draw_box(rect.inflate(-10, -10), (214, 202, 174), (176, 160, 130), 2)
            if index < len(images):
                painter.draw_scaled_surface(images[index], rect.inflate(-16, -16))
        if self.focused_index < len(self.photos):
            self._draw_photo(painter, right, self.photos[self.focused_index], scale)
        else:
            instructions = _(
                "Aim the photo camera at the ghost, the bone, or whatever it has just touched. "
                "The closer you are, the more it pays."
            )
            draw_text_page(painter, right, _("Photos"), "", [instructions])

    def _draw_objectives(self, painter: UiPainter, area: pygame.FRect) -> float:
        """Draw the briefing and objective checklist, and return the bottom y coordinate."""
        progress, objective_definitions = (
            self.world.single(ObjectiveProgress),
            self.world.table(ObjectiveDefinition),
        )
        y = draw_text_page(painter, area, _("Objectives"), "", get_briefing_lines(self.world)) + 12
        lines = [
            (
                objective_id,
                _(
                    "{text} (${pay})",
                    text=_(objective_definitions[objective_id].text),
                    pay=objective_definitions[objective_id].pay,
                ),
            )
            for objective_id in progress.objectives
        ]
        for objective_id, text in (*lines, (BONE, _("Find the bone"))):
            draw_checkbox(painter, area.x, y + 12, objective_id in progress.achievement_counts)
            y = (
                painter.draw_text(
                    text, (area.x + 32, y), 18, theme.INK, wrap_width=area.w - 32
                ).bottom
                + 14
            )
        return y

    def _draw_photo(
        self, painter: UiPainter, area: pygame.FRect, photo: Photo, scale: float
    ) -> None:
        """Draw the preview of the focused `photo`, with its caption, stars and pay."""
        frame = pygame.FRect(
            area.x + 10, area.y + 10, _PREVIEW_SIZE[0] * scale, _PREVIEW_SIZE[1] * scale
        )
        painter.draw_box(
            (area.x, area.y, frame.w + 20, frame.h + 10 + 60 * scale),
            (250, 247, 238),
            theme.FADED_INK,
            2,
        )
        painter.draw_scaled_surface(self.photo_images[self.focused_index], frame)
        name = _(self.world.table(PhotoDefinition)[photo.kind].name)
        painter.draw_text(
            name,
            (frame.centerx, frame.bottom + 30 * scale),
            32,
            theme.INK,
            "hand",
            "center",
            max_width=frame.w,
        )
        for star_index in range(photo.stars):
            painter.draw_image(
                "screens/star", (frame.right + 46 + 38 * star_index, frame.y + 24), (34, 34)
            )
        pay_text = _("${amount}", amount=get_photo_pay(self.world, photo))
        painter.draw_text(pay_text, (frame.right + 30, frame.y + 52), 30, theme.INK, "bold")
