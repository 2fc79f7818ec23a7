"""Flattens a map's tree of layers, applying what each group passes on to its children."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.engine.errors import BadInput, add_error_context
from game.engine.geometry import Vec
from game.engine.names import parse_integer, resolve_name
from game.engine.text import _
from game.site.plan import MAX_FLOOR
from game.site.problems import ProblemList
from game.site.tiled.diagnostics import Diagnostics
from game.site.tiled.project import Project
from game.site.tiled.schema import Layer

_LAYER_PROPERTIES = ("floor",)


class PlacedLayer(NamedTuple):
    """A layer, with its own attributes combined with those of the groups that contain it."""

    layer: Layer
    floor: int = 0
    offset: Vec = (0.0, 0.0)  # pixels
    tint: tuple[float, ...] = (1.0, 1.0, 1.0, 1.0)  # RGBA factors, opacity included
    visible: bool = True  # whether Tiled shows it
    paints_tiles: bool = True

    @property
    def label(self) -> str:
        """The translated text that identifies the layer in error messages."""
        return _('layer "{name}"', name=self.layer.name)


def flatten_layers(
    layers: Sequence[Layer], project: Project, problems: ProblemList, diagnostics: Diagnostics
) -> Iterator[PlacedLayer]:
    """Yield every layer and group in drawing order."""

    def visit_layer(layer: Layer, parent: PlacedLayer) -> Iterator[PlacedLayer]:
        """Yield `layer` combined with `parent`, and then its descendants."""
        placed_layer, floor = parent._replace(layer=layer), None
        members = project.get_defaults(layer.class_, "layer")
        defaults = diagnostics.filter_defaults(layer.class_, members, _LAYER_PROPERTIES)
        for tiled_property in (*defaults, *layer.properties):
            with problems.collect_errors(placed_layer.label):
                resolve_name(tiled_property.key, _LAYER_PROPERTIES, _("property"))
                with add_error_context(_("floor must be a whole number")):
                    if tiled_property.type == "object":
                        raise BadInput(_("it cannot be an object reference"))
                    floor = parse_integer(tiled_property.value, -MAX_FLOOR, MAX_FLOOR)
        # An author hides one floor to work on another, and it remains part of the map.
        is_part_of_site = bool(layer.layers) and (floor is not None or _contains_objects(layer))
        *color, alpha = (channel / 255 for channel in layer.tintcolor)
        own_tint = (*color, alpha * min(max(layer.opacity, 0), 1))
        placed_layer = placed_layer._replace(
            floor=parent.floor if floor is None else floor,
            offset=(parent.offset[0] + layer.offsetx, parent.offset[1] + layer.offsety),
            tint=tuple(a * b for a, b in zip(parent.tint, own_tint, strict=True)),
            visible=parent.visible and layer.visible,
            paints_tiles=parent.paints_tiles and (layer.visible or is_part_of_site),
        )
        if layer.image and placed_layer.visible:
            message = _("the game draws no image layers; hide it, or delete it")
            problems.add_problem(None, f"{placed_layer.label}: {message}")
        if layer.mode != "normal" and placed_layer.paints_tiles and (layer.data or layer.chunks):
            message = _('the blend mode "{mode}" is drawn as "normal"', mode=layer.mode)
            diagnostics.add_warning(f"{placed_layer.label}: {message}")
        yield placed_layer
        for child in layer.layers:
            yield from visit_layer(child, placed_layer)

    root = PlacedLayer(Layer())
    for layer in layers:
        yield from visit_layer(layer, root)


def _contains_objects(layer: Layer) -> bool:
    """Return whether `layer` or a descendant has an object.

    Text objects are notes and do not count.
    """
    has_objects = any(not node.get("text") for node in layer.objects)
    return has_objects or any(map(_contains_objects, layer.layers))
