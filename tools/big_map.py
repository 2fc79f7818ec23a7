"""Generate a map of ten asylums joined by a corridor: `python -m tools.big_map FILE.tmj`."""

import json
import math
import sys
from pathlib import Path
from typing import Any

from game.base import load_rules
from game.engine.geometry import rotate_vector
from game.site.plan import MapDefinition, Properties, Shape
from game.site.tiled.reader import load_map

COPY_COUNT = 10
_CORRIDOR_DEPTH_METRES = 3.0
_GAP_METRES = 16.0
_PIXELS_PER_METRE = 64


def _translate_shape(shape: Shape, dx: float, dy: float = 0.0) -> Shape:
    """Return a copy of `shape` offset by `dx` and `dy` metres."""
    polygon = tuple((x + dx, y + dy) for x, y in shape.polygon)
    return shape.copy_with(x=shape.x + dx, y=shape.y + dy, polygon=polygon)


def _build_repeated_shapes(plan: MapDefinition) -> list[Shape]:
    """Return the shapes of `COPY_COUNT` copies of `plan` in a row, with one corridor and one truck.

    The front door of `plan` must be in its southernmost wall.
    """
    truck = next(shape for shape in plan.shapes if shape.kind == "truck")
    exits = (shape for shape in plan.shapes if shape.properties.exit)
    front_door = min(exits, key=lambda door: math.dist(door.point, truck.point))
    room_x_coordinates = [
        x for shape in plan.shapes if shape.kind == "room" for x, _y in shape.outline
    ]
    copy_spacing = max(room_x_coordinates) - min(room_x_coordinates) + _GAP_METRES
    row_length = copy_spacing * (COPY_COUNT - 1)
    corridor = Shape(
        kind="room",
        name="Arcade",
        x=front_door.x + row_length / 2,
        y=front_door.y + _CORRIDOR_DEPTH_METRES / 2,
        size=(row_length + 4, _CORRIDOR_DEPTH_METRES),
        properties=Properties(favorite=False, material="paving"),
    )
    shapes = [
        corridor,
        _translate_shape(front_door, 0, _CORRIDOR_DEPTH_METRES),
        _translate_shape(truck, 0, _CORRIDOR_DEPTH_METRES),
    ]
    for copy_index in range(COPY_COUNT):
        for shape in plan.shapes:
            properties = shape.properties
            properties = properties.copy_with(
                exit=properties.exit and shape is not front_door,
                room=properties.room and f"{properties.room} {copy_index}",
            )
            if shape is not truck:
                shapes.append(
                    _translate_shape(shape, copy_spacing * copy_index).copy_with(
                        name=f"{shape.name} {copy_index}", properties=properties
                    )
                )
    return shapes


def _to_tiled_object(shape: Shape) -> dict[str, Any]:
    """Convert `shape` to an object of Tiled's JSON format, in pixels."""
    dx, dy = rotate_vector(-shape.size[0] / 2, -shape.size[1] / 2, shape.angle)
    x, y = shape.x + dx, shape.y + dy
    properties = shape.properties.model_dump(exclude_defaults=True)
    corners = [
        {"x": (corner_x - x) * _PIXELS_PER_METRE, "y": (corner_y - y) * _PIXELS_PER_METRE}
        for corner_x, corner_y in shape.polygon
    ]
    return {
        "type": shape.kind,
        "name": shape.name,
        "x": x * _PIXELS_PER_METRE,
        "y": y * _PIXELS_PER_METRE,
        "width": shape.size[0] * _PIXELS_PER_METRE,
        "height": shape.size[1] * _PIXELS_PER_METRE,
        "rotation": shape.angle,
        "properties": [{"name": key, "value": value} for key, value in properties.items()],
    } | ({"polygon": corners} if corners else {})


def write_map(path: Path) -> None:
    """Write the generated map to `path` in Tiled's JSON format."""
    plan = load_map(load_rules(), "asylum")
    shapes = _build_repeated_shapes(plan)
    layers = [
        {
            "type": "objectgroup",
            "properties": [{"name": "floor", "value": floor}],
            "objects": [_to_tiled_object(shape) for shape in shapes if shape.floor == floor],
        }
        for floor in sorted({shape.floor for shape in shapes})
    ]
    document = {
        "orientation": "orthogonal",
        "width": math.ceil(max(shape.x for shape in shapes)),
        "height": math.ceil(plan.bounds[3] + _CORRIDOR_DEPTH_METRES),
        "tilewidth": _PIXELS_PER_METRE,
        "tileheight": _PIXELS_PER_METRE,
        "properties": [{"name": "size", "value": "large"}],
        "layers": layers,
    }
    path.write_text(json.dumps(document), encoding="utf-8")


if __name__ == "__main__":
    write_map(Path(sys.argv[1]))
