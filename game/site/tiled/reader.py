"""Reads a Tiled file into a `MapDefinition`."""

from functools import lru_cache
from pathlib import Path
from typing import get_args

from game.engine.errors import BadInput, add_error_context
from game.engine.memory import pause_gc
from game.engine.names import resolve_name
from game.engine.rules import Rules
from game.engine.text import _
from game.site.plan import MAX_EXTENT_METRES, MAX_SHAPES, MapDefinition, MapSize, Shape
from game.site.problems import ProblemList, check_limit
from game.site.tiled.decals import read_decals
from game.site.tiled.diagnostics import Diagnostics
from game.site.tiled.documents import read_document
from game.site.tiled.layers import flatten_layers
from game.site.tiled.objects import ObjectReader
from game.site.tiled.project import Project, find_project
from game.site.tiled.schema import Map, TilesetLink
from game.site.tiled.tilesets import TilesetRegistry

_MAP_PROPERTIES = ("name", "size")
_BOUNDS_MARGIN = 2  # metres of walkable ground around the rooms and the truck


def resolve_map_name(rules: Rules, input_name: str, base_directory: Path) -> str:
    """Return the registered map id that `input_name` matches, or the path that it names.

    A name with a suffix or a directory is a path, relative to `base_directory`.
    """
    if Path(input_name).suffix or Path(input_name).name != input_name:
        return str(base_directory / input_name)
    return resolve_name(input_name, rules.maps, _("map"))


def load_map(rules: Rules, name: str) -> MapDefinition:
    """Return the plan of `name`, which is a registered map's id or else a file path."""
    return _read_registered_plan(rules, name) if name in rules.maps else read_plan(Path(name))


@lru_cache(maxsize=8)
def _read_registered_plan(rules: Rules, name: str) -> MapDefinition:
    """Return the cached plan of the map that `rules` register as `name`."""
    return read_plan(rules.maps[name])


def read_plan(path: Path) -> MapDefinition:
    """Read the map file at `path`. Raises `BadInput` with its problems if it has any."""
    problems = ProblemList()
    with add_error_context(path):
        plan = read_partial_plan(path, problems)
        problems.raise_if_any()
    return plan


@pause_gc()
def read_partial_plan(
    path: Path, problems: ProblemList, diagnostics: Diagnostics | None = None
) -> MapDefinition:
    """Read the map file at `path`, leaving out invalid parts and adding them to `problems`.

    Raises `BadInput` only if the file as a whole is unusable or exceeds a limit.
    """
    diagnostics = diagnostics or Diagnostics()
    tiled_map = Map.model_validate(read_document(path, "map"))
    cell_size = tiled_map.tilewidth, tiled_map.tileheight
    if tiled_map.orientation != "orthogonal" or min(cell_size) <= 0:
        raise BadInput(_("the map must be orthogonal, with cells larger than 0"))
    project = find_project(path, diagnostics)
    layers = list(flatten_layers(tiled_map.layers, project, problems, diagnostics))
    diagnostics.image_names += [
        (path.parent, placed.layer.image) for placed in layers if placed.layer.image
    ]
    check_limit(
        max(abs(tiled_map.width), abs(tiled_map.height)), MAX_EXTENT_METRES, _("cells to a side")
    )
    check_limit(sum(len(placed.layer.objects) for placed in layers), MAX_SHAPES, _("objects"))
    name, size = _read_name_and_size(tiled_map, project, problems, diagnostics)
    tilesets = TilesetRegistry(path.parent, diagnostics)
    for node in tiled_map.tilesets:
        with problems.collect_errors(_("tileset")):
            tilesets.add_tileset(TilesetLink.model_validate(node), node)
    decals = read_decals(tiled_map, layers, tilesets, problems, diagnostics)
    reader = ObjectReader(path.parent, tilesets, cell_size, project, problems, diagnostics)
    shapes = reader.read_shapes(layers)
    bounds = _compute_bounds(tiled_map, shapes)
    plan = MapDefinition.model_validate(
        {
            "name": name or path.stem,
            "size": size,
            "bounds": bounds,
            "shapes": shapes,
            "decals": decals,
        }
    )
    if tilesets.image_collector.images:
        tilesets.image_collector.reserve_space(len(plan.model_dump_json().encode()), len(shapes))
    return plan.copy_with(images=tuple(tilesets.image_collector.images.values()))


def _read_name_and_size(
    tiled_map: Map, project: Project, problems: ProblemList, diagnostics: Diagnostics
) -> tuple[str, str]:
    """Return the map's `name` and `size` properties, which default to "" and "small"."""
    members = project.get_defaults(tiled_map.class_, "map")
    defaults = diagnostics.filter_defaults(tiled_map.class_, members, _MAP_PROPERTIES)
    name, size = "", "small"
    for key, tiled_property in project.merge_properties([*defaults, *tiled_map.properties]).items():
        with problems.collect_errors(_("the map")):
            if resolve_name(key, _MAP_PROPERTIES, _("property")) == "size":
                size = resolve_name(tiled_property.value, get_args(MapSize), _("size"))
            else:
                name = tiled_property.value
    return name, size


def _compute_bounds(tiled_map: Map, shapes: list[Shape]) -> tuple[float, ...]:
    """Return (left, top, right, bottom) of the map, grown to keep a margin around rooms and truck.

    Raises `BadInput` if a side is past `MAX_EXTENT_METRES`.
    """
    corners = [(0.0, 0.0), (tiled_map.width, tiled_map.height)]
    for shape in shapes:
        if shape.kind in ("room", "truck"):
            offsets = (-_BOUNDS_MARGIN, _BOUNDS_MARGIN)
            corners += [(x + offset, y + offset) for x, y in shape.outline for offset in offsets]
    xs, ys = zip(*corners, strict=True)
    bounds = min(xs), min(ys), max(xs), max(ys)
    if max(map(abs, bounds)) > MAX_EXTENT_METRES:
        raise BadInput(_("the rooms reach past the limit of {most:,} m", most=MAX_EXTENT_METRES))
    return bounds
