"""Coldspot. `game.base` lists its features, and docs/architecture.md describes its design."""

__version__ = "0.1.0"  # as in pyproject.toml; parsing the package metadata would slow every start
