"""Prevents Python's cyclic garbage collector from slowing down loading or pausing a contract."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_THRESHOLDS_IN_PLAY = 1000, 1  # of generations 0 and 1


@contextmanager
def pause_gc() -> Iterator[None]:
    """Disable the cyclic garbage collector for the block, then restore its previous state.

    Loading allocates many long-lived objects, and each collection would traverse them all.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            if not gc.get_freeze_count():
                gc.freeze()
                gc.unfreeze()  # moves every object to the oldest generation, with no traversal
            gc.enable()


def collect_and_freeze_gc() -> None:
    """Collect all garbage, then exempt the surviving objects from later collections.

    A full collection over the program and a large map takes several frames. Later collections
    are made small and frequent: with the default thresholds, one of generation 1 traverses over
    20,000 objects, which takes longer than a tick may.
    """
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS_IN_PLAY)
