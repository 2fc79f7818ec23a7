"""Derives the `SiteGeometry` from a site's collision shapes, and matches a stored one to them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import blake2b

import numpy as np

from game.engine.geometry import Segment, Vec, iterate_edges
from game.engine.text import _
from game.site.catalog import SiteConfig
from game.site.derived_geometry import (
    MILLIMETRES_PER_METRE,
    MeshGeometry,
    SiteGeometry,
    StairLink,
    Triangulation,
)
from game.site.floor_geometry import FloorGeometry
from game.site.index_ranges import IntegerArray
from game.site.navmesh import NavMesh
from game.site.outlines import (
    clip_to_convex,
    compute_centroid,
    compute_signed_area,
    is_in_convex,
    offset_rectangle,
    offset_segment,
)
from game.site.overlay import build_region, subtract_regions
from game.site.packed_grid import compute_boxes
from game.site.problems import ProblemList
from game.site.triangulation import triangulate_region

INVESTIGATOR_MARGIN = 0.005  # a gap exactly as wide as a body is impassable
_GHOST_MARGIN = -0.03  # the ghost is narrower, so it can follow wherever a body fits
_MIN_RADIUS = 0.005
_SEAM_MARGIN = 0.003  # closes the slivers that rounding opens between rooms along a slanted wall
_SAMPLE_MARGIN = 0.05  # keeps sample points clear of a room boundary that has no wall on it
_MIN_STAIR_AREA = 1e-8  # square metres
_MAX_STORED_INDEX_CELLS = 5_000_000


class MeshDeriver:
    """Derives a site's navigation meshes, and validates stored ones against the same inputs."""

    def __init__(
        self,
        floor_geometries: Mapping[int, FloorGeometry],
        bounds: tuple[float, float, float, float],
        config: SiteConfig,
    ) -> None:
        self._floor_geometries, self._bounds = floor_geometries, bounds
        self._body_radius = config.body_radius
        self._half_thickness = max(config.wall_thickness / 2, 0.0)

    def derive_ghost_mesh(self, problems: ProblemList) -> MeshGeometry:
        """Return the ghost's mesh, and add to `problems` each flight of stairs that has no link."""
        return self._derive_mesh(self._compute_ghost_region, problems)

    def complete_geometry(self, ghost_mesh: MeshGeometry, reachable: NavMesh) -> SiteGeometry:
        """Derive the other meshes. `reachable` is the navigation mesh built from `ghost_mesh`."""
        geometry = SiteGeometry(
            digest="",
            ghost_mesh=ghost_mesh,
            investigator_mesh=self._derive_mesh(self._compute_investigator_region, ProblemList()),
            room_samples=tuple(
                _derive_room_samples(floor_geometry, reachable)
                for floor_geometry in self._floor_geometries.values()
            ),
        )
        return geometry.copy_with(digest=self.compute_digest(geometry))

    def is_usable(self, geometry: SiteGeometry) -> bool:
        """Return whether `geometry` is intact and was derived from these collision shapes."""
        meshes = (geometry.ghost_mesh, geometry.investigator_mesh)
        return (
            geometry.digest == self.compute_digest(geometry)
            and all(
                [triangulation.floor for triangulation in floors] == list(self._floor_geometries)
                for floors in (geometry.room_samples, *(mesh.floors for mesh in meshes))
            )
            and sum(_count_index_cells(floor) for mesh in meshes for floor in mesh.floors)
            <= _MAX_STORED_INDEX_CELLS
        )

    def compute_digest(self, geometry: SiteGeometry) -> str:
        """Hash the meshes of `geometry` together with every input of the derivation."""
        rows: list[Sequence[float]] = [(*self._bounds, self._body_radius, self._half_thickness)]
        for floor, floor_geometry in self._floor_geometries.items():
            for outlines in (
                [[wall.segment] for wall in floor_geometry.walls],
                [[door.barrier, (door.exit,)] for door in floor_geometry.doorways],
                [solid.outline for solid in floor_geometry.solids],
                [space.outline for space in floor_geometry.spaces],
                [
                    (*stairs.outline, (stairs.properties.to or 0,))
                    for stairs in floor_geometry.stairs
                ],
            ):
                rows.append((floor, len(outlines), *map(len, outlines)))
                rows += [*outline for outline in outlines]
        inputs = np.array([*row for row in rows], dtype="<f8") + 0.0  # -0.0 becomes 0.0
        content = geometry.model_dump_json(exclude={"digest"}).encode()
        return blake2b(inputs.tobytes() + content, digest_size=16).hexdigest()

    def _derive_mesh(
        self, compute_region: Callable[[FloorGeometry], IntegerArray], problems: ProblemList
    ) -> MeshGeometry:
        """Triangulate the result of `compute_region` for each floor, and link floors by stairs."""
        floors = {
            floor: triangulate_region(compute_region(floor_geometry), floor)
            for floor, floor_geometry in self._floor_geometries.items()
        }
        links = _find_stair_links(self._floor_geometries, floors, problems)
        return MeshGeometry(floors=tuple(floors.values()), stair_links=tuple(links))

    def _compute_ghost_region(self, floor_geometry: FloorGeometry) -> IntegerArray:
        """Return the area of the rooms in which the ghost's center can be. Exit doors block it."""
        radius = max(self._body_radius + _GHOST_MARGIN, _MIN_RADIUS)
        barriers = [wall.segment for wall in floor_geometry.walls]
        barriers += [door.barrier for door in floor_geometry.doorways if door.exit]
        blocked = [offset_segment(side, radius + self._half_thickness, 2) for side in barriers]
        blocked += [offset_rectangle(solid.outline, radius, 1) for solid in floor_geometry.solids]
        rooms = _unite_rooms(floor_geometry)
        # Shrunk, so that an arch to the outside does not put the edge of the site in reach.
        blocked += [
            offset_segment(side, radius + _SEAM_MARGIN, 1)
            for side in map(tuple, (rooms / MILLIMETRES_PER_METRE).tolist())
        ]
        return subtract_regions(rooms, build_region(blocked))

    def _compute_investigator_region(self, floor_geometry: FloorGeometry) -> IntegerArray:
        """Return the area within the map's bounds in which an investigator's center can be."""
        radius = self._body_radius + INVESTIGATOR_MARGIN
        clearance = radius + self._half_thickness
        blocked = [offset_segment(wall.segment, clearance, 2) for wall in floor_geometry.walls]
        blocked += [offset_rectangle(solid.outline, radius, 2) for solid in floor_geometry.solids]
        left, top, right, bottom = self._bounds
        site_outline = [(left, top), (right, top), (right, bottom), (left, bottom)]
        blocked += [offset_segment(side, clearance, 0) for side in iterate_edges(site_outline)]
        return subtract_regions(build_region([site_outline]), build_region(blocked))


def _list_room_sides(floor_geometry: FloorGeometry) -> list[Segment]:
    """Return the edges of every room space on the floor."""
    return [*iterate_edges(space.outline) for space in floor_geometry.spaces]


def _unite_rooms(floor_geometry: FloorGeometry) -> IntegerArray:
    """Return the union of the floor's rooms, grown by `_SEAM_MARGIN`."""
    outlines: list[Sequence[Vec]] = [
        space.outline if compute_signed_area(space.outline) > 0 else space.outline[::-1]
        for space in floor_geometry.spaces
    ]
    outlines += [offset_segment(side, _SEAM_MARGIN, 0) for side in _list_room_sides(floor_geometry)]
    return subtract_regions(build_region(outlines), build_region([]))


def _derive_room_samples(floor_geometry: FloorGeometry, mesh: NavMesh) -> Triangulation:
    """Triangulate the reachable part of `mesh` so that no triangle spans two rooms."""
    reachable = build_region(
        triangle.corners for triangle in mesh.triangles if triangle.floor == floor_geometry.floor
    )
    strips = [offset_segment(side, _SAMPLE_MARGIN, 0) for side in _list_room_sides(floor_geometry)]
    return triangulate_region(
        subtract_regions(reachable, build_region(strips)), floor_geometry.floor
    )


def _count_index_cells(triangulation: Triangulation) -> int:
    """Count the one-metre cells under which a `NavMesh` would index the triangles."""
    left, top, right, bottom = np.floor(compute_boxes(triangulation.build_corner_array())).T
    return int(((right - left + 1) * (bottom - top + 1)).sum())


def _find_stair_links(
    floor_geometries: Mapping[int, FloorGeometry],
    floors: Mapping[int, Triangulation],
    problems: ProblemList,
) -> list[StairLink]:
    """Find, for each flight of stairs, a point that is walkable on both of its floors."""
    corners = {floor: triangulation.build_corner_array() for floor, triangulation in floors.items()}
    boxes = {floor: compute_boxes(array).T.copy() for floor, array in corners.items()}

    def clip_to_floor(piece: Sequence[Vec], floor: int) -> list[Sequence[Vec]]:
        """Return the intersections of the convex `piece` with the triangles of `floor`."""
        (lefts, tops, rights, bottoms), (xs, ys) = boxes[floor], zip(*piece, strict=True)
        is_near = (
            (lefts <= max(xs)) & (rights >= min(xs)) & (tops <= max(ys)) & (bottoms >= min(ys))
        )
        return _clip_to_each(piece, corners[floor][is_near].tolist())

    links = []
    for floor, floor_geometry in floor_geometries.items():
        for stairs in floor_geometry.stairs:
            target = stairs.properties.to
            if target is None or target == floor or target not in floor_geometries:
                problems.add_problem(stairs, _("`to` must name another floor"))
                continue
            pieces = _clip_to_each(
                stairs.outline,
                (target_stairs.outline for target_stairs in floor_geometries[target].stairs),
            )
            for linked_floor in (floor, target):
                pieces = [*clip_to_floor(piece, linked_floor) for piece in pieces]
            if pieces:
                x, y = (round(value * MILLIMETRES_PER_METRE) for value in _find_center(pieces))
                links.append((floor, target, x, y))
            else:
                problems.add_problem(
                    stairs, _("no free stairs in a room overlap it on its `to` floor")
                )
    return links


def _clip_to_each(subject: Sequence[Vec], clips: Iterable[Sequence[Vec]]) -> list[Sequence[Vec]]:
    """Return the intersections of `subject` with `clips` that are larger than `_MIN_STAIR_AREA`."""
    pieces = (clip_to_convex(subject, clip) for clip in clips)
    return [piece for piece in pieces if piece and compute_signed_area(piece) > _MIN_STAIR_AREA]


def _find_center(pieces: list[Sequence[Vec]]) -> Vec:
    """Return the centroid of convex `pieces` if one of them holds it, else that of the largest."""
    weighted = [(compute_signed_area(piece), *compute_centroid(piece)) for piece in pieces]
    total_area = sum(area for area, _x, _y in weighted)
    x = sum(area * x for area, x, _y in weighted) / total_area
    y = sum(area * y for area, _x, y in weighted) / total_area
    return (x, y) if any(is_in_convex(piece, x, y) for piece in pieces) else max(weighted)[1:]
