"""Reporting that an investigator has observed evidence, directly or through a tool."""

from game.components.evidence import EvidenceConfig, EvidenceSeen, WitnessedEvidence
from game.engine.geometry import Point
from game.engine.mod import Mod
from game.engine.world import Entity, World
from game.systems.queries import apart, living, place_of
from game.systems.sight import is_surface_in_sight


def witness(world: World, who: Entity, evidence: str, at: Point) -> None:
    """Report that the investigator `who` observes the evidence id `evidence` at the position `at`.

    Call it on every update while the evidence is visible. It emits `EvidenceSeen` at most once
    every `witnessed_again_after` seconds for each investigator and evidence.
    """
    last_seen_times = world.get(who, WitnessedEvidence).times
    min_interval = world.given(EvidenceConfig).witnessed_again_after
    if evidence not in last_seen_times or world.time - last_seen_times[evidence] >= min_interval:
        last_seen_times[evidence] = world.time
        world.emit(EvidenceSeen(who, evidence, at))


def show_to_bystanders(world: World, evidence_id: str, position: Point) -> None:
    """Report `evidence_id` for each living investigator who can read a display at `position`.

    They must be within `reading_distance` and have line of sight.
    """
    for investigator in living(world):
        viewer_position = place_of(world, investigator)
        is_in_range = (
            apart(viewer_position, position) <= world.given(EvidenceConfig).reading_distance
        )
        if is_in_range and is_surface_in_sight(world, viewer_position, position):
            witness(world, investigator, evidence_id, position)


def setup(mod: Mod) -> None:
    """Register the evidence config, under the section `finding`."""
    mod.figures("finding", EvidenceConfig)
