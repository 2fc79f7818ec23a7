"""Validates a mod's art, sounds, translations and render layers without a window."""

import os
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pygame

from game.components.settings import Settings
from game.contract.contract import Contract
from game.engine.geometry import Point
from game.engine.languages import compile_catalog, find_catalogs
from game.engine.rules import Rules
from game.modding.asset_paths import ASSET_SUFFIXES
from game.site.plan import MapDefinition
from game.ui.audio.mixer import open_audio
from game.ui.desktop.display import open_headless_display
from game.ui.headless.screenshot import render_screenshot
from game.ui.render.decals import decode_tile_image


def validate_mod_assets(rules: Rules, mod_name: str) -> Iterator[str]:
    """Yield an error message for each invalid image, sound or translation of `mod_name`.

    If all images and sounds load, render one frame, so that an error in a render layer is raised.
    """
    open_headless_display()
    mod_directory, has_invalid_media = rules.asset_directories[mod_name], False
    for asset_type, load_asset in (("art", pygame.image.load), ("sounds", pygame.Sound)):
        for path in sorted((mod_directory / asset_type).rglob("*"), key=Path.as_posix):
            if path.suffix not in ASSET_SUFFIXES[asset_type]:
                continue
            if asset_type == "sounds" and not pygame.mixer.get_init():
                os.environ["SDL_AUDIODRIVER"] = "dummy"
                open_audio()
            try:
                load_asset(path)
            except (pygame.error, OSError) as error:
                has_invalid_media = True
                yield f"{path}: {error}"
    for paths in find_catalogs([mod_directory]).values():
        for path in paths:
            yield from compile_catalog(path)[1]
    if not has_invalid_media:
        with closing(Contract.start(rules, Settings())) as contract:
            render_screenshot(contract)


def find_damaged_tile_images(map_definition: MapDefinition) -> list[Point]:
    """Return the position of the first decal of each embedded image that cannot be decoded."""
    open_headless_display()
    first_decals = {decal.image: decal for decal in reversed(map_definition.decals)}
    decals = (
        first_decals.get(image.digest)
        for image in map_definition.images
        if not decode_tile_image(image)
    )
    return [Point(decal.x, decal.y, decal.floor) for decal in decals if decal]
