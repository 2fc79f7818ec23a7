"""The immutable site, which is built once from a plan and shared by every contract on it."""

from collections import defaultdict
from functools import lru_cache

from game.engine.errors import BadInput
from game.engine.geometry import Point
from game.engine.memory import pause_gc
from game.engine.names import resolve_name
from game.engine.rules import Rules
from game.engine.text import _
from game.site.catalog import ObjectDefinition, SiteConfig, find_material_art
from game.site.collision import find_nearest_free_position
from game.site.derived_geometry import SiteGeometry
from game.site.floor_geometry import FloorGeometry
from game.site.materials import MaterialMap
from game.site.mesh_derivation import MeshDeriver
from game.site.navmesh import NavMesh
from game.site.outlines import find_interior_point
from game.site.plan import MapDefinition, Shape
from game.site.plan_validation import filter_valid_shapes
from game.site.problems import ProblemList
from game.site.room_sampling import build_room_samplers
from game.site.rooms import RoomDefinition, build_rooms
from game.site.truck import PLACEHOLDER_TRUCK, Truck, build_truck


class Site:
    """The static geometry of a contract's map: its rooms, floors, doorways, truck and meshes.

    The constructor leaves out invalid shapes and reports them in `problems`. The site is playable
    only if it adds none. `geometry` holds stored meshes to reuse.
    """

    @pause_gc()
    def __init__(
        self,
        plan: MapDefinition,
        rules: Rules,
        problems: ProblemList,
        geometry: SiteGeometry | None = None,
    ) -> None:
        self.plan = plan
        self._room_centers: dict[RoomDefinition, Point] = {}
        self.shape_names = {shape.name for shape in plan.shapes}
        self.config: SiteConfig = rules.figures[SiteConfig]
        self.material_art = find_material_art(rules)
        object_definitions = rules.table(ObjectDefinition)
        self._shapes_by_kind: dict[str, list[Shape]] = defaultdict(list)
        shapes_by_floor = defaultdict(list)
        for shape in filter_valid_shapes(plan, object_definitions, self.material_art, problems):
            self._shapes_by_kind[shape.kind].append(shape)
            shapes_by_floor[shape.floor].append(shape)
        self.truck = self._build_truck(problems)
        self.rooms = build_rooms(self.get_shapes("room"), self.config.snap, problems)
        spaces = [space for room in self.rooms.values() for space in room.spaces]
        self.floors = {
            floor: FloorGeometry(
                floor,
                shapes_by_floor[floor],
                plan.bounds,
                [space for space in spaces if space.floor == floor],
                self.truck,
                object_definitions,
                self.config,
                problems,
            )
            for floor in sorted(shapes_by_floor)
        }
        self.materials = MaterialMap(rules, self.floors, self.get_shapes("ground"), self.truck)
        self.doorways = {
            doorway.name: doorway
            for floor_geometry in self.floors.values()
            for doorway in floor_geometry.doorways
        }
        self.exits = [door for door in self.doorways.values() if door.exit]
        exit_side_points = [
            door.get_side_point(offset) for door in self.exits for offset in (-0.5, 0.5)
        ]
        entrances = list(filter(self.find_room, exit_side_points))
        self.geometry, self.mesh = self._build_meshes(geometry, entrances, problems)
        self.room_samplers = build_room_samplers(
            self.geometry.room_samples, self.floors, self.rooms.values()
        )
        self.favorite_candidates = [
            name for name in self.room_samplers if not self.rooms[name].never_favorite
        ]
        if not self.favorite_candidates and (
            exit_side_points or all(room.never_favorite for room in self.rooms.values())
        ):
            problems.add_problem(
                None, _("no room that can be reached from an exit may be the favorite")
            )
        self.wired_rooms = self._assign_wired_rooms(problems)  # by switch or light name

    def get_shapes(self, kind: str) -> list[Shape]:
        """Return the valid shapes of type `kind`, in the plan's order."""
        return self._shapes_by_kind.get(kind, [])

    def find_room(self, position: Point) -> RoomDefinition | None:
        """Return the room that contains `position`, or None."""
        floor_geometry = self.floors.get(position.floor)
        space = floor_geometry.find_space(position.x, position.y) if floor_geometry else None
        return space.room if space else None

    def get_room_center(self, room: RoomDefinition) -> Point:
        """Return the cached free position nearest to the center of the room's main space."""
        if room not in self._room_centers:
            self._room_centers[room] = self._find_room_center(room)
        return self._room_centers[room]

    def _find_room_center(self, room: RoomDefinition) -> Point:
        """Return the nearest point to the room's center where a body fits, else the center.

        Only points in the main space and off the stairs count.
        """
        space = room.main_space
        floor_geometry = self.floors[space.floor]
        center = find_interior_point(space.outline)
        free_position = find_nearest_free_position(
            floor_geometry,
            center,
            self.config.body_radius,
            lambda position: (
                floor_geometry.find_space(*position) is space
                and not floor_geometry.find_stairs(*position)
            ),
        )
        return Point(*(free_position or center), space.floor)

    def _build_meshes(
        self, stored: SiteGeometry | None, entrances: list[Point], problems: ProblemList
    ) -> tuple[SiteGeometry, NavMesh]:
        """Return `stored`, or a derived geometry if that is unusable, and the ghost's mesh."""
        deriver = MeshDeriver(self.floors, self.plan.bounds, self.config)
        if stored and deriver.is_usable(stored):
            return stored, NavMesh(stored.ghost_mesh, entrances)
        ghost_geometry = deriver.derive_ghost_mesh(problems)
        mesh = NavMesh(ghost_geometry, entrances)
        return deriver.complete_geometry(ghost_geometry, mesh), mesh

    def _build_truck(self, problems: ProblemList) -> Truck:
        """Build the truck, and report a map that has no exit or not exactly one truck."""
        trucks = self.get_shapes("truck")
        exits = [door for door in self.get_shapes("door") if door.properties.exit]
        if not exits:
            problems.add_problem(None, _("no exit: give a door the property exit=true"))
        for extra_truck in trucks[1:] if trucks else [None]:
            problems.add_problem(extra_truck, _("the map needs exactly one truck"))
        return build_truck(trucks[0], exits) if trucks else PLACEHOLDER_TRUCK

    def _assign_wired_rooms(self, problems: ProblemList) -> dict[str, RoomDefinition]:
        """Return the room of each switch and light, by shape name.

        Adds a problem for one that has no room, and for a light whose room has no switch.
        """
        wired_rooms = {}
        for shape in (*self.get_shapes("switch"), *self.get_shapes("light")):
            with problems.collect_errors(shape):
                if shape.properties.room:
                    wired_rooms[shape.name] = self.rooms[
                        resolve_name(shape.properties.room, self.rooms, _("room"))
                    ]
                elif room := self.find_room(shape.point):
                    wired_rooms[shape.name] = room
                else:
                    raise BadInput(
                        _("it is in no room; move it into one, or set its `room` property")
                    )
        rooms_with_switch = {wired_rooms.get(switch.name) for switch in self.get_shapes("switch")}
        for light in self.get_shapes("light"):
            if light.name in wired_rooms and wired_rooms[light.name] not in rooms_with_switch:
                problems.add_problem(light, _("its room has no switch"))
        return wired_rooms


def get_site(plan: MapDefinition, rules: Rules, geometry: SiteGeometry | None = None) -> Site:
    """Return the site of `plan`, built from the stored `geometry` if there is one.

    The meshes are derived again if `geometry` is altered, or if `rules` give other collision
    shapes than it was derived from. Raises `BadInput` if the site cannot be played.
    """
    cached_sites = _get_site_cache(plan, rules)
    if (site := cached_sites.get(geometry)) is None:
        problems = ProblemList()
        site = Site(plan, rules, problems, geometry)
        problems.raise_if_any()
        cached_sites.clear()
        cached_sites[geometry] = cached_sites[site.geometry] = site
    return site


@lru_cache(maxsize=2)
def _get_site_cache(_plan: MapDefinition, _rules: Rules) -> dict[SiteGeometry | None, Site]:
    """Return the latest site of a plan, keyed by each `geometry` argument that yields it."""
    return {}
