"""A version 1 plan names its tile images by absolute path."""

import base64
import copy
import json
import os

import pygame
import pytest

from game.site import tile_images
from game.site.plan import MapDefinition
from game.site.plan_migrations import migrate_plan_v1_to_v2


def build_v1_plan(*paths):
    """Return a raw version 1 plan with one decal for each of the image `paths`."""
    decal = {"floor": 0, "x": 1, "y": 1, "size": [1, 1], "part": None, "flips": [False] * 3}
    decals = [decal | {"image": str(path)} for path in paths]
    return {"name": "a", "size": "small", "bounds": [0, 0, 9, 9], "shapes": [], "decals": decals}


def write_image(path, size=(4, 2)):
    """Write a black image of `size` pixels to `path`, and return `path`."""
    pygame.image.save(pygame.Surface(size), path)
    return path


def test_equal_images_are_embedded_once_and_no_path_remains(tmp_path):
    first, second = write_image(tmp_path / "a.png"), write_image(tmp_path / "b.png")
    original = build_v1_plan(first, second, first)
    unchanged = copy.deepcopy(original)
    migrated = migrate_plan_v1_to_v2(original)
    plan = MapDefinition.model_validate(migrated)
    [image] = plan.images
    assert (base64.b64decode(image.data), image.width, image.height) == (first.read_bytes(), 4, 2)
    assert [decal.image for decal in plan.decals] == [image.digest] * 3
    assert tmp_path.name not in json.dumps(migrated)
    assert original == unchanged


def test_an_unusable_path_is_dropped_and_the_plan_loads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text.png").write_text("not an image")
    (tmp_path / "directory.png").mkdir()
    write_image(tmp_path / "a.png").copy(tmp_path / "a.key")
    (tmp_path / "large.png").write_bytes((tmp_path / "a.png").read_bytes() + bytes(16_000_000))
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe.png")
    names = ("missing.png", "text.png", "directory.png", "a.key", "large.png", "pipe.png", "\0.png")
    paths = [*(tmp_path / name for name in names), "a.png"]
    plan = MapDefinition.model_validate(migrate_plan_v1_to_v2(build_v1_plan(*paths)))
    assert (plan.images, [decal.image for decal in plan.decals]) == ((), [""] * len(paths))


def test_only_the_image_that_passes_a_limit_is_dropped(tmp_path, monkeypatch):
    monkeypatch.setattr(tile_images, "MAX_IMAGE_PIXELS", 20)
    paths = [write_image(tmp_path / f"{side}.png", (side, side)) for side in (3, 4, 2)]
    plan = MapDefinition.model_validate(migrate_plan_v1_to_v2(build_v1_plan(*paths)))
    assert [bool(decal.image) for decal in plan.decals] == [True, False, True]


@pytest.mark.parametrize("decals", [[], None, "a", [3], [{"image": None}]])
def test_a_plan_with_no_valid_decals_is_unchanged(decals):
    plan = build_v1_plan() | {"decals": decals}
    assert migrate_plan_v1_to_v2(plan) == plan
