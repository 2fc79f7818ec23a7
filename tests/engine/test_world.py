"""Entities, events, systems, stats and snapshots of a `World`."""

import json
from dataclasses import dataclass, replace

import pytest

from game.base import load_rules
from game.components.emf import EmfSource
from game.components.hunt import Hunting
from game.components.interaction import Projectile
from game.components.sanity import Medicated
from game.components.spatial import Name
from game.engine import snapshot
from game.engine.events import Event
from game.engine.mod import Mod, Registry
from game.engine.scheduling import SystemRegistration
from game.engine.stats import Stat, explain_stat
from game.engine.system import System
from game.engine.world import World
from game.tooling.stress_scenario import StressScenario


@dataclass(frozen=True)
class NumberedEvent(Event):
    """An event that is identified by its `number`."""

    number: int


@pytest.fixture
def create_world():
    """Yield a factory of worlds that have only the given systems, and close them afterwards."""
    worlds = []

    def create_world(entities=None, **changes):
        rules = replace(load_rules(), **{"systems": (), **changes})
        worlds.append(World(rules, (), entities) if entities else World.create_empty(rules, (), 0))
        return worlds[-1]

    yield create_world
    for world in worlds:
        world.close()


def test_queries_come_in_order_of_entity_and_worlds_stay_apart(create_world):
    world, other = create_world(), create_world()
    entities = [world.spawn() for _entity in range(40)]
    for entity in reversed(entities):
        world.add(entity, Name("x"))
        assert other.each(Name) == []
    assert [entity for entity, _name in world.each(Name)] == entities


def test_events_are_delivered_in_order_with_those_that_they_cause(create_world):
    def emit_follow_up(world, event):
        if event.number == 1:
            world.emit(NumberedEvent(3))

    world = create_world(handlers={NumberedEvent: [emit_follow_up]})
    world.emit(NumberedEvent(1))
    world.emit(NumberedEvent(2))
    assert world.flush_events() == [NumberedEvent(1), NumberedEvent(2), NumberedEvent(3)]
    assert (world.time, world.step()) == (0, [])


def test_an_event_whose_handler_raised_is_not_delivered_again(create_world):
    world = create_world(handlers={NumberedEvent: [lambda _world, event: 1 / event.number]})
    for number in (1, 0, 2):
        world.emit(NumberedEvent(number))
    with pytest.raises(ZeroDivisionError):
        world.flush_events()
    assert world.flush_events() == [NumberedEvent(2)]


def test_a_periodic_system_gets_its_period_as_dt_and_a_deriving_one_runs_on_flush(create_world):
    calls = []

    class Slow(System):
        period, derives = 0.5, True

        def process(self, dt):
            calls.append((self.world.time, dt))

    world = create_world(systems=[SystemRegistration("Slow", "test", Slow)])
    for _tick in range(30):
        world.step()
    world.flush_events()
    assert calls == [(0.5, 0.5), (1, 0.5), (1, 0)]


def test_a_stat_applies_its_modifiers_in_order_and_explains_them(create_world):
    stat, registry = Stat("pace", lambda _world, _subject: 2, "base", " m/s"), Registry()
    mod = Mod("test", registry)
    mod.add(stat, "wind", lambda _world, _subject: 1)
    mod.multiply(stat, "slope", lambda _world, _subject: 4)
    mod.replace(stat, "stuck", lambda _world, stuck: 0 if stuck else None)
    world = create_world(modifiers=registry.modifiers)
    assert explain_stat(world, stat, False) == "12 m/s = (2 base + 1 wind [test]) × 4 slope [test]"
    assert world.stat(stat, True) == 0


def test_a_restored_world_keeps_its_entity_ids_counter_and_random_state(create_world):
    world = create_world()
    first, kept, last = (world.spawn(Name(text)) for text in "abc")
    world.delete(first)
    world.delete(last)
    world.random("a").random()
    restored = create_world(
        snapshot.parse_entities(world.rules, json.loads(snapshot.serialize_world(world)))
    )
    assert restored.each(Name) == [(kept, Name("b"))]
    assert restored.list_entities() == world.list_entities()
    assert restored.spawn() == world.spawn() == last + 1
    assert restored.random("a").random() == world.random("a").random()


def test_every_component_of_a_busy_contract_is_registered_for_saving(start):
    lab = start(map="house", ghost="poltergeist", players=4, sanity=20, setup=0, grace=0)
    tour, seen_types = StressScenario(lab), set()
    lab.run("give p2 medication\npress p2 use\nghost manifest")
    for tick in range(1800):
        if tick % 15 == 0:
            seen_types |= {
                type(component)
                for entity in lab.world.list_entities()
                for component in lab.world.get_components(entity)
            }
        tour.update_scenario()
        lab.run_ticks()
    assert {Hunting, Projectile, Medicated, EmfSource} <= seen_types
    assert seen_types <= set(lab.rules.components.values())


def test_a_seed_determines_the_whole_contract(start):
    script = "door front open\ntp p1 Kitchen\nwait 60"
    first, repeated, other = (start(script, sanity=20, setup=0, seed=seed) for seed in (1, 1, 2))
    assert first["hash"] == repeated["hash"]
    assert first.events("decided") != other.events("decided")


def test_a_deleted_entity_has_no_components(create_world):
    world = create_world()
    world.delete(deleted_entity := world.spawn(Name("pills")))
    assert not world.has(deleted_entity, Name)
    assert world.find(deleted_entity, Name) is None
