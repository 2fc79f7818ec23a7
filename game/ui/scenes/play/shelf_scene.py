"""The grid from which the player takes gear in the truck."""

import math
from functools import partial

import pygame

from game.components.gear import Gear, GearDefinition, Hands
from game.engine.text import _
from game.systems.gear.stock import find_gear_in_truck
from game.ui.hud.inventory_bar import render_inventory_slots
from game.ui.input.device_input import DeviceInput
from game.ui.presentation.action_effects import list_unclaimed_stock
from game.ui.render import theme
from game.ui.render.ui_painter import UiPainter
from game.ui.widgets.contract_menu import ContractMenu
from game.ui.widgets.menu import Button, dim_background
from game.ui.window import Window

_COLUMN_COUNT, _MAX_VISIBLE_ROWS, _CELL_SIZE = 6, 3, (150, 116)
_INVENTORY_ACTIONS = ("slot 1", "slot 2", "slot 3", "next_slot", "drop")


class ShelfScene(ContractMenu):
    """Shows one cell per gear type in the truck or from its shelf. Activating one fetches it."""

    def __init__(self, window: Window, device_input: DeviceInput) -> None:
        super().__init__(window, device_input)
        self.gear_definitions: dict[str, GearDefinition] = {}
        self._add_available_gear()

    def _add_available_gear(self) -> None:
        """Append a cell for each gear type that has none. Teammates may bring more at any time."""
        available_gear_ids = {gear.kind for _item, gear in self.world.each(Gear) if gear.shelf}
        available_gear_ids |= find_gear_in_truck(self.world).keys()
        self.gear_definitions |= {
            gear_id: definition
            for gear_id, definition in self.world.table(GearDefinition).items()
            if gear_id in available_gear_ids
        }

    def handle_key(self, scancode: int) -> None:
        """Forward the slot and drop keys to the game, and handle other keys as a menu."""
        if (action := self.key_bindings.get_menu_action(scancode)) in _INVENTORY_ACTIONS:
            self.device_input.submit_press(*action.split())
        else:
            super().handle_key(scancode)

    def draw(self, painter: UiPainter, dt: float) -> None:
        """Draw the grid, the focused gear's description, the inventory and the key hints."""
        dim_background(painter)
        self._add_available_gear()
        world, gear_definitions = self.world, self.gear_definitions
        with self.device_input.use_predicted_state():
            stock = list_unclaimed_stock(world, self.investigator)
            slots = render_inventory_slots(painter, world, self.investigator, self.key_bindings)
            is_inventory_full = None not in world.get(self.investigator, Hands).slots
        visible_row_count = min(_MAX_VISIBLE_ROWS, math.ceil(len(gear_definitions) / _COLUMN_COUNT))
        panel_rect = painter.draw_panel(
            _COLUMN_COUNT * _CELL_SIZE[0] + 48,
            visible_row_count * _CELL_SIZE[1] + 200,
            footer_height=38,
        )
        cell_size = _CELL_SIZE[0], (panel_rect.h - 200) / visible_row_count
        painter.draw_text(_("Gear shelf"), (panel_rect.x + 28, panel_rect.y + 20), 30, face="bold")
        first_visible_row = max(0, self.focused_index // _COLUMN_COUNT - _MAX_VISIBLE_ROWS + 1)
        self.buttons = []
        for index, (gear_id, definition) in enumerate(gear_definitions.items()):
            row, column = divmod(index, _COLUMN_COUNT)
            top_left = (
                panel_rect.x + 24 + column * _CELL_SIZE[0],
                panel_rect.y + 72 + (row - first_visible_row) * cell_size[1],
            )
            cell = pygame.FRect(top_left, cell_size).inflate(-8, -8)
            self.buttons.append(
                Button(gear_id, partial(self.device_input.submit_press, "fetch", gear_id), cell)
            )
            if 0 <= row - first_visible_row < _MAX_VISIBLE_ROWS:
                self._draw_cell(
                    painter,
                    cell,
                    definition.art or f"gear/{gear_id}",
                    definition,
                    len(stock.get(gear_id, ())),
                    index,
                )
        focused_definition = list(gear_definitions.values())[self.focused_index]
        painter.draw_text(
            _(focused_definition.name),
            (panel_rect.x + 28, panel_rect.bottom - 112),
            22,
            theme.ACCENT,
            "bold",
        )
        painter.draw_text(
            _(focused_definition.hint),
            (panel_rect.x + 28, panel_rect.bottom - 80),
            18,
            wrap_width=panel_rect.w - 320,
        )
        painter.draw_surface(
            slots,
            (panel_rect.right - 28, panel_rect.bottom - 36),
            "bottomright",
        )
        key_hints = (
            (self.key_bindings.get_label("choose"), _("Choose")),
            (
                self.key_bindings.get_label("accept"),
                _("Swap for the tool in hand") if is_inventory_full else _("Take"),
            ),
            (self.key_bindings.get_label("next_slot"), _("Next slot")),
            (self.key_bindings.get_label("drop"), _("Put back")),
            (self.key_bindings.get_label("back"), _("Done")),
        )
        painter.draw_prompt(key_hints, (painter.width / 2, panel_rect.bottom + 8), "midtop")

    def _draw_cell(
        self,
        painter: UiPainter,
        cell: pygame.FRect,
        image_id: str,
        definition: GearDefinition,
        stock_count: int,
        index: int,
    ) -> None:
        """Draw the image, name and `stock_count` of one gear type in `cell`."""
        is_focused = index == self.focused_index
        painter.draw_box(
            cell,
            (62, 58, 70) if is_focused else (24, 28, 48),
            theme.ACCENT if is_focused else theme.BORDER,
        )
        if is_focused:
            painter.draw_box((cell.x + 12, cell.bottom - 5, cell.w - 24, 4), theme.ACCENT, None, 2)
        if stock_count:
            painter.draw_image(image_id, (cell.centerx, cell.centery - 12), (cell.h * 0.55,) * 2)
        else:
            painter.draw_text(
                _("Taken"), (cell.centerx, cell.centery - 12), color=theme.MUTED, anchor="center"
            )
        if stock_count > 1:
            painter.draw_text(
                f"×{stock_count}",
                (cell.right - 8, cell.y + 6),
                color=theme.MUTED,
                anchor="topright",
            )
        color = theme.TEXT if stock_count else theme.MUTED
        painter.draw_text(
            _(definition.name),
            (cell.centerx, cell.bottom - 20),
            17,
            color,
            anchor="center",
            max_width=cell.w - 8,
        )
