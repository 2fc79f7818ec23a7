"""Ground materials, with the footstep sound, wall art and door art of each."""

from collections.abc import Mapping
from typing import Annotated

from game.engine.geometry import Point, Segment, compute_direction, compute_heading, is_in_polygon
from game.engine.ids import refers_to
from game.engine.names import normalize_name
from game.engine.rules import Data, Rules
from game.site.floor_geometry import FloorGeometry
from game.site.plan import Shape
from game.site.truck import Truck

_WALL_PROBE_DISTANCE = 0.2  # metres from a wall's center line to a point in the adjacent room


class MaterialDefinition(Data):
    """A ground material. `step` is the id of its footstep sound."""

    step: Annotated[str, refers_to("sounds")]
    wall: str = ""  # art for its rooms' walls, in place of masonry
    door: str = ""  # art for its rooms' doors


class MaterialMap:
    """Looks up the ground material at any position of a site."""

    def __init__(
        self,
        rules: Rules,
        floors: Mapping[int, FloorGeometry],
        ground_shapes: list[Shape],
        truck: Truck,
    ) -> None:
        self._definitions = rules.table(MaterialDefinition)
        self._floors, self._ground_shapes, self._truck = floors, ground_shapes, truck

    def get_material(self, position: Point) -> MaterialDefinition:
        """Return the material at `position`. One with art but no definition falls back to wood."""
        return self._definitions.get(self._get_material_id(position), self._definitions["wood"])

    def find_wall_materials(
        self, wall: Segment, floor: int
    ) -> list[tuple[MaterialDefinition, float]]:
        """Return each indoor material beside `wall`, with the heading from wall to room."""
        ax, ay, bx, by = wall
        materials = []
        for room_heading in (compute_heading(bx - ax, by - ay) + turn for turn in (90, -90)):
            dx, dy = compute_direction(room_heading)
            position = Point(
                (ax + bx) / 2 + dx * _WALL_PROBE_DISTANCE,
                (ay + by) / 2 + dy * _WALL_PROBE_DISTANCE,
                floor,
            )
            if (
                space := self._floors[floor].find_space(position.x, position.y)
            ) and not space.room.outdoor:
                materials.append((self.get_material(position), room_heading))
        return materials

    def _get_material_id(self, position: Point) -> str:
        """Return the material id of the room, truck or ground shape at `position`, else "grass"."""
        if space := self._floors[position.floor].find_space(position.x, position.y):
            return space.material
        if self._truck.contains_point(position):
            return "metal"
        for ground in reversed(self._ground_shapes):  # the last shape is drawn on top
            if ground.floor == position.floor and is_in_polygon(
                ground.outline, position.x, position.y
            ):
                return normalize_name(ground.properties.material)
        return "grass"
