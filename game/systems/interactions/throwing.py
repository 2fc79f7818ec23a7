"""Thrown props: their launch, flight, bounces and landing."""

import math

from game.components.hunt import Hunting
from game.components.interaction import Projectile, ThrowConfig, Thrown, ThrowStyle, Touchable
from game.components.investigator import InvestigatorConfig
from game.components.noise import Noise
from game.components.settings import Range
from game.components.spatial import Facing, Position, Thing
from game.engine.clock import count_down
from game.engine.geometry import compute_direction, compute_heading
from game.engine.mod import Mod
from game.engine.stats import Stat, constant
from game.engine.system import Phase, System
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.site.catalog import ObjectDefinition
from game.site.collision import MAX_SUBSTEP_METRES, compute_separation
from game.site.floor_geometry import Barrier
from game.site.site import Site
from game.systems.interactions.selection import EFFECTS, Effect
from game.systems.investigator.manual_interaction import HANDLES, Handle
from game.systems.lights.power import is_lit
from game.systems.queries import living_near, place_of, room_of
from game.systems.rooms.doors import build_body_barrier_filter

DEFAULT_THROW_STYLE = ThrowStyle(weight=1)
_SPIN_DEGREES_PER_METRE = 240


THROWS_AT_PEOPLE: Stat[Entity] = constant("throws_at_people", 1.0)


def sample_throw_power(world: World, power_range: Range) -> float:
    """Return a uniformly random throw power in `power_range`."""
    return world.random("throws").uniform(*power_range)


# Reading this stat advances a random stream, so the lab must not read it.
THROW_POWER: Stat[Entity] = Stat(
    "throw_power",
    lambda world, _ghost: sample_throw_power(world, world.given(ThrowConfig).power),
    later("usual"),
)


def launch_prop(
    world: World, prop: Entity, power: float, style: ThrowStyle = DEFAULT_THROW_STYLE
) -> None:
    """Throw `prop` with `power` in a random direction, and emit `Thrown`.

    An aimed `style` targets the nearest living investigator, and a lifting one makes the prop hover
    first.
    """
    config, rng, position = world.given(ThrowConfig), world.random("throws"), place_of(world, prop)
    degrees = rng.uniform(0, 360)
    if style.aimed and (targets := living_near(world, position)):
        target_position = place_of(world, targets[0])
        degrees = compute_heading(target_position.x - position.x, target_position.y - position.y)
    dx, dy = compute_direction(degrees)
    speed = power * config.speed_per_power
    lift_seconds = rng.uniform(*config.lift_seconds) if style.lift else 0.0
    world.add(prop, Projectile(dx * speed, dy * speed, lift_seconds, config.seconds))
    world.emit(Thrown(prop, power))


def _throw_prop(world: World, ghost: Entity, prop: Entity) -> None:
    """Launch `prop` in a weighted random style, or in the default style during a hunt."""
    can_aim = world.stat(THROWS_AT_PEOPLE, ghost)
    styles = {
        style_id: candidate
        for style_id, candidate in world.given(ThrowConfig).styles.items()
        if can_aim or not candidate.aimed
    }
    style = styles[
        world.random("throws").weighted(
            {style_id: candidate.weight for style_id, candidate in styles.items()}
        )
    ]
    launch_prop(
        world,
        prop,
        world.stat(THROW_POWER, ghost),
        DEFAULT_THROW_STYLE if world.has(ghost, Hunting) else style,
    )


def _can_throw(world: World, ghost: Entity, prop: Entity) -> bool:
    """Return whether `prop` is at rest and the room of `ghost` is unlit."""
    return not world.has(prop, Projectile) and not is_lit(world, room_of(world, ghost))


class Flying(System):
    """Moves each thrown prop in substeps, spins it, and lands it when its timer expires."""

    phase = Phase.MOVE

    def process(self, dt: float) -> None:
        world = self.world
        for prop, (projectile, position) in world.query(Projectile, Position):
            if projectile.lift_seconds:
                projectile.lift_seconds = count_down(projectile.lift_seconds, dt)
                continue
            distance = math.hypot(projectile.velocity_x, projectile.velocity_y) * dt
            substep_count = math.ceil(2 * distance / MAX_SUBSTEP_METRES)
            for _substep in range(substep_count):
                self._move_projectile(projectile, position, dt / substep_count)
            facing = world.get(prop, Facing)
            facing.degrees = (facing.degrees + _SPIN_DEGREES_PER_METRE * distance) % 360
            projectile.remaining_seconds = count_down(projectile.remaining_seconds, dt)
            if not projectile.remaining_seconds:
                self._land_prop(prop, position)

    def _move_projectile(self, projectile: Projectile, position: Position, dt: float) -> None:
        """Move `position` for `dt` seconds, or reflect the velocity if that hits a barrier."""
        world = self.world
        config, floor_geometry = (
            world.given(ThrowConfig),
            world.given(Site).floors[position.floor],
        )
        blocks_bodies = build_body_barrier_filter(world)
        enclosing_furniture = floor_geometry.find_solid(position.x, position.y)

        def blocks_projectile(barrier: Barrier) -> bool:
            """Return whether `barrier` stops the prop. An exit does so even when open."""
            is_leaving_furniture = enclosing_furniture is not None and barrier.radius == 0
            is_exit = barrier.door is not None and barrier.door.exit
            return (
                not barrier.low and not is_leaving_furniture and (is_exit or blocks_bodies(barrier))
            )

        x, y = position.x + projectile.velocity_x * dt, position.y + projectile.velocity_y * dt
        separation = compute_separation(floor_geometry, x, y, config.radius, blocks_projectile)
        normal_velocity = (
            separation[0] * projectile.velocity_x + separation[1] * projectile.velocity_y
            if separation
            else 0.0
        )
        if separation and normal_velocity < 0:
            rebound = (
                (1 + config.bounce)
                * normal_velocity
                / (separation[0] * separation[0] + separation[1] * separation[1])
            )
            projectile.velocity_x -= rebound * separation[0]
            projectile.velocity_y -= rebound * separation[1]
        else:
            position.x, position.y = x, y

    def _land_prop(self, prop: Entity, position: Position) -> None:
        """End the flight of `prop` on the surface at `position`, and emit its landing sound."""
        world = self.world
        world.remove(prop, Projectile)
        position.z = (
            world.given(Site).floors[position.floor].get_surface_height(position.x, position.y)
        )
        thing = world.find(prop, Thing)
        if sound := world.table(ObjectDefinition)[thing.kind].sound if thing else "land_soft":
            world.emit(Noise(sound, position.point))


def _can_toss(world: World, _investigator: Entity, target: Entity) -> bool:
    """Return whether `target` is a throwable prop at rest."""
    is_throwable = "throw" in world.get(target, Touchable).kinds
    return is_throwable and world.has(target, Thing) and not world.has(target, Projectile)


def _toss_prop(world: World, _investigator: Entity, prop: Entity) -> None:
    """Launch `prop` with the power of a dead investigator's toss."""
    launch_prop(world, prop, world.given(InvestigatorConfig).nudge)


def setup(mod: Mod) -> None:
    """Register the throwing config, system and effect, and the `toss` handle for the dead."""
    mod.figures("throwing", ThrowConfig)
    mod.systems(Flying)
    mod.hook(EFFECTS, "throw", Effect(_throw_prop, _can_throw))
    toss_handle = Handle(
        Touchable, lambda _world, _prop: _("Toss it"), _toss_prop, _can_toss, False, True
    )
    mod.hook(HANDLES, "toss", toss_handle)
