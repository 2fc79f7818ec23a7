"""Finds text layout errors by tracking each rendered text through the surfaces it is drawn on."""

from contextlib import contextmanager
from itertools import combinations
from typing import NamedTuple
from weakref import WeakKeyDictionary

import pygame

from game.ui.render import ui_painter
from game.ui.render.draw_list import Blit, DrawList
from game.ui.render.ui_painter import UiPainter

# About 720p, at a scale that no window uses, so that cached surfaces are rendered by the spies.
SCREEN_SIZE = (1281, 721)
MIN_FONT_PIXELS, MIN_WIDTH_FRACTION = 16, 0.85


class RenderedText(NamedTuple):
    """A text on a surface. `bounds` encloses its opaque pixels."""

    content: str
    bounds: pygame.Rect
    font_pixels: int
    width_fraction: float = 1  # of its width before horizontal compression

    def __str__(self):
        return repr(self.content[:60])


_texts_by_surface = WeakKeyDictionary()
_boxes_by_surface = WeakKeyDictionary()  # The surface of a box lists its own rectangle.


class TextLayoutChecker:
    """Spies on `UiPainter`. `errors` maps each error message to the first scene that had it."""

    def __init__(self, monkeypatch):
        self.errors, self.checked_scene_types = {}, set()
        self._clip_rect, self._scene_errors = None, []
        for owner, name, build_spy in (
            (ui_painter, "_render_text", self._build_text_spy),
            (ui_painter, "_scale_to_width", self._build_scale_spy),
            (ui_painter, "_render_box", self._build_box_spy),
            (UiPainter, "draw_surface", self._build_blit_spy),
            (UiPainter, "clip_to", self._build_clip_spy),
        ):
            monkeypatch.setattr(owner, name, build_spy(getattr(owner, name)))

    def check_top_scene(self, window):
        """Draw the top scene of `window`, add its errors to `errors`, and return its texts."""
        draw_list = DrawList(SCREEN_SIZE)
        scene, scale = window.scenes[-1], UiPainter(draw_list, window.art_library).scale
        scale *= window.preferences.value.text_size / 100 if scene.supports_text_scaling else 1
        _texts_by_surface[draw_list], _boxes_by_surface[draw_list] = [], []
        self._scene_errors = []
        with window.activate_translator():
            scene.draw(UiPainter(draw_list, window.art_library, scale), 0)
        texts = _texts_by_surface[draw_list]
        for text in texts:
            if text.font_pixels < MIN_FONT_PIXELS:
                self._scene_errors.append(f"{text} is {text.font_pixels} px high")
            if text.width_fraction < MIN_WIDTH_FRACTION:
                self._scene_errors.append(f"{text} is compressed to {text.width_fraction:.0%}")
        for first, second in combinations(texts, 2):
            if first.bounds.colliderect(second.bounds):
                self._scene_errors.append(f"{first} overlaps {second}")
        if type(scene) not in self.checked_scene_types:
            self._check_image_reuse(window, draw_list, scale)
        self.checked_scene_types.add(type(scene))
        for error in self._scene_errors:
            self.errors.setdefault(error, type(scene).__name__)
        return [text.content for text in texts]

    def _check_image_reuse(self, window, previous_list, scale):
        """Draw the top scene again, and report each image that is not in `previous_list`."""
        draw_list = DrawList(SCREEN_SIZE)
        with window.activate_translator():
            window.scenes[-1].draw(UiPainter(draw_list, window.art_library, scale), 0)
        previous_images, images = (
            {
                command.image.get_abs_parent()
                for command in frame.commands
                if isinstance(command, Blit)
            }
            for frame in (previous_list, draw_list)
        )
        self._scene_errors += [
            f"an image of {image.size} is rendered again in each frame"
            for image in images - previous_images
        ]

    def _build_text_spy(self, render_text):
        """Wrap `render_text` to record the text on each surface that it returns."""

        def spy(art_library, content, face, font_pixels, *arguments):
            surface = render_text(art_library, content, face, font_pixels, *arguments)
            if surface not in _texts_by_surface:
                bounds = surface.get_bounding_rect(128)
                text = RenderedText(content, bounds, font_pixels)
                _texts_by_surface[surface] = [text] if bounds else []
            return surface

        return spy

    def _build_scale_spy(self, scale_to_width):
        """Wrap `scale_to_width` to record the compressed texts on the surface that it returns."""

        def spy(art_library, image, width):
            surface, factor = scale_to_width(art_library, image, width), width / image.width
            _texts_by_surface[surface] = [
                RenderedText(
                    content, pygame.Rect(x * factor, y, w * factor, h), pixels, fraction * factor
                )
                for content, (x, y, w, h), pixels, fraction in _texts_by_surface.get(image, ())
            ]
            return surface

        return spy

    def _build_box_spy(self, render_box):
        """Wrap `render_box` to record each surface that it returns as a box."""

        def spy(*arguments):
            surface = render_box(*arguments)
            _boxes_by_surface[surface] = [surface.get_rect()]
            return surface

        return spy

    def _build_clip_spy(self, clip_to):
        """Wrap `clip_to` to track the current clip rectangle, in pixels."""

        @contextmanager
        def spy(painter, area):
            previous_rect = self._clip_rect
            self._clip_rect = pygame.Rect([units * painter.scale for units in area])
            with clip_to(painter, area):
                yield
            self._clip_rect = previous_rect

        return spy

    def _build_blit_spy(self, draw_surface):
        """Wrap `draw_surface` to check each blit at a scale of 1 or more."""

        def spy(painter, image, position, anchor="topleft"):
            rect = draw_surface(painter, image, position, anchor)
            offset = round(rect.x * painter.scale), round(rect.y * painter.scale)
            if painter.scale >= 1:
                # An offscreen painter's texts belong to its surface, which is drawn later.
                self._check_blit(image, getattr(painter, "_surface", painter.draw_list), offset)
            return rect

        return spy

    def _check_blit(self, source, target, offset):
        """Check the texts and boxes of `source`, drawn at `offset`, and record them on `target`."""
        boxes, clip_rect = _boxes_by_surface.setdefault(target, []), self._clip_rect
        if clip_rect is None:
            self._scene_errors += [
                f"{text} is covered"
                for box in _boxes_by_surface.get(source, ())[:1]
                for text in _texts_by_surface.get(target, ())
                if box.move(offset).colliderect(text.bounds)
            ]
        for text in _texts_by_surface.get(source, ()):
            bounds = text.bounds.move(offset)
            if clip_rect is not None:  # A clipped area scrolls, so only its sides cut text off.
                bounds = bounds.clip(bounds.x, clip_rect.y, bounds.w, clip_rect.h)
                if bounds and not clip_rect.contains(bounds):
                    self._scene_errors.append(f"{text} is cut off")
            if not bounds:
                continue
            if not target.get_rect().contains(bounds):
                self._scene_errors.append(f"{text} leaves the screen or its offscreen surface")
            boxes_below = (box for box in reversed(boxes) if box.collidepoint(bounds.center))
            # The texts of a source that has boxes were checked against those.
            box = None if source in _boxes_by_surface else next(boxes_below, None)
            if box and not box.contains(bounds):
                self._scene_errors.append(f"{text} leaves its panel or button")
            _texts_by_surface.setdefault(target, []).append(text._replace(bounds=bounds))
        boxes += [box.move(offset) for box in _boxes_by_surface.get(source, ())]
