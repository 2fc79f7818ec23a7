"""The area that an investigator can walk to from the truck with every door open, for map checks."""

from collections import defaultdict
from collections.abc import Iterator

import shapely

from game.engine.geometry import Point
from game.site.contact import find_stance
from game.site.site import Site
from game.site.walkable_area import compute_walkable_area


class ReachableArea:
    """The walkable regions that connect to the truck.

    `areas` holds a multipolygon for each floor.
    """

    def __init__(self, site: Site, include_furniture: bool) -> None:
        self._site = site
        region_trees = {
            floor: shapely.STRtree(
                shapely.get_parts(compute_walkable_area(site, floor_geometry, include_furniture))
            )
            for floor, floor_geometry in site.floors.items()
        }
        start = site.truck.get_position(0.5, 0.5)
        reached = [
            (start.floor, index)
            for index in _find_intersecting_regions(
                region_trees[start.floor], shapely.Point(start[:2])
            )
        ]
        stair_links = defaultdict(list)
        for source, target in _iterate_stair_links(site, region_trees):
            stair_links[source].append(target)
        for region in reached:  # breadth-first search: the loop appends to `reached`
            reached += [
                other for other in dict.fromkeys(stair_links[region]) if other not in reached
            ]
        self.areas = {
            floor: shapely.MultiPolygon(
                [tree.geometries[index] for region_floor, index in reached if region_floor == floor]
            )
            for floor, tree in region_trees.items()
        }
        for area in self.areas.values():
            shapely.prepare(area)

    def intersects_area(self, area: shapely.Geometry, floor: int) -> bool:
        """Return whether any part of `area` on `floor` is reachable."""
        return self.areas[floor].intersects(area)

    def find_stance(self, target: Point, arm_reach: float) -> Point | None:
        """Return the nearest walkable position that reaches `target` within `arm_reach` metres."""
        area = self.areas[target.floor]
        return find_stance(
            self._site.floors[target.floor],
            target,
            arm_reach,
            lambda position: bool(shapely.contains_xy(area, position.x, position.y)),
        )


def _find_intersecting_regions(region_tree: shapely.STRtree, area: shapely.Geometry) -> list[int]:
    """Return the sorted indexes of the regions in `region_tree` that intersect `area`."""
    return sorted(map(int, region_tree.query(area, "intersects")))


def _iterate_stair_links(
    site: Site, region_trees: dict[int, shapely.STRtree]
) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """Yield the source and the target region of each stair link, both as (floor, index)."""
    for stairs in site.get_shapes("stairs"):
        target_floor = stairs.properties.to
        if target_floor is None or target_floor not in region_trees:
            continue
        shared_area = shapely.Polygon(stairs.outline).intersection(
            site.floors[target_floor].stairs_area
        )
        for source in _find_intersecting_regions(region_trees[stairs.floor], shared_area):
            walkable_overlap = shared_area.intersection(
                region_trees[stairs.floor].geometries[source]
            )
            yield from (
                ((stairs.floor, source), (target_floor, target))
                for target in _find_intersecting_regions(
                    region_trees[target_floor], walkable_overlap
                )
            )
