"""Shows the teammates' marks and picks beside the player's own, in a shared contract."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import pygame

from game.components.bots import Bot
from game.components.evidence import Journal
from game.components.investigator import Player
from game.engine.geometry import Vec
from game.engine.text import _
from game.engine.world import Entity, World
from game.systems.investigator.players import is_shared
from game.ui.hud.player_labels import get_call_sign, get_player_color
from game.ui.render import theme
from game.ui.render.plain_text import elide_text
from game.ui.render.theme import Color
from game.ui.render.ui_painter import UiPainter

_BADGE_RADIUS, _BADGE_STEP = 8, 18
_PICK_RADIUS, _PICK_STEP = 4.5, 11


class TeammateJournal(NamedTuple):
    """The `journal` of another player, or the one that the bots share."""

    name: str
    color: Color
    journal: Journal


def list_teammate_journals(world: World, investigator: Entity) -> list[TeammateJournal]:
    """Return the journals of the players other than `investigator`, then that of any bots."""
    if not is_shared(world):
        return []
    teammates = [
        TeammateJournal(get_call_sign(world, entity), get_player_color(world, entity), journal)
        for entity, (_player, journal) in world.query(Player, Journal)
        if entity != investigator
    ]
    if world.each(Bot):
        teammates.append(TeammateJournal(_("Bots"), theme.MUTED, world.single(Journal)))
    return teammates


def _draw_disc(painter: UiPainter, center: Vec, radius: float, color: Color) -> None:
    """Draw a disc of `color` with an ink outline."""
    painter.draw_circle(center, radius + 1, theme.INK)
    painter.draw_circle(center, radius, color)


class Badge(NamedTuple):
    """A teammate's note beside a checklist entry. `is_found` is a mark, or None for a pick."""

    color: Color
    is_found: bool | None = None


def list_mark_badges(teammates: Sequence[TeammateJournal], evidence_id: str) -> list[Badge]:
    """Return a badge for each of `teammates` who has marked `evidence_id`."""
    return [
        Badge(color, journal.marks[evidence_id])
        for _name, color, journal in teammates
        if evidence_id in journal.marks
    ]


def list_pick_badges(teammates: Sequence[TeammateJournal], ghost_type_id: str) -> list[Badge]:
    """Return a badge for each of `teammates` who has picked `ghost_type_id`."""
    return [Badge(color) for _name, color, journal in teammates if journal.pick == ghost_type_id]


def measure_badges(badges: Sequence[Badge]) -> float:
    """Return the width of `badges`, which are all marks or all picks."""
    if badges and badges[0].is_found is None:
        return _PICK_STEP * math.ceil(len(badges) / 2)
    return _BADGE_STEP * len(badges)


def draw_badges(painter: UiPainter, badges: Sequence[Badge], left: float, y: float) -> None:
    """Draw `badges` from `left`, centered on `y`: marks in a row, and picks in two rows of dots."""
    for index, (color, is_found) in enumerate(badges):
        if is_found is None:
            column, row = divmod(index, 2)
            dot_y = y + _PICK_STEP * (row - 0.5) * (len(badges) > 1)
            _draw_disc(painter, (left + _PICK_STEP * (column + 0.5), dot_y), _PICK_RADIUS, color)
            continue
        x = left + _BADGE_STEP * (index + 0.5)
        _draw_disc(painter, (x, y), _BADGE_RADIUS, color)
        if is_found:
            painter.draw_polyline([(x - 4, y), (x - 1, y + 3), (x + 4, y - 4)], theme.INK)
        else:
            for sign in (-1, 1):
                painter.draw_polyline([(x - 3, y - 3 * sign), (x + 3, y + 3 * sign)], theme.INK)


def draw_teammate_legend(
    painter: UiPainter, area: pygame.FRect, teammates: Sequence[TeammateJournal]
) -> None:
    """Draw the color and the name of each of `teammates` in the top right corner of `area`."""
    column_width = area.w * 0.3
    for index, (name, color, _journal) in enumerate(teammates):
        column, row = divmod(index, 2)
        x, y = area.right - column_width * (2 - column), area.y + 12 + 21 * row
        _draw_disc(painter, (x + 8, y), 6, color)
        name = elide_text(painter, name, column_width - 24)
        painter.draw_text(name, (x + 20, y), 16, theme.INK, anchor="midleft")


def describe_teammate_marks(teammates: Sequence[TeammateJournal], evidence_id: str) -> list[str]:
    """Return a sentence on who has found `evidence_id` and one on who has ruled it out, if any."""
    finders, doubters = (
        ", ".join(
            name for name, _color, journal in teammates if journal.marks.get(evidence_id) is mark
        )
        for mark in (True, False)
    )
    return [_("Found by: {names}.", names=finders)] * bool(finders) + [
        _("Ruled out by: {names}.", names=doubters)
    ] * bool(doubters)


def describe_teammate_picks(teammates: Sequence[TeammateJournal], ghost_type_id: str) -> list[str]:
    """Return a sentence on who has picked `ghost_type_id`, if anyone has."""
    names = ", ".join(name for name, _color, journal in teammates if journal.pick == ghost_type_id)
    return [_("Picked by: {names}.", names=names)] * bool(names)
