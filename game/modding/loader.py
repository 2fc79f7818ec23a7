"""Runs each mod's `setup`, then merges and validates their data to build `Rules`."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from game.engine.errors import BadInput, ModLoadError
from game.engine.ids import get_id_owner, resolve_id
from game.engine.mod import Mod, Registry
from game.engine.rules import Rules
from game.engine.scheduling import SystemRegistration, sort_systems
from game.engine.snapshot import ENGINE_COMPONENTS
from game.engine.text import _
from game.modding.data import DataTree
from game.modding.error_collection import collect_mod_errors


class ModSource(NamedTuple):
    """A loadable mod: its name, its version, and the function that registers its content."""

    name: str
    version: str
    setup: Callable[[Mod], None]


def build_game_definition(sources: Iterable[ModSource]) -> Rules:
    """Return the `Rules` that `sources` define, loaded in the given order.

    Raises `ModLoadError` with all errors of the first stage that has any.
    """
    registry = Registry()
    Mod("engine", registry).components(*ENGINE_COMPONENTS)
    versions = {}
    errors: list[tuple[str, str]] = []
    for source in sources:
        versions[source.name] = source.version
        with collect_mod_errors(source.name, errors):
            source.setup(Mod(source.name, registry))
    if errors:  # validating the data would only add errors about what was not registered
        raise ModLoadError(errors)
    data_tree = DataTree(registry)
    configs, tables = data_tree.validate()
    systems = _resolve_system_constraints(registry, versions, data_tree.errors)
    if data_tree.errors:
        raise ModLoadError(data_tree.errors)
    rules = Rules(
        mods=versions,
        systems=[
            registration
            for registration in sort_systems(systems)
            if registration.name not in registry.disabled_systems
        ],
        components=dict(sorted(registry.components.items())),
        handlers=registry.handlers,
        modifiers=registry.modifiers,
        hooks=registry.hooks,
        figures=configs,
        tables=tables,
        asset_directories=registry.asset_directories,
        maps=registry.maps,
        changes=registry.changes,
        patches=data_tree.patches,
        ids=data_tree.get_known_ids(),
    )
    for mod, check in registry.checks:
        with collect_mod_errors(mod, data_tree.errors):
            for key, message in check(rules):
                data_tree.add_error(key, message)
    if data_tree.errors:
        raise ModLoadError(data_tree.errors)
    return rules


def _resolve_system_constraints(
    registry: Registry, mods: Iterable[str], errors: list[tuple[str, str]]
) -> list[SystemRegistration]:
    """Return the registered systems, with qualified ids in `before` and `after`.

    An unknown system name is appended to `errors`.
    """

    def resolve_system_names(
        registration: SystemRegistration, names: tuple[str, ...]
    ) -> tuple[str, ...]:
        """Return the ids of the systems `names`, as the owner of `registration` refers to them."""
        system_ids = []
        # A constraint on a mod that is not loaded is ignored.
        for name in (name for name in names if get_id_owner(name) in mods):
            try:
                system_ids.append(
                    resolve_id(
                        name, [get_id_owner(registration.name)], registry.systems, _("system")
                    )
                )
            except BadInput as error:
                errors.append((registration.mod, f"{registration.name}: {error}"))
        return tuple(system_ids)

    return [
        replace(
            registration,
            before=resolve_system_names(registration, registration.before),
            after=resolve_system_names(registration, registration.after),
        )
        for registration in registry.systems.values()
    ]
