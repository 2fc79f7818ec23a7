"""The inventory bar: the gear slots, and a panel with the held tool's reading and actions."""

import pygame

from game.components.gear import Electronic, Gear, Hands
from game.components.tools import SpiritBox
from game.engine.text import _
from game.engine.world import Entity, World
from game.systems.cursed.curse import BROKEN, SPENT
from game.systems.gear.hands import get_gear_definition
from game.systems.gear.readout import Readout, get_readout
from game.systems.gear_state import is_working
from game.ui.hud.captions import compute_arrow_points
from game.ui.input.key_bindings import KeyBindings
from game.ui.render import theme
from game.ui.render.art_library import ArtLibrary, cache_per_library
from game.ui.render.object_sprites import get_gear_art
from game.ui.render.ui_painter import UiPainter, create_measuring_painter, create_offscreen_painter

TONE_COLORS = {
    "plain": theme.TEXT,
    "dim": theme.MUTED,
    "good": theme.SUCCESS,
    "cold": theme.COLD,
    "alarm": theme.DANGER,
}
_SLOT_SIZE, _SLOT_GAP = 64, 8
_PANEL_WIDTH = 320
_GAUGE_COLORS = ((110, 220, 130), (170, 225, 100), (240, 210, 90), (245, 150, 70), (255, 80, 70))


@cache_per_library(16)
def _render_slots(
    art_library: ArtLibrary,
    scale: float,
    slots: tuple[tuple[str, str, bool], ...],
    selected_index: int,
) -> pygame.Surface:
    """Render `slots`, each a (key label, image name, is active) tuple, as a row."""
    painter = create_offscreen_painter(
        art_library, scale, (len(slots) * (_SLOT_SIZE + _SLOT_GAP) - _SLOT_GAP, _SLOT_SIZE)
    )
    for index, (key_label, image_name, is_active) in enumerate(slots):
        x = index * (_SLOT_SIZE + _SLOT_GAP)
        is_selected = index == selected_index
        fill_color = (44, 44, 62, 235) if is_selected else theme.PANEL
        painter.draw_box(
            (x, 0, _SLOT_SIZE, _SLOT_SIZE),
            fill_color,
            theme.ACCENT if is_selected else theme.BORDER,
        )
        if is_selected:
            painter.draw_box((x + 8, _SLOT_SIZE - 5, _SLOT_SIZE - 16, 4), theme.ACCENT, None, 2)
        if image_name:
            painter.draw_image(image_name, (x + _SLOT_SIZE / 2 + 2, _SLOT_SIZE / 2 + 2), (46, 46))
        if is_active:
            painter.draw_circle((x + _SLOT_SIZE - 10, 10), 4, theme.SUCCESS)
        painter.draw_text(
            key_label, (x + 6, 2), 16, theme.ACCENT if is_selected else theme.MUTED, "bold"
        )
    return painter.surface


def _draw_gauge(painter: UiPainter, reading: Readout) -> None:
    """Draw the five-level gauge of `reading`, as a needle on a scale or as a row of LEDs."""
    level = reading.gauge or 0
    for index, color in enumerate(_GAUGE_COLORS):
        x = 22 + 22 * index
        if reading.needle:
            painter.draw_box((x - 8, 42, 21, 8), color, None, 1)
        else:
            is_lit = index < level
            painter.draw_circle((x, 43), 8, color if is_lit else theme.BORDER, 0 if is_lit else 2)
    if reading.needle:
        needle_x = 24 + 22 * (level - 1)
        painter.draw_polygon([(needle_x, 46), (needle_x - 5, 32), (needle_x + 5, 32)], theme.TEXT)


@cache_per_library(16)
def _render_tool_panel(
    art_library: ArtLibrary,
    scale: float,
    name: str,
    hint: str,
    reading: Readout,
    actions: tuple[tuple[str, str], ...],
) -> pygame.Surface:
    """Render a tool's `name`, `reading`, `hint` and (key label, text) `actions`."""
    inner_width, measurer = _PANEL_WIDTH - 28, create_measuring_painter(art_library, scale)
    painter = create_offscreen_painter(
        art_library,
        scale,
        (_PANEL_WIDTH, measurer.measure_text(hint, wrap_width=inner_width)[1] + 100),
    )
    painter.draw_box((0, 0, painter.width, painter.height))
    title_rect = painter.draw_text(
        name, (14, 30 if reading.gauge is None else 20), 18, theme.ACCENT, "bold", "midleft"
    )
    available_width = (
        painter.width
        - 26
        - max(title_rect.right, 130 * (reading.gauge is not None))
        - 30 * (reading.toward is not None)
    )
    font_size = next(
        (
            candidate
            for candidate in (36, 28, 22)
            if measurer.measure_text(reading.text, candidate, "bold")[0] <= available_width
        ),
        17,
    )
    value_rect = painter.draw_text(
        reading.text,
        (painter.width - 14, 30),
        font_size,
        TONE_COLORS[reading.tone],
        "bold",
        "midright",
    )
    if reading.toward is not None:
        painter.draw_polygon(
            compute_arrow_points((value_rect.left - 18, 30), reading.toward, 11), theme.COLD
        )
    if reading.gauge is not None:
        _draw_gauge(painter, reading)
    painter.draw_text(hint, (14, 56), color=theme.MUTED, wrap_width=inner_width)
    text_widths = [measurer.measure_text(text)[0] for _key, text in actions]
    text_space = (
        inner_width
        + 12
        - sum(measurer.measure_key_cap_width(key_label) + 18 for key_label, _text in actions)
    )
    x = 14.0
    for (key_label, text), width in zip(actions, text_widths, strict=True):
        position = (
            painter.draw_key_cap(key_label, (x, painter.height - 36)) + 6,
            painter.height - 24,
        )
        x = (
            painter.draw_text(
                text, position, anchor="midleft", max_width=text_space * width / sum(text_widths)
            ).right
            + 12
        )
    return painter.surface


def _get_tool_actions(
    world: World, item: Entity, key_bindings: KeyBindings
) -> tuple[tuple[str, str], ...]:
    """Return a (key label, translated text) pair for each action that `item` offers."""
    definition, electronic = get_gear_definition(world, item), world.find(item, Electronic)
    use_text = "" if world.get(item, Gear).state in (SPENT, BROKEN) else _(definition.verb)
    if electronic and electronic.placed:
        use_text = _("Set down")
    elif electronic and not electronic.in_hand:
        use_text = _("Switch off") if electronic.on else _("Switch on")
    actions = [("use", use_text), ("adjust", _(definition.adjust))]
    if world.has(item, SpiritBox):
        actions.append(("speak", _("Ask")))
    else:
        actions.append(("drop", _("Drop")))
    return tuple((key_bindings.get_label(binding), text) for binding, text in actions if text)


def render_inventory_slots(
    painter: UiPainter, world: World, investigator: Entity, key_bindings: KeyBindings
) -> pygame.Surface:
    """Return a cached surface that shows the slots of `investigator`."""
    hands, slots = world.get(investigator, Hands), []
    for index, item in enumerate(hands.slots):
        is_active = item and world.has(item, Electronic) and is_working(world, item)
        slots.append(
            (
                key_bindings.get_label(f"slot {index + 1}") if index < 3 else "",
                get_gear_art(painter.art_library, world, item) if item else "",
                bool(is_active),
            )
        )
    return _render_slots(painter.art_library, painter.scale, tuple(slots), hands.current)


def draw_inventory_bar(
    painter: UiPainter,
    world: World,
    investigator: Entity,
    key_bindings: KeyBindings,
    show_reading: bool,
    show_actions: bool,
) -> None:
    """Draw the slots and, if `show_reading`, the held tool's panel.

    `show_actions` adds the tool's key prompts to that panel.
    """
    painter.draw_surface(
        render_inventory_slots(painter, world, investigator, key_bindings),
        (painter.width / 2, painter.height - 16),
        "midbottom",
    )
    if show_reading and (item := world.get(investigator, Hands).held):
        definition = get_gear_definition(world, item)
        actions = _get_tool_actions(world, item, key_bindings) if show_actions else ()
        panel = _render_tool_panel(
            painter.art_library,
            painter.scale,
            _(definition.name),
            _(definition.hint),
            get_readout(world, item),
            actions,
        )
        painter.draw_surface(panel, (painter.width - 16, painter.height - 16), "bottomright")
