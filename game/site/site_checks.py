"""Checks for the map defects that `coldspot check` reports but that do not prevent a contract."""

import shapely

from game.engine.geometry import Point
from game.engine.text import _
from game.site.navmesh import Triangle, find_connected_triangles
from game.site.plan import Properties, Shape
from game.site.plan_validation import AREA_KINDS, MARKER_KINDS
from game.site.problems import ProblemList
from game.site.reachability import ReachableArea
from game.site.site import Site

_PROPERTIES_BY_KIND = {
    "room": ("favorite", "large", "outdoor", "material"),
    "ground": ("material",),
    "door": ("exit",),
    "stairs": ("to",),
    "switch": ("room", "z"),
    "light": ("room",),
}
_ALWAYS_REACHABLE_KINDS = ("breaker", "bone_spot", "cursed_spot")


def check_site(site: Site, arm_reach: float, problems: ProblemList) -> None:
    """Add the defects of `site` to `problems`. `arm_reach` is an investigator's reach in metres."""
    _check_unused_properties(site, problems)
    _check_room_gaps(site, problems)
    _check_doors(site, problems)
    _check_stairs_return(site, problems)
    _check_ghost_connectivity(site, problems)
    if site.get_shapes("truck") and site.room_samplers:
        _check_reachability(site, arm_reach, problems)


def _check_unused_properties(site: Site, problems: ProblemList) -> None:
    """Report each non-default property that has no effect on its shape's kind."""
    defaults = Properties()
    for shape in (shape for shape in site.plan.shapes if shape.properties != defaults):
        supported_keys = _PROPERTIES_BY_KIND.get(
            shape.kind, () if shape.kind in (*AREA_KINDS, *MARKER_KINDS) else ("z",)
        )
        for key, value in shape.properties:
            if key not in supported_keys and value != getattr(defaults, key):
                problems.add_problem(shape, _("`{key}` means nothing on this kind", key=key))


def _check_room_gaps(site: Site, problems: ProblemList) -> None:
    """Report each door, window or opening between two rooms that are too far apart to snap.

    Such rooms have a wall each, and a door across both walls would be slanted.
    """
    for floor_geometry in site.floors.values():
        tree = shapely.STRtree([space.polygon for space in floor_geometry.spaces])
        for gap in floor_geometry.gaps:
            polygons = [
                floor_geometry.spaces[index].polygon
                for index in sorted(tree.query(shapely.Polygon(gap.shape.outline), "intersects"))
            ]
            if len(polygons) == 2 and (distance := polygons[0].distance(polygons[1])) > 0.01:
                message = _("the rooms on its two sides are {apart:.2f} m apart; make them meet")
                problems.add_problem(gap.shape, message.format(apart=distance))


def _check_doors(site: Site, problems: ProblemList) -> None:
    """Report each door that is too narrow for a body, or that leads outside and is not an exit."""
    for shape in site.get_shapes("door"):
        if door := site.doorways.get(shape.name):
            if door.width <= 2 * site.config.body_radius:
                problems.add_problem(shape, _("it is too narrow to walk through"))
            if not door.exit and not all(
                site.find_room(door.get_side_point(offset)) for offset in (-0.2, 0.2)
            ):
                problems.add_problem(shape, _("it leads out of the rooms, so it needs exit=true"))


def _check_stairs_return(site: Site, problems: ProblemList) -> None:
    """Report stairs whose counterpart on the target floor does not lead back."""
    for stairs in site.get_shapes("stairs"):
        area, target_floor = shapely.Polygon(stairs.outline), stairs.properties.to
        target_stairs = (
            site.floors[target_floor].stairs
            if target_floor in site.floors and target_floor != stairs.floor
            else ()
        )
        return_floors = {
            other.properties.to
            for other in target_stairs
            if area.intersects(shapely.Polygon(other.outline))
        }
        if return_floors and stairs.floor not in return_floors:
            problems.add_problem(stairs, _("the stairs that it leads to do not lead back"))


def _check_ghost_connectivity(site: Site, problems: ProblemList) -> None:
    """Report each connected component of the ghost's mesh after the first.

    The ghost never passes an exit, so two exits can lead to separate components.
    """
    components: list[tuple[str, set[Triangle]]] = []
    for name in site.room_samplers:
        room = site.rooms[name]
        location = site.mesh.find_nearest_location(site.room_samplers[name].largest_triangle_center)
        if location and not any(location[0] in triangles for _name, triangles in components):
            if components:
                message = _('the ghost has no way here from "{room}"', room=components[0][0])
                problems.add_problem(
                    room.main_space.shape, message + _("; it never passes an exit")
                )
            components.append((name, find_connected_triangles([location[0]])))


def _check_reachability(site: Site, arm_reach: float, problems: ProblemList) -> None:
    """Report rooms and shapes that an investigator needs and cannot reach from the truck.

    A room that walls alone seal off is scenery. One that furniture blocks is an error.
    """
    unfurnished, furnished = (
        ReachableArea(site, include_furniture=False),
        ReachableArea(site, include_furniture=True),
    )
    if not any(
        furnished.intersects_area(shapely.Point(door.center[:2]), door.floor) for door in site.exits
    ):
        problems.add_problem(site.get_shapes("truck")[0], _("no exit can be walked to from it"))
        return
    blocked_message = _("furniture blocks the way to it")
    sealed_message = _("it cannot be walked to")
    for name, room in site.rooms.items():
        interiors = [(space, space.polygon.buffer(-0.05, 1)) for space in room.spaces]
        open_interiors = [
            (space, area)
            for space, area in interiors
            if unfurnished.intersects_area(area, space.floor)
        ]
        for space, area in open_interiors:
            if not furnished.intersects_area(area, space.floor):
                problems.add_problem(space.shape, blocked_message)
        if name in site.room_samplers and not open_interiors:
            problems.add_problem(room.main_space.shape, sealed_message)
        elif name not in site.room_samplers and any(
            furnished.intersects_area(area, space.floor) for space, area in open_interiors
        ):
            problems.add_problem(room.main_space.shape, _("it can be walked into, but by no exit"))

    def can_reach(reachable_area: ReachableArea, shape: Shape) -> bool:
        """Return whether an investigator in `reachable_area` can enter or touch `shape`."""
        if shape.kind in AREA_KINDS:
            return reachable_area.intersects_area(shapely.Polygon(shape.outline), shape.floor)
        return reachable_area.find_stance(shape.point, arm_reach) is not None

    def is_in_playable_area(position: Point) -> bool:
        """Return whether `position` is outside the rooms or in a room that the ghost can reach."""
        room = site.find_room(position)
        return room is None or room.name in site.room_samplers

    for kind in ("switch", "hiding", "stairs", *_ALWAYS_REACHABLE_KINDS):
        for shape in (shape for shape in site.get_shapes(kind) if not can_reach(furnished, shape)):
            if can_reach(unfurnished, shape):
                problems.add_problem(shape, blocked_message)
            elif kind in _ALWAYS_REACHABLE_KINDS or is_in_playable_area(shape.point):
                problems.add_problem(shape, sealed_message)
