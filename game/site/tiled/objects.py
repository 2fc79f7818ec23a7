"""Converts Tiled objects, merged with their templates and tiles, to `Shape`s in metres."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from game.engine.errors import BadInput, add_error_context
from game.engine.geometry import Point, Vec, compute_heading, rotate_vector
from game.engine.names import normalize_name, resolve_name
from game.engine.text import _
from game.site.plan import MAX_EXTENT_METRES, Properties, Shape
from game.site.problems import ProblemList
from game.site.tiled.diagnostics import Diagnostics
from game.site.tiled.documents import Node, read_document
from game.site.tiled.layers import PlacedLayer
from game.site.tiled.project import Project
from game.site.tiled.schema import Object, Property, Template
from game.site.tiled.tilesets import ResolvedTile, TilesetRegistry, decode_flip_flags

_PROPERTY_NAMES = tuple(Properties.model_fields)
_DEFAULT_PROPERTIES = Properties.model_construct()
_NO_OBJECT = "0"  # the value of an unset object reference
_GRID_SNAP_PIXELS = 2
_MAX_GRID_SNAP_METRES = 0.125


class ObjectReader:
    """Reads the objects of one map. `cell_size` is the size in pixels of one metre."""

    def __init__(
        self,
        map_directory: Path,
        tilesets: TilesetRegistry,
        cell_size: Vec,
        project: Project,
        problems: ProblemList,
        diagnostics: Diagnostics,
    ) -> None:
        self._map_directory, self._tilesets, self._cell_size, self._problems = (
            map_directory,
            tilesets,
            cell_size,
            problems,
        )
        self._project, self._diagnostics = project, diagnostics
        self._templates: dict[str, tuple[Object, TilesetRegistry]] = {}
        self._nodes_by_id: dict[str, tuple[Node, int]] = {}  # each with its floor

    def read_shapes(self, layers: Sequence[PlacedLayer]) -> list[Shape]:
        """Return the objects of `layers` in file order, without notes and invalid objects."""
        nodes = [
            (node, placed_layer) for placed_layer in layers for node in placed_layer.layer.objects
        ]
        self._nodes_by_id = {
            str(node.get("id")): (node, placed_layer.floor) for node, placed_layer in nodes
        }
        shapes = (
            self._read_shape(node, placed_layer.floor, placed_layer.offset)
            for node, placed_layer in nodes
        )
        return [shape for shape in shapes if shape]

    def _read_shape(self, node: Node, floor: int, offset: Vec) -> Shape | None:
        """Return the shape of `node`, moved by `offset` pixels, or None for a note or an error."""
        tiled_object = None
        try:
            tiled_object = Object.model_validate(node)
            tiled_object.x, tiled_object.y = tiled_object.x + offset[0], tiled_object.y + offset[1]
            return self._build_shape(*self._apply_template(tiled_object), floor)
        except Exception:
            with self._problems.collect_errors(*self._locate_object(node, tiled_object, floor)):
                raise
        return None

    def _locate_object(
        self, node: Node, tiled_object: Object | None, floor: int
    ) -> tuple[str, Point | None]:
        """Return the label of `node` for a problem, and its position if that is on the map.

        `tiled_object` is None if `node` failed validation.
        """
        label = _("object {id}", id=node.get("id", "?"))
        label += f' "{node["name"]}"' if node.get("name") else ""
        if tiled_object is None:
            return label, None
        x, y = self._transform_local_point(tiled_object, 0, 0)
        position = Point(x, y, floor) if max(abs(x), abs(y)) <= MAX_EXTENT_METRES else None
        return f"{label} ({x:.4g}, {y:.4g}, floor {floor})", position

    def _apply_template(self, tiled_object: Object) -> tuple[Object, TilesetRegistry]:
        """Return `tiled_object` merged with its template, and the tilesets that resolve its `gid`.

        An instance stores only its overrides, and a template has its own numbering of tiles.
        """
        if not tiled_object.template:
            return tiled_object, self._tilesets
        if tiled_object.template not in self._templates:
            with add_error_context(path := self._map_directory / tiled_object.template):
                template = Template.model_validate(read_document(path, "template"))
                tilesets = TilesetRegistry(path.parent, self._diagnostics)
                if template.tileset:
                    tilesets.add_tileset(template.tileset, {})
            self._templates[tiled_object.template] = template.object, tilesets
        template_object, tilesets = self._templates[tiled_object.template]
        overrides = {key: getattr(tiled_object, key) for key in tiled_object.model_fields_set}
        overrides["type"] = tiled_object.class_name or template_object.class_name
        overrides["properties"] = template_object.properties + tiled_object.properties
        return template_object.model_copy(
            update=overrides
        ), self._tilesets if tiled_object.gid else tilesets

    def _build_shape(
        self, tiled_object: Object, tilesets: TilesetRegistry, floor: int
    ) -> Shape | None:
        """Return the shape of `tiled_object`, or None for a note or an unreadable tileset.

        Raises `BadInput` if its form, type, properties or position are invalid.
        """
        resolved_tile = tilesets.find_tile(tiled_object.gid) if tiled_object.gid else None
        # a note, or a tile whose tileset is already reported
        if tiled_object.text or (tiled_object.gid and not resolved_tile):
            return None
        if tiled_object.ellipse or tiled_object.capsule or tiled_object.polyline is not None:
            raise BadInput(_("use a rectangle, polygon, point or tile for this"))
        class_name = _get_class_name(tiled_object, resolved_tile)
        if not (kind := normalize_name(class_name)):
            raise BadInput(_("it has no type; set its Type (Class in newer Tiled)"))
        members = self._project.get_defaults(class_name, "object")
        defaults = self._diagnostics.filter_defaults(class_name, members, _PROPERTY_NAMES)
        tile_properties = resolved_tile.tile.properties if resolved_tile else []
        tiled_properties = self._project.merge_properties(
            [*defaults, *tile_properties, *tiled_object.properties]
        )
        properties = self._build_properties(tiled_properties)
        geometry_fields = self._compute_geometry_fields(tiled_object, resolved_tile)
        if max(abs(geometry_fields["x"]), abs(geometry_fields["y"])) > MAX_EXTENT_METRES:
            raise BadInput(_("it lies past the limit of {most:,} m", most=MAX_EXTENT_METRES))
        name = _get_shape_name(tiled_object, kind)
        shape = Shape(kind=kind, name=name, floor=floor, properties=properties, **geometry_fields)
        for key in (key for key in tiled_properties if key not in _PROPERTY_NAMES):
            with self._problems.collect_errors(shape):
                resolve_name(key, _PROPERTY_NAMES, _("property"))
        return self._snap_to_grid(shape) if kind == "room" else shape

    def _build_properties(self, tiled_properties: Mapping[str, Property]) -> Properties:
        """Validate the known `tiled_properties`, after resolving object references."""
        values: dict[str, str | int] = {}
        for key in (key for key in tiled_properties if key in _PROPERTY_NAMES):
            if tiled_properties[key].type != "object":
                values[key] = tiled_properties[key].value
            elif tiled_properties[key].value != _NO_OBJECT:
                with add_error_context(key):
                    values[key] = self._resolve_reference(key, tiled_properties[key].value)
        return Properties.model_validate(values) if values else _DEFAULT_PROPERTIES

    def _resolve_reference(self, key: str, object_id: str) -> str | int:
        """Return the referenced object's floor for the property `to`, and its name for `room`."""
        if key not in ("to", "room"):
            raise BadInput(_("it cannot be an object reference"))
        if object_id not in self._nodes_by_id:
            raise BadInput(_("it refers to object {id}, which does not exist", id=object_id))
        node, floor = self._nodes_by_id[object_id]
        if key == "to":
            return floor
        target, tilesets = self._apply_template(Object.model_validate(node))
        if (
            normalize_name(
                _get_class_name(target, tilesets.find_tile(target.gid) if target.gid else None)
            )
            != "room"
        ):
            raise BadInput(_("it refers to object {id}, which is not a room", id=object_id))
        return _get_shape_name(target, "room")

    def _snap_to_grid(self, room: Shape) -> Shape:
        """Return `room` with coordinates within two pixels of a grid line moved onto it."""

        def snap_coordinate(value: float, cell_pixels: float) -> float:
            """Return `value` rounded to a whole metre if it is within the snap distance of one."""
            is_near = (
                abs(value - round(value))
                <= min(_GRID_SNAP_PIXELS / cell_pixels, _MAX_GRID_SNAP_METRES) + 1e-3
            )
            return float(round(value)) if is_near else value

        corners = tuple(
            (snap_coordinate(x, self._cell_size[0]), snap_coordinate(y, self._cell_size[1]))
            for x, y in room.outline
        )
        if corners == room.outline or (room.angle % 90 and not room.polygon):
            return room
        x, y = _compute_bounding_box_center(corners)
        if room.polygon:
            return room.copy_with(x=x, y=y, polygon=corners)
        size = (round(math.dist(*corners[:2]), 4), round(math.dist(*corners[1:3]), 4))
        return room.copy_with(x=x, y=y, size=size)

    def _compute_geometry_fields(
        self, tiled_object: Object, resolved_tile: ResolvedTile | None
    ) -> Node:
        """Return the `Shape` fields for the object's position and its polygon or rectangle."""
        if tiled_object.polygon:
            corners = tuple(
                self._transform_local_point(tiled_object, corner.x, corner.y)
                for corner in tiled_object.polygon
            )
            x, y = _compute_bounding_box_center(corners)
            return {"x": x, "y": y, "polygon": corners}
        width, height = (
            (0.0, 0.0) if tiled_object.point else (tiled_object.width, tiled_object.height)
        )
        center = width / 2, height / 2  # in pixels from its anchor
        if resolved_tile:
            box = width or resolved_tile.size[0], height or resolved_tile.size[1]
            center, (width, height) = _fit_tile(resolved_tile, box)
        x, y = self._transform_local_point(tiled_object, *center)
        x_scale, y_scale, heading = _compute_axes(tiled_object.rotation, self._cell_size)
        mirrored, upside_down, _diagonal = decode_flip_flags(tiled_object.gid)
        return {
            "x": x,
            "y": y,
            "size": (round(width * x_scale, 4), round(height * y_scale, 4)),
            "angle": (heading + 180 * upside_down) % 360,
            "mirrored": mirrored != upside_down,
        }

    def _transform_local_point(self, tiled_object: Object, x: float, y: float) -> Vec:
        """Convert (`x`, `y`), in pixels from the object's anchor, to map coordinates in metres."""
        dx, dy = rotate_vector(x, y, tiled_object.rotation)
        x, y = _convert_to_metres((tiled_object.x + dx, tiled_object.y + dy), self._cell_size)
        return round(x, 4), round(y, 4)


def _convert_to_metres(pixels: Vec, cell_size: Vec) -> Vec:
    """Convert the vector `pixels` to metres. `cell_size` is the size in pixels of one metre."""
    return pixels[0] / cell_size[0], pixels[1] / cell_size[1]


@lru_cache(maxsize=512)
def _compute_axes(rotation: float, cell_size: Vec) -> tuple[float, float, float]:
    """Return the metres per pixel along both axes of an object, and the heading of its x axis.

    Cells need not be square, so each side is scaled along its own rotated axis.
    """
    x_axis, y_axis = (
        _convert_to_metres(rotate_vector(*axis, rotation), cell_size) for axis in ((1, 0), (0, 1))
    )
    return math.hypot(*x_axis), math.hypot(*y_axis), compute_heading(*x_axis)


def _compute_bounding_box_center(corners: tuple[Vec, ...]) -> Vec:
    """Return the center of the bounding box of `corners`, to four decimals."""
    x, y = (round((min(axis) + max(axis)) / 2, 4) for axis in zip(*corners, strict=True))
    return x, y


def _get_class_name(tiled_object: Object, resolved_tile: ResolvedTile | None) -> str:
    """Return the class of `tiled_object`, or else that of its tile, or else ""."""
    return tiled_object.class_name or (resolved_tile.tile.class_name if resolved_tile else "")


def _get_shape_name(tiled_object: Object, kind: str) -> str:
    """Return the name of `tiled_object`, or else one made of `kind` and its id."""
    return tiled_object.name or f"{kind}_{tiled_object.id}"


def _fit_tile(resolved_tile: ResolvedTile, box: Vec) -> tuple[Vec, Vec]:
    """Return the center, relative to the anchor, and the size of a tile object of size `box`."""
    anchor, offset = resolved_tile.tileset.objectalignment, resolved_tile.tileset.tileoffset
    anchor = "bottomleft" if anchor == "unspecified" else anchor
    scale_x, scale_y = resolved_tile.compute_scale(box)
    center = (
        box[0] * (anchor.endswith("left") - anchor.endswith("right")) / 2 + offset.x * scale_x,
        box[1] * (anchor.startswith("top") - anchor.startswith("bottom")) / 2 + offset.y * scale_y,
    )
    if resolved_tile.tileset.fillmode == "stretch":
        return center, box
    return center, (resolved_tile.size[0] * scale_x, resolved_tile.size[1] * scale_y)
