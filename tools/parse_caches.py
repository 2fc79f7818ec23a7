"""Caches for the parsers that tests call again and again on the same input."""

import pickle
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any
from unittest.mock import patch

import pygame

from game import loading
from game.base import build_base_source, load_rules
from game.engine.rules import Rules
from game.modding.loader import ModSource, build_game_definition
from game.site.plan import MapDefinition
from game.site.tiled import reader

_ROOT = Path(__file__).parents[1]
_CONSTANT_MAP_DIRECTORIES = (_ROOT / "maps", _ROOT / "tests" / "scenarios")
_MAX_CACHED_PIXELS = 256 * 256

_parse_toml, _rasterize_svg = tomllib.loads, pygame.image.load_sized_svg
_read_plan = reader.read_plan
_read_cached_plan = cache(_read_plan)


@contextmanager
def cache_parsers() -> Iterator[None]:
    """Reuse parsed TOML, rasterized SVG, the repository's maps and the base rules in the block.

    TOML and SVG are cached by content, and each caller gets its own copy. Plans and rules are
    immutable, and the game reuses a site for as long as both are the same.
    """
    with (
        patch.object(tomllib, "loads", _load_toml),
        patch.object(pygame.image, "load_sized_svg", _load_svg),
        patch.object(reader, "read_plan", _load_plan),
        patch.object(loading, "build_game_definition", _build_rules),
    ):
        yield


def _load_toml(text: str, **options: Any) -> Any:
    """Return what `tomllib.loads` returns, from the cache if there are no `options`."""
    return _parse_toml(text, **options) if options else pickle.loads(_pickle_toml(text))


@lru_cache(maxsize=256)
def _pickle_toml(text: str) -> bytes:
    """Return the parsed TOML `text` as a pickle, which loads faster than `deepcopy` copies."""
    return pickle.dumps(_parse_toml(text))


def _load_svg(file: Any, size: tuple[int, int]) -> pygame.Surface:
    """Return what `load_sized_svg` returns, from the cache if `file` is a path and `size` small."""
    if not isinstance(file, Path) or size[0] * size[1] > _MAX_CACHED_PIXELS:
        return _rasterize_svg(file, size)
    return _rasterize_content(file.read_bytes(), tuple(size)).copy()


@lru_cache(maxsize=2048)
def _rasterize_content(content: bytes, size: tuple[int, int]) -> pygame.Surface:
    """Return the SVG `content` at the largest size that fits in `size`."""
    return _rasterize_svg(BytesIO(content), size)


def _load_plan(path: Path) -> MapDefinition:
    """Return what `read_plan` returns, from the cache if no test edits the directory of `path`."""
    return (_read_cached_plan if path.parent in _CONSTANT_MAP_DIRECTORIES else _read_plan)(path)


def _build_rules(sources: Sequence[ModSource]) -> Rules:
    """Return the rules of `sources`, from the cache if the base game is the only one."""
    return load_rules() if sources == [build_base_source()] else build_game_definition(sources)
