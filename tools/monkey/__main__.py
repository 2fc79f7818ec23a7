"""The command line of the monkey tester."""

import sys
import traceback
from collections import Counter
from contextlib import closing
from itertools import islice
from typing import Annotated

import typer

from tools.monkey.run import collect_scene_names, run_monkey


def main(
    seed: Annotated[int, typer.Option(help="The first seed.")] = 0,
    seeds: Annotated[
        int, typer.Option(min=1, help="The number of seeds. Each has a new profile.")
    ] = 1,
    frames: Annotated[int, typer.Option(min=1, help="The number of frames per seed.")] = 5000,
    pace: Annotated[int, typer.Option(min=0, help="The mean idle frames between inputs.")] = 0,
    tour: Annotated[
        bool, typer.Option("--tour", help="Stop when every scene has been shown.")
    ] = False,
) -> None:
    """Send random input to every scene, without a window, and report any exception."""
    scene_names, failure_count = collect_scene_names(), 0
    frames_by_scene: Counter[str] = Counter()
    for current_seed in range(seed, seed + seeds):
        initial_frame_count = frames_by_scene.total()
        try:
            with closing(run_monkey(current_seed, pace)) as scene_stream:
                for scene_name in islice(scene_stream, frames):
                    frames_by_scene[scene_name] += 1
                    if tour and frames_by_scene.keys() >= scene_names:
                        break
        except Exception:
            failure_count += 1
            frame_count = frames_by_scene.total() - initial_frame_count + 1
            replay_options = f"--seed {current_seed} --pace {pace} --frames {frame_count}"
            print(f"{traceback.format_exc()}To repeat it: python -m tools.monkey {replay_options}")
        print(
            f"After seed {current_seed}: {frames_by_scene.total()} frames, "
            f"{failure_count} seeds failed",
            flush=True,
        )
        if tour and frames_by_scene.keys() >= scene_names:
            break
    for scene_name in sorted(scene_names):
        print(f"{scene_name:<20}{frames_by_scene[scene_name]:>9}")
    sys.exit(bool(failure_count))


if __name__ == "__main__":
    typer.run(main)
