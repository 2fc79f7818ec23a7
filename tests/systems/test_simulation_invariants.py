"""Property tests of the invariants that hold for any input, ghost type and frame times."""

from hypothesis import given, settings
from hypothesis import strategies as st

from game.base import load_rules
from game.components.ghost import GhostType
from game.components.interaction import Projectile
from game.components.room import Door, SiteEntities
from game.components.spatial import Position
from game.engine.clock import FixedTimestep
from game.engine.geometry import compute_segment_distance, segments_intersect
from game.systems.queries import place_of
from game.testing import Lab
from tests.support import TEST_MAP_PATH, get_named_entity

HELD_KEY_SETS = st.sets(
    st.sampled_from(["up", "down", "left", "right", "sprint", "crouch"]), max_size=3
)
COMMANDS = st.sampled_from(
    [
        *("press p1 interact", "press p1 drop", "give p1 medication\npress p1 use", "kill p2"),
        *("ghost interact", "ghost power", "ghost manifest", "ghost hunt"),
    ]
)
FRAME_DURATIONS = st.lists(st.floats(0.001, 0.05) | st.floats(0.1, 5), min_size=3, max_size=12)


def step_and_assert_invariants(lab, p1, ghost):
    """Step one tick, and assert wall clearance, no tunneling, the ghost on site, valid sanity."""
    world, site = lab.world, lab.contract.site
    props = [prop for prop, _components in world.query(Projectile, Position)]
    start_positions = {body: place_of(world, body) for body in (p1, ghost, *props)}
    doors = world.single(SiteEntities).doors
    shut_door_names = {name for name, door in doors.items() if not world.get(door, Door).openness}
    event_count = len(lab.recorder.events)
    lab.run_ticks()
    event_names = {event["event"] for event in lab.recorder.events[event_count:]}
    for body, start in start_positions.items():
        end = place_of(world, body)
        floor_geometry = site.floors[end.floor]
        barriers = [wall.segment for wall in floor_geometry.walls]
        clearance = 0.375 if body == p1 else 0.125
        assert (
            min(compute_segment_distance(wall, end.x, end.y) for wall in barriers)
            >= clearance - 1e-3
        )
        if body != ghost and "door_moved" not in event_names:
            barriers += [
                door.barrier for door in floor_geometry.doorways if door.name in shut_door_names
            ]
        if body != ghost or not event_names & {"hunt_ended", "manifested"}:
            assert not any(
                segments_intersect((*start[:2], *end[:2]), barrier) for barrier in barriers
            )
    assert site.find_room(place_of(world, ghost))
    assert 0 <= lab["p1.sanity"] <= 100
    assert 0 <= lab["p2.sanity"] <= 100


@settings(max_examples=40)
@given(
    map_source=st.sampled_from([TEST_MAP_PATH, "house"]),
    ghost=st.sampled_from(sorted(load_rules().table(GhostType))),
    seed=st.integers(0, 1000),
    sanity=st.sampled_from([0, 5, 60, 95]),
    moves=st.lists(st.tuples(HELD_KEY_SETS, COMMANDS, FRAME_DURATIONS), min_size=8, max_size=20),
)
def test_nothing_crosses_a_wall_the_ghost_stays_on_site_and_sanity_stays_in_range(
    map_source, ghost, seed, sanity, moves
):
    with Lab(
        map=map_source, ghost=ghost, seed=seed, sanity=sanity, players=2, setup=0, grace=0
    ) as lab:
        exit_door = next(
            name for name, doorway in lab.contract.site.doorways.items() if doorway.exit
        )
        lab.run(f'door {exit_door} open\ntp p1 "{lab["ghost.room"]}"\nset p1.unkillable true')
        timestep, bodies = (
            FixedTimestep(),
            (get_named_entity(lab, "p1"), get_named_entity(lab, "ghost")),
        )
        for keys, command, frame_durations in moves:
            lab.run("".join(f"key p1 {key} on\n" for key in sorted(keys)) + command)
            for frame_seconds in frame_durations:
                for _tick in range(timestep.consume_ticks(frame_seconds)):
                    step_and_assert_invariants(lab, *bodies)
            lab.run("".join(f"key p1 {key} off\n" for key in sorted(keys)))
