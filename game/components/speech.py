"""What investigators say, and its effect on the ghost."""

from dataclasses import dataclass

from game.components.settings import Range
from game.engine.component import component
from game.engine.events import Event
from game.engine.rules import Data
from game.engine.world import Entity


class PhraseDefinition(Data):
    """An entry of `[phrases]`: speech that the ghost recognizes."""

    text: str  # as the menu offers it
    topic: str
    heard_in: tuple[str, ...] = ()  # alternative wordings, in any language


class SpeechConfig(Data):
    """The `[speech]` section."""

    near: float  # the distance within which a speaker outside the ghost's room is near it
    near_seconds: float  # for which the speaker must have been near
    interval: float  # minimum seconds between two agitations from speech
    agitation: Range  # the activity points that recognized speech adds


@component("ghost_proximity_timer")
class GhostProximityTimer:
    """How long an investigator has continuously been near the ghost."""

    seconds: float = 0.0


@dataclass(frozen=True)
class Spoke(Event, name="spoke"):
    """The investigator `who` said `words`."""

    who: Entity
    words: str
    topic: str | None  # of the recognized phrase in `words`, if any
