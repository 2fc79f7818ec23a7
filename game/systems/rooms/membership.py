"""Tracking of the room that each body is in."""

from game.components.room import InRoom, Occupant, SiteEntities, VisitedRooms
from game.components.spatial import Position
from game.engine.mod import Mod
from game.engine.system import Phase, System
from game.site.site import Site


class RoomMembership(System):
    """Updates each occupant's `InRoom` from its position, and records the rooms it visits."""

    phase = Phase.ROOMS
    derives = True

    def process(self, dt: float) -> None:
        world = self.world
        floors, rooms = world.given(Site).floors, world.single(SiteEntities).rooms
        for body, (position, _occupant) in world.query(Position, Occupant):
            space = floors[position.floor].find_space(position.x, position.y)
            membership = world.find(body, InRoom)
            if space is None:
                if membership:
                    world.remove(body, InRoom)
            elif membership is None or membership.room != rooms[space.room.name]:
                if membership:
                    membership.room = rooms[space.room.name]
                else:
                    world.add(body, InRoom(rooms[space.room.name]))
                visited = world.find(body, VisitedRooms)
                if visited and space.room.name not in visited.rooms:
                    visited.rooms.append(space.room.name)


def setup(mod: Mod) -> None:
    """Register the `RoomMembership` system."""
    mod.systems(RoomMembership)
