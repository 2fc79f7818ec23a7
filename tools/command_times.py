"""Time CLI commands from process start to exit: `python -m tools.command_times [SEED]`.

The seed is random by default. Pass one to reproduce a run.
"""

import sys
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path
from statistics import median

from game.contract.settings import generate_seed
from game.tooling.process_metrics import measure_python_seconds, use_temporary_home

ROOT = Path(__file__).parents[1]
MAP_NAMES, REPEAT_COUNT, SIMULATION_COUNT = ("house", "asylum"), 3, 24


def time_command(*arguments: object, repeat_count: int = REPEAT_COUNT) -> float:
    """Return the median seconds of `repeat_count` runs of `coldspot` with `arguments`."""
    return median(
        measure_python_seconds("-m", "game", *map(str, arguments)) for _ in range(repeat_count)
    )


def time_script(*lines: str) -> float:
    """Return the median seconds of `coldspot run` on a script made of `lines`."""
    Path("timed.scenario").write_text("\n".join(lines))
    return time_command("run", "timed.scenario")


def time_map_commands(map_name: str, seed: int) -> Iterator[tuple[str, float]]:
    """Yield a row label and the seconds for each benchmarked command on `map_name`."""
    start_command = f"start map={map_name} seed={seed}"
    start_with_bots, save_commands = (
        f"{start_command} players=4 bots=3",
        ("save s.json", "record r.json"),
    )
    yield "`run`: start a contract", time_script(start_command)
    yield "`run`: and `shot`", time_script(start_command, "shot frame.png")
    yield "`run`: an hour, idle", time_script(start_command, "wait 3600")
    yield (
        "`run`: ten minutes with three bots, saved and recorded",
        time_script(start_with_bots, "wait 600", *save_commands),
    )
    yield "`run`: `load` that", time_script("load s.json")
    yield "`replay --check` of that", time_command("replay", "r.json", "--check")
    yield "`check` the map", time_command("check", ROOT / "maps" / f"{map_name}.tmx")


def main(seed: int) -> None:
    """Print the timings for `seed` as Markdown."""
    with use_temporary_home() as home_directory, chdir(home_directory):
        print(f"Seed {seed}\n\n| Seconds | {' | '.join(MAP_NAMES)} |\n|---|---|---|")
        for row in zip(*(list(time_map_commands(name, seed)) for name in MAP_NAMES), strict=True):
            print(f"| {row[0][0]} | {' | '.join(f'{seconds:.2f}' for _label, seconds in row)} |")
        print(f"\n`check` a mod: {time_command('check', ROOT / 'examples' / 'ectoplasm'):.2f} s")
        one_job_seconds, two_job_seconds = (
            time_command(
                "simulate",
                f"seed={seed}",
                "--runs",
                SIMULATION_COUNT,
                "--jobs",
                job_count,
                repeat_count=1,
            )
            for job_count in (1, 2)
        )
        print(
            f"`simulate --runs {SIMULATION_COUNT}`: {one_job_seconds:.1f} s, "
            f"with two jobs {two_job_seconds:.1f} s: {one_job_seconds / two_job_seconds:.2f}"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else generate_seed())
