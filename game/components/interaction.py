"""The ghost's interactions with objects, including throws."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from game.components.id_types import InteractionId, SoundId
from game.components.settings import Positive, Range
from game.engine.component import component
from game.engine.events import Event
from game.engine.ids import refers_to
from game.engine.rules import Data
from game.engine.world import Entity


class InteractionDefinition(Data):
    """An entry of `[interactions]`: something that the ghost can do to an object."""

    name: str
    effect: Annotated[str, refers_to("effects")]
    emf: Annotated[tuple[int, ...], Field(min_length=1)] = (2,)  # one of these levels is drawn
    weight: float = 1.0
    prints: bool = False  # whether it can leave a handprint
    sound: SoundId = ""
    off_sound: SoundId = ""  # replaces `sound` when a `toggle` effect turns the object off
    seconds: float = 0.6  # the length of the object's animation
    look: str = ""  # the object's art becomes ID_LOOK
    overlay: str = ""  # effects/OVERLAY is drawn on it
    flash: str = ""  # effects/FLASH blinks at its corners for `seconds`
    drawn: bool = True  # whether random selection includes it
    counts: bool = True  # if False, it emits no `Interaction`, and is never EMF 5


class InteractionConfig(Data):
    """The `[interaction]` section."""

    cube_side: float  # of the cube around the ghost in which it can reach objects
    door_push: Range  # the change in `Door.openness` per interaction
    door_shuts_under: float  # the openness below which a pushed door shuts
    breaker_on_chance: float  # that a `breaker` deed proceeds while the power is off
    shift: float  # the distance that the `shift` effect moves an object


class ThrowStyle(Data):
    """One way of throwing a prop."""

    weight: float
    lift: bool = False  # the prop levitates first
    aimed: bool = False  # it flies toward the nearest investigator


class ThrowConfig(Data):
    """The `[throwing]` section."""

    power: Range
    speed_per_power: float  # metres per second, per unit of `power`
    seconds: Positive  # the flight time
    lift_seconds: Range
    lift_height: Positive
    bounce: float  # the coefficient of restitution
    radius: float  # the collision radius of a prop in flight
    styles: dict[str, ThrowStyle]


@component("touchable", write_barrier=True)
class Touchable:
    """The part of an object that the ghost can interact with."""

    kinds: tuple[InteractionId, ...]
    animated_until: float = 0.0  # the time at which its animation ends


@component("appearance_override")
class AppearanceOverride:
    """Changes an object's appearance after an interaction. See `InteractionDefinition`."""

    look: str
    overlay: str


@component("photo_point")
class PhotoPoint:
    """A part that moves the point where an object's interactions are photographed."""

    offset: tuple[float, float] = (0.0, 0.0)  # from the object's center, rotated with it
    beside: str = ""  # use the position of an object of this type, if its room has one


@component("projectile")
class Projectile:
    """On a thrown prop until it lands."""

    velocity_x: float  # metres per second
    velocity_y: float
    lift_seconds: float  # remaining levitation before it flies
    remaining_seconds: float  # of flight


@dataclass(frozen=True)
class Interaction(Event, name="interaction"):
    """The ghost performed the interaction `kind` on `object`, and left the EMF level `emf`."""

    object: Entity
    kind: str
    emf: int


@dataclass(frozen=True)
class Thrown(Event, name="thrown"):
    """`object` was thrown with `power`."""

    object: Entity
    power: float
