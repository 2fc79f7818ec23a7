"""Action dispatch: the single input path for the keyboard, scripts and recordings."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from game.components.investigator import Alive, Keys, Refused
from game.engine.errors import BadInput
from game.engine.names import resolve_name
from game.engine.rules import Hook, Rules
from game.engine.text import _, later
from game.engine.world import Entity, World


class Action(NamedTuple):
    """One input to the simulation: the investigator named `who` performs the action `name`."""

    who: str
    name: str
    mode: Literal["press", "on", "off"] = "press"
    args: tuple[str, ...] = ()


@dataclass(frozen=True)
class Verb:
    """The definition of an action. `run` takes the world, the investigator and the arguments."""

    run: Callable[..., None] | None = None
    takes: range = range(1)  # The accepted argument counts.
    held: bool = False  # Stays in `Keys.held` from mode `on` to mode `off`.
    when_dead: bool = False
    # The default key of a mod's action: a letter or digit, by its position on a US keyboard.
    key: str = ""
    help: str = ""  # The description of that key in the pause menu.
    is_host_only: bool = False  # Only the host's session or a script may submit it.


ACTIONS: Hook[Verb] = Hook("actions")
_SURROGATE_PATTERN = re.compile(r"[\ud800-\udfff]")  # UTF-8, and so a recording, cannot hold one


def resolve_action(rules: Rules, input_name: str) -> tuple[str, Verb]:
    """Return the name and definition of the action that `input_name` matches, in any letter case.

    Raises `BadInput` if there is none.
    """
    verbs = rules.hooked(ACTIONS)
    name = resolve_name(input_name, verbs, _("action"))
    return name, verbs[name]


def perform_action(
    world: World, investigator: Entity, name: str, mode: str, args: Sequence[str] = ()
) -> None:
    """Perform the action `name` for `investigator`. `mode` is `press`, `on` or `off`.

    Raises `BadInput` for an unknown action or invalid `args`. Emits `Refused` if the
    investigator is dead and the action is for the living.
    """
    name, verb = resolve_action(world.rules, name)
    if args and mode != "press":  # a recording's `key` line has no arguments
        raise BadInput(_('wrong number of arguments for "{action}"', action=name))
    if any(map(_SURROGATE_PATTERN.search, args)):
        raise BadInput(_('an argument of "{action}" is not valid Unicode', action=name))
    if verb.held and mode != "press":
        set_action_held(world, investigator, name, mode == "on")
    elif mode != "off" and verb.run:
        if len(args) not in verb.takes:
            raise BadInput(_('wrong number of arguments for "{action}"', action=name))
        if verb.when_dead or world.has(investigator, Alive):
            verb.run(world, investigator, *args)
        else:
            world.emit(Refused(investigator, later("The dead cannot do that.")))


def set_action_held(world: World, investigator: Entity, name: str, is_held: bool) -> None:
    """Add the action `name` to the held keys of `investigator`, or remove it, by `is_held`."""
    keys = world.get(investigator, Keys)
    keys.held = sorted({*keys.held, name} if is_held else {*keys.held} - {name})
