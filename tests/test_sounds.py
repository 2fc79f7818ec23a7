"""Tests of the sound files, decoded with the game's mixer."""

from collections import Counter

import numpy as np
import pygame
import pytest
from pytest import approx

from game.base import load_rules
from game.components.interaction import InteractionDefinition
from game.components.noise import SoundDefinition
from game.engine.geometry import Point
from game.modding.asset_paths import find_asset
from game.site.materials import MaterialDefinition
from game.testing import Lab
from tests.support import START_INVESTIGATION_SCRIPT, TEST_MAP_PATH, list_emitted_sounds
from tools.contact_sheet import ART_DIRECTORY
from tools.sounds.mastering import measure_loudness
from tools.sounds.recipes import RECIPES
from tools.sounds.timeline import SAMPLE_RATE

RULES = load_rules()
SILENCE_THRESHOLD = 10 ** (-50 / 20)


@pytest.fixture(scope="module")
def decoded_sounds():
    """Return the samples of each sound file by id, scaled from -1 to 1."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SDL_AUDIODRIVER", "dummy")
        pygame.mixer.quit()
        pygame.mixer.init(SAMPLE_RATE, size=-16, channels=1, allowedchanges=0)
    paths = {
        sound_id: find_asset(RULES.asset_directories, "sounds", sound_id)
        for sound_id in RULES.table(SoundDefinition)
    }
    signals = {
        sound_id: pygame.sndarray.array(pygame.Sound(path)) / 2**15
        for sound_id, path in paths.items()
    }
    pygame.mixer.quit()
    return signals


def test_every_sound_has_a_recipe_and_no_two_are_the_same(decoded_sounds):
    assert set(decoded_sounds) == set(RECIPES)
    assert len({signal.tobytes() for signal in decoded_sounds.values()}) == len(decoded_sounds)


def test_no_sound_clips(decoded_sounds):
    assert [
        sound_id
        for sound_id, signal in decoded_sounds.items()
        if np.abs(signal).max() > 10 ** (-1 / 20)
    ] == []


def test_one_shot_sounds_begin_and_end_in_silence(decoded_sounds):
    ends = {
        sound_id: signal[[0, -1]]
        for sound_id, signal in decoded_sounds.items()
        if not RECIPES[sound_id].is_loop
    }
    assert [
        sound_id
        for sound_id, end_samples in ends.items()
        if np.abs(end_samples).max() > SILENCE_THRESHOLD
    ] == []


@pytest.mark.parametrize(
    "sound_id", [sound_id for sound_id, recipe in RECIPES.items() if recipe.is_loop]
)
def test_a_loop_has_no_discontinuity_at_its_seam(decoded_sounds, sound_id):
    signal = decoded_sounds[sound_id]
    assert abs(signal[0] - signal[-1]) <= np.percentile(np.abs(np.diff(signal)), 99)


def test_each_sound_is_within_a_decibel_of_its_target_loudness(decoded_sounds):
    expected = {sound_id: recipe.loudness_db for sound_id, recipe in RECIPES.items()}
    # Lengths that are multiples of 4096 keep the FFTs fast.
    padded = {
        sound_id: np.pad(signal, (0, -len(signal) % 4096))
        for sound_id, signal in decoded_sounds.items()
    }
    assert {sound_id: measure_loudness(signal) for sound_id, signal in padded.items()} == approx(
        expected, abs=1
    )


def test_no_two_kinds_of_interaction_share_a_sound():
    use_counts = Counter(
        definition.sound
        for definition in RULES.table(InteractionDefinition).values()
        if definition.sound
    )
    assert [sound_id for sound_id, count in use_counts.items() if count > 1] == []


def test_a_switch_has_different_sounds_for_on_and_off():
    with Lab(map=str(TEST_MAP_PATH), ghost="demon") as lab:
        lab.run(
            f"{START_INVESTIGATION_SCRIPT}tp ghost 8 10" + "\nghost interact kitchen_switch" * 2
        )
        assert list_emitted_sounds(lab)[-2:] == ["switch", "switch_off"]


def test_every_floor_texture_has_a_material():
    assert {file.stem for file in ART_DIRECTORY.glob("floors/*.svg")} == set(
        RULES.table(MaterialDefinition)
    )


def test_a_footstep_uses_the_material_drawn_at_its_position():
    with Lab(map="campsite") as lab:
        site = lab.contract.site
        positions = {
            name: site.get_room_center(site.rooms[name]) for name in ("Bell Tent", "Jetty")
        }
        positions |= {
            "truck": site.truck.center,
            "drive": Point(24, 45, 0),
            "woods": Point(9, 45, 0),
        }
        assert {
            name: site.materials.get_material(position).step for name, position in positions.items()
        } == {
            "Bell Tent": "step_canvas",
            "Jetty": "step_planks",
            "truck": "step_metal",
            "drive": "step_gravel",
            "woods": "step_grass",
        }
