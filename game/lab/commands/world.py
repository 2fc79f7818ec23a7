"""The commands that move bodies, operate fixtures and add entities."""

from game.components.gear import GearDefinition, GearMoved
from game.components.ghost import Ghost
from game.components.investigator import Alive, Legs
from game.components.spatial import Position
from game.engine.errors import BadInput
from game.engine.geometry import Point
from game.engine.text import _
from game.engine.world import Entity, World
from game.lab.grammar import command
from game.lab.session import Session
from game.site.collision import find_nearest_free_position, resolve_penetration
from game.site.plan import Shape
from game.site.site import Site
from game.systems.cursed.tarot import draw_card
from game.systems.gear.hands import take_item
from game.systems.gear.stock import spawn_gear
from game.systems.ghost.walking import teleport
from game.systems.investigator import team
from game.systems.lights.power import flip_switch, refresh_lights, set_power
from game.systems.lights.wiring import find_room_switches
from game.systems.queries import name_of, place_of
from game.systems.rooms.doors import build_body_barrier_filter, operate_door
from game.systems.rooms.layout import spawn_object


def get_room_center(world: World, room: Entity) -> Point:
    """Return the free point nearest to the center of `room`."""
    site = world.given(Site)
    return site.get_room_center(site.rooms[name_of(world, room)])


def _validate_position(world: World, position: Point) -> Point:
    """Return `position`, or raise `BadInput` if it is neither in a room nor on the grounds."""
    site = world.given(Site)
    left, top, right, bottom = site.plan.bounds
    is_outdoors = (
        position.floor == site.truck.center.floor
        and left < position.x < right
        and top < position.y < bottom
    )
    if not is_outdoors and not site.find_room(position):
        raise BadInput(_("there is no floor at {x:g} {y:g} {floor}", **position._asdict()))
    return position


def _teleport_body(world: World, body: Entity, position: Point) -> None:
    """Move `body` to `position`, or an investigator to the nearest free point in the same room.

    Raises `BadInput` if there is no such point, or if the ghost would be outside every room.
    """
    site = world.given(Site)
    if world.has(body, Ghost):
        if not site.find_room(position):
            raise BadInput(_("the ghost never leaves the site"))
        teleport(world, body, position)
        return
    geometry, radius = (
        site.floors[_validate_position(world, position).floor],
        site.config.body_radius,
    )
    free_point = (
        None
        if geometry.find_solid(position.x, position.y)
        else resolve_penetration(geometry, *position[:2], radius, build_body_barrier_filter(world))
    )
    room = site.find_room(position)
    if not free_point or site.find_room(Point(*free_point, position.floor)) is not room:
        free_point = find_nearest_free_position(
            geometry,
            position[:2],
            radius,
            lambda point: site.find_room(Point(*point, position.floor)) is room,
        )
    if not free_point:
        raise BadInput(_("there is no room to stand there"))
    world.get(body, Position).move_to(Point(*free_point, position.floor))
    world.get(body, Legs).on_stairs = geometry.find_stairs(*free_point) is not None


@command("tp BODY ROOM", changes=True)
def teleport_to_room(session: Session, body: Entity, room: Entity) -> None:
    """Put an investigator or the ghost at the free point nearest a room's center."""
    _teleport_body(session.world, body, get_room_center(session.world, room))


@command("tp BODY X Y [FLOOR]", changes=True)
def teleport_to_point(session: Session, body: Entity, x: float, y: float, floor: int = 0) -> None:
    """Put an investigator or the ghost at a point, by default on floor 0."""
    _teleport_body(session.world, body, Point(x, y, floor))


@command("door DOOR open|shut", changes=True)
def open_or_shut_door(session: Session, door_entity: Entity, state: str) -> None:
    """Work a door as by hand. A locked one stays shut."""
    operate_door(session.world, door_entity, state == "open")


@command("lights ROOM on|off", changes=True)
def set_room_lights(session: Session, room: Entity, state: str) -> None:
    """Work all of a room's main switches as by hand."""
    for switch_entity in find_room_switches(session.world, room):
        flip_switch(session.world, switch_entity, state == "on")


@command("switch SWITCH on|off", changes=True)
def set_switch(session: Session, switch_entity: Entity, state: str) -> None:
    """Work one switch, lamp or appliance as by hand."""
    flip_switch(session.world, switch_entity, state == "on")


@command("breaker on|off", changes=True)
def set_breaker(session: Session, state: str) -> None:
    """Work the breaker as by hand."""
    set_power(session.world, state == "on")


@command("give WHO ITEM [TIER]", changes=True)
def give_gear(
    session: Session, investigator: Entity, gear_id: str, tier: int | None = None
) -> None:
    """Put new gear in the hand. If it has a switch, that is off."""
    if not session.world.has(investigator, Alive):
        raise BadInput(_("the dead carry no gear"))
    world, gear = session.world, spawn_gear(session.world, gear_id, tier)
    if world.table(GearDefinition)[gear_id].fixed:
        world.add(gear, Position(*place_of(world, investigator)))
    else:
        take_item(world, investigator, gear)


@command("tarot WHO CARD", changes=True)
def draw_tarot_card(session: Session, investigator: Entity, card_id: str) -> None:
    """Draw that card, with no deck. In a hunt it is the Fool all the same."""
    if not session.world.has(investigator, Alive):
        raise BadInput(_("the dead draw no cards"))
    draw_card(session.world, investigator, card_id)


@command("spawn KIND X Y [FLOOR]", changes=True)
def spawn_entity(
    session: Session, spawn_type: tuple[str, bool], x: float, y: float, floor: int = 0
) -> None:
    """Add a prop, a fixture or gear, and say its name."""
    world, (type_id, is_gear) = session.world, spawn_type
    _validate_position(world, Point(x, y, floor))
    if is_gear:
        entity = spawn_gear(world, type_id)
        world.add(entity, Position(x, y, floor))
        world.emit(GearMoved(entity, held=False))
    else:
        entity = spawn_object(world, Shape(kind=type_id, name="", x=x, y=y, floor=floor))
        refresh_lights(world)
    session.listener.on_output_text(name_of(world, entity))


@command("kill WHO", changes=True)
def kill_investigator(session: Session, investigator: Entity) -> None:
    """Kill an investigator, unkillable or not."""
    team.kill(session.world, investigator)
