"""Which doors belong to a hiding area, and which positions count as entering it."""

from collections.abc import Sequence

from game.engine.geometry import Point, Vec, compute_segment_distance, iterate_edges
from game.site.contact import is_reach_clear
from game.site.doorways import Doorway
from game.site.site import Site


def find_closet_doorways(site: Site, position: Point) -> list[Doorway]:
    """Return the doorways of the hiding area that contains `position`, if there is one."""
    outline = site.floors[position.floor].find_hiding_area(position.x, position.y)
    return _list_doorways(site, outline, position.floor) if outline else []


def find_entered_closet(site: Site, position: Point) -> Point | None:
    """Return the center of the hiding area that a body at `position` is in or is entering.

    A body is entering from the moment that it overlaps the area's doorway.
    """
    floor_geometry, floor = site.floors[position.floor], position.floor
    x, y = position[:2]
    if outline := floor_geometry.find_hiding_area(x, y):
        return Point(*_compute_center(outline), floor)
    for outline in floor_geometry.hiding_areas:
        if not _is_within_margin(site, outline, (x, y)):
            continue
        center = _compute_center(outline)
        for doorway in _list_doorways(site, outline, floor):
            in_doorway = compute_segment_distance(doorway.barrier, x, y) < site.config.body_radius
            on_inner_side = doorway.is_on_positive_side(x, y) == doorway.is_on_positive_side(
                *center
            )
            if in_doorway or (on_inner_side and is_reach_clear(floor_geometry, (x, y), center)):
                return Point(*center, floor)
    return None


def _list_doorways(site: Site, outline: Sequence[Vec], floor: int) -> list[Doorway]:
    """Return the closet doorways near the hiding area `outline` that its center can reach."""
    floor_geometry, center = site.floors[floor], _compute_center(outline)
    return [
        doorway
        for doorway in dict.fromkeys(floor_geometry.doorway_grid.query_bounds(outline))
        if doorway.closet
        and _is_within_margin(site, outline, doorway.center[:2])
        and is_reach_clear(floor_geometry, center, doorway.center[:2])
    ]


def _is_within_margin(site: Site, outline: Sequence[Vec], point: Vec) -> bool:
    """Return whether `point` is within `closet_margin` of an edge of `outline`."""
    return any(
        compute_segment_distance(side, *point) <= site.config.closet_margin
        for side in iterate_edges(outline)
    )


def _compute_center(outline: Sequence[Vec]) -> Vec:
    """Return the mean of the vertices of `outline`."""
    xs, ys = zip(*outline, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)
