"""The proximity index, and the interaction cube that uses it."""

import math

import pytest

from game.components.interaction import Touchable
from game.components.spatial import Position
from game.engine.write_barrier import MAX_LOGGED_WRITES
from game.systems.interactions.cube import in_cube
from game.systems.proximity_index import ProximityIndex
from game.systems.queries import the_ghost


def test_a_moved_entity_is_found_at_its_new_position(start):
    world, index = start("").world, ProximityIndex()

    def find_entities():
        return [entity for entity, _row in index.find_candidates(world, Touchable, (90, 90), 2)]

    (first, (_touchable, position)), (second, (_touchable, other_position)), *_rows = world.query(
        Touchable, Position
    )
    assert find_entities() == []
    position.x = position.y = 91
    assert find_entities() == [first]
    other_position.x = other_position.y = 89
    for _write in range(MAX_LOGGED_WRITES):  # drops the second entity's writes from the log
        position.x = 91
    assert find_entities() == [first, second]


@pytest.mark.parametrize("side_length", [3, 20, 1e9, math.inf])
def test_the_cube_follows_moved_and_deleted_entities(start, side_length):
    world = start("").world
    ghost = the_ghost(world)
    center = world.get(ghost, Position)
    center.x = center.y = 95.6
    entity, (_touchable, position) = world.query(Touchable, Position)[0]
    assert (entity in in_cube(world, ghost, side_length=side_length)) == (side_length > 200)
    position.x, position.y, position.floor, position.z = 97.1, 94.1, center.floor, center.z
    assert entity in in_cube(world, ghost, side_length=side_length)
    world.delete(entity)
    assert entity not in in_cube(world, ghost, side_length=side_length)
