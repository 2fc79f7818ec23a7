"""A contract's settings, difficulty and weather, and the constrained types of their values."""

from typing import Annotated, Literal

from pydantic import Field

from game.components.id_types import SoundId, WeatherId
from game.engine.component import component
from game.engine.rules import Data

Level = Literal["low", "medium", "high"]
LevelOrNone = Literal["none", "low", "medium", "high"]
SanityPoints = Annotated[float, Field(ge=0, le=100)]
Seconds = Annotated[float, Field(ge=0, le=86_400)]
Fraction = Annotated[float, Field(ge=0, le=1)]
Range = tuple[float, float]
# For values that a rule divides by.
Positive = Annotated[float, Field(gt=0)]
AtLeastOne = Annotated[int, Field(ge=1)]

SpeedMultiplier = Annotated[float, Field(ge=0.5, le=1.5)]
HidingLevel = Literal["none", "low", "medium", "high", "very_high"]

MAX_PLAYERS = 4
RANDOM_WEATHER = "random"
PRESET_ONLY_FIELDS = ("name", "summary", "wishes", "pay", "insurance")


class Difficulty(Data):
    """An entry of `[difficulties]`. Each field is also a setting, except `PRESET_ONLY_FIELDS`."""

    name: str
    summary: str = ""
    sanity: SanityPoints  # at the start
    medication: SanityPoints  # the points that one dose restores
    drain: Annotated[float, Field(ge=0, le=2)]  # multiplies the sanity drain
    setup: Seconds  # the length of the setup phase
    # seconds at the start of a hunt before the ghost chases
    grace: Annotated[float, Field(ge=0, le=5)]
    hunt_duration: Level
    kill_extension: LevelOrNone  # how much a kill extends a hunt
    activity: Level
    roaming: Level
    events: Level  # the frequency of manifestations
    favorite_change: LevelOrNone
    breaker: Literal["on", "off", "broken"]  # its initial state
    breaker_on_map: bool = True
    sprint: Literal["off", "on", "unlimited"] = "on"
    flashlights: bool = True
    player_speed: SpeedMultiplier = 1.0
    ghost_speed: SpeedMultiplier = 1.0
    doors_open: LevelOrNone = "none"
    hiding: HidingLevel = "very_high"  # how many hiding places are available
    cursed: str = "1"  # the number of cursed possessions, or their comma-separated ids
    keep_gear: bool = False  # gear is not lost on death
    # how many of its evidence types the ghost shows
    evidence: Annotated[int, Field(ge=0, le=3)] = 3
    tier: Annotated[int, Field(ge=1, le=3)] = 2  # of the truck's gear
    tells_shyness: bool = True  # the briefing says whether the ghost is shy
    print_chance: Fraction = 1.0
    print_life: Seconds = 120.0  # the lifetime of an ultraviolet print
    sanity_monitor: bool = True
    activity_monitor: bool = True
    hunt_reads_monitor: bool = False  # hunts depend on the displayed sanity, with its error
    friendly: bool = False  # the ghost never hunts
    wishes: Annotated[int, Field(ge=1)] = 5  # the number that the monkey paw grants
    pay: Annotated[float, Field(ge=0)] = 1.0  # multiplies the pay
    insurance: Fraction = 0.5  # the fraction of the price of lost gear that is refunded


class WeatherDefinition(Data):
    """An entry of `[weather]`."""

    name: str
    high: float  # the outdoor temperature, and the maximum in an unheated room
    low: float  # the minimum temperature of an unheated room without the ghost
    weight: Annotated[float, Field(ge=0)] = 1.0
    drain: float = 0.0  # added to `Difficulty.drain`
    activity_divisor: float = 0.0  # added to `GhostConfig.activity_divisor`
    hunt_speed: float = 1.0  # a multiplier, as are the next two
    manifestations: float = 1.0
    pay: float = 1.0
    hearing: Fraction = 1.0  # multiplies the range of sounds
    douses: bool = False  # it extinguishes flames outdoors
    thunder: bool = False
    light: tuple[int, int, int] = (88, 104, 158)  # the color of the outdoor light
    haze: Fraction = 0.0  # how much it reduces visibility outdoors
    sound: SoundId = "night"
    falls: Literal["", "rain", "snow", "leaves", "fog"] = ""  # the particle effect
    density: Fraction = 1.0  # of those particles


@component("current_weather")
class CurrentWeather:
    """A singleton with the current weather, which a wish can change."""

    weather: WeatherId


class Settings(Data):
    """The parameters from which a contract is started."""

    map: str = "house"
    difficulty: str = "amateur"
    ghost: str | None = None  # the ghost type; None draws one at random
    room: str | None = None  # the favorite room; None draws one at random
    weather: str = "clear"
    seed: Annotated[int, Field(ge=-(2**63), lt=2**64)] = 0
    # the number of investigators, including bots
    players: Annotated[int, Field(ge=1, le=MAX_PLAYERS)] = 1
    bots: Annotated[int, Field(ge=0, le=MAX_PLAYERS)] = 0
    loadout: str | None = None  # such as `flashlight,salt*2@3`; None brings some of every tool
    custom: dict[str, str] = {}  # unparsed values that override the difficulty's fields
