"""The lobby's summary of the contract on offer."""

from contextlib import suppress

import pygame
from pydantic import ValidationError

from game.components.settings import Difficulty
from game.contract.settings import build_difficulty
from game.engine.errors import BadInput
from game.engine.rules import Rules
from game.engine.text import _
from game.net.messages import ContractOffer
from game.site.tiled.reader import load_map
from game.systems.objectives.pay import compute_pay_multiplier
from game.ui.render import theme
from game.ui.render.plain_text import elide_text
from game.ui.render.ui_painter import UiPainter
from game.ui.widgets.floor_plan import render_map_thumbnail

_THUMBNAIL_FRACTION = 0.44
_MAX_MAP_NAME_LENGTH = 80


def draw_offer(
    painter: UiPainter, area: pygame.FRect, rules: Rules, offer: ContractOffer, bot_count: int
) -> None:
    """Draw the site, difficulty, `bot_count` and pay of `offer` in `area`."""
    map_id, text_left = offer.settings.map, area.x
    site_name = "".join(filter(str.isprintable, map_id[:_MAX_MAP_NAME_LENGTH]))
    if map_id in rules.maps:  # any other value names a file on the host's machine
        with suppress(BadInput):
            site_name = _(load_map(rules, map_id).name)
            size = area.w * _THUMBNAIL_FRACTION, area.h
            image = render_map_thumbnail(painter.art_library, rules, map_id, painter.scale, size)
            text_left = painter.draw_surface(image, area.topleft).right + 14
    difficulty_name, summary, pay_text = _describe_difficulty(rules, offer)
    lines = (
        (_("Suspended contract") if offer.is_resumed else _("Next contract"), 16, theme.MUTED),
        (site_name, 22, theme.TEXT),
        (difficulty_name, 18, theme.TEXT),
        (_("Bots: {count}", count=bot_count), 18, theme.TEXT),
        (pay_text, 18, theme.ACCENT) if offer.pays else (_("No pay"), 18, theme.MUTED),
    )
    y = area.y
    for text, font_size, color in lines:
        face = "bold" if font_size > 18 else "body"
        visible_text = elide_text(painter, text, area.right - text_left, font_size, face)
        painter.draw_text(visible_text, (text_left, y), font_size, color, face)
        y += font_size + 10
    wrap_width = area.right - text_left - 8
    if y + 6 + painter.measure_text(summary, wrap_width=wrap_width)[1] <= area.bottom:
        painter.draw_text(summary, (text_left, y + 6), color=theme.MUTED, wrap_width=wrap_width)


def _describe_difficulty(rules: Rules, offer: ContractOffer) -> tuple[str, str, str]:
    """Return the name, summary and pay multiplier of the difficulty of `offer`, as text."""
    settings = offer.settings
    try:
        preset = rules.table(Difficulty)[settings.difficulty]
        multiplier = compute_pay_multiplier(rules, preset, build_difficulty(rules, settings))
    except KeyError, ValidationError:  # the host's values are untrusted
        return _("Custom"), "", ""
    name, summary = (_("Custom"), "") if settings.custom else (_(preset.name), _(preset.summary))
    return name, summary, _("Pay × {factor:g}", factor=multiplier)
