"""The per-second hash covers the whole state, and does not depend on a save and load."""

from dataclasses import dataclass

import esper
import pytest

from game.base import load_rules
from game.components.contract import ContractStarted
from game.components.spatial import Facing, Position
from game.components.speech import Spoke
from game.contract.save import Save
from game.engine.clock import TICKS_PER_SECOND
from game.engine.snapshot import compute_world_hash
from game.modding.loader import ModSource


@dataclass
class Tags:
    """A mod's component with a mutable field."""

    names: list[str]


@pytest.fixture(scope="module")
def rules_with_tags():
    return load_rules(ModSource("tags", "1", lambda mod: mod.components(Tags)))


PROP_MUTATIONS = {
    "move": lambda world, prop: setattr(world.get(prop, Position), "x", 8.000001),
    "turn": lambda world, prop: setattr(world.get(prop, Facing), "degrees", 90.0),
    "edit a list in place": lambda world, prop: world.get(prop, Tags).names.append("wet"),
    "negate a zero": lambda world, prop: setattr(world.get(prop, Position), "z", -0.0),
    "replace through esper": lambda world, prop: esper.add_component(prop, Facing(90.0)),
    "delete": lambda world, prop: world.delete(prop),
}


@pytest.mark.parametrize("prop_count", [1, 400])
@pytest.mark.parametrize("change", PROP_MUTATIONS)
def test_change_to_one_prop_alters_the_next_hash(start, rules_with_tags, prop_count, change):
    labs = [start("ghost freeze", rules_with_tags, seed=1) for _index in range(2)]
    for lab in labs:
        for _index in range(prop_count):
            prop = lab.world.spawn(Position(8.0, 5.0), Facing(), Tags([]))
        lab.run("wait 1")
        lab.contract.compute_hash()
    labs[1].world.activate()
    PROP_MUTATIONS[change](labs[1].world, prop)
    for lab in labs:
        lab.run("wait 1")
        assert lab.recorder.hashes[-1][1] == lab.contract.compute_hash()
        assert lab.recorder.hashes[-1][1] == compute_world_hash(lab.world)
    hash_pairs = zip(*(lab.recorder.hashes for lab in labs), strict=True)
    assert [first[0] for first, second in hash_pairs if first != second] == [2 * TICKS_PER_SECOND]


def create_temporary_entity(*_arguments):
    """Create an entity and delete it immediately, through esper."""
    esper.delete_entity(esper.create_entity(Facing()), immediate=True)


def create_entity_with_deferred_deletion(*_arguments):
    """Create an entity and mark it for deferred deletion, through esper."""
    esper.delete_entity(esper.create_entity(Facing()))


@pytest.mark.parametrize(
    "create_entity", [create_temporary_entity, create_entity_with_deferred_deletion]
)
@pytest.mark.parametrize("source", ["processor", ContractStarted, Spoke])
def test_entity_created_and_deleted_through_esper_keeps_the_hash_after_a_load(
    start, create_entity, source
):
    class PlainProcessor(esper.Processor):
        def process(self, dt):
            create_entity()

    def setup(mod):
        mod.system(PlainProcessor) if source == "processor" else mod.on(source, create_entity)

    rules = load_rules(ModSource("temporary", "1", setup))
    original, loaded = start("wait 0.2\nsay p1 hello", rules), start(rules=rules)
    loaded.load_save(Save.from_contract(original.contract))
    for lab in (original, loaded):
        lab.run("give p1 salt\nwait 0.2")
    assert loaded["hash"] == original["hash"] == original.contract.compute_hash()
    assert loaded.world.list_entities() == original.world.list_entities()
