"""Expands ranges of indices into flat arrays, which replaces a nested loop in numpy code."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

IntegerArray = NDArray[np.int64]

_BATCH_SIZE = 1 << 14  # small enough for the temporary arrays to stay in the CPU cache


def expand_ranges(starts: IntegerArray, counts: IntegerArray) -> tuple[IntegerArray, IntegerArray]:
    """Return `row` and `starts[row] + offset` for each row and each offset below `counts[row]`."""
    rows = np.repeat(np.arange(len(counts)), counts)
    return rows, np.arange(len(rows)) + (starts - np.cumsum(counts) + counts)[rows]


def iterate_range_batches(
    starts: IntegerArray, counts: IntegerArray
) -> Iterator[tuple[IntegerArray, IntegerArray]]:
    """Yield the result of `expand_ranges` in batches of whole rows, to bound memory use."""
    batch_numbers = np.cumsum(counts) // _BATCH_SIZE
    for first, end in pairwise([0, *np.flatnonzero(np.diff(batch_numbers)) + 1, len(counts)]):
        rows, values = expand_ranges(starts[first:end], counts[first:end])
        yield rows + first, values
