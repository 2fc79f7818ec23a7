"""The conditions of tutorial hints. None reveals more about the ghost than the player sees."""

from dataclasses import dataclass
from typing import Any

from game.components.contract import ContractStatistics, Setup
from game.components.evidence import EvidenceDefinition, WitnessedEvidence
from game.components.gear import Hands, Reading
from game.components.ghost import GhostType, Manifesting
from game.components.hunt import Hunting
from game.components.investigator import Legs
from game.components.light import Power
from game.components.room import InRoom
from game.components.sanity import Sanity
from game.components.settings import Difficulty
from game.components.tools import EmfSensor, Medicine, Thermometer
from game.engine.text import _
from game.engine.world import Entity, World
from game.systems.evidence.journal import get_journal, is_ghost_type_possible
from game.systems.gear.hands import get_gear_definition
from game.systems.gear_state import is_working
from game.systems.lights.power import is_lit
from game.systems.queries import get_weather, is_in_truck, place_of, room_of
from game.systems.rooms.temperature import get_temperature_at
from game.systems.sight import in_sight

DEFAULT_HUNT_THRESHOLD: float = GhostType.model_fields["hunt_threshold"].default
_MIN_WALKED_DISTANCE = 1.0  # meters
_COLD_MARGIN = 3.0  # °C below the weather's lowest temperature


@dataclass(frozen=True)
class TutorialConditions:
    """Read-only queries about `investigator` that select a tutorial hint."""

    world: World
    investigator: Entity

    def _find_carried_items(self, *component_types: type[Any]) -> list[Entity]:
        """Return the items in the investigator's slots that have all of `component_types`."""
        items = filter(None, self.world.get(self.investigator, Hands).slots)
        return [
            item
            for item in items
            if all(self.world.has(item, component_type) for component_type in component_types)
        ]

    @property
    def has_begun(self) -> bool:
        """Whether the investigation has begun."""
        return self.world.single(Setup).begun

    @property
    def is_inside(self) -> bool:
        """Whether the investigator is in a room."""
        return self.world.has(self.investigator, InRoom)

    @property
    def is_in_truck(self) -> bool:
        """Whether the investigator is in the truck."""
        return is_in_truck(self.world, self.investigator)

    @property
    def has_walked(self) -> bool:
        """Whether the investigator has walked more than `_MIN_WALKED_DISTANCE`."""
        return self.world.get(self.investigator, Legs).walked > _MIN_WALKED_DISTANCE

    @property
    def has_gear(self) -> bool:
        """Whether the investigator carries any item."""
        return bool(self._find_carried_items())

    @property
    def needs_gear(self) -> bool:
        """Whether the investigator has a free slot in the truck, or carries nothing."""
        has_free_slot = None in self.world.get(self.investigator, Hands).slots
        return has_free_slot and (self.is_in_truck or not self.has_gear)

    @property
    def has_emf_reader(self) -> bool:
        """Whether the investigator carries an EMF sensor."""
        return bool(self._find_carried_items(EmfSensor))

    @property
    def has_thermometer(self) -> bool:
        """Whether the investigator carries a thermometer."""
        return bool(self._find_carried_items(Thermometer))

    @property
    def needs_flashlight(self) -> bool:
        """Whether all carried flashlights are off in an unlit area, until a hunt is survived."""
        flashlights = [
            item
            for item in self._find_carried_items()
            if get_gear_definition(self.world, item).flashlight
        ]
        are_all_off = bool(flashlights) and not any(
            is_working(self.world, item) for item in flashlights
        )
        return are_all_off and not self.is_room_lit and not self.has_survived_hunt

    @property
    def is_power_on_or_broken(self) -> bool:
        """Whether the power is on or broken. In both cases the breaker hint is useless."""
        power = self.world.single(Power)
        return power.on or power.broken

    @property
    def is_room_lit(self) -> bool:
        """Whether the investigator's room is lit."""
        return is_lit(self.world, room_of(self.world, self.investigator))

    @property
    def has_emf_reading(self) -> bool:
        """Whether a carried EMF sensor reads above level 1."""
        readings = (
            self.world.get(item, Reading).value for item in self._find_carried_items(EmfSensor)
        )
        return any((level or 0) > 1 for level in readings)

    @property
    def has_cold_reading(self) -> bool:
        """Whether a carried thermometer is working in a room colder than the weather explains."""
        world = self.world
        is_measuring = any(
            is_working(world, item) for item in self._find_carried_items(Thermometer)
        )
        cold_threshold = get_weather(world).low - _COLD_MARGIN
        return (
            is_measuring
            and self.is_inside
            and get_temperature_at(world, place_of(world, self.investigator)) < cold_threshold
        )

    @property
    def is_hunted(self) -> bool:
        """Whether the investigator is in a room during a hunt."""
        return self.is_inside and bool(self.world.each(Hunting))

    @property
    def can_see_manifestation(self) -> bool:
        """Whether a manifesting ghost, or its mist, is in the investigator's line of sight."""
        world, eye_position = self.world, place_of(self.world, self.investigator)
        positions = (
            manifestation.mist or place_of(world, ghost)
            for ghost, manifestation in world.each(Manifesting)
        )
        return any(in_sight(world, eye_position, position) for position in positions)

    @property
    def has_survived_hunt(self) -> bool:
        """Whether a hunt has occurred and none is in progress."""
        return bool(self.world.single(ContractStatistics).hunts) and not self.world.each(Hunting)

    @property
    def has_low_sanity(self) -> bool:
        """Whether sanity is below `DEFAULT_HUNT_THRESHOLD` and the setup timer has expired."""
        is_low = self.world.get(self.investigator, Sanity).value < DEFAULT_HUNT_THRESHOLD
        return is_low and not self.world.single(Setup).left

    @property
    def has_medication(self) -> bool:
        """Whether any medication exists in the contract, carried or not."""
        return bool(self.world.each(Medicine))

    @property
    def unmarked_evidence_name(self) -> str:
        """The translated name of witnessed evidence that has no journal mark, or "" if none."""
        world = self.world
        marks, witnessed = (
            get_journal(world, self.investigator).marks,
            world.get(self.investigator, WitnessedEvidence).times,
        )
        return next(
            (
                _(world.table(EvidenceDefinition)[evidence_id].name)
                for evidence_id in witnessed
                if evidence_id not in marks
            ),
            "",
        )

    @property
    def can_identify_ghost(self) -> bool:
        """Whether the journal marks all obtainable evidence or leaves exactly one ghost type."""
        world = self.world
        if not (marks := get_journal(world, self.investigator).marks):
            return False
        is_all_evidence_marked = sum(marks.values()) >= world.given(Difficulty).evidence
        return (
            is_all_evidence_marked
            or sum(
                is_ghost_type_possible(world, type_id, self.investigator)
                for type_id in world.table(GhostType)
            )
            == 1
        )

    @property
    def has_picked_ghost(self) -> bool:
        """Whether a ghost type is picked in the journal."""
        return get_journal(self.world, self.investigator).pick is not None
