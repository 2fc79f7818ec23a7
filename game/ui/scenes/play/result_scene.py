"""The result screen of a finished contract: the verdict, statistics and pay."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame

from game.career.career import Receipt
from game.career.recordings import mark_recording
from game.components.contract import ContractResult, ContractStatistics
from game.components.evidence import EvidenceDefinition
from game.components.ghost import Ghost, GhostType
from game.components.investigator import Alive, Investigator
from game.engine.clock import format_duration
from game.engine.errors import BadInput
from game.engine.geometry import clamp
from game.engine.text import _, format_number
from game.engine.world import World
from game.systems.evidence.journal import get_seat_result
from game.systems.investigator.players import is_shared
from game.systems.objectives.pay import compute_pay, has_seat_survived
from game.systems.queries import name_of, the_ghost
from game.systems.rooms.favorite import favorite_of
from game.ui.hud.player_labels import MAX_NAME_WIDTH, get_call_sign
from game.ui.render import theme
from game.ui.render.plain_text import elide_text
from game.ui.render.ui_painter import UiPainter
from game.ui.widgets.menu import Button, Menu
from game.ui.widgets.title_background import draw_title_background
from game.ui.window import Window

_PANEL_SIZE, _ROW_HEIGHT_RANGE = (1120, 620), (24, 33)
TableRows = Sequence[tuple[str, str]]


def format_dollars(amount: int) -> str:
    """Return `amount` as a translated dollar amount."""
    return _("${amount}", amount=amount)


class ResultScene(Menu):
    """Shows the outcome and the pay breakdown. The caller may add buttons to `choices`."""

    supports_text_scaling = True

    def __init__(self, window: Window, world: World, receipt: Receipt | None, seat: int) -> None:
        """Show the outcome for the seat number `seat`. `receipt` is None if it is unpaid."""
        super().__init__(window)
        self.choices: list[tuple[str, Callable[[], object]]] = []
        self.return_label = ""  # if set, the first button closes the screen under this label
        result, statistics = get_seat_result(world, seat), world.single(ContractStatistics)
        assert result is not None
        ghost, ghost_types = world.get(the_ghost(world), Ghost), world.table(GhostType)
        self.is_correct, self.ghost_shape = result.correct, ghost.shape
        self.verdict_text = _("Right verdict") if result.correct else _("Wrong verdict")
        if result.verdict is None:
            self.verdict_text = _("No verdict")
        self.ghost_type_text = _("The ghost: {name}", name=_(ghost_types[ghost.type].name))
        evidence = (
            _(world.table(EvidenceDefinition)[evidence_id].name) for evidence_id in ghost.evidence
        )
        self.summary_rows = [
            (
                _("You said"),
                _(ghost_types[result.verdict].name) if result.verdict else _("Nothing"),
            ),
            (_("Evidence"), ", ".join(evidence) or _("None")),
            (_("Favorite room"), _(name_of(world, favorite_of(world)))),
            (_("Interactions"), str(statistics.interactions)),
            (_("Manifestations"), str(statistics.manifestations)),
            (_("Hunts"), str(statistics.hunts)),
            (_("Time"), format_duration(world.time)),
            (_("You"), _("Survived") if has_seat_survived(world, seat) else _("Died")),
        ]
        self.teammate_rows = _build_teammate_rows(world, seat) if is_shared(world) else []
        self._build_pay_summary(world, receipt, seat)
        window.audio.play_sound("verdict_right" if result.correct else "verdict_wrong")

    def _build_pay_summary(self, world: World, receipt: Receipt | None, seat: int) -> None:
        """Set `pay_rows`, `total_pay` and `note` for `seat`. The total is 0 unless it was paid.

        After the first paid contract, also tell the window to show the career introduction.
        """
        pay, extras = compute_pay(world, seat), receipt.extra_lines if receipt else []
        self.pay_rows = [(label, format_dollars(amount)) for label, amount in pay.lines]
        self.pay_rows += [(label, f"× {format_number(factor)}") for label, factor in pay.factors]
        self.pay_rows += [(label, format_dollars(amount)) for label, amount in extras]
        self.total_pay, self._is_first_contract = 0, False
        if receipt is None:
            self.note = _(
                "The lab and practice pay nothing, nor does a chosen ghost, room or seed."
            )
        elif not receipt.is_paid:
            self.note = _("This contract has been paid already.")
        else:
            shop, profile = self.window.career.shop, self.window.career.profile
            self.total_pay = pay.total + sum(amount for _label, amount in extras)
            self.note = _(
                "You have ${money}, and are level {level}.",
                money=shop.get_balance(profile),
                level=shop.compute_level(profile),
            )
            self._is_first_contract = profile.contracts == 1
            if self._is_first_contract:
                self.window.is_career_introduction_pending = True
                self.note += " " + _("More gear and other places are waiting.")
            if not self.window.career.store.is_saved:
                self.note = _("{standing} It is not saved yet.", standing=self.note)
            self.window.audio.play_sound("coins")

    def add_keep_recording_choice(self, recording_path: Path | None) -> None:
        """Add a button that marks `recording_path` as kept, unless it is None."""

        def keep_recording() -> None:
            """Remove the button, mark the recording, and show its path or the error in `note`."""
            self.choices.remove(choice)
            try:
                self.note = _(
                    "The recording is in {path}", path=mark_recording(recording_path or Path())
                )
            except BadInput as error:
                self.note = str(error)

        choice = _("Keep the recording"), keep_recording
        self.choices += [choice] * bool(recording_path)

    def draw(self, painter: UiPainter, dt: float) -> None:
        """Draw the outcome on the left, the pay on the right, and the buttons below."""
        draw_title_background(painter)
        panel_rect = painter.draw_panel(*_PANEL_SIZE)
        left_column = pygame.FRect(
            panel_rect.x + 36, panel_rect.y + 28, panel_rect.w / 2 - 60, panel_rect.h - 120
        )
        right_column = left_column.move(panel_rect.w / 2 - 12, 0)
        painter.draw_image(
            f"ghosts/shape_{self.ghost_shape}",
            (left_column.right - 60, left_column.y + 56),
            (140, 140),
        )
        painter.draw_text(
            self.verdict_text,
            left_column.topleft,
            40,
            theme.SUCCESS if self.is_correct else theme.DANGER,
            "bold",
            max_width=left_column.w - 110,
        )
        painter.draw_text(
            self.ghost_type_text,
            (left_column.x, left_column.y + 56),
            26,
            max_width=left_column.w - 110,
        )
        _draw_rows(
            painter,
            self.summary_rows
            + [
                (elide_text(painter, name, MAX_NAME_WIDTH, 18), text)
                for name, text in self.teammate_rows
            ],
            _slice_column(left_column, left_column.y + 136, left_column.bottom),
        )
        painter.draw_text(_("Pay"), right_column.topleft, 30, face="bold")
        painter.draw_text(
            format_dollars(self.total_pay),
            right_column.topright,
            34,
            theme.ACCENT,
            "bold",
            "topright",
        )
        note_rect = painter.draw_text(
            self.note, right_column.bottomleft, 17, theme.COLD, "body", "bottomleft", right_column.w
        )
        pay_rect = _slice_column(right_column, right_column.y + 52, note_rect.top - 8)
        self.scroll_pane.draw(painter, pay_rect, partial(_draw_rows, painter, self.pay_rows))
        choices = [*self.choices, (_("Main menu"), self.go_back)]
        if self.return_label:
            choices = [(self.return_label, self.go_back), *self.choices]
        elif self._is_first_contract:
            choices = [(_("On to your career"), self.go_back), *self.choices]
        width = (panel_rect.w - 60) / len(choices)
        button_rects = (
            pygame.FRect(panel_rect.x + 36 + width * index, panel_rect.bottom - 72, width - 12, 44)
            for index in range(len(choices))
        )
        self.draw_buttons(
            painter,
            [Button(*choice, rect) for choice, rect in zip(choices, button_rects, strict=True)],
        )


def _build_teammate_rows(world: World, seat: int) -> list[tuple[str, str]]:
    """Return the name of each teammate of `seat`, with their verdict and whether they survived."""
    rows = []
    for investigator, role in world.each(Investigator):
        if role.number == seat:
            continue
        text = _("Survived") if world.has(investigator, Alive) else _("Died")
        if result := world.find(investigator, ContractResult):
            verdict = _("No verdict")
            if result.verdict:
                name = _(world.table(GhostType)[result.verdict].name)
                verdict = (
                    _("{ghost}, right", ghost=name)
                    if result.correct
                    else _("{ghost}, wrong", ghost=name)
                )
            text = f"{verdict} · {text}"
        rows.append((get_call_sign(world, investigator), text))
    return rows


def _slice_column(column: pygame.FRect, top: float, bottom: float) -> pygame.FRect:
    """Return the part of `column` between the y coordinates `top` and `bottom`."""
    return pygame.FRect(column.x, top, column.w, bottom - top)


def _draw_rows(painter: UiPainter, rows: TableRows, area: pygame.FRect) -> float:
    """Draw the (label, value) `rows` as a table in `area`, and return its bottom y coordinate."""
    row_height = clamp(area.h / len(rows), *_ROW_HEIGHT_RANGE)
    for row_index, (label, value) in enumerate(rows):
        y = area.y + row_height * (row_index + 0.5)
        painter.draw_polyline(
            [(area.x, y + row_height / 2), (area.right, y + row_height / 2)], (34, 40, 66), 1
        )
        value_left = painter.draw_text(
            value, (area.right, y), 18, anchor="midright", max_width=area.w * 0.75
        ).left
        painter.draw_text(
            label,
            (area.x, y),
            18,
            theme.MUTED,
            anchor="midleft",
            max_width=value_left - area.x - 12,
        )
    return area.y + row_height * len(rows)
