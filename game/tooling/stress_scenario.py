"""The worst-case contract that `coldspot bench` measures."""

from collections.abc import Sequence
from itertools import cycle

from game.components.bots import Bot
from game.components.gear import GearDefinition
from game.components.hunt import Hunting
from game.components.investigator import Keys
from game.components.room import Door
from game.engine.geometry import Point
from game.lab.session import Session
from game.site.pathfinding import find_path
from game.site.site import Site
from game.systems.investigator.actions import Action
from game.systems.investigator.team import get_investigators_by_name
from game.systems.queries import apart, name_of, place_of

_LIT_ROOM_COUNT = 6
_GOLDEN_ANGLE_DEGREES = 137  # gives each item a different facing


class PathWalker:
    """Steers `investigator_name` along a path with movement key actions."""

    _ARRIVAL_DISTANCE, _DEAD_ZONE_DISTANCE = 0.2, 0.06

    def __init__(self, session: Session, investigator_name: str) -> None:
        self.session, self.investigator_name = session, investigator_name
        self.entity = get_investigators_by_name(session.world)[investigator_name]
        self.path: list[Point] = []

    def set_destination(self, destination: Point) -> None:
        """Plan a path from the investigator's position to `destination`."""
        start = place_of(self.session.world, self.entity)
        self.path = find_path(self.session.contract.site.mesh, start, destination)

    def update_keys(self) -> None:
        """Drop the waypoints already reached, and hold the keys that lead to the next one."""
        world = self.session.world
        position = place_of(world, self.entity)
        if len(self.path) > 1 and any(point.floor == position.floor for point in self.path):
            # the stairs changed its floor before this waypoint
            while self.path[0].floor != position.floor:
                self.path.pop(0)
        while self.path and apart(self.path[0], position) < self._ARRIVAL_DISTANCE:
            self.path.pop(0)
        dx, dy = (self.path[0].x - position.x, self.path[0].y - position.y) if self.path else (0, 0)
        offsets_by_key = {"right": dx, "left": -dx, "down": dy, "up": -dy}
        for key, offset in offsets_by_key.items():
            is_down = offset > max(self._DEAD_ZONE_DISTANCE, 0.4 * max(offsets_by_key.values()))
            if is_down != (key in world.get(self.entity, Keys).held):
                self.session.submit_action(
                    Action(self.investigator_name, key, "on" if is_down else "off")
                )


class StressScenario:
    """Four unkillable investigators with lit flashlights tour `rooms` during continuous hunts.

    `rooms` defaults to every eligible favorite room. Bots are not steered.
    """

    SETTINGS = ("players=4", "ghost=poltergeist", "hunt_duration=high", "grace=0")

    def __init__(self, session: Session, rooms: Sequence[str] = ()) -> None:
        self.session = session
        world, rooms = session.world, rooms or session.contract.site.favorite_candidates
        for door, _state in world.each(Door):
            session.execute_tokens(("door", name_of(world, door), "open"))
        self._rooms = cycle(rooms)
        team = get_investigators_by_name(world)
        self._walkers = [
            PathWalker(session, investigator_name)
            for investigator_name in team
            if not world.has(team[investigator_name], Bot)
        ]
        for investigator_name in team:
            session.execute_tokens(("tp", investigator_name, rooms[0]))
            for line in ("set {}.unkillable true", "give {} flashlight", "press {} use"):
                session.run(line.format(investigator_name))
        name = session.local_investigator_name
        session.run(f"give {name} emf_reader\npress {name} use")

    def update_scenario(self) -> None:
        """Start a hunt with the lights on if none is running, and steer each walker."""
        session, site = self.session, self.session.contract.site
        if not session.world.each(Hunting):
            session.run("breaker on")
            for room in site.favorite_candidates[:_LIT_ROOM_COUNT]:
                session.execute_tokens(("lights", room, "on"))
            session.run("ghost hunt")
        for walker in self._walkers:
            if not walker.path:
                walker.set_destination(site.get_room_center(site.rooms[next(self._rooms)]))
            walker.update_keys()


def list_outdoor_rooms(site: Site) -> list[str]:
    """Return the names of the eligible favorite rooms of `site` that are outdoors."""
    return [name for name in site.favorite_candidates if site.rooms[name].outdoor]


def place_all_gear(session: Session, rooms: Sequence[str]) -> None:
    """Distribute the career maximum of each non-cursed gear type over `rooms`, switched on."""
    definitions, name = session.world.table(GearDefinition), session.local_investigator_name
    gear_ids = [
        gear_id
        for gear_id, definition in definitions.items()
        if not definition.cursed
        for _copy in range(definition.most)
    ]
    for index, (gear_id, room) in enumerate(zip(gear_ids, cycle(rooms))):
        session.execute_tokens(("tp", name, room))
        session.run(f"face {name} {index * _GOLDEN_ANGLE_DEGREES % 360}\ngive {name} {gear_id} 3")
        session.run(f"press {name} use\npress {name} drop")
