"""The parsers of usage placeholders such as ROOM. An unregistered placeholder is passed as text."""

import os
from collections.abc import Callable
from pathlib import Path

from game.components.cursed import CardDefinition
from game.components.gear import Gear, GearDefinition
from game.components.ghost import GhostType, ManifestationDefinition
from game.components.interaction import Touchable
from game.components.light import Switch
from game.components.room import SiteEntities
from game.components.spatial import Name
from game.contract.settings import (
    CONTRACT_SETTING_NAMES,
    DIFFICULTY_SETTING_NAMES,
    SCHEMAS_BY_SETTING,
)
from game.engine.errors import BadInput
from game.engine.mod import Mod
from game.engine.names import normalize_name, parse_integer, parse_number
from game.engine.text import _, later
from game.engine.world import Entity
from game.lab.comparison import OPERATORS
from game.lab.grammar import ARGUMENTS, COMMANDS, Argument, build_name_argument
from game.lab.session import Session
from game.site.catalog import ObjectDefinition
from game.site.plan import MAX_EXTENT_METRES
from game.systems.ghost.decisions import DEEDS
from game.systems.investigator.actions import ACTIONS
from game.systems.investigator.team import get_investigators_by_name
from game.systems.queries import the_ghost

EntityTableGetter = Callable[[Session], dict[str, Entity]]


def build_entity_argument(label: str, get_entities: EntityTableGetter) -> Argument[Session]:
    """Return an argument that parses a name in `get_entities(session)` to its entity.

    Errors call the name a `label`.
    """
    return build_name_argument(
        label, get_entities, lambda session, name: get_entities(session)[name]
    )


def build_component_lookup(component_type: type[object]) -> EntityTableGetter:
    """Return a function that maps the name of each entity with `component_type` to that entity."""
    return lambda session: {
        name.text: entity
        for entity, (name, _component) in session.world.query(Name, component_type)
    }


def _get_bodies(session: Session) -> dict[str, Entity]:
    """Return the investigators and the ghost, by name."""
    return get_investigators_by_name(session.world) | {"ghost": the_ghost(session.world)}


def _get_card_ids(session: Session) -> dict[str, str]:
    """Return the id of each tarot card, keyed by both its id and its short name."""
    return {
        name: card_id
        for card_id, card in session.rules.table(CardDefinition).items()
        for name in (card_id, card.short)
        if name
    }


def _get_spawnable_types(session: Session) -> dict[str, tuple[str, bool]]:
    """Return the type id of each name that `spawn` accepts, and whether it is gear.

    Gear that shares its id with an object is keyed by its normalized display name.
    """
    catalog = session.rules.table(ObjectDefinition).items()
    structural_ids = ("door", "window", "switch", "breaker")
    object_types = {
        type_id: (type_id, False)
        for type_id, definition in catalog
        if definition.is_entity and type_id not in structural_ids
    }
    gear = session.rules.table(GearDefinition).items()
    return object_types | {
        normalize_name(definition.name) if type_id in object_types else type_id: (type_id, True)
        for type_id, definition in gear
    }


def _list_setting_completions(session: Session) -> list[str]:
    """Return `KEY=VALUE` for each setting with enumerable values, and `KEY=` for the others."""
    values = {key: session.rules.table(schema) for key, schema in SCHEMAS_BY_SETTING.items()}
    choices = (
        {key: [""] for key in (*CONTRACT_SETTING_NAMES, *DIFFICULTY_SETTING_NAMES)}
        | values
        | {"map": session.rules.maps}
    )
    return [f"{key}={value}" for key, key_values in choices.items() for value in key_values]


def _parse_file_path(session: Session, token: str) -> Path:
    """Return `token` relative to the session's directory. Raises `BadInput` for a directory."""
    path = session.base_directory / token
    if not path.name or os.path.isdir(path):  # noqa: PTH112 (`is_dir` raises for some names)
        raise BadInput(_("expected a file, got the directory {path}", path=path))
    return path


def setup(mod: Mod) -> None:
    """Register the base game's argument types."""
    coordinate = Argument[Session](
        lambda _session, token: parse_number(token, -MAX_EXTENT_METRES, MAX_EXTENT_METRES)
    )
    count = Argument[Session](lambda _session, token: parse_integer(token, 0))
    arguments: dict[str, Argument[Session]] = {
        "WHO": build_entity_argument(
            later("investigator"), lambda session: get_investigators_by_name(session.world)
        ),
        "BODY": build_entity_argument(later("investigator"), _get_bodies),
        "ROOM": build_entity_argument(
            later("room"), lambda session: session.world.single(SiteEntities).rooms
        ),
        "DOOR": build_entity_argument(
            later("door"), lambda session: session.world.single(SiteEntities).doors
        ),
        "SWITCH": build_entity_argument(later("switch"), build_component_lookup(Switch)),
        "OBJECT": build_entity_argument(later("object"), build_component_lookup(Touchable)),
        "ACTION": build_name_argument(
            later("action"), lambda session: session.rules.hooked(ACTIONS)
        ),
        "GHOST": build_name_argument(
            later("ghost"), lambda session: session.rules.table(GhostType)
        ),
        "FORM": build_name_argument(
            later("manifestation"), lambda session: session.rules.table(ManifestationDefinition)
        ),
        "DEED": build_name_argument(later("deed"), lambda session: session.rules.hooked(DEEDS)),
        "GEAR": build_entity_argument(later("gear"), build_component_lookup(Gear)),
        "CARD": build_name_argument(
            later("card"), _get_card_ids, lambda session, name: _get_card_ids(session)[name]
        ),
        "ITEM": build_name_argument(
            later("item"), lambda session: session.rules.table(GearDefinition)
        ),
        "KIND": build_name_argument(
            later("kind"),
            _get_spawnable_types,
            lambda session, name: _get_spawnable_types(session)[name],
        ),
        "FLOOR": build_name_argument(
            later("floor"),
            lambda session: [str(floor) for floor in session.contract.site.floors],
            lambda _session, floor: int(floor),
        ),
        "TOPIC": build_name_argument(
            later("command"),
            lambda session: {
                command.slots[0].name: command
                for command in session.rules.hooked(COMMANDS).values()
            },
        ),
        "OP": build_name_argument(later("operator"), lambda _session: OPERATORS),
        "SETTING=VALUE": Argument(lambda _session, token: token, _list_setting_completions),
        "FILE": Argument(_parse_file_path),
        "SECONDS": Argument(
            lambda session, token: parse_number(token, 0, session.max_line_seconds)
        ),
        "TOLERANCE": Argument(lambda _session, token: parse_number(token, 0)),
        "X": coordinate,
        "Y": coordinate,
        "N": count,
        "TIER": count,
    }
    for name, argument in arguments.items():
        mod.hook(ARGUMENTS, name, argument)
