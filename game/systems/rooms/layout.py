"""Creation of the entities for the site's rooms, doors, windows, props and fixtures."""

from game.components.contract import ContractStarted
from game.components.interaction import Touchable
from game.components.room import Door, Room, SiteEntities
from game.components.spatial import Facing, Name, Position, Thing
from game.engine.geometry import Point, compute_heading, find_nearest_on_segment
from game.engine.mod import Mod
from game.engine.parts import build_parts
from game.engine.world import ROOT, Entity, World
from game.site.catalog import ObjectDefinition, SiteConfig
from game.site.materials import MaterialDefinition
from game.site.plan import Shape
from game.site.site import Site
from game.systems.queries import generate_unique_name

_WALL_SEARCH_RADIUS_METRES = 0.5


def spawn_object(world: World, shape: Shape) -> Entity:
    """Spawn and return the prop or fixture that the map shape `shape` describes.

    The height and size default to those of its definition, and the name is generated if absent.
    """
    definition = world.table(ObjectDefinition)[shape.kind]
    z = shape.properties.z if shape.properties.z is not None else definition.z
    if z is None:
        z = world.given(Site).floors[shape.floor].get_surface_height(shape.x, shape.y)
    size = shape.size if all(shape.size) else definition.size
    entity = world.spawn(
        Position(*shape.point, z),
        Facing(shape.angle),
        Thing(shape.kind, size, shape.mirrored),
        *build_parts(world.rules, definition.parts),
    )
    name = Name(shape.name or generate_unique_name(world, shape.kind, entity))
    touchable = [Touchable(definition.interactions)] if definition.interactions else []
    world.add(entity, name, *touchable)
    return entity


def align_to_wall(world: World, entity: Entity) -> None:
    """Rotate `entity`, which the map placed as a point, so that its back is to a nearby wall."""
    position = world.get(entity, Position)
    walls = (
        world.given(Site)
        .floors[position.floor]
        .opaque_segments.query_bounds([(position.x, position.y)], _WALL_SEARCH_RADIUS_METRES)
    )
    offsets = [
        (x - position.x, y - position.y)
        for x, y in (find_nearest_on_segment(wall, position.x, position.y) for wall in walls)
    ]
    if offsets:
        nearest = min(offsets, key=lambda offset: offset[0] * offset[0] + offset[1] * offset[1])
        world.get(entity, Facing).degrees = (compute_heading(*nearest) + 90) % 360


def _spawn_in_wall(world: World, object_id: str, name: str, position: Point) -> Entity:
    """Spawn and return a touchable door or window (`object_id`) called `name` at `position`."""
    definition = world.table(ObjectDefinition)[object_id]
    return world.spawn(
        Name(name),
        Position(*position, definition.z or 0.0),
        Touchable(definition.interactions),
    )


def _spawn_site_entities(world: World, _event: ContractStarted) -> None:
    """Spawn the rooms, doors, windows and interactive objects of the site."""
    site, catalog = world.given(Site), world.table(ObjectDefinition)
    site_entities = SiteEntities(rooms={}, doors={})
    world.add(ROOT, site_entities)
    for name, room in site.rooms.items():
        site_entities.rooms[name] = world.spawn(Room(name, room.large, room.outdoor))
    for name, doorway in site.doorways.items():
        site_entities.doors[name] = _spawn_in_wall(world, "door", name, doorway.center)
        world.add(site_entities.doors[name], Door())
    for floor_geometry in site.floors.values():
        for gap in floor_geometry.gaps:
            if gap.shape.kind == "window":
                ax, ay, bx, by = gap.segment
                center = Point((ax + bx) / 2, (ay + by) / 2, floor_geometry.floor)
                _spawn_in_wall(world, "window", gap.shape.name, center)
        for shape in floor_geometry.objects:
            # A breaker shape is only a candidate position. The `wiring` module picks one.
            if catalog[shape.kind].is_entity and shape.kind != "breaker":
                spawn_object(world, shape)


def setup(mod: Mod) -> None:
    """Register the `site` config, the `objects` and `materials` tables, and the site's entities."""
    mod.figures("site", SiteConfig)
    mod.table("objects", ObjectDefinition)
    mod.table("materials", MaterialDefinition)
    mod.on(ContractStarted, _spawn_site_entities)
