"""Measures the run time of a new process, and the peak memory of this one."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter


@contextmanager
def use_temporary_home() -> Iterator[str]:
    """Yield a temporary `COLDSPOT_HOME`, with dummy video and audio drivers.

    The settings are environment variables, so child processes inherit them.
    """
    original_environment = os.environ.copy()
    with TemporaryDirectory() as home_directory:
        os.environ.update(
            COLDSPOT_HOME=home_directory, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy"
        )
        # Cache bytecode, as an installed game does, even if the source directory is read-only.
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=home_directory)
        try:
            yield home_directory
        finally:
            os.environ.clear()
            os.environ.update(original_environment)


def measure_python_seconds(*arguments: str) -> float:
    """Return the run time of a new interpreter with `arguments`. -P omits the working directory."""
    start_time = perf_counter()
    subprocess.run([sys.executable, "-P", *arguments], check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - start_time


def get_peak_megabytes() -> float | None:
    """Return the peak resident memory of this process, or None on Windows."""
    if sys.platform == "win32":
        return None
    if sys.platform == "linux":  # there, `ru_maxrss` includes the peak of the parent process
        status_fields = Path("/proc/self/status").read_bytes().partition(b"VmHWM:")[2].split()
        return int(status_fields[0]) * 1024 / 1e6
    import resource

    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_per_unit / 1e6
