"""Rooms: logical areas, each made of one or more walled spaces."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import shapely

from game.engine.geometry import Point, Vec, is_in_polygon
from game.engine.grid import SpatialGrid
from game.engine.names import normalize_name
from game.engine.text import _
from game.site.outlines import compute_outline_distance, compute_signed_area
from game.site.plan import Shape
from game.site.problems import ProblemList

_MAX_OVERLAP_AREA = 0.01  # square metres by which two rooms may overlap


@dataclass(frozen=True, eq=False)
class Space:
    """One polygon of a room, on one floor. `outline` is that of `shape` after snapping."""

    room: RoomDefinition
    floor: int
    outline: tuple[Vec, ...]
    polygon: shapely.Polygon  # for checking and drawing; the simulation reads `outline`
    material: str
    shape: Shape

    def compute_distance(self, other: Space) -> float:
        """Return the distance in plan view between the two areas, in metres."""
        return round(compute_outline_distance(self.outline, other.outline), 6)


@dataclass(frozen=True, eq=False)
class RoomDefinition:
    """A room: all the room shapes of a map that share a name."""

    name: str
    never_favorite: bool  # the map sets `favorite` to false
    large: bool
    outdoor: bool
    spaces: list[Space] = field(default_factory=list, repr=False)

    @cached_property
    def main_space(self) -> Space:
        """The space with the largest area."""
        return max(self.spaces, key=lambda space: round(abs(compute_signed_area(space.outline)), 6))


class SpaceIndex:
    """Finds the space that contains a point, among the `spaces` of one floor."""

    def __init__(self, spaces: Iterable[Space]) -> None:
        self._grid: SpatialGrid[Space] = SpatialGrid(1)
        for space in spaces:
            self._grid.add(space, space.outline)

    def find_space(self, x: float, y: float) -> Space | None:
        """Return the first space whose outline contains the point, or None."""
        for space in self._grid.query_point(x, y):
            if is_in_polygon(space.outline, x, y):
                return space
        return None


def build_rooms(
    shapes: list[Shape], snap_distance: float, problems: ProblemList
) -> dict[str, RoomDefinition]:
    """Group the room `shapes` by normalized name, and return the rooms by name.

    Coordinates within `snap_distance` metres are merged. An invalid outline is left out and added
    to `problems`. Conflicting properties and overlaps are added too.
    """
    rooms: dict[str, RoomDefinition] = {}
    snapped_xs, snapped_ys = (
        _build_snap_table(
            (corner[axis] for shape in shapes for corner in shape.outline), snap_distance
        )
        for axis in (0, 1)
    )
    for shape in shapes:
        outline = tuple(dict.fromkeys((snapped_xs[x], snapped_ys[y]) for x, y in shape.outline))
        if len(outline) < 3 or not (polygon := shapely.Polygon(outline)).is_valid:
            problems.add_problem(shape, _("its outline is empty or crosses itself"))
            continue
        properties = shape.properties
        room_flags = (not properties.favorite, properties.large, properties.outdoor)
        room = rooms.setdefault(normalize_name(shape.name), RoomDefinition(shape.name, *room_flags))
        if room_flags != (room.never_favorite, room.large, room.outdoor):
            problems.add_problem(shape, _("its shapes must agree on favorite, large and outdoor"))
        room.spaces.append(
            Space(room, shape.floor, outline, polygon, normalize_name(properties.material), shape)
        )
    _report_overlaps([space for room in rooms.values() for space in room.spaces], problems)
    return {room.name: room for room in rooms.values()}


def _build_snap_table(values: Iterable[float], snap_distance: float) -> dict[float, float]:
    """Map each of `values` to the most frequent value in its group of close values.

    A tie goes to the value that is nearest to a multiple of 0.5.
    """
    use_counts = Counter(values)
    groups: list[list[float]] = []
    for value in sorted(use_counts):
        if (
            groups
            and value - groups[-1][-1] <= snap_distance + 1e-9
            and value - groups[-1][0] <= 2 * snap_distance
        ):
            groups[-1].append(value)
        else:
            groups.append([value])
    snapped: dict[float, float] = {}
    for group in groups:
        representative = max(
            group, key=lambda value: (use_counts[value], -abs(value * 2 - round(value * 2)))
        )
        snapped |= dict.fromkeys(group, round(representative, 4))
    return snapped


def _report_overlaps(spaces: list[Space], problems: ProblemList) -> None:
    """Add a problem for each space that overlaps an earlier space of another room on its floor."""
    tree = shapely.STRtree([space.polygon for space in spaces])
    for index, space in enumerate(spaces):
        for other in (spaces[i] for i in sorted(tree.query(space.polygon)) if i < index):
            can_conflict = other.floor == space.floor and other.room is not space.room
            intersection = other.polygon.intersection(space.polygon) if can_conflict else None
            if intersection and round(intersection.area, 6) > _MAX_OVERLAP_AREA:
                x, y = intersection.representative_point().coords[0]
                message = _("it overlaps {other}", other=other.shape)
                problems.add_problem(space.shape, message, Point(x, y, space.floor))
                break
