"""Components that any entity on the map can have."""

from game.components.id_types import ObjectId
from game.engine.component import component
from game.engine.geometry import Point


@component("name", write_barrier=True)
class Name:
    """The name by which scripts and logs refer to the entity."""

    text: str


@component("position", write_barrier=True)
class Position:
    """The entity's position in metres. `x` increases to the right, and `y` downward."""

    x: float
    y: float
    floor: int = 0
    z: float = 0.0  # height above the floor

    @property
    def point(self) -> Point:
        """The position as an immutable `Point`, without `z`."""
        return Point(self.x, self.y, self.floor)

    def move_to(self, point: Point) -> None:
        """Set `x`, `y` and `floor` from `point`."""
        self.x, self.y, self.floor = point


@component("facing", write_barrier=True)
class Facing:
    """The entity's orientation."""

    degrees: float = 0.0  # clockwise from the positive x axis


@component("sprite")
class Sprite:
    """The appearance of a passive entity, such as poured salt or broken glass."""

    art: str  # asset name, such as `effects/shards`
    size: tuple[float, float]  # width and depth


@component("thing", write_barrier=True)
class Thing:
    """A prop or fixture from the `objects` table."""

    kind: ObjectId
    size: tuple[float, float]  # width and depth
    mirrored: bool = False
