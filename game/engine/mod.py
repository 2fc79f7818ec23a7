"""The registration interface that every mod uses, including the base game."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, is_dataclass, replace
from inspect import isfunction
from pathlib import Path
from types import ModuleType
from typing import Any

import esper

from game.engine import signature_validation
from game.engine.component import get_part_name, get_stored_name
from game.engine.errors import BadInput
from game.engine.events import Event
from game.engine.field_errors import FieldError
from game.engine.ids import BASE, get_id_owner, qualify_id, resolve_id
from game.engine.map_files import list_map_files
from game.engine.parts import PARTS
from game.engine.rules import Data, Hook, Modifier, Rules
from game.engine.scheduling import Phase, SystemRegistration
from game.engine.stats import Label, Stat
from game.engine.text import _
from game.engine.world import World

type AmountCallback[T] = Callable[[World, T], float | None]
type RulesCheck = Callable[[Rules], Iterable[FieldError]]


@dataclass
class Registry:
    """The mutable record of what the mods have registered so far. It becomes `Rules`."""

    systems: dict[str, SystemRegistration] = field(default_factory=dict)
    disabled_systems: set[str] = field(default_factory=set)
    components: dict[str, type] = field(default_factory=dict)
    handlers: dict[type, list[Callable[[World, Any], None]]] = field(default_factory=dict)
    modifiers: dict[object, list[Modifier[Any]]] = field(default_factory=dict)
    hooks: dict[Hook[Any], dict[str, Any]] = field(default_factory=dict)
    config_schemas: dict[str, type[Data]] = field(default_factory=dict)
    table_schemas: dict[str, type[Data]] = field(default_factory=dict)
    data_files: list[tuple[str, Path]] = field(default_factory=list)
    asset_directories: dict[str, Path] = field(default_factory=dict)
    maps: dict[str, Path] = field(default_factory=dict)
    checks: list[tuple[str, RulesCheck]] = field(default_factory=list)  # (mod name, check)
    changes: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


class Mod:
    """The object that a mod's `setup(mod)` receives. Its methods register what the mod adds.

    A method raises `BadInput` for a duplicate id, or for a value of the wrong type or signature.
    """

    def __init__(self, name: str, registry: Registry) -> None:
        self.name = name
        self._registry = registry

    def id(self, name: str) -> str:
        """Return `name` with this mod's prefix: `wisp` becomes `bog:wisp`."""
        return qualify_id(self.name, name)

    # Components

    def components(self, *classes: type) -> None:
        """Register dataclasses to be saved and hashed.

        The loader does this for the dataclasses in a mod's own modules.
        """
        for component_type in classes:
            name = f"{self.name}:{get_stored_name(component_type)}"
            if self._registry.components.get(name) is not component_type:
                self._register_unique(
                    self._registry.components, name, component_type, _("component")
                )

    def components_in(self, module: ModuleType) -> None:
        """Register every dataclass that `module` defines as a component, except its events."""
        for value in vars(module).values():
            if not isinstance(value, type) or value.__module__ != module.__name__:
                continue
            if not issubclass(value, Event) and is_dataclass(value):
                self.components(value)

    def parts(self, *classes: type) -> None:
        """Register components, such as traits, that data files attach by their snake_case name."""
        for part_type in classes:
            if not is_dataclass(part_type):
                raise BadInput(_("{name} must be a dataclass", name=part_type.__name__))
            self._validate(signature_validation.require_valid_tell, part_type)
            self.components(part_type)
            self.hook(PARTS, get_part_name(part_type), part_type)

    # Systems

    def systems(self, *classes: type[esper.Processor]) -> None:
        """Register each of `classes` as `system` does, with the order that the class declares."""
        for system_type in classes:
            self.system(system_type)

    def system(
        self,
        cls: type[esper.Processor],
        phase: Phase | None = None,
        before: str | Iterable[str] = (),
        after: str | Iterable[str] = (),
    ) -> None:
        """Register the esper processor class `cls` to run each tick.

        `phase`, `before` and `after` default to the class attributes with those names.
        """

        def get_system_names(argument: str | Iterable[str], attribute: str) -> tuple[str, ...]:
            """Return `argument`, or else the class's `attribute`, as a tuple of names."""
            argument = argument or getattr(cls, attribute, ())
            return (argument,) if isinstance(argument, str) else tuple(argument)

        name, phase = self.id(_get_system_name(cls)), phase or getattr(cls, "phase", None)
        if not isinstance(phase, Phase | None):
            raise BadInput(_("the phase of {name} must be one such as Phase.SANITY", name=name))
        self._validate(signature_validation.require_valid_system, cls)
        registration = SystemRegistration(
            name,
            self.name,
            cls,
            phase,
            get_system_names(before, "before"),
            get_system_names(after, "after"),
        )
        self._register_unique(self._registry.systems, name, registration, _("system"))

    def disable_system(self, name: str) -> None:
        """Prevent the system `name` from running."""
        name = resolve_id(name, [self.name], self._registry.systems, _("system"))
        self._registry.disabled_systems.add(name)
        self._record_change(_("disables the system {name}", name=name))

    def replace_system(self, name: str, cls: type[esper.Processor]) -> None:
        """Run `cls` instead of the system `name`, with the same name and execution order."""
        systems = self._registry.systems
        name = resolve_id(name, [self.name], systems, _("system"))
        self._record_change(
            _("replaces the system {name} by {new}", name=name, new=_get_system_name(cls))
        )
        self._validate(signature_validation.require_valid_system, cls)
        systems[name] = replace(systems[name], mod=self.name, system_type=cls)
        self._registry.disabled_systems.discard(name)

    # Events and hooks

    def on[E: Event](self, event_type: type[E], handler: Callable[[World, E], None]) -> None:
        """Call `handler(world, event)` for each emitted event of `event_type`."""
        if not isinstance(event_type, type) or not issubclass(event_type, Event):
            raise BadInput(_("an event is a subclass of Event: give the class itself"))
        self._validate(signature_validation.require_arguments, handler, "world", "event")
        self._registry.handlers.setdefault(event_type, []).append(handler)
        self._record_change(_("answers the event {name}", name=event_type.name))

    def hook[T](self, hook: Hook[T], name: str, value: T) -> None:
        """Add `value` to `hook` under `name`.

        A name with another mod's prefix, such as `base:use`, replaces the existing value.
        """
        values = self._registry.hooks.setdefault(hook, {})
        first_name, first_value = next(iter(values.items()), ("", None))
        if (
            isfunction(first_value) or get_id_owner(first_name) == BASE
        ):  # a mod's own hook may mix types
            self._validate(signature_validation.require_compatible_value, first_value, value, hook)
        if ":" in name and not name.startswith(f"{self.name}:"):
            name = resolve_id(name, [], values, hook.name)
            values[name] = value
            self._record_change(_("replaces {name} in {hook}", name=name, hook=hook.name))
        else:
            self._register_unique(
                values, self.id(name) if hook.prefixed else name, value, hook.name
            )

    # A stat's modifiers apply in the order of these calls. If `amount` returns None, that modifier
    # is skipped. `label` names the term in the output of `explain`.

    def add[T](self, stat: Stat[T], label: Label, amount: AmountCallback[T]) -> None:
        """Register a modifier that adds `amount(world, subject)` to `stat`."""
        self._register_modifier(stat, Modifier(label, "+", operator.add, amount, self.name))

    def multiply[T](self, stat: Stat[T], label: Label, amount: AmountCallback[T]) -> None:
        """Register a modifier that multiplies `stat` by `amount(world, subject)`."""
        self._register_modifier(stat, Modifier(label, "×", operator.mul, amount, self.name))

    def replace[T](self, stat: Stat[T], label: Label, amount: AmountCallback[T]) -> None:
        """Register a modifier that replaces the value of `stat` with `amount(world, subject)`."""
        self._register_modifier(
            stat, Modifier(label, "->", lambda _old, new: new, amount, self.name)
        )

    def _register_modifier[T](self, stat: Stat[T], modifier: Modifier[T]) -> None:
        """Validate the callback of `modifier`, and append it to the modifiers of `stat`."""
        self._validate(
            signature_validation.require_arguments, modifier.get_amount, "world", "subject"
        )
        self._registry.modifiers.setdefault(stat, []).append(modifier)
        self._record_change(_("modifies the stat {name}", name=stat.name))

    # Data and files

    def figures(self, section: str, schema: type[Data]) -> None:
        """Declare a config: `[section]` in the data files, read with `world.given(schema)`."""
        self._register_section(self._registry.config_schemas, section, schema)

    def table(self, section: str, schema: type[Data]) -> None:
        """Declare a table: `[section.ID]` in the data files, read with `world.table(schema)`."""
        self._register_section(self._registry.table_schemas, section, schema)

    def _register_section(
        self, registered: dict[str, type[Data]], name: str, schema: type[Data]
    ) -> None:
        """Add `schema`, which must be a subclass of `Data`, to `registered` under `name`."""
        if not isinstance(schema, type) or not issubclass(schema, Data):
            raise BadInput(_("the schema of [{name}] must be a subclass of Data", name=name))
        self._register_unique(registered, self.id(name), schema, _("section"))

    def data(self, folder: Path) -> None:
        """Register the TOML files in the directory `folder`, except mod.toml.

        The loader does this for a mod's own directory.
        """
        paths = (path for path in _list_files(folder, ".toml") if path.name.lower() != "mod.toml")
        self._registry.data_files += ((self.name, path) for path in paths)

    def assets(self, folder: Path) -> None:
        """Register `folder` as the directory that contains this mod's art/, sounds/ and locale/."""
        self._registry.asset_directories[self.name] = folder

    def maps(self, folder: Path) -> None:
        """Register each Tiled map in the directory `folder`, with its lowercase stem as its id."""
        for path in list_map_files(folder):
            self._register_unique(self._registry.maps, self.id(path.stem.lower()), path, _("map"))

    def check(self, function: RulesCheck) -> None:
        """Register `function(rules)`, which yields `(key, message)` for each error in the data.

        It runs once after loading, for errors that no schema can detect. A key is a tuple such as
        `("gear", "bog:net")`.
        """
        self._registry.checks.append((self.name, function))

    def _validate(self, validator: Callable[..., None], *arguments: Any) -> None:
        """Call `validator(*arguments)`, unless this mod is the base game."""
        if self.name != BASE:  # validating the base game would only slow down startup
            validator(*arguments)

    def _register_unique[T](
        self, registered: dict[str, T], name: str, value: T, category: str
    ) -> None:
        """Set `registered[name]` to `value`. Raises `BadInput` if `name` is a duplicate."""
        if name in registered:
            raise BadInput(_('{what} "{name}" is a duplicate', what=category, name=name))
        registered[name] = value
        self._record_change(_("adds {what} {name}", what=category, name=name))

    def _record_change(self, description: str) -> None:
        """Append `description` to this mod's changes, which `coldspot mod list` shows."""
        self._registry.changes[self.name].append(description)


def _get_system_name(system_type: object) -> str:
    """Return the name of `system_type`. Raises `BadInput` unless it is a processor class."""
    if not isinstance(system_type, type) or not issubclass(system_type, esper.Processor):
        raise BadInput(_("a system is a subclass of esper.Processor: give the class itself"))
    return system_type.__name__


def _list_files(directory: Path, *suffixes: str) -> list[Path]:
    """Return the non-hidden paths in `directory` that have one of `suffixes`, sorted by name."""
    paths = sorted(directory.iterdir(), key=lambda path: path.name) if directory.is_dir() else []
    return [path for path in paths if path.suffix.lower() in suffixes and path.name[0] != "."]
