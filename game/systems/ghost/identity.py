"""Ghost creation, and the assignment of its type, traits, evidence and name."""

from game.components.contract import ContractStarted
from game.components.ghost import (
    Agitation,
    Ghost,
    GhostAiState,
    GhostConfig,
    GhostType,
    PathFollower,
    TraitsChanged,
    WhisperState,
)
from game.components.hunt import HuntCooldown
from game.components.room import Occupant
from game.components.settings import Difficulty, Settings
from game.components.spatial import Facing, Name, Position
from game.engine.mod import Mod
from game.engine.parts import build_parts
from game.engine.world import Entity, World
from game.systems.rooms.favorite import favorite_of, spot_in


def _build_traits(world: World, type_id: str) -> list[object]:
    """Return new trait components for the ghost type `type_id`."""
    return build_parts(world.rules, world.table(GhostType)[type_id].traits)


def set_behavior_type(world: World, ghost: Entity, type_id: str) -> None:
    """Give `ghost` the behavior and traits of `type_id`, keeping its own traits and evidence."""
    identity = world.get(ghost, Ghost)
    own_trait_types = set(map(type, _build_traits(world, identity.type)))
    world.remove(
        ghost,
        *(
            type(trait)
            for trait in _build_traits(world, identity.acts_as)
            if type(trait) not in own_trait_types
        ),
    )
    identity.acts_as = type_id
    world.add(
        ghost,
        *(trait for trait in _build_traits(world, type_id) if type(trait) not in own_trait_types),
    )
    world.emit(TraitsChanged(ghost, type_id))


def set_ghost_type(world: World, ghost: Entity, type_id: str) -> None:
    """Replace the type, traits and evidence of `ghost` with those of `type_id`.

    Evidence beyond the difficulty's count is hidden at random, forced evidence last. A female-only
    type also renames a male ghost.
    """
    identity, definition = world.get(ghost, Ghost), world.table(GhostType)[type_id]
    for old_type_id in (identity.type, identity.acts_as):
        world.remove(ghost, *map(type, _build_traits(world, old_type_id)))
    identity.type = identity.acts_as = type_id
    world.add(ghost, *_build_traits(world, type_id))
    world.emit(TraitsChanged(ghost, type_id))
    evidence = list(definition.evidence)
    while len(evidence) > world.given(Difficulty).evidence:
        hideable = [
            evidence_id for evidence_id in evidence if evidence_id not in definition.forced
        ] or evidence
        evidence.remove(world.random("evidence").choice(hideable))
    identity.evidence, identity.fakes = sorted(evidence), list(definition.fakes)
    if definition.female and not identity.female:
        _generate_name(world, identity, female=True)


def _generate_name(world: World, identity: Ghost, female: bool) -> None:
    """Set the sex of `identity` from `female`, and give it a matching random full name."""
    config, rng = world.given(GhostConfig), world.random("name")
    first_name = rng.choice(config.female_names if female else config.male_names)
    identity.female, identity.name = female, f"{first_name} {rng.choice(config.surnames)}"


def _spawn_ghost(world: World, _event: ContractStarted) -> None:
    """Spawn the ghost in its favorite room, with the type in the settings or a random one."""
    config, rng = world.given(GhostConfig), world.random("ghost")
    random_type_id = rng.choice(list(world.table(GhostType)))
    type_id = world.given(Settings).ghost or random_type_id
    identity = Ghost(type_id, type_id, rng.integer(1, config.shapes), rng.chance(config.shy))
    _generate_name(world, identity, female=rng.chance(0.5))
    ghost = world.spawn(
        Name("ghost"),
        identity,
        Position(*spot_in(world, favorite_of(world)), config.center_height),
        Facing(),
        Occupant(),
        GhostAiState(decision_timer=rng.uniform(*config.rest)),
        PathFollower(),
        HuntCooldown(),
        Agitation(),
        WhisperState(),
    )
    set_ghost_type(world, ghost, type_id)


def setup(mod: Mod) -> None:
    """Register the `ghost` config, the `ghosts` table and the ghost's creation."""
    mod.figures("ghost", GhostConfig)
    mod.table("ghosts", GhostType)
    mod.on(ContractStarted, _spawn_ghost)
