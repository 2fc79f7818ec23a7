"""Validates the shapes of a plan before any geometry is built from them."""

import math
from collections import Counter
from collections.abc import Collection, Iterable

from game.engine.errors import BadInput
from game.engine.geometry import Vec, iterate_edges
from game.engine.names import normalize_name, resolve_name
from game.engine.text import _
from game.site.plan import MAX_TOTAL_AREA, MapDefinition, Shape
from game.site.problems import ProblemList
from game.site.walls import WALL_CUTTER_KINDS

AREA_KINDS = ("room", "stairs", "hiding", "truck", "ground", *WALL_CUTTER_KINDS)
MARKER_KINDS = ("light", "bone_spot", "cursed_spot")


def filter_valid_shapes(
    plan: MapDefinition,
    object_ids: Collection[str],
    material_ids: Collection[str],
    problems: ProblemList,
) -> list[Shape]:
    """Return the shapes of `plan` that have a known kind and a geometry that suits it.

    Adds a problem for each other shape, duplicate name and unknown material. Raises `BadInput` if
    the total area exceeds its limit.
    """
    validate_total_area(plan)
    known_kinds = dict.fromkeys((*AREA_KINDS, *MARKER_KINDS, *object_ids))
    name_counts = Counter(shape.name for shape in plan.shapes if shape.kind != "room")
    valid_shapes, material_label, kind_label = [], _("material"), _("kind")
    for shape in plan.shapes:
        if shape.kind != "room" and name_counts[shape.name] > 1:
            problems.add_problem(shape, _("only rooms may share a name"))
        material_id = normalize_name(shape.properties.material)
        try:
            resolve_name(material_id, material_ids, material_label)
        except BadInput as error:
            problems.add_problem(shape, str(error))
        try:
            resolve_name(shape.kind, known_kinds, kind_label)
            _validate_geometry_type(shape)
        except BadInput as error:
            problems.add_problem(shape, str(error))
        else:
            valid_shapes.append(shape)
    return valid_shapes


def _validate_geometry_type(shape: Shape) -> None:
    """Raise `BadInput` unless `shape` is a point, rectangle or polygon as its kind requires."""
    if shape.kind in ("room", "ground"):
        if len(shape.polygon) < 3 and min(shape.size) <= 0:
            raise BadInput(_("it must be a rectangle or a polygon"))
    elif shape.kind in AREA_KINDS and (shape.polygon or min(shape.size) <= 0):
        raise BadInput(_("it must be a rectangle"))
    elif shape.polygon or min(shape.size) < 0:
        raise BadInput(_("it must be a point, a rectangle or a tile"))


def validate_total_area(plan: MapDefinition) -> None:
    """Raise `BadInput` if the bounding boxes of the shapes and walls exceed `MAX_TOTAL_AREA`.

    This limits memory use: a spatial index stores each one in every cell of its bounding box.
    """
    area = 0.0
    for shape in plan.shapes:
        if shape.polygon or shape.angle % 90:
            outline = shape.outline
            area += _compute_bounding_box_area(outline)
            area += sum(abs((bx - ax) * (by - ay)) for ax, ay, bx, by in iterate_edges(outline))
        else:
            area += abs(shape.size[0] * shape.size[1])
    if area > MAX_TOTAL_AREA:
        message = _("the objects cover more than the limit of {most:,} square metres")
        raise BadInput(message.format(most=MAX_TOTAL_AREA))


def _compute_bounding_box_area(points: Iterable[Vec]) -> float:
    """Return the area of the axis-aligned bounding box of `points`."""
    return math.prod(max(axis) - min(axis) for axis in zip(*points, strict=True))
