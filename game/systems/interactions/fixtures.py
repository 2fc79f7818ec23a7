"""Generic interaction effects, with which a new fixture can be defined in data alone."""

from collections.abc import Iterator

from game.components.interaction import (
    AppearanceOverride,
    InteractionConfig,
    InteractionDefinition,
    Touchable,
)
from game.components.spatial import Facing, Position, Thing
from game.engine.geometry import Point, compute_direction
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.text import _
from game.engine.world import Entity, World
from game.site.site import Site
from game.systems.interactions.selection import EFFECTS, Effect
from game.systems.queries import room_at
from game.systems.reach import can_reach

_APPEARANCE_EFFECT_IDS = ("alter", "alter_once", "toggle")


def _override_appearance(world: World, _ghost: Entity, target: Entity) -> None:
    """Give `target` the `look` and `overlay` of its first interaction that has either."""
    definitions = (
        world.table(InteractionDefinition)[interaction_id]
        for interaction_id in world.get(target, Touchable).kinds
    )
    definition = next(
        definition for definition in definitions if definition.look or definition.overlay
    )
    world.add(target, AppearanceOverride(definition.look, definition.overlay))


def _toggle_appearance(world: World, ghost: Entity, target: Entity) -> None:
    """Add the appearance override of `target`, or remove it if present."""
    if world.has(target, AppearanceOverride):
        world.remove(target, AppearanceOverride)
    else:
        _override_appearance(world, ghost, target)


def _has_default_appearance(world: World, _ghost: Entity, target: Entity) -> bool:
    """Return whether `target` has no appearance override."""
    return not world.has(target, AppearanceOverride)


def _rotate_randomly(world: World, _ghost: Entity, target: Entity) -> None:
    """Rotate `target` by a random angle of 60 to 300 degrees."""
    facing = world.get(target, Facing)
    facing.degrees = (facing.degrees + world.random("fixtures").uniform(60, 300)) % 360


def _shift_randomly(world: World, ghost: Entity, target: Entity) -> None:
    """Rotate `target` and, with probability 0.5, move it a step in a random direction.

    It moves only to a walkable position in the same room with no obstacle in between.
    """
    position, rng = world.get(target, Position), world.random("fixtures")
    _rotate_randomly(world, ghost, target)
    dx, dy = compute_direction(rng.uniform(0, 360))
    distance = world.given(InteractionConfig).shift
    destination = Point(position.x + dx * distance, position.y + dy * distance, position.floor)
    is_walkable = world.given(Site).mesh.contains_point(destination) and room_at(
        world, destination
    ) == room_at(world, position.point)
    if (
        rng.chance(0.5)
        and is_walkable
        and world.has(target, Thing)
        and can_reach(world, destination, position.point)
    ):
        position.move_to(destination)


def _validate_appearance_effects(rules: Rules) -> Iterator[tuple[tuple[str, ...], str]]:
    """Yield the key path and error message of each appearance effect with no look or overlay."""
    for interaction_id, definition in rules.table(InteractionDefinition).items():
        if definition.effect in _APPEARANCE_EFFECT_IDS and not (
            definition.look or definition.overlay
        ):
            yield ("interactions", interaction_id), _("this effect needs a `look` or an `overlay`")


def setup(mod: Mod) -> None:
    """Register the generic effects and their data validation."""
    mod.check(_validate_appearance_effects)
    mod.hook(EFFECTS, "stir", Effect())
    mod.hook(EFFECTS, "alter", Effect(_override_appearance))
    mod.hook(EFFECTS, "alter_once", Effect(_override_appearance, _has_default_appearance))
    mod.hook(EFFECTS, "toggle", Effect(_toggle_appearance))
    mod.hook(EFFECTS, "turn", Effect(_rotate_randomly))
    mod.hook(EFFECTS, "shift", Effect(_shift_randomly))
