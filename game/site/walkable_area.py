"""The area in which the center of an investigator's body can be, for checking maps.

GEOS computes it, so the simulation must not read it.
"""

import shapely

from game.site.floor_geometry import FloorGeometry
from game.site.mesh_derivation import INVESTIGATOR_MARGIN
from game.site.site import Site
from game.site.walls import build_line_string


def compute_walkable_area(
    site: Site, floor_geometry: FloorGeometry, include_furniture: bool = True, chord_count: int = 4
) -> shapely.Geometry:
    """Return the area of one floor in which an investigator's center can be, with doors open.

    `chord_count` is the number of chords that approximate each quarter circle.
    """
    radius = site.config.body_radius + INVESTIGATOR_MARGIN
    clearance = radius + site.config.wall_thickness / 2
    blocked = [
        build_line_string(wall.segment).buffer(clearance, chord_count)
        for wall in floor_geometry.walls
    ]
    if include_furniture:
        blocked += [
            shapely.Polygon(solid.outline).buffer(radius, chord_count)
            for solid in floor_geometry.solids
        ]
    site_area = shapely.box(*site.plan.bounds).buffer(-clearance)
    return site_area.difference(shapely.union_all(blocked))
