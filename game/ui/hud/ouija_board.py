"""A close-up of the Ouija board, with the planchette spelling the last answer."""

import math
import string

import pygame

from game.components.cursed import Board
from game.components.gear import Gear
from game.engine.geometry import Vec, lerp
from game.engine.names import normalize_name
from game.engine.text import _
from game.engine.world import Entity, World
from game.systems.cursed.ouija import AWAKE, COUNTING, NO, YES
from game.systems.queries import apart, place_of
from game.ui.input.key_bindings import KeyBindings
from game.ui.render import theme
from game.ui.render.art_library import ArtLibrary, cache_per_library
from game.ui.render.ui_painter import UiPainter, create_offscreen_painter

_BOARD_SIZE, _PLANCHETTE_SIZE, _LENS_OFFSET_Y = (432, 234), (56, 72), 6
_REST_POSITION, _ANSWER_HOLD_SECONDS = (216.0, 46.0), 3.0
_WORD_POSITIONS = {YES: (112.0, 42.0), NO: (320.0, 42.0), "Goodbye": (216.0, 202.0)}


def _compute_arc_positions(
    letters: str, top: float, width: float, end_drop: float
) -> dict[str, Vec]:
    """Return positions for `letters` on an arc of `width` whose ends are `end_drop` below `top`."""
    offsets = [index / (len(letters) - 1) * 2 - 1 for index in range(len(letters))]
    return {
        letter: (_BOARD_SIZE[0] / 2 + offset * width / 2, top + end_drop * offset * offset)
        for letter, offset in zip(letters, offsets, strict=True)
    }


_LETTER_POSITIONS = {
    **_compute_arc_positions(string.ascii_uppercase[:13], 84, 350, 22),
    **_compute_arc_positions(string.ascii_uppercase[13:], 120, 330, 22),
    **_compute_arc_positions("1234567890", 170, 250, 0),
}


@cache_per_library(2)
def _render_board(art_library: ArtLibrary, scale: float, words: tuple[str, ...]) -> pygame.Surface:
    """Render the board with its letters and `words`, the translations of `_WORD_POSITIONS`."""
    painter = create_offscreen_painter(art_library, scale, _BOARD_SIZE)
    painter.draw_image("screens/board", (painter.width / 2, painter.height / 2), _BOARD_SIZE)
    for text, position in (
        *_LETTER_POSITIONS.items(),
        *zip(words, _WORD_POSITIONS.values(), strict=True),
    ):
        painter.draw_text(text, position, 21, theme.INK, "bold", "center")
    return painter.surface


def _compute_planchette_stops(answer: str) -> list[tuple[str, Vec]]:
    """Return the (spelled text, position) of each planchette stop for `answer`."""
    if answer in _WORD_POSITIONS:
        return [(_(answer).upper(), _WORD_POSITIONS[answer])]
    return [
        (character, _LETTER_POSITIONS.get(normalize_name(character).upper(), _REST_POSITION))
        for character in _(answer).upper()
    ]


def draw_ouija_board(
    painter: UiPainter, world: World, investigator: Entity, key_bindings: KeyBindings
) -> float:
    """Draw any active board in range of `investigator` and return its left x.

    Returns the layout's width if no board is drawn.
    """
    left = painter.width
    for item, (board, gear) in world.query(Board, Gear):
        if apart(place_of(world, item), place_of(world, investigator)) > board.range:
            continue
        stops = _compute_planchette_stops(board.answer)
        stops_per_second = (
            len(stops) / board.countdown if gear.state == COUNTING else board.letters_per_second
        )
        progress = (world.time - board.answered_at) * stops_per_second
        is_answer_recent = (
            bool(stops) and progress < len(stops) + _ANSWER_HOLD_SECONDS * stops_per_second
        )
        if is_answer_recent or gear.state in (AWAKE, COUNTING):
            _draw_board_and_planchette(painter, key_bindings, stops, progress, gear.state == AWAKE)
            left = painter.width - 16 - _BOARD_SIZE[0]
    return left


def _draw_board_and_planchette(
    painter: UiPainter,
    key_bindings: KeyBindings,
    stops: list[tuple[str, Vec]],
    progress: float,
    accepts_questions: bool,
) -> None:
    """Draw the board, the planchette after `progress` of `stops`, and the text spelled so far."""
    words = tuple(_(word).upper() for word in _WORD_POSITIONS)
    board_rect = painter.draw_surface(
        _render_board(painter.art_library, painter.scale, words),
        (painter.width - 16, 62),
        "topright",
    )
    waypoints = [_REST_POSITION, *(position for _character, position in stops)]
    stop_index = min(int(progress), len(stops))
    start, end = waypoints[stop_index], waypoints[min(stop_index + 1, len(stops))]
    fraction = math.sin(min(1.0, (progress - stop_index) * 1.5) * math.pi / 2)
    x, y = (lerp(a, b, fraction) for a, b in zip(start, end, strict=True))
    painter.draw_image(
        "screens/planchette",
        (board_rect.x + x, board_rect.y + y + _LENS_OFFSET_Y),
        _PLANCHETTE_SIZE,
    )
    spelled_text = "".join(character for character, _position in stops[:stop_index])
    key_prompts = [("", spelled_text)] * bool(spelled_text)
    key_prompts += [(key_bindings.get_label("speak"), _("Ask, or say goodbye"))] * accepts_questions
    if key_prompts:
        painter.draw_prompt(key_prompts, board_rect.move(0, 6).midbottom, "midtop", theme.ACCENT)
