"""Speeds up the project's own tests. The root `conftest.py` must also work when copied alone."""

import gc

import pytest

from tools.parse_caches import cache_parsers

GC_ALLOCATION_THRESHOLD = 50_000


@pytest.hookimpl(wrapper=True)
def pytest_runtestloop():
    """Share parsed data, art and maps between tests, and collect garbage less often."""
    gc.set_threshold(GC_ALLOCATION_THRESHOLD)
    with cache_parsers():
        return (yield)
