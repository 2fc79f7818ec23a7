"""Constrained Delaunay triangulation of a region, with exact integer predicates."""

from game.site.derived_geometry import Triangulation
from game.site.index_ranges import IntegerArray
from game.site.sweep import SweepOrder, orient_edges

_Corners = tuple[int, int, int]  # vertex indices, clockwise


def triangulate_region(boundary: IntegerArray, floor: int) -> Triangulation:
    """Triangulate a result of `subtract_regions`. The order of its edges has no effect."""
    xs, ys, triangles = _triangulate_by_sweep(boundary)
    triangles = _flip_to_delaunay(xs, ys, triangles)
    return Triangulation.model_construct(
        floor=floor,
        coordinates=tuple([*vertex for vertex in zip(xs, ys, strict=True)]),
        indices=tuple([*corners for corners in triangles]),
    )


def _triangulate_by_sweep(boundary: IntegerArray) -> tuple[list[int], list[int], list[_Corners]]:
    """Return the vertices in sweep order, and some triangulation of them.

    Each interval between active edges has two reflex chains, which run from the starts of its
    top and bottom edges to its latest vertex. Intervals of odd index are inside the region.
    """
    xs: list[int] = []
    ys: list[int] = []
    triangles: list[_Corners] = []
    intervals: list[tuple[list[int], list[int]]] = [([], [])]

    def extend_chain(chain: list[int], sign: int) -> None:
        """Cut a triangle off `chain` for each convex corner, then append `vertex`.

        `sign` is -1 for a top chain and 1 for a bottom chain.
        """
        while len(chain) > 1:
            a, b = chain[-2], chain[-1]
            if sign * ((xs[b] - xs[a]) * (y - ys[a]) - (ys[b] - ys[a]) * (x - xs[a])) <= 0:
                break
            triangles.append((a, b, vertex) if sign > 0 else (b, a, vertex))
            chain.pop()
        chain.append(vertex)

    for vertex, event in enumerate(SweepOrder(orient_edges(boundary)[0]).iterate_events()):
        x, y, first, ending_count, starting_count = event
        xs.append(x)
        ys.append(y)
        last = first + ending_count
        for top_chain, bottom_chain in intervals[first | 1 : last + 1 : 2]:
            extend_chain(top_chain, -1)
            extend_chain(bottom_chain, 1)
        chain, opened = intervals[first][0], []
        for _edge in range(starting_count):
            opened.append((chain, [vertex]))
            chain = [vertex]
        intervals[first : last + 1] = [*opened, (chain, intervals[last][1])]
    return xs, ys, triangles


def _flip_to_delaunay(xs: list[int], ys: list[int], triangles: list[_Corners]) -> list[_Corners]:
    """Apply Lawson's edge flips. A diagonal of four cocircular vertices is left as it is."""
    apexes: list[dict[int, int]] = [{} for _x in xs]  # apexes[a][b] is c, for triangle (a, b, c)
    for a, b, c in triangles:
        apexes[a][b], apexes[b][c], apexes[c][a] = c, a, b
    pending = [(a, b) for a, ends in enumerate(apexes) for b in ends if a < b and a in apexes[b]]
    points = [complex(x, y) for x, y in zip(xs, ys, strict=True)]
    while pending:
        a, b = pending.pop()
        from_a, from_b = apexes[a], apexes[b]
        if b not in from_a or a not in from_b:
            continue
        c, d = from_a[b], from_b[a]
        # Each apex's angle, as the dot and cross products of its edges. They are exact in floats.
        at_c = (points[a] - points[c]).conjugate() * (points[b] - points[c])
        at_d = (points[b] - points[d]).conjugate() * (points[a] - points[d])
        # d is in the circumcircle of a, b and c if the sine of the two angles' sum is negative.
        # Rounding never reverses the order of two products, so only a tie needs integers.
        left, right = at_c.real * at_d.imag, -at_c.imag * at_d.real
        if left < right or (
            left == right and int(at_c.real) * int(at_d.imag) < -int(at_c.imag) * int(at_d.real)
        ):
            del from_a[b], from_b[a]
            from_c, from_d = apexes[c], apexes[d]
            from_a[d], from_d[c], from_c[a] = c, a, d
            from_b[c], from_c[d], from_d[b] = d, b, c
            pending += (a, d), (d, b), (b, c), (c, a)
    return sorted(
        [(a, b, c) for a, ends in enumerate(apexes) for b, c in ends.items() if a < b and a < c]
    )
