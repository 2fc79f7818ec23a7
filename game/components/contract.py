"""The components and events of a contract's life cycle."""

from dataclasses import dataclass

from game.components.id_types import GhostId
from game.engine.component import component
from game.engine.events import Event
from game.engine.world import Entity


@component("setup")
class Setup:
    """A singleton with the timer of the setup phase, during which ordinary hunts cannot start."""

    left: float  # remaining seconds
    begun: bool = False  # an exit has been opened, which starts the timer


@component("contract_statistics")
class ContractStatistics:
    """A singleton that counts the ghost's activity during the contract."""

    interactions: int = 0
    manifestations: int = 0
    hunts: int = 0


@component("contract_result")
class ContractResult:
    """A singleton that is added when the contract ends. Each `Player` also gets their own."""

    verdict: GhostId | None  # the ghost type picked in the journal
    correct: bool


@component("leave_vote")
class LeaveVote:
    """Marks a player who has voted to end a shared contract."""


@dataclass(frozen=True)
class LeaveVoteChanged(Event, name="leave_vote_changed"):
    """The vote of `who` was cast or withdrawn, which makes `vote_count` of `voter_count`."""

    who: Entity
    has_voted: bool
    vote_count: int
    voter_count: int


@dataclass(frozen=True)
class ContractStarted(Event, name="contract_started"):
    """A new contract was created. Its handlers build the world, in registration order."""


@dataclass(frozen=True)
class InvestigationBegan(Event, name="investigation_began"):
    """An exit was opened for the first time."""


@dataclass(frozen=True)
class SetupEnded(Event, name="setup_ended"):
    """The setup phase expired, or a cursed possession ended it."""


@dataclass(frozen=True)
class ContractEnded(Event, name="contract_ended"):
    """The team left. `verdict` is the team's ghost type, and `ghost` is the actual one."""

    verdict: str | None
    ghost: str
    correct: bool
