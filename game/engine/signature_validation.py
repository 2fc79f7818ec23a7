"""Validates the callbacks and classes that a mod registers.

A call with the wrong signature fails outside the mod's code, where no traceback identifies the mod.
"""

from dataclasses import is_dataclass
from inspect import getattr_static, isfunction, signature
from typing import Any

import esper

from game.engine.errors import BadInput, get_source_location
from game.engine.rules import Hook
from game.engine.system import System
from game.engine.text import _


def require_arguments(function: Any, *names: str) -> None:
    """Raise `BadInput` unless `function` accepts one positional argument for each of `names`."""
    try:
        signature(function).bind(*names)
    except TypeError:
        message = _("this must be a function of ({names})", names=", ".join(names))
        raise BadInput(f"{get_source_location(function)}: {message}") from None


def require_valid_system(system_type: type[esper.Processor]) -> None:
    """Raise `BadInput` unless `system_type` defines `process(dt)` and needs no arguments."""
    if system_type.process in (System.process, esper.Processor.process):
        raise BadInput(_("{name} has no process(self, dt) method", name=system_type.__name__))
    require_arguments(system_type.process, "self", "dt")
    if isfunction(system_type.__init__):
        require_arguments(system_type.__init__, "self")


def require_valid_tell(part_type: type) -> None:
    """Raise `BadInput` if `part_type` has a `tell` method that does not accept `(self, rules)`."""
    if isfunction(tell := getattr_static(part_type, "tell", None)):
        require_arguments(tell, "self", "rules")


def require_compatible_value(existing_value: object, value: object, hook: Hook[Any]) -> None:
    """Raise `BadInput` unless `value` has the signature or type of `existing_value` in `hook`."""
    if isfunction(existing_value):
        required_parameters = (
            parameter
            for parameter in signature(existing_value).parameters.values()
            if parameter.default is parameter.empty
        )
        require_arguments(value, *(parameter.name.lstrip("_") for parameter in required_parameters))
    elif is_dataclass(expected_type := type(existing_value)) or issubclass(expected_type, tuple):
        if not isinstance(value, expected_type):
            raise BadInput(
                _("this hook takes a value made with {name}(...)", name=expected_type.__name__)
            )
        for field, names in hook.calls.items():
            if (function := getattr(value, field)) is not None:
                require_arguments(function, *names)
