"""Objectives, photos, pay, and the career's config.

A feat is a named achievement that systems count, and that objectives and daily tasks refer to.
"""

from dataclasses import dataclass, field
from typing import Annotated

from game.components.id_types import ObjectiveId, PhotoId
from game.engine.component import component
from game.engine.events import Event
from game.engine.geometry import Point
from game.engine.ids import refers_to
from game.engine.rules import Data
from game.engine.world import Entity
from game.site.plan import MapSize


class ObjectiveDefinition(Data):
    """An entry of `[objectives]`. The feat with the same id completes it."""

    text: str
    pay: int = 25
    # it is offered only if this gear is available
    needs: tuple[Annotated[str, refers_to("gear")], ...] = ()
    needs_hunts: bool = False  # it is offered only if the ghost can hunt


class PhotoDefinition(Data):
    """An entry of `[photos]`: a category of photo subject."""

    name: str
    pay: tuple[int, int, int]  # for one, two and three stars
    # the distance below which each star is earned
    within: tuple[float, float, float] = (8, 4.5, 1.5)
    once: bool = False  # once per contract, instead of once per subject


class DailyTaskDefinition(Data):
    """An entry of `[tasks]`: a career task that pays for achieving `feat` `count` times."""

    text: str
    feat: str
    count: int = 1
    pay: int


class PayConfig(Data):
    """The `[pay]` section."""

    objectives: int  # the number per contract
    low_sanity: float  # the team sanity below which the `low_sanity` feat is achieved
    photos: int  # the capacity of the album
    photo_cone: float  # the photo camera's field of view
    right_type: dict[MapSize, int]  # the pay for a correct verdict
    bone: dict[MapSize, int]
    perfect: int  # the bonus for a perfect contract
    death: float  # multiplies the pay of a player who died
    highest_multiplier: float  # for a custom difficulty
    per_choice: dict[str, dict[str, float]]  # added to that multiplier, by setting and value
    # (baseline, added per unit above it, maximum value), by setting
    per_unit: dict[str, tuple[float, float, float]]
    unpaid_with: tuple[str, ...]  # settings that make the multiplier 0 when they are on


class CareerConfig(Data):
    """The `[career]` section."""

    starting_money: int
    xp_per_level: int  # level n needs this times (n - 1) squared
    tier_levels: tuple[int, ...]  # the level that unlocks each tier
    tier_prices: tuple[int, ...]  # multiples of the tool's price
    resale: float  # the fraction of the price that a sale refunds
    daily_tasks: int  # the number per day


@component("objective_progress")
class ObjectiveProgress:
    """A singleton with the contract's objectives and the progress toward them."""

    objectives: list[ObjectiveId]
    # by feat, whether or not it is an objective
    achievement_counts: dict[str, int] = field(default_factory=dict)
    seen_this_hunt: bool = False
    died_this_hunt: bool = False


@component("bone")
class Bone:
    """Marks the collectible bone."""


@component("shutter")
class Shutter:
    """The part of a photo camera."""

    delay: float  # seconds between photos
    shots: int  # the number remaining
    ready_at: float = 0.0  # the time at which the next photo is possible


@dataclass(slots=True)
class Photo:
    """A photo of the entity `subject`, which was at the position `at`."""

    kind: PhotoId
    subject: Entity
    stars: int
    at: Point
    taken_from: Point
    time: float


@component("photo_album")
class PhotoAlbum:
    """A singleton with the photos taken in this contract."""

    photos: list[Photo] = field(default_factory=list)


@dataclass(frozen=True)
class ObjectiveMet(Event, name="objective_met"):
    """The team completed `objective`."""

    objective: str


@dataclass(frozen=True)
class Photographed(Event, name="photographed"):
    """The investigator `who` took a photo of `subject`, in the category `kind`."""

    who: Entity
    subject: Entity
    kind: str
    stars: int
