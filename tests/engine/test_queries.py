"""Cached query results always equal those of esper."""

from dataclasses import make_dataclass

import esper
from hypothesis import given
from hypothesis import strategies as st

A, B, C = COMPONENT_TYPES = [make_dataclass(name, [("value", int)]) for name in "ABC"]
QUERIES = [(A, B), (B, A), (B, C), (A, B, C)]
CHANGES = st.tuples(
    st.sampled_from(["spawn", "delete", "add", "remove", "esper add", "esper delete"]),
    st.lists(st.sampled_from(COMPONENT_TYPES), min_size=1, unique=True),
    st.integers(0, 9),
    st.booleans(),
)


@given(st.lists(CHANGES, min_size=20, max_size=40))
def test_queries_follow_every_change_however_it_is_made(start, changes):
    world, entities = start().world, []
    for value, (change, component_types, entity_index, should_query) in enumerate(changes):
        components = [component_type(value) for component_type in component_types]
        entity = entities[entity_index % len(entities)] if entities else None
        if change == "spawn" or entity is None:
            entities.append(world.spawn(*components))
        elif change == "add":
            world.add(entity, *components)
        elif change == "remove":
            world.remove(entity, *component_types)
        elif change == "esper add":
            esper.add_component(entity, components[0])
        else:
            entities.remove(entity)
            world.delete(entity) if change == "delete" else esper.delete_entity(entity, True)
        if should_query:
            assert [world.query(*query) for query in QUERIES] == [
                sorted(esper.get_components(*query)) for query in QUERIES
            ]
            assert [world.each(component_type) for component_type in COMPONENT_TYPES] == [
                sorted(esper.get_component(component_type)) for component_type in COMPONENT_TYPES
            ]


def test_a_cached_result_survives_a_change_to_an_entity_that_does_not_match(start):
    world = start().world
    world.spawn(A(1), B(1))
    rows = world.query(A, B)
    world.delete(world.spawn(A(2), C(2)))
    assert world.query(A, B) is rows
