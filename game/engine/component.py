"""Stable names for components, so that renaming a class changes no stored file and no data."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from types import ModuleType
from typing import Any, dataclass_transform

from game.engine.names import to_snake_case
from game.engine.write_barrier import install_write_barrier

_NAME_ATTRIBUTE = "__component_name__"


def _format_component(self: Any) -> str:
    """Return the repr that `dataclass` would generate."""
    values = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(values)})"


def _compare_components(self: Any, other: Any) -> Any:
    """Return the result of the `__eq__` that `dataclass` would generate."""
    if type(other) is not type(self):
        return NotImplemented
    names = (each.name for each in fields(self) if each.compare)
    return self is other or all(getattr(self, name) == getattr(other, name) for name in names)


_SHARED_METHODS = {"__repr__": _format_component, "__eq__": _compare_components, "__hash__": None}


@dataclass_transform(field_specifiers=(field,))
def component[T](name: str, *, write_barrier: bool = False) -> Callable[[type[T]], type[T]]:
    """Make a class a slotted dataclass that saves and data files refer to as `name`.

    With `write_barrier`, assignments are slower, and snapshots skip the instances that had none.
    It suits a numerous, rarely written type, and requires every field's values to be immutable.
    """

    def decorate(component_type: type[T]) -> type[T]:
        """Store `name` on `component_type`, and make it a slotted dataclass."""
        setattr(component_type, _NAME_ATTRIBUTE, name)
        # Compiling two methods less for each component shortens the start-up.
        slotted_type = dataclass(slots=True, repr=False, eq=False)(component_type)
        for method_name, method in _SHARED_METHODS.items():
            if method_name not in vars(slotted_type):
                setattr(slotted_type, method_name, method)
        if write_barrier:
            install_write_barrier(slotted_type)
        return slotted_type

    return decorate


def find_components(module: ModuleType) -> list[type]:
    """Return the classes that `module` defines with the `component` decorator."""
    return [
        value
        for value in vars(module).values()
        if isinstance(value, type)
        and value.__module__ == module.__name__
        and _NAME_ATTRIBUTE in vars(value)
    ]


def get_stored_name(component_type: type) -> str:
    """Return the component's name in saves: the one given to `component`, or its class name."""
    return str(vars(component_type).get(_NAME_ATTRIBUTE, component_type.__name__))


def get_part_name(component_type: type) -> str:
    """Return the component's name in data files, which is its stored name in snake_case."""
    return to_snake_case(get_stored_name(component_type))
