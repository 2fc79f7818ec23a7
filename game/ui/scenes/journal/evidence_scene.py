"""The journal's first chapter: the evidence and ghost checklists, and the focused entry."""

import math
from collections.abc import Callable
from functools import partial

import pygame

from game.components.evidence import EvidenceDefinition, Journal
from game.components.gear import GearDefinition
from game.components.ghost import GhostType
from game.components.settings import Difficulty
from game.engine.text import _, later
from game.systems.evidence.journal import MARKS, get_journal, is_ghost_type_possible
from game.traits.queries import describe_ghost_tells
from game.ui.input.device_input import DeviceInput
from game.ui.render import theme
from game.ui.render.ui_painter import UiPainter
from game.ui.scenes.journal.chapter import HIGHLIGHT_COLOR, Chapter, draw_checkbox, draw_scroll_bar
from game.ui.scenes.journal.teammate_notes import (
    Badge,
    describe_teammate_marks,
    describe_teammate_picks,
    draw_badges,
    draw_teammate_legend,
    list_mark_badges,
    list_pick_badges,
    list_teammate_journals,
    measure_badges,
)
from game.ui.widgets.menu import Button
from game.ui.window import Window

_ROW_HEIGHT = 34


class EvidenceScene(Chapter):
    """Marks evidence and picks a ghost type. `on_close`, if given, runs when the journal closes."""

    title = later("Evidence")

    def __init__(
        self, window: Window, device_input: DeviceInput, on_close: Callable[[], None] | None = None
    ) -> None:
        super().__init__(window, device_input)
        self.on_close = on_close
        self.gear_id_by_evidence = {
            gear.evidence: gear_id
            for gear_id, gear in self.world.table(GearDefinition).items()
            if gear.evidence
        }
        self.evidence_ids = list(self.world.table(EvidenceDefinition))
        self.ghost_type_ids = list(self.world.table(GhostType))

    @property
    def _journal(self) -> Journal:
        """The journal in which the local player writes."""
        return get_journal(self.world, self.investigator)

    def go_back(self) -> None:
        """Close the journal and call `on_close`."""
        super().go_back()
        if self.on_close:
            self.on_close()

    def get_accept_hint(self) -> str:
        is_evidence_focused = self.focused_index < len(self.evidence_ids)
        return _("Found, ruled out, or unknown") if is_evidence_focused else _("Pick this ghost")

    def get_close_hint(self) -> str:
        return _("Give the verdict") if self.on_close else _("Put away")

    def _cycle_mark(self, evidence_id: str) -> None:
        """Advance `evidence_id` to its next mark: found, ruled out or unknown."""
        states = list(MARKS.values())
        with self.device_input.use_predicted_state():
            state_index = states.index(self._journal.marks.get(evidence_id))
        self.device_input.submit_press(
            "mark", evidence_id, list(MARKS)[(state_index + 1) % len(states)]
        )
        self.window.audio.play_sound("pencil")

    def _toggle_pick(self, ghost_type_id: str) -> None:
        """Pick `ghost_type_id` as the verdict, or clear the verdict if it is already picked."""
        with self.device_input.use_predicted_state():
            is_picked = self._journal.pick == ghost_type_id
        self.device_input.submit_press("pick", *[] if is_picked else [ghost_type_id])
        self.window.audio.play_sound("pencil")

    def draw_pages(self, painter: UiPainter, left: pygame.FRect, right: pygame.FRect) -> None:
        """Draw the checklists on the `left` page and the focused entry on the `right`."""
        self._draw_checklists(painter, left)
        if self.focused_index < len(self.evidence_ids):
            self._draw_evidence(painter, right, self.evidence_ids[self.focused_index])
        else:
            self._draw_ghost(
                painter, right, self.ghost_type_ids[self.focused_index - len(self.evidence_ids)]
            )

    def _draw_checklists(self, painter: UiPainter, area: pygame.FRect) -> None:
        """Draw the evidence grid and the scrolling ghost grid, and rebuild the buttons."""
        journal, teammates = self._journal, list_teammate_journals(self.world, self.investigator)
        top = painter.draw_text(_("Evidence"), area.topleft, 40, theme.INK, "hand").bottom
        evidence_rects = _build_grid_rects(
            area, top, 2 if len(self.evidence_ids) <= 8 else 3, len(self.evidence_ids)
        )
        top = painter.draw_text(
            _("It could be"), (area.x, evidence_rects[-1].bottom + 10), 40, theme.INK, "hand"
        ).bottom
        ghost_rects = _build_grid_rects(area, top, 3, len(self.ghost_type_ids))
        visible_row_count = int((area.bottom - 20 - top) // _ROW_HEIGHT)
        first_visible_row = max(
            0, (self.focused_index - len(evidence_rects)) // 3 - visible_row_count + 1
        )
        draw_scroll_bar(
            painter,
            (area.right, top),
            _ROW_HEIGHT,
            first_visible_row,
            visible_row_count,
            math.ceil(len(ghost_rects) / 3),
        )
        ghost_rects = [rect.move(0, -_ROW_HEIGHT * first_visible_row) for rect in ghost_rects]
        callbacks = [partial(self._cycle_mark, entry_id) for entry_id in self.evidence_ids]
        callbacks += [partial(self._toggle_pick, entry_id) for entry_id in self.ghost_type_ids]
        self.buttons = [
            Button("", *pair) for pair in zip(callbacks, evidence_rects + ghost_rects, strict=True)
        ]
        painter.draw_box(self.buttons[self.focused_index].rect, HIGHLIGHT_COLOR, theme.FADED_INK, 6)
        for entry_id, rect in zip(self.evidence_ids, evidence_rects, strict=True):
            mark = journal.marks.get(entry_id)
            _draw_checklist_entry(
                painter,
                rect,
                list_mark_badges(teammates, entry_id),
                _(self.world.table(EvidenceDefinition)[entry_id].name),
                mark is True,
                mark is False,
            )
        for entry_id, button in zip(
            self.ghost_type_ids, self.buttons[len(evidence_rects) :], strict=True
        ):
            name = _(self.world.table(GhostType)[entry_id].name)
            button.is_visible = top - 1 <= button.rect.y < top + _ROW_HEIGHT * visible_row_count - 1
            if button.is_visible:
                _draw_checklist_entry(
                    painter,
                    button.rect,
                    list_pick_badges(teammates, entry_id),
                    name,
                    journal.pick == entry_id,
                    not is_ghost_type_possible(self.world, entry_id, self.investigator),
                )
        if teammates:
            draw_teammate_legend(painter, area, teammates)
        if not any(
            is_ghost_type_possible(self.world, entry_id, self.investigator)
            for entry_id in self.ghost_type_ids
        ):
            warning = _("No ghost fits these marks. One of them is wrong.")
            painter.draw_text(
                warning, area.bottomleft, 17, theme.RED_INK, "bold", "bottomleft", max_width=area.w
            )

    def _draw_evidence(self, painter: UiPainter, area: pygame.FRect, evidence_id: str) -> None:
        """Draw the page of `evidence_id`: its mark, how to find it, and which ghosts leave it."""
        evidence, gear_id = (
            self.world.table(EvidenceDefinition)[evidence_id],
            self.gear_id_by_evidence.get(evidence_id),
        )
        ghost_names = [
            _(ghost_type.name)
            for ghost_type in self.world.table(GhostType).values()
            if evidence_id in ghost_type.evidence
        ]
        mark = self._journal.marks.get(evidence_id)
        state_label = {True: _("Found."), False: _("Ruled out."), None: _("Not known yet.")}[mark]
        image_id = (
            (self.world.table(GearDefinition)[gear_id].art or f"gear/{gear_id}") if gear_id else ""
        )
        paragraphs = [_(evidence.how), _("Left by: {ghosts}.", ghosts=", ".join(ghost_names))]
        teammates = list_teammate_journals(self.world, self.investigator)
        paragraphs[:0] = describe_teammate_marks(teammates, evidence_id)
        if (evidence_count := self.world.given(Difficulty).evidence) < 3:
            paragraphs.append(
                _("Tonight a ghost leaves only {count} of its three.", count=evidence_count)
            )
        self.draw_scrollable_page(
            painter, area, _(evidence.name), state_label, paragraphs, image_id
        )

    def _draw_ghost(self, painter: UiPainter, area: pygame.FRect, ghost_type_id: str) -> None:
        """Draw the page of `ghost_type_id`: its evidence, lore and tells."""
        ghost_type, evidence_definitions = (
            self.world.table(GhostType)[ghost_type_id],
            self.world.table(EvidenceDefinition),
        )
        subtitle = ", ".join(
            _(evidence_definitions[evidence_id].name) for evidence_id in ghost_type.evidence
        )
        self.draw_scrollable_page(
            painter,
            area,
            _(ghost_type.name),
            subtitle,
            [
                *describe_teammate_picks(
                    list_teammate_journals(self.world, self.investigator), ghost_type_id
                ),
                _(ghost_type.lore),
                *describe_ghost_tells(self.world.rules, ghost_type),
            ],
        )


def _build_grid_rects(
    area: pygame.FRect, top: float, column_count: int, cell_count: int
) -> list[pygame.FRect]:
    """Return `cell_count` rectangles in rows of `column_count` across `area`, from `top` down."""
    width = area.w / column_count
    cells = (divmod(index, column_count) for index in range(cell_count))
    return [
        pygame.FRect(area.x + width * x, top + _ROW_HEIGHT * y, width - 4, _ROW_HEIGHT - 2)
        for y, x in cells
    ]


def _draw_checklist_entry(
    painter: UiPainter,
    rect: pygame.FRect,
    badges: list[Badge],
    name: str,
    is_checked: bool,
    is_struck_out: bool,
) -> None:
    """Draw a checkbox, `name` and `badges` in `rect`. `is_struck_out` strikes the first two."""
    x, y = rect.x + 8, rect.centery
    draw_checkbox(painter, x, y, is_checked)
    color = theme.FADED_INK if is_struck_out else theme.INK
    font_style = "bold" if is_checked else "body"
    text_rect = painter.draw_text(
        name,
        (x + 26, y),
        18,
        color,
        font_style,
        "midleft",
        max_width=rect.w - 36 - measure_badges(badges),
    )
    draw_badges(painter, badges, text_rect.right + 5, y)
    if is_struck_out:
        painter.draw_polyline([(x - 3, y + 2), (text_rect.right + 4, y - 1)], theme.INK, 2)
