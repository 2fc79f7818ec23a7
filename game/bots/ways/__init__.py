"""Search strategies (`WAYS`). Each plans one search for an evidence in the suspected room."""

from collections.abc import Callable
from typing import NamedTuple

from game.bots.interface import Me
from game.components.bots import Step
from game.engine.rules import Hook


class Task(NamedTuple):
    """One search for the evidence id `evidence`, with the tool id `tool`, in the room `room`."""

    evidence: str
    tool: str
    room: str

    @property
    def tally(self) -> Step:
        """The step that records this search as failed. It ends the plan of a way."""
        return Step("tally", what=self.evidence)


WAYS: Hook[Callable[[Me, Task], list[Step] | None]] = Hook("ways")


def is_room_reserved(bot: Me) -> bool:
    """Return whether another bot needs the suspected room to be empty."""
    return any(job.startswith(("ask ", "vigil ")) for job in bot.list_other_jobs())


def is_player_in_suspected_room(bot: Me) -> bool:
    """Return whether a human player is in the suspected room.

    That invalidates a search that needs the room empty.
    """
    rooms = (
        bot.site.find_room(teammate.position)
        for teammate in bot.list_teammates()
        if not teammate.bot_state
    )
    return any(room and room.name == bot.blackboard.room for room in rooms)
