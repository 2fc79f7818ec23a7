"""Collects a map's errors, so that reading and building can continue and report them all."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from game.engine.errors import MAX_ERRORS_SHOWN, BadInput, add_error_context
from game.engine.geometry import Point
from game.engine.text import _
from game.site.plan import Shape


class MapProblem(NamedTuple):
    """An error message, with the position to mark on the floor plan if there is one."""

    message: str
    position: Point | None


class ProblemList(list[MapProblem]):
    """The problems of one map, in order of discovery."""

    def add_problem(self, shape: Shape | None, message: str, position: Point | None = None) -> None:
        """Add `message`, prefixed with `shape` if given.

        `position` defaults to the shape's center.
        """
        self.append(
            MapProblem(f"{shape}: {message}", position or shape.point)
            if shape
            else MapProblem(message, position)
        )

    @contextmanager
    def collect_errors(self, source: object, position: Point | None = None) -> Iterator[None]:
        """Catch a `BadInput` that the block raises, and add it as a problem prefixed with `source`.

        The problem is located at `source` if that is a `Shape`, and otherwise at `position`.
        """
        try:
            with add_error_context(source):
                yield
        except BadInput as error:
            self.append(
                MapProblem(str(error), source.point if isinstance(source, Shape) else position)
            )

    def raise_if_any(self) -> None:
        """Raise one `BadInput` that lists the first problems, unless the list is empty."""
        lines = [problem.message for problem in self[:MAX_ERRORS_SHOWN]]
        if len(self) > len(lines):
            lines.append(_("`coldspot check` lists all {count} problems", count=len(self)))
        if lines:
            raise BadInput("\n".join(lines))


def check_limit(count: int, limit: int, item_name: str) -> None:
    """Raise `BadInput` if `count` exceeds `limit`. `item_name` is a translated plural noun."""
    if count > limit:
        raise BadInput(_("more than the limit of {most:,} {what}", most=limit, what=item_name))
