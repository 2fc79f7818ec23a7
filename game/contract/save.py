"""A contract at one instant. It embeds its map, so it survives a change to the map file."""

import os
import re
from collections.abc import Iterable
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from pydantic import ModelWrapValidatorHandler, field_serializer, model_validator
from pydantic_core import from_json, to_json

from game.components.ghost import Ghost, GhostType
from game.components.settings import Settings
from game.contract.checksum import compute_digest, compute_save_checksum
from game.contract.contract import Contract
from game.contract.evidence_rules import EvidenceRules
from game.contract.migrations import migrate_save_v1_to_v2, strip_private_directories
from game.contract.settings import build_difficulty
from game.engine import snapshot
from game.engine.clock import TICKS_PER_SECOND
from game.engine.errors import BadInput, ModRuntimeError, find_mod_failure
from game.engine.ids import BASE, get_id_owner, require_no_missing_ids
from game.engine.memory import pause_gc
from game.engine.rules import Rules
from game.engine.text import _
from game.engine.world import World
from game.site.derived_geometry import SiteGeometry
from game.site.plan import MapDefinition
from game.site.site import Site, get_site
from game.storage.documents import Document
from game.systems.hunt.lifecycle import start_hunt
from game.systems.queries import the_ghost

_PREFIXED_ID = re.compile(r"\w+:\w+")


class Save(Document):
    """A stored contract state, with the settings, map and mod list needed to restore it."""

    MAX_MEGABYTES = 32
    MIGRATIONS = (migrate_save_v1_to_v2,)

    format: str = "coldspot-save"
    version: int = 2
    mods: dict[str, str]  # name to version
    mod_ids: tuple[str, ...] = ()  # the data ids that the mods' own components hold
    settings: Settings
    evidence_rules: EvidenceRules | None = None  # None: inferred from `world`
    plan: MapDefinition
    geometry: SiteGeometry | None = None  # None: derived from `plan`
    world: dict[str, Any]
    checksum: str  # corruption could otherwise go unnoticed until minutes after loading

    @classmethod
    def from_contract(cls, contract: Contract, serialized_world: bytes | None = None) -> Save:
        """Return the state of `contract` now, or its state in the snapshot `serialized_world`."""
        return cls.from_columns(
            contract, from_json(serialized_world or snapshot.serialize_world(contract.world))
        )

    @classmethod
    def from_columns(cls, contract: Contract, columns: dict[str, Any]) -> Save:
        """Return a save of `contract` whose `world` is the parsed snapshot `columns`."""
        world, site = contract.world, contract.site
        save = cls.model_construct(
            mods=dict(world.rules.mods),
            mod_ids=_find_mod_ids(world.rules, columns),
            settings=contract.settings,
            evidence_rules=EvidenceRules.from_world(world),
            plan=site.plan,
            geometry=site.geometry,
            world=columns,
            checksum="",
        )
        return save.copy_with(checksum=save._compute_checksum(_compute_site_digests(site)))

    def with_checksum(self) -> Self:
        """Return a copy whose `checksum` matches its content."""
        return self.copy_with(checksum=self._compute_checksum())

    def with_map_file(self, candidates: Iterable[Path]) -> Self:
        """Return a copy whose `map` setting is the first of `candidates` that is its map file.

        A stored save keeps no absolute path, and reloading or restarting needs one.
        """
        for path in candidates:
            if path.suffix and path.name == self.settings.map and os.path.isfile(path):  # noqa: PTH113
                return self.copy_with(settings=self.settings.copy_with(map=str(path.absolute())))
        return self

    @pause_gc()
    def restore(self, rules: Rules) -> Contract:
        """Return a running contract in this state.

        Raises `BadInput` if `rules` lack a mod, a component or an id that the state refers to.
        """
        if missing_mods := [name for name in self.mods if name not in rules.mods]:
            raise BadInput(_("it needs these mods: {names}", names=", ".join(missing_mods)))
        require_no_missing_ids(self._find_missing_ids(rules))
        entities = snapshot.parse_entities(rules, self.world)
        difficulty = build_difficulty(rules, self.settings)
        components = (*components for components in entities.values())
        ghosts = (component for component in components if isinstance(component, Ghost))
        evidence = self.evidence_rules or EvidenceRules.infer(rules, difficulty.evidence, ghosts)
        resources = (
            self.settings,
            difficulty.copy_with(evidence=evidence.shown_count),
            get_site(self.plan, rules, self.geometry),
        )
        table_overrides = {GhostType: evidence.apply_to_types(rules)}
        return Contract(World(rules, resources, entities, table_overrides))

    def validate_by_simulation(self, rules: Rules) -> None:
        """Verify `checksum`, then simulate a temporary copy for two seconds under `rules`.

        A save from other rules can pass schema validation and still fail in a system.
        Raises `BadInput` if the checksum differs or the simulation fails.
        """
        if self.checksum != self._compute_checksum():
            raise BadInput(_("damaged or edited: its checksum does not match"))
        try:
            with closing(self.restore(rules)) as contract:
                _simulate_idle_and_hunt(contract)
        except (LookupError, AttributeError, TypeError, ValueError, ArithmeticError) as error:
            if failure := find_mod_failure(error):
                raise ModRuntimeError(*failure) from None
            raise BadInput(_("its world is damaged: {cause!r}", cause=error)) from None

    def _find_missing_ids(self, rules: Rules) -> list[str]:
        """Return the mods' ids, outside the base game's components, that `rules` lack."""
        settings = self.settings
        references = [
            *(("objects", shape.kind) for shape in self.plan.shapes),
            *(("gear", gear_id) for gear_id in _PREFIXED_ID.findall(settings.loadout or "")),
            ("difficulties", settings.difficulty),
        ]
        return [
            *(key for table, key in references if ":" in key and key not in rules.ids[table]),
            *(key for key in self.mod_ids if not _is_defined(rules, key)),
        ]

    def _compute_checksum(self, known_digests: dict[str, str] | None = None) -> str:
        """Return the checksum of the content. `known_digests` are fields already hashed."""
        known_digests = known_digests or {}
        content = self.model_dump(mode="json", exclude={"world", *known_digests})
        return compute_save_checksum(content | {"world": self.world}, known_digests)

    @field_serializer("settings")
    def _serialize_settings(self, settings: Settings) -> Settings:
        """Return `settings` without the user's directories in the map path."""
        return settings.copy_with(map=strip_private_directories(settings.map))

    @model_validator(mode="wrap")
    @classmethod
    def _renew_valid_checksum(cls, content: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        """Validate `content`, and recompute its checksum if that was valid as stored.

        Validation fills in defaults, which changes the content that the checksum covers.
        """
        save = validate(content)
        if isinstance(content, dict) and save.checksum == compute_save_checksum(content):
            return save.with_checksum()
        return save


@lru_cache(maxsize=2)
def _compute_site_digests(site: Site) -> dict[str, str]:
    """Return the digests of the two large fields that are the same in every save of `site`."""
    return {"plan": compute_digest(site.plan), "geometry": compute_digest(site.geometry)}


def _is_defined(rules: Rules, prefixed_id: str) -> bool:
    """Return whether any table or hook of `rules` contains `prefixed_id`."""
    return any(prefixed_id in ids for ids in rules.ids.values())


def _find_mod_ids(rules: Rules, columns: dict[str, Any]) -> tuple[str, ...]:
    """Return the ids from the mods' data that occur in the mods' components in `columns`."""
    mod_columns = [
        rows for name, rows in columns.items() if get_id_owner(name) not in (BASE, "engine")
    ]
    candidates = set(_PREFIXED_ID.findall(to_json(mod_columns).decode()))
    return tuple(sorted(key for key in candidates if _is_defined(rules, key)))


def _simulate_idle_and_hunt(contract: Contract) -> None:
    """Run `contract` for one second, then for one second of a hunt."""
    world = contract.world
    world.flush_events()
    for tick in range(2 * TICKS_PER_SECOND):
        if tick == TICKS_PER_SECOND:
            start_hunt(world, the_ghost(world))
        contract.step()
