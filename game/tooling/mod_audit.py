"""Checks a mod's determinism by comparing two identical runs and one with saves and loads."""

import random
from collections.abc import Iterator
from itertools import combinations, pairwise

import numpy as np

from game.components.gear import Gear, GearDefinition
from game.components.ghost import GhostType
from game.contract.contract import Contract
from game.contract.save import Save
from game.engine import snapshot
from game.engine.clock import TICKS_PER_SECOND
from game.engine.ids import get_id_owner
from game.engine.rules import Rules
from game.engine.text import _, later
from game.lab.session import Session
from game.session.script_lines import join_tokens
from game.systems.gear.readout import get_readout
from game.traits.queries import describe_ghost_tells

_SECONDS_PER_SCENE = 4
_NO_SYSTEM = ""  # stands for a handler, an action or a command


def find_duplicate_evidence(rules: Rules, mod_name: str) -> Iterator[str]:
    """Yield a warning for each ghost type of `mod_name` that has another type's evidence."""
    for (first_id, first), (second_id, second) in combinations(rules.table(GhostType).items(), 2):
        if mod_name in (get_id_owner(first_id), get_id_owner(second_id)) and set(
            first.evidence
        ) == set(second.evidence):
            yield _(
                "{a} and {b} have the same evidence, so only behavior tells them apart",
                a=first_id,
                b=second_id,
            )


def audit_mod(rules: Rules, mod_name: str) -> list[str]:
    """Run the test scenes with each ghost type of `mod_name`, and return the distinct problems."""
    problems: list[str] = []
    for definition in rules.table(GhostType).values():
        describe_ghost_tells(rules, definition)  # raises here what it would raise in the journal
    ghosts = [
        f"ghost={type_id}"
        for type_id in rules.table(GhostType)
        if get_id_owner(type_id) == mod_name
    ]
    for ghost_setting in ghosts or [""]:
        runs = [
            _AuditRun(rules, mod_name, ghost_setting, uses_saves, hashes_each_system=False)
            for uses_saves in (False, False, True)
        ]
        problems += runs[0].problems
        if all(run.state_hashes == runs[0].state_hashes for run in runs):
            continue
        first, second, saved = (
            _AuditRun(rules, mod_name, ghost_setting, uses_saves, hashes_each_system=True)
            for uses_saves in (False, False, True)
        )
        system_name = _find_divergent_system(first, second)
        if system_name is not None or runs[0].state_hashes != runs[1].state_hashes:
            problem = later("{who} differs between runs: it uses unseeded randomness or a global")
        else:
            system_name = _find_divergent_system(first, saved)
            problem = later(
                "{who} differs after a save and load: it keeps state outside components"
            )
        problems.append(_(problem, who=_describe_source(system_name or _NO_SYSTEM)))
    return list(dict.fromkeys(problems))


def _describe_source(system_name: str) -> str:
    """Return a translated phrase for `system_name`, which is empty outside any system."""
    return (
        _("the system {name}", name=system_name)
        if system_name
        else _("a handler or a stat modifier")
    )


def _find_divergent_system(first_run: _AuditRun, second_run: _AuditRun) -> str | None:
    """Return the system name at the first state hash that differs between the runs, or None."""
    return next(
        (
            first_entry[0]
            for first_entry, second_entry in zip(
                first_run.state_hashes, second_run.state_hashes, strict=False
            )
            if first_entry != second_entry
        ),
        None,
    )


def _get_global_rng_state() -> object:
    """Return a comparable snapshot of the global generators of `random` and numpy."""
    state = np.random.get_state(legacy=False)["state"]
    return random.getstate(), repr(state["pos"]), bytes(state["key"])


class _AuditRun:
    """One run of the test scenes, which records state hashes and the problems that it detects.

    `uses_saves` saves and loads after each scene. `hashes_each_system` also hashes the world before
    and after each of the mod's systems, which is slow but locates a divergence.
    """

    def __init__(
        self,
        rules: Rules,
        mod_name: str,
        ghost_setting: str,
        uses_saves: bool,
        hashes_each_system: bool,
    ) -> None:
        self._hashes_each_system = hashes_each_system
        self.state_hashes: list[tuple[str, str]] = []
        self.problems: list[str] = []
        self._mod_system_names = {entry.name for entry in rules.systems if entry.mod == mod_name}
        self._preceding_system_names = {
            previous.name
            for previous, following in pairwise(rules.systems)
            if following.name in self._mod_system_names
        }
        self._global_rng_state = _get_global_rng_state()
        with Session(rules) as self._session:
            self._session.game.profile_callback = self._on_system_finished
            for lines in _generate_scenes(self._session, mod_name, ghost_setting):
                self._session.run("\n".join(lines))
                self._on_system_finished(_NO_SYSTEM, 0)
                self._simulate_scene(self._session.contract)
                if uses_saves:
                    self._session.load_save(Save.from_contract(self._session.contract))
                    self._global_rng_state = _get_global_rng_state()

    def _simulate_scene(self, contract: Contract) -> None:
        """Run one scene's ticks, and report state of `contract` that a save would lose."""
        systems = {
            scheduled.registration.name: scheduled.system for scheduled in contract.world.systems
        }
        initial_states = {
            name: _get_attribute_reprs(systems[name]) for name in sorted(self._mod_system_names)
        }
        for _tick in range(_SECONDS_PER_SCENE * TICKS_PER_SECOND):
            self._session.run_ticks()
        self._on_system_finished(_NO_SYSTEM, 0)
        for name, initial_state in initial_states.items():
            final_state = _get_attribute_reprs(systems[name])
            for key in (key for key in final_state if final_state[key] != initial_state.get(key)):
                problem = _(
                    "the system {name} keeps state on itself ({key}): put that in a component",
                    name=name,
                    key=key,
                )
                self.problems.append(problem)
        self.problems += snapshot.list_serialization_errors(contract.world)
        for item, _gear in contract.world.each(Gear):
            get_readout(contract.world, item)  # raises here what it would raise in the HUD

    def _on_system_finished(self, system_name: str, _seconds: float) -> None:
        """Record the state hash after `system_name`, and report any use of a global generator."""
        if (
            system_name == _NO_SYSTEM
            or system_name in self._mod_system_names
            or system_name in self._preceding_system_names
        ):
            source_name = system_name if system_name in self._mod_system_names else _NO_SYSTEM
            if self._hashes_each_system or system_name == _NO_SYSTEM:
                self.state_hashes.append((source_name, self._session.contract.compute_hash()))
            if self._global_rng_state != (rng_state := _get_global_rng_state()):
                self._global_rng_state = rng_state
                problem = later("{who} uses unseeded randomness: draw from world.random()")
                self.problems.append(_(problem, who=_describe_source(source_name)))


def _get_attribute_reprs(system: object) -> dict[str, str]:
    """Return the `repr` of each class and instance attribute of `system`, except dunder names."""
    attributes = {**vars(type(system)), **vars(system)}
    return {name: repr(value) for name, value in attributes.items() if not name.startswith("__")}


def _generate_scenes(session: Session, mod_name: str, ghost_setting: str) -> Iterator[list[str]]:
    """Yield the script lines of each scene.

    They exercise the main rules and all of the mod's gear.
    """
    yield [f"start players=2 setup=0 sanity=45 grace=1 {ghost_setting}"]
    site = session.contract.site
    teleport_lines = [
        join_tokens(("tp", body, site.favorite_candidates[0])) for body in ("p1", "p2", "ghost")
    ]
    gear_ids = [
        type_id
        for type_id in session.rules.table(GearDefinition)
        if get_id_owner(type_id) == mod_name
    ]
    gear_lines = [line for type_id in gear_ids for line in (f"give p1 {type_id}", "press p1 use")]
    yield [
        join_tokens(("door", site.exits[0].name, "open")),
        "set p1.unkillable true",
        *teleport_lines,
        *gear_lines,
    ]
    yield [
        "key p1 left on",
        "ghost interact",
        "ghost power",
        "say p1 where are you",
        "ghost manifest",
    ]
    yield ["key p1 left off", "give p2 igniter", "give p2 incense", "ghost hunt"]
    yield ["press p2 use", "kill p2"]
