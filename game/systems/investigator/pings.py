"""The `ping` action, which shows a point to the team. It makes no noise."""

from game.components.investigator import Ping, PingConfig, Pinged
from game.components.spatial import Facing
from game.engine.errors import BadInput
from game.engine.geometry import Point, Segment, clamp, compute_direction
from game.engine.mod import Mod
from game.engine.names import parse_number
from game.engine.text import _
from game.engine.world import Entity, World
from game.site.site import Site
from game.systems.investigator.actions import ACTIONS, Verb
from game.systems.queries import place_of
from game.systems.sight import find_sight_obstacles


def list_active_pings(world: World) -> list[Ping]:
    """Return the pings that have not expired."""
    return [ping for _entity, ping in world.each(Ping) if world.time < ping.expires_at]


def _compute_ray_distance(start: Point, dx: float, dy: float, obstacle: Segment) -> float:
    """Return the distance from `start` along the unit vector `dx`, `dy` to `obstacle`'s line."""
    ax, ay, bx, by = obstacle
    determinant = dx * (by - ay) - dy * (bx - ax)
    numerator = (ax - start.x) * (by - ay) - (ay - start.y) * (bx - ax)
    return numerator / determinant if determinant else 0.0


def _find_faced_point(world: World, investigator: Entity) -> Point:
    """Return the point that `investigator` faces: at `range`, or before what blocks their sight."""
    config, start = world.given(PingConfig), place_of(world, investigator)
    dx, dy = compute_direction(world.get(investigator, Facing).degrees)
    end = Point(start.x + dx * config.range, start.y + dy * config.range, start.floor)
    distances = (
        _compute_ray_distance(start, dx, dy, obstacle) - config.margin
        for obstacle in find_sight_obstacles(world, start, end)
    )
    distance = clamp(min(distances, default=config.range), 0.0, config.range)
    return Point(start.x + dx * distance, start.y + dy * distance, start.floor)


def _parse_point(world: World, floor: int, coordinates: tuple[str, ...]) -> Point:
    """Return the point of the `coordinates` X and Y on `floor`, clamped to the map's bounds."""
    if len(coordinates) != 2:
        raise BadInput(_('wrong number of arguments for "{action}"', action="ping"))
    x, y = map(parse_number, coordinates)
    left, top, right, bottom = world.given(Site).plan.bounds
    return Point(clamp(x, left, right), clamp(y, top, bottom), floor)


def _place_ping(world: World, investigator: Entity, *coordinates: str) -> None:
    """Put the marker of `investigator` at `coordinates`, or else at the point that they face."""
    point = (
        _parse_point(world, place_of(world, investigator).floor, coordinates)
        if coordinates
        else _find_faced_point(world, investigator)
    )
    marker = next((entity for entity, ping in world.each(Ping) if ping.who == investigator), None)
    expires_at = world.time + world.given(PingConfig).seconds
    world.add(marker or world.spawn(), Ping(investigator, point, expires_at))
    world.emit(Pinged(investigator, point))


def setup(mod: Mod) -> None:
    """Register the `ping` config and action."""
    mod.figures("ping", PingConfig)
    mod.hook(ACTIONS, "ping", Verb(_place_ping, takes=range(3), when_dead=True))
