"""The same seed and actions produce the same contract state."""

import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.components.ghost import Manifesting
from game.components.hunt import Hunting
from game.components.interaction import Projectile

SETUP_SCRIPT = (
    "door front open\ntp p1 9 11\ntp p2 Hall\ntp ghost 8 11\ngive p1 emf_reader\npress p1 use\n"
)
SITUATIONS = {
    "calm": ("key p2 up on", None),
    "throw": ("ghost interact cup", Projectile),
    "manifestation": ("ghost manifest", Manifesting),
    "hunt": ("ghost hunt\nkey p1 right on", Hunting),
}
GHOST_STRATEGY = st.sampled_from(["spirit", "poltergeist", "jinn", "yurei"])


def assert_loaded_copy_matches(start, directory, lab):
    """Assert that `lab` and a copy loaded from its save have equal events and hashes for 8 s."""
    path, loaded = directory / "save.json", start()
    lab.run(f'save "{path}"')
    loaded.run(f'load "{path}"')
    assert loaded["hash"] == lab["hash"]
    event_count_at_save = len(lab.recorder.events)
    for instance in (lab, loaded):
        instance.run("wait 5\nspawn cup 9 10\nghost interact\nghost power\nwait 3")
    assert loaded.recorder.events == lab.recorder.events[event_count_at_save:]
    assert loaded["hash"] == lab["hash"]


@pytest.mark.parametrize("situation", SITUATIONS)
@settings(max_examples=10)
@given(
    ghost=GHOST_STRATEGY,
    seed=st.integers(0, 2**32),
    initial_ticks=st.integers(0, 60),
    data=st.data(),
)
def test_save_and_load_matches_an_uninterrupted_run(
    start, tmp_path, situation, ghost, seed, initial_ticks, data
):
    trigger_script, expected_component = SITUATIONS[situation]
    lab = start(
        f"ghost freeze\nwait {initial_ticks / 30}", ghost=ghost, seed=seed, players=2, grace=1
    )
    lab.run(
        f"{SETUP_SCRIPT}set p1.unkillable true\nset p2.unkillable true\n"
        f"ghost thaw\n{trigger_script}"
    )
    lab.run_ticks(
        data.draw(st.integers(0, 3 if expected_component in (Projectile, Manifesting) else 240))
    )
    assert expected_component is None or lab.world.each(expected_component)
    assert_loaded_copy_matches(start, tmp_path, lab)


def test_interleaved_contracts_are_independent(start):
    def start_two_labs():
        script = SETUP_SCRIPT + "ghost hunt"
        return [start(script, ghost="poltergeist", players=2, seed=seed) for seed in (1, 2)]

    sequential, interleaved = start_two_labs(), start_two_labs()
    for lab in sequential:
        lab.run_ticks(300)
    for _tick in range(300):
        for lab in interleaved:
            lab.run_ticks()
    assert [lab.build_recording() for lab in interleaved] == [
        lab.build_recording() for lab in sequential
    ]
    assert sequential[0]["hash"] != sequential[1]["hash"]


def test_output_is_independent_of_the_hash_seed_and_of_rendering(start, tmp_path):
    lab = start(ghost="poltergeist", map="house", players=2, sanity=20, setup=0)
    room = lab["ghost.favorite"]
    start_command = "start ghost=poltergeist players=2 sanity=20 setup=0"
    script = f'tp p1 "{room}"\nghost manifest\nwait 20\nghost hunt\nwait 5\nRENDER\nwait 30\n'
    outputs = []
    for hash_seed, render_command in (("1", ""), ("2", "shot a.png")):
        result = subprocess.run(
            [sys.executable, "-m", "game", "run", "-", "--json"],
            input=f"{start_command}\n{script.replace('RENDER', render_command)}get hash",
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            cwd=tmp_path,
            capture_output=True,
            text=True,
            check=True,
        )
        outputs.append(result.stdout)
    lab.run(script.replace("RENDER", ""))
    assert outputs[0] == outputs[1]
    assert lab["hash"] in outputs[0].splitlines()[-1]
