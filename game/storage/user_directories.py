"""Paths in the user data directory."""

import os
from datetime import datetime
from itertools import count
from pathlib import Path

lazy import platformdirs


def get_user_data_directory() -> Path:
    """Return `$COLDSPOT_HOME` if it is set and not empty, else the platform's data directory."""
    override = os.environ.get("COLDSPOT_HOME")
    return Path(override) if override else platformdirs.user_data_path("coldspot", appauthor=False)


def build_timestamped_path(subdirectory: str, suffix: str) -> Path:
    """Return an unused path in `subdirectory` of the user data directory.

    Its name is the local date and time, a copy number if one is needed, and `suffix`.
    """
    timestamp = datetime.now().strftime("%Y-%m-%d_%H-%M-%S")
    names = (
        f"{timestamp}_{copy_number}" if copy_number > 1 else timestamp for copy_number in count(1)
    )
    paths = (get_user_data_directory() / subdirectory / f"{name}{suffix}" for name in names)
    return next(path for path in paths if not os.path.lexists(path))
