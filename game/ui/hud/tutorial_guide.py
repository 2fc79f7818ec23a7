"""The tutorial's hints. The first entry of `HINTS` whose condition holds is shown."""

import math
from collections import Counter
from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

import pygame

from game.engine.text import _, later
from game.engine.world import Entity, World
from game.ui.hud.text_panels import PANEL_WIDTH
from game.ui.hud.tutorial_conditions import TutorialConditions
from game.ui.input.key_bindings import KeyBindings
from game.ui.render import theme
from game.ui.render.art_library import ArtLibrary, cache_per_library
from game.ui.render.ui_painter import (
    KEY_CAP_HEIGHT,
    UiPainter,
    create_measuring_painter,
    create_offscreen_painter,
)


class Hint(NamedTuple):
    """A tutorial message, with untranslated texts, and the condition for showing it."""

    when: Callable[[TutorialConditions], object]
    title: str
    text: str
    # Each entry is one or more binding names followed by the action's text.
    key_prompts: tuple[tuple[str, ...], ...] = ()
    max_seconds: float = math.inf  # Total display time after which the hint is skipped


_JOURNAL_PROMPTS = (("journal", later("Journal")),)
_TOOL_PROMPTS = (
    ("slot 1", "slot 2", "slot 3", "next_slot", later("Change tool")),
    ("use", later("Use")),
)

# fmt: off
HINTS = (
    Hint(attrgetter("is_hunted"), later("Hide!"),
         later("The exits are locked until the hunt ends. Run from the footsteps, switch your gear "
               "off, and shut yourself in a closet or a room."),
         (("sprint", later("Sprint")), ("flashlight", later("Flashlight")),
          ("crouch", later("Crouch")))),
    Hint(attrgetter("can_see_manifestation"), later("It shows itself"),
         later("This is not a hunt, and it cannot kill you. Keep away: its touch costs sanity."),
         max_seconds=20),
    Hint(lambda state: not state.has_walked and not state.has_gear, later("Your first contract"),
         later("Something haunts this place. Find out what it is, and get out alive."),
         (("up", "left", "down", "right", later("Walk")),)),
    Hint(lambda state: not state.has_begun and state.needs_gear, later("Take your gear"),
         later("The shelf is on the truck's left wall. Start with the flashlight, the EMF reader "
               "and the thermometer."),
         (("interact", later("Choose gear")),)),
    Hint(attrgetter("needs_flashlight"), later("Light your way"),
         later("The flashlight works from any slot."),
         (("flashlight", later("Flashlight")),), 15),
    Hint(lambda state: not state.has_begun, later("Go in"),
         later("Leave by the ramp and find the way in. Opening it wakes the ghost."),
         (("interact", later("Open")),)),
    Hint(attrgetter("has_survived_hunt"), later("It is over"),
         later("Another hunt may come soon. The ghost never leaves, so the truck is safe."),
         max_seconds=12),
    Hint(attrgetter("unmarked_evidence_name"), later("Evidence!"),
         later("You saw: {evidence}. Mark it, and the ghosts that do not fit are struck out."),
         _JOURNAL_PROMPTS),
    Hint(attrgetter("has_picked_ghost"), later("Drive away"),
         later("When you are sure, go to the far end of the truck and end the contract."),
         (("interact", later("Drive away")),)),
    Hint(attrgetter("can_identify_ghost"), later("Name the ghost"),
         later("Your marks leave few ghosts. Read their pages, and pick one."), _JOURNAL_PROMPTS),
    Hint(lambda state: state.is_inside and not state.is_power_on_or_broken, later("No power"),
         later("Find the breaker and switch it on. Too many lights trip it, and so may the ghost."),
         (("interact", later("Switch")), ("journal", later("Briefing and plan"))), 20),
    Hint(lambda state: state.has_low_sanity and state.has_medication, later("Your sanity is low"),
         later("The ghost can hunt now. Swallow medication, from the truck's shelf."),
         _TOOL_PROMPTS[1:], 20),
    Hint(lambda state: state.has_low_sanity and not state.has_medication,
         later("Your sanity is low"),
         later("The ghost can hunt now. Find a closet to hide in, and keep the lights on. If the "
               "screen turns red, run there."), max_seconds=15),
    Hint(lambda state: state.is_inside and state.is_power_on_or_broken and not state.is_room_lit,
         later("Turn the lights on"),
         later("Darkness drains your sanity, and a flashlight does not help. Look for a switch by "
               "the door."),
         (("interact", later("Switch")),), 15),
    Hint(attrgetter("has_emf_reading"), later("It touched something here"),
         later("Keep the reader close to what moved. Only level 5 is evidence."), max_seconds=10),
    Hint(attrgetter("has_cold_reading"), later("A cold spot"),
         later("This is likely its room. Watch how cold it gets, and try your other "
               "tools here."), _TOOL_PROMPTS, 15),
    Hint(lambda state: not state.is_in_truck, later("Find its room"),
         later("It throws things and moves doors, mostly in one room. Follow the sounds."),
         max_seconds=20),
    Hint(lambda state: state.is_inside and state.has_emf_reader, later("Use the EMF reader"),
         later("Switch it on, and hold it by whatever has just made a noise."), _TOOL_PROMPTS, 20),
    Hint(lambda state: state.is_inside and state.has_thermometer, later("Look for the cold"),
         later("The ghost chills its room. Take the thermometer from room to room."),
         _TOOL_PROMPTS, 20),
    Hint(attrgetter("is_in_truck"), later("Swap your tools"),
         later("Each kind of evidence has its own tool. Take some that you have not tried."),
         (("interact", later("Choose gear")),)),
    Hint(attrgetter("has_begun"), later("Gather evidence"),
         later("Leave your tools in its room, and fetch others from the truck. The journal's "
               "handbook explains each one."),
         (("drop", later("Drop the tool")), *_JOURNAL_PROMPTS)),
)
# fmt: on

_KeyPrompts = tuple[tuple[tuple[str, ...], str], ...]
_KEY_ROW_HEIGHT = KEY_CAP_HEIGHT + 5


class TutorialGuide:
    """Selects and draws the current hint, and tracks how long each has been shown."""

    def __init__(self) -> None:
        self._shown_milliseconds: Counter[Hint] = Counter()
        self.hint: Hint | None = None

    def draw(
        self,
        painter: UiPainter,
        world: World,
        investigator: Entity,
        key_bindings: KeyBindings,
        top: float,
        dt: float,
    ) -> float:
        """Draw the current hint at `top`, add `dt` to its display time, and return its bottom y."""
        conditions = TutorialConditions(world, investigator)
        unexpired_hints = (
            hint for hint in HINTS if self._shown_milliseconds[hint] < hint.max_seconds * 1000
        )
        self.hint = hint = next(
            candidate for candidate in unexpired_hints if candidate.when(conditions)
        )
        self._shown_milliseconds[hint] += round(1000 * min(dt, 1))
        key_prompts = [
            (tuple(key_bindings.get_labels(*bindings)), _(action_text))
            for *bindings, action_text in hint.key_prompts
        ]
        key_prompts.append((tuple(key_bindings.get_labels("skip_hints")), _("Skip the guide")))
        text = _(hint.text, evidence=conditions.unmarked_evidence_name)
        return painter.draw_surface(
            _render_hint(
                painter.art_library, painter.scale, _(hint.title), text, tuple(key_prompts)
            ),
            (16, top),
        ).bottom


@cache_per_library(4)
def _render_hint(
    art_library: ArtLibrary, scale: float, title: str, text: str, key_prompts: _KeyPrompts
) -> pygame.Surface:
    """Render a hint's panel. The last of `key_prompts`, which skips the guide, is dimmed."""
    inner_width = PANEL_WIDTH - 28
    prompts_top = (
        48
        + create_measuring_painter(art_library, scale).measure_text(
            text, 17, wrap_width=inner_width
        )[1]
    )
    painter = create_offscreen_painter(
        art_library, scale, (PANEL_WIDTH, prompts_top + _KEY_ROW_HEIGHT * len(key_prompts) + 6)
    )
    painter.draw_box((0, 0, painter.width, painter.height), (*theme.PANEL[:3], 240), theme.ACCENT)
    painter.draw_text(title, (14, 10), 20, theme.ACCENT, "bold", max_width=inner_width)
    painter.draw_text(text, (14, 38), 17, wrap_width=inner_width)
    for row, (labels, action_text) in enumerate(key_prompts):
        x, y, is_skip_row = 14.0, prompts_top + _KEY_ROW_HEIGHT * row, row == len(key_prompts) - 1
        for label in labels:
            x = painter.draw_key_cap(label, (x, y), theme.MUTED if is_skip_row else theme.TEXT) + 4
        color = theme.MUTED if is_skip_row else theme.TEXT
        painter.draw_text(
            action_text,
            (x + 4, y + KEY_CAP_HEIGHT / 2),
            16,
            color,
            anchor="midleft",
            max_width=PANEL_WIDTH - x - 14,
        )
    return painter.surface
