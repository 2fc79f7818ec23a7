"""Fixtures that write mods and capture their load errors."""

from functools import partial

import pytest

from game.engine.errors import BadInput
from game.testing import load_mods
from tests.modding.mod_files import write_mod


@pytest.fixture
def create_mod(tmp_path):
    """Return `write_mod` with `tmp_path` as the parent directory."""
    return partial(write_mod, tmp_path)


@pytest.fixture
def get_load_error():
    """Return a function that loads mod directories and returns the `BadInput` message."""

    def load_and_capture_error(*mod_directories):
        with pytest.raises(BadInput) as raised:
            load_mods(*mod_directories)
        return str(raised.value)

    return load_and_capture_error
