"""The commands that submit the same actions as the keyboard."""

from game.engine.clock import seconds_to_ticks
from game.engine.errors import BadInput
from game.engine.text import _
from game.engine.world import Entity
from game.lab.grammar import command
from game.lab.session import Session
from game.systems.investigator.actions import Action
from game.systems.queries import name_of

MAX_SAY_WORDS = 100


def _set_key_state(session: Session, investigator: Entity, action_name: str, is_down: bool) -> None:
    """Submit the press or release of the held action `action_name` for `investigator`."""
    session.submit_action(
        Action(name_of(session.world, investigator), action_name, "on" if is_down else "off")
    )


def _validate_word_count(word_count: int) -> None:
    """Raise `BadInput` if `word_count` exceeds `MAX_SAY_WORDS`."""
    if word_count > MAX_SAY_WORDS:
        raise BadInput(
            _(
                'wrong number of arguments for "say": {count} words, and the limit is {limit}',
                count=word_count,
                limit=MAX_SAY_WORDS,
            )
        )


def _submit_press(session: Session, investigator: Entity, action_name: str, *args: str) -> None:
    """Submit the one-shot action `action_name` with `args` for `investigator`."""
    # A stored recording may hold a longer `say`, and must still replay.
    if action_name == "say" and not session.is_replaying:
        _validate_word_count(len(" ".join(args).split()))
    session.submit_action(Action(name_of(session.world, investigator), action_name, "press", args))


@command("key WHO ACTION on|off", replayable=True)
def set_key(session: Session, investigator: Entity, action_name: str, state: str) -> None:
    """Push a key down, or let it up."""
    _set_key_state(session, investigator, action_name, state == "on")


@command("hold WHO ACTION SECONDS")
def hold_key(session: Session, investigator: Entity, action_name: str, seconds: float) -> None:
    """Push a key down, wait, and let it up."""
    _set_key_state(session, investigator, action_name, True)
    session.run_ticks(seconds_to_ticks(seconds))
    _set_key_state(session, investigator, action_name, False)


@command("press WHO ACTION [ARG...]", replayable=True)
def press_key(session: Session, investigator: Entity, action_name: str, *args: str) -> None:
    """Tap a key."""
    _submit_press(session, investigator, action_name, *args)


@command("face WHO DEGREES", replayable=True)
def face_direction(session: Session, investigator: Entity, degrees: str) -> None:
    """Turn at once: 0 is right and 90 is down."""
    _submit_press(session, investigator, "face", degrees)


@command("say WHO WORDS...")
def say_words(session: Session, investigator: Entity, *spoken_words: str) -> None:
    """Speak, in English or French. The ghost and the spirit box may hear."""
    _submit_press(session, investigator, "say", *spoken_words)
