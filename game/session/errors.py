"""The errors that a `GameSession` raises."""

from game.engine.errors import BadInput


class NoContractError(BadInput):
    """The operation needs a contract, and none has been started or loaded."""


class SeatError(BadInput):
    """A seat tried to control an investigator that is not its own."""


class LateActionError(BadInput):
    """An action is stamped with a tick whose successor has already run."""
