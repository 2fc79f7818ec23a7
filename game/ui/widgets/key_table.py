"""A table of key caps and their descriptions."""

from collections.abc import Sequence

from game.ui.render.ui_painter import UiPainter

KEY_ROW_HEIGHT = 30
_KEY_COLUMN_WIDTH = 128


def draw_key_table(
    painter: UiPainter,
    left: float,
    top: float,
    rows: Sequence[tuple[Sequence[str], str]],
    width: float,
) -> None:
    """Draw each of `rows`, a list of key labels with their description, within `width` units."""
    for row_index, (labels, description) in enumerate(rows):
        x, y = left, top + KEY_ROW_HEIGHT * row_index
        for label in labels:
            x = painter.draw_key_cap(label, (x, y)) + 4
        x = max(x + 4, left + _KEY_COLUMN_WIDTH)
        painter.draw_text(
            description, (x, y + 12), 17, anchor="midleft", max_width=left + width - x
        )
