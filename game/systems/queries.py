"""Read-only world queries that many features share."""

import math

from game.components.contract import Setup
from game.components.gear import Gear
from game.components.ghost import Ghost, GhostAiState, GhostType, Manifesting
from game.components.hunt import Hunting
from game.components.investigator import Alive, Investigator
from game.components.room import InRoom, Room, SiteEntities
from game.components.settings import CurrentWeather, WeatherDefinition
from game.components.spatial import Name, Position
from game.engine.geometry import Point
from game.engine.world import Entity, World
from game.site.plan import MapSize
from game.site.site import Site


def the_ghost(world: World) -> Entity:
    """Return the contract's ghost entity."""
    return world.each(Ghost)[0][0]


def get_behavior_type(world: World, ghost: Entity) -> GhostType:
    """Return the ghost type whose behavior `ghost` currently has (`Ghost.acts_as`)."""
    return world.table(GhostType)[world.get(ghost, Ghost).acts_as]


def is_hunting_or_manifesting(world: World, ghost: Entity) -> bool:
    """Return whether `ghost` is in a hunt or a manifestation."""
    return world.has(ghost, Hunting) or world.has(ghost, Manifesting)


def is_ghost_active(world: World, ghost: Entity) -> bool:
    """Return whether an exit has been opened and the lab has not frozen `ghost`."""
    return world.single(Setup).begun and not world.get(ghost, GhostAiState).frozen


def gives(world: World, evidence: str) -> bool:
    """Return whether the ghost produces the evidence with id `evidence`, real or fake."""
    ghost = world.each(Ghost)[0][1]
    return evidence in ghost.evidence or evidence in ghost.fakes


def get_weather(world: World) -> WeatherDefinition:
    """Return the definition of the current weather."""
    return world.table(WeatherDefinition)[world.single(CurrentWeather).weather]


def is_outdoors(world: World, position: Point) -> bool:
    """Return whether `position` is in an outdoor room, or outside every room and the truck.

    Outside the rooms, only the truck's floor is outdoors.
    """
    site = world.given(Site)
    room = site.find_room(position)
    return (
        room.outdoor
        if room
        else position.floor == site.truck.center.floor and not site.truck.contains_point(position)
    )


def get_map_size(world: World) -> MapSize:
    """Return the size class of the current map."""
    return world.given(Site).plan.size


def is_solo(world: World) -> bool:
    """Return whether the contract has exactly one investigator, alive or dead."""
    return len(world.each(Investigator)) == 1


def name_of(world: World, entity: Entity) -> str:
    """Return the name of `entity` or of the room that it is, or `#ID` if it has none."""
    if name := world.find(entity, Name):
        return name.text
    room = world.find(entity, Room)
    return room.name if room else f"#{entity}"


def generate_unique_name(world: World, prefix: str, entity: Entity) -> str:
    """Return a name such as `cup_212` for `entity` that no shape of the map has."""
    reserved_names = world.given(Site).shape_names
    name = f"{prefix}_{entity}"
    while name in reserved_names:
        name += "b"
    return name


def place_of(world: World, entity: Entity) -> Point:
    """Return the position of `entity`. Carried gear is at its holder's position."""
    position = world.find(entity, Position) or world.get(
        world.get(entity, Gear).holder or entity, Position
    )
    return Point(position.x, position.y, position.floor)


def is_in_truck(world: World, entity: Entity) -> bool:
    """Return whether `entity` is inside the truck."""
    return world.given(Site).truck.contains_point(place_of(world, entity))


def room_of(world: World, body: Entity) -> Entity | None:
    """Return the room that contains the entity `body`, or None if it is off the site."""
    membership = world.find(body, InRoom)
    return membership.room if membership else None


def room_at(world: World, at: Point) -> Entity | None:
    """Return the room that contains the position `at`, or None."""
    room = world.given(Site).find_room(at)
    return world.single(SiteEntities).rooms[room.name] if room else None


def apart(a: Point | Position, b: Point | Position) -> float:
    """Return the horizontal distance from `a` to `b` in metres, or infinity across floors."""
    return math.hypot(a.x - b.x, a.y - b.y) if a.floor == b.floor else math.inf


def living(world: World) -> list[Entity]:
    """Return the living investigators, on the site or not."""
    return [investigator for investigator, _alive in world.each(Alive)]


def company_of(world: World, ghost: Entity, extra_radius: float = 0.0) -> list[Entity]:
    """Return the living investigators on the site who are near `ghost`.

    An investigator is near if in the ghost's room or within `extra_radius` metres of the ghost.
    """
    room, ghost_position = room_of(world, ghost), world.get(ghost, Position)
    return [
        investigator
        for investigator, (_alive, membership, position) in world.query(Alive, InRoom, Position)
        if membership.room == room or apart(position, ghost_position) <= extra_radius
    ]


def living_on_site(world: World) -> list[Entity]:
    """Return the living investigators who are in a room."""
    return [investigator for investigator, _components in world.query(Alive, InRoom)]


def living_near(world: World, at: Point, radius: float = math.inf) -> list[Entity]:
    """Return the living investigators on the site within `radius` metres of `at`, nearest first.

    Investigators on other floors are excluded at any radius.
    """
    distances = [
        (apart(place_of(world, investigator), at), investigator)
        for investigator in living_on_site(world)
    ]
    return [
        investigator
        for distance, investigator in sorted(distances)
        if distance <= radius and distance != math.inf
    ]
