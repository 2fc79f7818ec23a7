"""The data that maps refer to: object definitions, site configuration and material art."""

from typing import Annotated

from pydantic import Field

from game.engine.geometry import Vec
from game.engine.ids import qualify_id, refers_to
from game.engine.names import normalize_name
from game.engine.parts import Parts
from game.engine.rules import Data, Rules


class ObjectDefinition(Data):
    """A type of prop, fixture or furniture that a map can place. Lengths are in metres."""

    name: str
    size: Vec
    art: str = ""  # by default, objects/ID
    solid: bool = False
    height: float = 0.0  # of its top surface
    z: float | None = None  # elevation; by default it rests on the surface under it
    interactions: tuple[
        Annotated[str, refers_to("interactions")], ...
    ] = ()  # what the ghost can do with it
    sound: Annotated[str, refers_to("sounds")] = ""  # played when it lands
    parts: Parts = {}

    @property
    def is_entity(self) -> bool:
        """Whether each placed object becomes an entity. Otherwise it is static scenery."""
        return bool(self.interactions or self.parts)


class SiteConfig(Data):
    """The `[site]` section: the dimensions that turn a map into geometry.

    Lengths are in metres, except that the `truck_*` values are fractions of the truck's width and
    length. `storey` is the height of one floor, and `snap` is the distance within which room
    corners are merged.
    """

    storey: float
    wall_thickness: float
    body_radius: Annotated[float, Field(gt=0)]
    snap: float
    blocks_sight_from: float
    hides_crouching_from: float
    closet_margin: float
    truck_shelf: tuple[float, float, float, float]
    truck_desk: tuple[float, float, float, float]
    truck_ignition: Vec
    truck_cab: float


def find_material_art(rules: Rules) -> dict[str, str]:
    """Map each normalized material id to its art name.

    The materials are the images in `art/floors`, in the base game and in each mod.
    """
    material_ids = (
        qualify_id(mod_id, path.stem)
        for mod_id, mod_directory in rules.asset_directories.items()
        for path in sorted((mod_directory / "art" / "floors").glob("*"), key=lambda path: path.name)
        if path.suffix in (".svg", ".png")
    )
    return {normalize_name(material_id): f"floors/{material_id}" for material_id in material_ids}
