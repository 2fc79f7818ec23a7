"""The base class of the messages that the simulation emits."""

from dataclasses import dataclass
from typing import ClassVar

from game.engine.errors import MODS_PACKAGE
from game.engine.names import to_snake_case


@dataclass(frozen=True)
class Event:
    """Subclass it as a frozen dataclass: `class HuntStarted(Event, name="hunt_started")`.

    `name` identifies the event in logs and recordings, and defaults to the class name in
    snake_case. An event that a mod defines gets the mod's prefix.
    """

    name: ClassVar[str]

    def __init_subclass__(cls, name: str = "") -> None:
        """Set the `name` of the subclass, with its mod's prefix."""
        package, *submodules = cls.__module__.split(".")
        prefix = f"{submodules[0]}:" if package == MODS_PACKAGE else ""
        if name or "name" not in vars(cls):  # `dataclass(slots=True)` creates the class again
            cls.name = prefix + (name or to_snake_case(cls.__name__))
