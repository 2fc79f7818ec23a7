"""Tells: observable behavior that reveals the ghost's type. They do not affect the rules."""

from dataclasses import dataclass, field

from game.engine.component import component
from game.engine.events import Event
from game.engine.rules import Data
from game.engine.world import Entity


class TellConfig(Data):
    """The `[tells]` section."""

    again_after: float  # minimum seconds before the same tell is reported again
    seen_within: float  # the maximum distance of a witness
    odd_speed: float  # the noticeable difference from the usual speed, in metres per second
    idle_seconds: float  # of inactivity near an investigator that count as a tell
    many_throws: int  # the number of simultaneous throws that counts as a tell


@component("tell_cooldowns")
class TellCooldowns:
    """A singleton that limits how often each tell is reported. No game rule reads it."""

    # when each tell was last shown, by its English text
    times: dict[str, float] = field(default_factory=dict)
    smudged_at: float | None = None  # the time at which incense last reached the ghost


@dataclass(frozen=True)
class TellShown(Event, name="tell_shown"):
    """The ghost showed a tell that the investigator `who` could have noticed."""

    who: Entity
    room: Entity | None  # the ghost's room
    text: str  # untranslated, with {fields}
    values: dict[str, float | str]  # for the fields of `text`
    types: tuple[str, ...]  # the ghost types that have this behavior
    copiers: tuple[str, ...]  # the types that can imitate one of them
