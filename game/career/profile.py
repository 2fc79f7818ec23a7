"""The stored career data. Its size has a limit, however many contracts are played."""

from typing import Annotated

from pydantic import Field

from game.career.migrations import migrate_profile_v1_to_v2
from game.engine.rules import Data
from game.storage.documents import Document

Count = Annotated[int, Field(ge=0)]
_IsoDate = Annotated[str, Field(pattern=r"^(\d{4}-\d\d-\d\d)?$")]  # compared as text


class GhostRecord(Data):
    """Counts for one ghost type: contracts paid, correct verdicts, and the player's deaths."""

    met: Count = 0
    named: Count = 0
    deaths: Count = 0


class Profile(Document):
    """The contents of `profile.json`. `bought` and `tiers` are keyed by gear id."""

    MAX_MEGABYTES = 4
    MIGRATIONS = (migrate_profile_v1_to_v2,)

    format: str = "coldspot-profile"
    version: int = 2
    money: int = 0  # Dollars, relative to the starting money.
    xp: Count = 0
    contracts: Count = 0
    bought: dict[str, Count] = {}
    tiers: dict[str, Annotated[int, Field(ge=1)]] = {}
    ghosts: dict[str, GhostRecord] = {}
    day: _IsoDate = ""
    tasks: dict[str, Count] = {}  # Progress by task id, for the date `day`.
    task_history: dict[_IsoDate, dict[str, Count]] = {}  # `tasks` of other days, in order of use
    clock_set_back_to: _IsoDate = ""  # a date before `day` on which `tasks` still apply
    unpaid: tuple[str, ...] = ()  # The ticket ids of open contracts. Paying one removes it.
    settled: tuple[str, ...] = ()  # The ids of the latest shared contracts paid or abandoned.
    customs: dict[str, dict[str, str]] = {}  # custom difficulties, by name
