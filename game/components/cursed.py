"""The cursed possessions: their config, tables, parts, lasting effects and events."""

from dataclasses import dataclass, field
from typing import Annotated, Self

from pydantic import Field, model_validator

from game.components.settings import AtLeastOne, Positive, Range
from game.engine.component import component
from game.engine.events import Event
from game.engine.ids import refers_to
from game.engine.rules import Data
from game.engine.text import _
from game.engine.world import Entity

FateId = Annotated[str, refers_to("fates")]


class CurseConfig(Data):
    """The `[curses]` section."""

    hunt_grace: float  # the grace period of a cursed hunt, in seconds
    hunt_longer: float  # seconds added to a cursed hunt, and to every later hunt
    wish_words: tuple[str, ...]  # speech that contains one of these is treated as a wish
    frenzy: float  # multiplies the ghost's chance to act during a frenzy
    summoned_seconds: float  # for which a summoned ghost manifests before it hunts
    lure_range: float  # within which the music box attracts the ghost
    tower_seconds: float  # of the frenzy that the Tower causes
    wheel: float  # the sanity that the Wheel of Fortune adds or removes
    hermit_seconds: float  # for which the Hermit confines the ghost
    activity_seconds: float  # of the frenzy and sealed exits after a wish for activity
    trap_seconds: float  # for which a wish traps the ghost and the investigator
    trap_late_chance: float  # that the doors stay sealed through the grace period too
    wished_sanity: float  # every investigator's sanity after a wish for sanity
    wished_drain: float  # multiplies the sanity drain after that wish
    daze_seconds: Positive
    dazed_pace: float  # the initial speed multiplier of a dazed investigator
    life_price_chance: float  # that a wish for life kills the investigator who made it
    weather_cost: float  # in sanity points
    dulled_hearing: float  # the hearing multiplier of a `Dulled` investigator
    dulled_sight: float  # from 0, which is clear, to 1
    revival_grace: float  # the grace period, in seconds, after a revival during a hunt


class CardDefinition(Data):
    """An entry of `[cards]`: a tarot card."""

    name: str
    text: str  # describes its effect
    weight: Annotated[float, Field(ge=0)]
    fate: FateId  # the effect, from `FATES`
    short: str = ""  # an alternative name for scripts


class WishDefinition(Data):
    """An entry of `[wishes]`: a wish for the monkey paw."""

    text: str
    summary: str
    fate: FateId  # the effect, from `FATES`
    heard_in: tuple[str, ...] = ()  # alternative wordings, in any language
    group: str = ""  # wishes of one group count as the same wish
    # the weather changes to one of these
    weather: tuple[Annotated[str, refers_to("weather")], ...] = ()


class QuestionDefinition(Data):
    """An entry of `[questions]`: a question for the Ouija board."""

    text: str
    cost: float  # in sanity points
    heard_in: tuple[str, ...] = ()  # alternative wordings, in any language
    reply: Annotated[str, refers_to("replies")] = "any"  # the function that selects the answer
    answers: tuple[str, ...] = ()
    bands: tuple[float, ...] = ()  # the minimum sanity for each answer, in descending order
    years: Range = (0, 0)  # the range of the answer to a question about age or time

    @model_validator(mode="after")
    def _validate_answer_count(self) -> Self:
        """Require one more answer than `bands` for a `sanity` reply."""
        if self.reply == "sanity" and len(self.answers) != len(self.bands) + 1:
            raise ValueError(_("it needs one more answer than it has bands"))
        return self


@component("curse_effects")
class CurseEffects:
    """A singleton with the contract-wide effects of the cursed possessions."""

    longer_hunts: bool = False
    faster_drain: bool = False
    frenzy_until: float = 0.0  # the time until which the ghost is more active
    has_pending_revival: bool = False  # the next investigator to die is revived


@component("pending_cursed_hunt")
class PendingCursedHunt:
    """The countdown to a cursed hunt, on an entity of its own."""

    remaining_seconds: float
    grace_seconds: float | None = None  # None selects `CurseConfig.hunt_grace`


@component("sealed_door")
class SealedDoor:
    """Keeps a door locked after a wish, up to the time `until`."""

    until: float


@component("dazed")
class Dazed:
    """Dims an investigator's sight. The effect fades as it expires."""

    remaining_seconds: float
    total_seconds: float
    slows_movement: bool = False


@component("dimmed")
class Dimmed:
    """Dims an investigator's sight until no hunt is running or pending."""


@component("dulled")
class Dulled:
    """Permanently dims an investigator's sight and hearing."""


@component("exposed")
class Exposed:
    """Lets a hunting ghost sense this investigator's voice and electronics at any distance."""


@component("deck")
class Deck:
    """The part of a tarot deck."""

    cards: int  # the number remaining


@component("board")
class Board:
    """The part of an Ouija board."""

    range: float
    letters_per_second: float
    countdown: Positive  # seconds from "hide and seek" to the cursed hunt
    answer: str = ""
    answered_at: float = 0.0  # the time of the last answer


@component("mirror")
class Mirror:
    """The part of a haunted mirror."""

    least_cost: float  # the minimum sanity cost of one use
    per_second: float  # the sanity cost per second of use
    gaze_seconds: float | None = None  # None while it is not in use


@component("music_box")
class MusicBox:
    """The part of a music box, which attracts the ghost while it plays.

    `patience` is a data key that mods set, so its name is fixed.
    """

    seconds: float  # the total playing time
    drain: float  # sanity points per second
    drains_within: float
    sings_within: float  # the distance within which the ghost sings along
    patience: float  # the timeout, in seconds, of the ghost's walk to the box
    reached_within: float  # the distance at which the ghost has arrived
    bar: Positive  # the length of its tune, in seconds
    played_seconds: float = 0.0
    lured_seconds: float = 0.0  # for which the ghost has walked toward it
    player: Entity | None = None  # the investigator who started it, or last picked it up


@component("circle")
class Circle:
    """The part of a summoning circle."""

    candles: AtLeastOne
    cost: float  # in sanity points per candle, for everyone within `range`
    range: float
    lit_count: int = 0


@component("doll")
class Doll:
    """The part of a voodoo doll."""

    pins: AtLeastOne
    cost: float  # in sanity points per pin
    heart_cost: float
    pushed_count: int = 0
    is_heart_pushed: bool = False


@component("paw")
class Paw:
    """The part of a monkey paw."""

    granted_wishes: list[Annotated[str, refers_to("wishes")]] = field(default_factory=list)
    used_random_wish: bool = False  # one of them was a wish for anything


@dataclass(frozen=True)
class CardDrawn(Event, name="card_drawn"):
    """The investigator `who` drew a tarot card."""

    who: Entity
    card: str
    posing_as: str  # the card shown first, which differs from `card` for the Fool


@dataclass(frozen=True)
class WheelSpun(Event, name="wheel_spun"):
    """The Wheel of Fortune took effect on the investigator `who`."""

    who: Entity
    gives: bool  # whether it adds sanity; True even if sanity was already full


@dataclass(frozen=True)
class Wished(Event, name="wished"):
    """The monkey paw granted `wish` to the investigator `who`."""

    who: Entity
    wish: str


@dataclass(frozen=True)
class BoardAnswered(Event, name="board_answered"):
    """The Ouija board answered a question of the investigator `who`."""

    who: Entity
    question: str
    answer: str


@dataclass(frozen=True)
class PossessionUsed(Event, name="possession_used"):
    """The investigator `who` paid the price of a cursed possession, which ends setup."""

    who: Entity


@dataclass(frozen=True)
class Revived(Event, name="revived"):
    """The dead investigator `who` came back to life."""

    who: Entity
