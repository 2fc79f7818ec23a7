"""Detection of iroh, without importing it."""

from importlib.util import find_spec


def is_available() -> bool:
    """Return whether iroh is installed. It has no wheel for Intel Macs."""
    return find_spec("iroh") is not None
