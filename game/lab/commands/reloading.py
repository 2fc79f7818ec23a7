"""Transfers a contract to reloaded mods, data and map."""

from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from typing import Any

from game.components.gear import Gear, GearDefinition
from game.components.ghost import Ghost, GhostType
from game.components.sanity import Sanity
from game.components.settings import Settings
from game.components.spatial import Thing
from game.contract.contract import Contract
from game.contract.save import Save
from game.contract.settings import format_settings, parse_settings
from game.engine.errors import BadInput, ModRuntimeError
from game.engine.parts import PARTS, build_parts
from game.engine.rules import Rules
from game.engine.text import _
from game.engine.world import Entity, World
from game.lab.session import Session
from game.site.catalog import ObjectDefinition
from game.site.tiled.reader import load_map
from game.systems.investigator.team import get_investigators_by_name
from game.systems.queries import place_of

PartValues = Mapping[str, Mapping[str, Any]]


def apply_reloaded_rules(session: Session, rules: Rules) -> str:
    """Continue the contract under `rules`, and return a message that describes the result.

    If its state does not fit, restart on the same seed with each investigator's position and
    sanity. Raises an error, and keeps the old rules, if a mod is missing or the new code fails.
    """
    old_contract, restore_lines = session.contract, list(_generate_restore_lines(session.world))
    if missing_mods := [name for name in session.rules.mods if name not in rules.mods]:
        raise BadInput(
            _("nothing is reloaded until these load: {names}", names=", ".join(missing_mods))
        )
    # Validate the settings, which may name a ghost or a difficulty that has been removed.
    parse_settings(rules, format_settings(old_contract.settings.copy_with(map=Settings().map)))
    plan = load_map(rules, old_contract.settings.map)
    restart_reason = _("the map has changed")
    if plan == old_contract.site.plan:
        try:
            session.load_save(_build_migrated_save(old_contract, rules), rules)
            return _("Reloaded, and the contract goes on.")
        except ModRuntimeError as error:
            restart_reason = str(error)
            # Either the old state does not fit or the new code always fails. This trial raises in
            # the second case, which keeps the old contract.
            with Session(rules) as trial_session:
                _restart_contract(trial_session, old_contract.settings, rules, restore_lines)
                Save.from_contract(trial_session.contract).validate_by_simulation(rules)
        except BadInput as error:
            restart_reason = str(error)
    _restart_contract(session, old_contract.settings, rules, restore_lines)
    return _("Reloaded, and started again on the same seed: {why}", why=restart_reason)


def _generate_restore_lines(world: World) -> Iterator[str]:
    """Yield script lines that restore each investigator's position and sanity in `world`."""
    for name, investigator in get_investigators_by_name(world).items():
        yield "tp {} {} {} {}".format(name, *place_of(world, investigator))
        yield f"set {name}.sanity {world.get(investigator, Sanity).value}"


def _restart_contract(
    session: Session, settings: Settings, rules: Rules, restore_lines: list[str]
) -> None:
    """Start a contract with `settings` and `rules`, and run the valid `restore_lines`."""
    session.start(settings, rules)
    for line in restore_lines:
        with suppress(BadInput):
            session.run(line)


def _build_migrated_save(old_contract: Contract, rules: Rules) -> Save:
    """Return a save of `old_contract` with its parts updated to `rules`.

    Raises `BadInput` if the ghost's evidence has changed or a definition in use has been removed.
    """
    for _entity, ghost in old_contract.world.each(Ghost):
        old_definition, new_definition = (
            version.table(GhostType).get(ghost.type)
            for version in (old_contract.world.rules, rules)
        )
        if (
            old_definition
            and new_definition
            and _get_evidence_rules(old_definition) != _get_evidence_rules(new_definition)
        ):
            raise BadInput(_("the ghost's evidence has changed"))
    save = Save.from_contract(old_contract)
    known_components = {name: rows for name, rows in save.world.items() if name in rules.components}
    save = save.copy_with(
        world=known_components, mods=dict(rules.mods), evidence_rules=None
    ).with_checksum()
    save.validate_by_simulation(rules)
    with closing(save.restore(rules)) as contract:
        old_values = dict(_list_part_values(old_contract.world))
        try:
            for entity, new_values in list(_list_part_values(contract.world)):
                _update_parts(contract.world, entity, old_values[entity], new_values)
        except LookupError as error:
            raise BadInput(_("{name} is gone from the data", name=error)) from None
        return Save.from_contract(contract)


def _get_evidence_rules(definition: GhostType) -> object:
    """Return the fields of `definition` that determine its evidence, for comparison."""
    return definition.evidence, definition.forced, definition.fakes


def _list_part_values(world: World) -> Iterator[tuple[Entity, PartValues]]:
    """Yield each ghost, gear item and object with the part values that its definition gives it."""
    for entity, ghost in world.each(Ghost):
        ghost_types = world.table(GhostType)
        yield entity, ghost_types[ghost.acts_as].traits | ghost_types[ghost.type].traits
    for entity, gear in world.each(Gear):
        definition = world.table(GearDefinition)[gear.kind]
        yield entity, definition.parts | definition.tiers[gear.tier - 1]
    for entity, site_object in world.each(Thing):
        yield entity, world.table(ObjectDefinition)[site_object.kind].parts


def _update_parts(
    world: World, entity: Entity, old_values: PartValues, new_values: PartValues
) -> None:
    """Apply the differences between `old_values` and `new_values` to the parts of `entity`.

    Other fields keep their runtime state, such as a trait's age or a tool's fuel.
    """
    part_types = world.rules.hooked(PARTS)
    world.remove(
        entity,
        *(part_types[name] for name in old_values if name not in new_values and name in part_types),
    )
    for (name, new_fields), new_part in zip(
        new_values.items(), build_parts(world.rules, new_values), strict=True
    ):
        part: object = world.find(entity, part_types[name])
        old_fields = old_values.get(name, {})
        if part is None:
            world.add(entity, new_part)
            continue
        for key in (
            key for key in {*new_fields, *old_fields} if new_fields.get(key) != old_fields.get(key)
        ):
            if hasattr(new_part, key):
                setattr(part, key, getattr(new_part, key))
