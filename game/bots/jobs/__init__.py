"""The behaviors (`JOBS`) among which an idle bot chooses by priority."""

from collections.abc import Callable
from typing import NamedTuple

from game.bots.interface import Me
from game.components.bots import Step
from game.engine.rules import Hook


class Job(NamedTuple):
    """A behavior. `plan` returns a bot's steps, or None if the job does not apply.

    Jobs are tried in ascending order of `rank`.
    """

    rank: int
    plan: Callable[[Me], list[Step] | None]


JOBS: Hook[Job] = Hook("bot_jobs")
