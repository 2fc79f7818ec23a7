"""A site does not depend on the GEOS build, and can be rebuilt from its stored geometry."""

from dataclasses import replace

import numpy as np
import pytest
import shapely
from pydantic import ValidationError

from game.base import load_rules
from game.engine.geometry import Point, rotate_vector
from game.engine.rng import RandomStream
from game.site import mesh_derivation
from game.site.catalog import ObjectDefinition, SiteConfig
from game.site.derived_geometry import MAX_COORDINATE, SiteGeometry, Triangulation
from game.site.hierarchical_pathfinding import HierarchicalPathfinder
from game.site.problems import ProblemList
from game.site.site import Site, get_site
from game.site.tiled.reader import load_map
from tests.support import TEST_MAP_PATH

RULES = load_rules()


def rotate_plan(plan, degrees):
    """Rotate every shape about the origin. Rooms become polygons with rounded coordinates."""

    def rotate_point(x, y):
        """Return the rotated point, to four decimals."""
        return tuple(round(value, 4) for value in rotate_vector(x, y, degrees))

    def rotate_shape(shape):
        """Return the rotated `shape`."""
        x, y = rotate_point(shape.x, shape.y)
        if shape.kind in ("room", "ground"):
            polygon = tuple(rotate_point(*corner) for corner in shape.outline)
            return shape.copy_with(x=x, y=y, size=(0, 0), polygon=polygon)
        return shape.copy_with(x=x, y=y, angle=(shape.angle + degrees) % 360)

    return plan.copy_with(shapes=tuple(map(rotate_shape, plan.shapes)), bounds=(-50, -50, 50, 50))


def replace_site_config(**changes):
    """Return `RULES` with `changes` applied to its `SiteConfig`."""
    config = RULES.figures[SiteConfig].copy_with(**changes)
    return replace(RULES, figures={**RULES.figures, SiteConfig: config})


def build_site(plan, rules=RULES, geometry=None) -> Site:
    """Build an uncached site, and assert that it has no problems."""
    problems = ProblemList()
    site = Site(plan, rules, problems, geometry)
    assert problems == []
    return site


def describe_site(site: Site):
    """Return what the simulation reads from `site`, as comparable values."""
    rng = RandomStream(1)
    return (
        site.geometry,
        [
            (floor_geometry.walls, floor_geometry.gaps, repr(floor_geometry.doorways))
            for floor_geometry in site.floors.values()
        ],
        [
            [
                (
                    triangle.corners,
                    [(neighbor.centroid, edge) for neighbor, edge in triangle.neighbors],
                )
                for triangle in mesh.triangles
            ]
            for mesh in (site.mesh, HierarchicalPathfinder(site).mesh)
        ],
        [
            (name, sampler.largest_triangle_center, sampler.sample_point(rng))
            for name, sampler in site.room_samplers.items()
        ],
        [(room.main_space.outline, site.get_room_center(room)) for room in site.rooms.values()],
    )


@pytest.fixture(scope="module")
def plan():
    """Return the plan of the test map."""
    return load_map(RULES, str(TEST_MAP_PATH))


@pytest.fixture(scope="module")
def geometry(plan):
    """Return the derived geometry of the test map."""
    return build_site(plan).geometry


@pytest.mark.parametrize("degrees", [0, 30, 45, 101.7])
def test_permuted_and_perturbed_geos_results_give_the_same_site(monkeypatch, plan, degrees):
    plan, rules = rotate_plan(plan, degrees), replace_site_config(snap=0)
    expected = describe_site(build_site(plan, rules))
    rng, build_polygon, query_tree = (
        np.random.default_rng(0),
        shapely.Polygon,
        shapely.STRtree.query,
    )

    def build_perturbed_polygon(outline):
        """Build the polygon with its vertices reordered and moved by up to 1e-7 m."""
        corners = np.roll(np.array(outline)[::-1], 1, axis=0)
        return build_polygon(corners + rng.uniform(-1e-7, 1e-7, corners.shape))

    def query_permuted_superset(tree, geometries):
        """Return extra candidate pairs, in random order."""
        return rng.permutation(
            query_tree(tree, shapely.buffer(geometries, 2, quad_segs=1)), axis=-1
        )

    monkeypatch.setattr(shapely, "Polygon", build_perturbed_polygon)
    monkeypatch.setattr(shapely.STRtree, "query", query_permuted_superset)
    assert describe_site(build_site(plan, rules)) == expected


@pytest.mark.parametrize("degrees", [30, 45, 101.7])
def test_a_rotated_plan_keeps_its_rooms_doors_and_walkable_area(plan, degrees):
    unrotated_site = build_site(plan)
    site = build_site(rotate_plan(plan, degrees), replace_site_config(snap=0))
    assert list(site.room_samplers) == list(unrotated_site.room_samplers)
    assert sum(triangle.area for triangle in site.mesh.triangles) == pytest.approx(
        sum(triangle.area for triangle in unrotated_site.mesh.triangles), rel=0.005
    )
    for name, door in unrotated_site.doorways.items():
        center = Point(*rotate_vector(*door.center[:2], degrees), door.floor)
        assert site.doorways[name].center == pytest.approx(center, abs=0.001)
        assert site.doorways[name].closet == door.closet


def test_sample_points_lie_in_their_room_and_on_the_mesh(plan):
    site, rng = build_site(plan), RandomStream(1)
    for name, sampler in site.room_samplers.items():
        for point in (sampler.sample_point(rng) for _index in range(200)):
            assert site.find_room(point).name == name
            assert site.mesh.find_nearest_location(point)[1] == pytest.approx(point, abs=0.001)


def test_stored_geometry_gives_the_same_site_without_a_derivation(monkeypatch, plan):
    site = build_site(plan)
    stored = SiteGeometry.model_validate_json(site.geometry.model_dump_json())
    monkeypatch.delattr(mesh_derivation, "subtract_regions")
    assert describe_site(build_site(plan, geometry=stored)) == describe_site(site)


def test_a_cached_site_is_reused_for_its_own_stored_geometry(plan):
    site = get_site(plan, RULES)
    assert get_site(plan, RULES, SiteGeometry.model_validate(site.geometry.model_dump())) is site


def make_every_object_solid():
    """Return `RULES` with every object definition made solid."""
    definitions = {
        name: definition.copy_with(solid=True)
        for name, definition in RULES.table(ObjectDefinition).items()
    }
    return replace(RULES, tables={**RULES.tables, ObjectDefinition: definitions})


@pytest.mark.parametrize(
    "rules",
    [
        make_every_object_solid(),
        replace_site_config(body_radius=0.2),
        replace_site_config(wall_thickness=0.2),
        replace_site_config(truck_cab=0.2),
    ],
    ids=["solid", "body_radius", "wall_thickness", "truck_cab"],
)
def test_geometry_is_derived_again_if_the_collision_shapes_changed(plan, geometry, rules):
    expected = build_site(plan, rules).geometry
    assert expected.investigator_mesh != geometry.investigator_mesh
    assert get_site(plan, rules, geometry).geometry == expected


def test_altered_geometry_is_derived_again(plan, geometry):
    altered = geometry.copy_with(
        ghost_mesh=geometry.ghost_mesh.copy_with(stair_links=((0, 7, 0, 0),))
    )
    assert build_site(plan, geometry=altered).geometry == geometry


@pytest.mark.parametrize(("floor", "extent"), [(7, 1000), (0, MAX_COORDINATE)])
def test_an_unknown_floor_or_a_huge_triangle_is_ignored_despite_a_matching_digest(
    plan, geometry, floor, extent
):
    site = build_site(plan)
    first = Triangulation(floor=floor, coordinates=(0, 0, extent, 0, 0, extent), indices=(0, 1, 2))
    floors = (first, *geometry.ghost_mesh.floors[1:])
    altered = geometry.copy_with(ghost_mesh=geometry.ghost_mesh.copy_with(floors=floors))
    deriver = mesh_derivation.MeshDeriver(site.floors, plan.bounds, site.config)
    altered = altered.copy_with(digest=deriver.compute_digest(altered))
    assert build_site(plan, geometry=altered).geometry == geometry


@pytest.mark.parametrize(
    "changes",
    [
        {"indices": (0, 1, 3)},
        {"indices": (0, 1, -1)},
        {"indices": (0, 1)},
        {"indices": (0, 2, 1)},
        {"indices": (0, 1, 1)},
        {"coordinates": (0, 0, 1, 0, 0, 1, 5)},
        {"coordinates": (0, 0, 1.5, 0, 0, 1)},
        {"coordinates": (0, 0, MAX_COORDINATE + 1, 0, 0, 1)},
    ],
    ids=str,
)
def test_a_damaged_triangulation_fails_validation(changes):
    valid = Triangulation(floor=0, coordinates=(0, 0, 1, 0, 0, 1), indices=(0, 1, 2))
    with pytest.raises(ValidationError):
        Triangulation.model_validate(valid.model_dump() | changes)
