"""The truck: a walled rectangle that is open at the end nearest an exit."""

import math
from dataclasses import dataclass
from functools import cached_property

from game.engine.geometry import Point, Vec, is_in_polygon, iterate_edges, rotate_vector
from game.site.catalog import SiteConfig
from game.site.plan import Shape
from game.site.walls import Wall


@dataclass(frozen=True)
class Truck:
    """The position, size in metres and orientation of the truck's interior."""

    center: Point
    width: float
    length: float
    angle: float  # 0 when the open end is at the top

    def get_position(self, width_fraction: float, length_fraction: float) -> Point:
        """Return the point at fractions of the truck's size, from the left of its open end."""
        dx, dy = rotate_vector(
            (width_fraction - 0.5) * self.width, (length_fraction - 0.5) * self.length, self.angle
        )
        return Point(self.center.x + dx, self.center.y + dy, self.center.floor)

    def get_rectangle(
        self, left: float, top: float, right: float, bottom: float
    ) -> tuple[Vec, ...]:
        """Return the corners of a rectangle whose sides are fractions, as in `get_position`."""
        corners = ((left, top), (right, top), (right, bottom), (left, bottom))
        return tuple(self.get_position(*corner)[:2] for corner in corners)

    def contains_point(self, position: Point) -> bool:
        """Return whether `position` is inside the truck."""
        return position.floor == self.center.floor and is_in_polygon(
            self.outline, position.x, position.y
        )

    @cached_property
    def outline(self) -> tuple[Vec, ...]:
        """The corners of the interior, clockwise from the left of the open end."""
        return self.get_rectangle(0, 0, 1, 1)

    def build_walls(self) -> list[Wall]:
        """Return the two side walls and the bulkhead."""
        left, _open_end, right, bulkhead = iterate_edges(self.outline)
        return [Wall(side, "truck") for side in (left, right, bulkhead)]

    def build_solid_outlines(self, config: SiteConfig) -> list[tuple[Vec, ...]]:
        """Return the outlines of the shelf, the desk and the cab."""
        cab = (0.0, 1.0, 1.0, 1 + config.truck_cab)
        return [
            self.get_rectangle(*rectangle)
            for rectangle in (config.truck_shelf, config.truck_desk, cab)
        ]


# Its floor does not exist. It lets a map without a truck be built, checked and drawn.
PLACEHOLDER_TRUCK = Truck(Point(0, 0, 1000), 1, 1, 0)


def build_truck(shape: Shape, exits: list[Shape]) -> Truck:
    """Return the truck for the rectangle `shape`, with its open end nearest to one of `exits`."""
    width, length = sorted(shape.size)
    angle = shape.angle + (0 if shape.size[1] >= shape.size[0] else 90)
    return min(
        (Truck(shape.point, width, length, (angle + turn) % 360) for turn in (0, 180)),
        key=lambda truck: min(
            math.dist(truck.get_position(0.5, 0)[:2], exit_door.point[:2])
            for exit_door in exits or [shape]
        ),
    )
