"""Measure the start-up and tick overhead of fifty small mods: `python -m tools.mod_cost`.

Each mod is the output of `coldspot mod new`: a ghost, a config section, a component and a system.
"""

import resource
import subprocess
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from statistics import median
from time import perf_counter

from game.cli.mods import create_mod
from game.engine.ids import BASE, get_id_owner
from game.testing import Lab, load_mods
from game.tooling.process_metrics import use_temporary_home

MOD_COUNT, START_COUNT, TICK_COUNT = 50, 9, 3000
SCRIPTS = {
    "Start-up, to the first frame": "start ghost=spirit\nshot frame.png\n",
    "Start-up, with no picture": "start ghost=spirit\n",
}


def _get_child_cpu_seconds() -> float:
    """Return the total user and system CPU time of the child processes that have exited."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_startup(working_directory: Path, script: str, mod_directories: Sequence[Path]) -> float:
    """Return the CPU seconds of a new process that runs `script` with `mod_directories` loaded."""
    initial_cpu_seconds = _get_child_cpu_seconds()
    subprocess.run(
        [
            sys.executable,
            "-P",
            "-m",
            "game",
            "run",
            "-",
            *(f"--mod={mod_directory}" for mod_directory in mod_directories),
        ],
        input=script.encode(),
        cwd=working_directory,
        check=True,
    )
    return _get_child_cpu_seconds() - initial_cpu_seconds


def time_tick(lab: Lab) -> tuple[float, float]:
    """Step `lab` once. Return the seconds in total, and the seconds excluding the mods' systems."""
    system_times: list[tuple[str, float]] = []
    start_time = perf_counter()
    lab.world.step(lambda name, seconds: system_times.append((name, seconds)))
    total_seconds = perf_counter() - start_time
    return total_seconds, total_seconds - sum(
        seconds for name, seconds in system_times if get_id_owner(name) != BASE
    )


def print_row(label: str, sample_pairs: Sequence[Sequence[float]]) -> None:
    """Print the medians and the overhead of `sample_pairs`: seconds without mods and with mods."""
    baseline_ms, modded_ms = (1000 * median(times) for times in zip(*sample_pairs, strict=True))
    overhead = modded_ms / baseline_ms - 1
    print(f"{label:32}{baseline_ms:10.3f}{modded_ms:10.3f}{overhead:+8.0%}")


def main() -> None:
    """Create `MOD_COUNT` mods in a temporary directory and print the comparison table."""
    print(f"{'Median, ms':32}{'No mods':>10}{f'{MOD_COUNT} mods':>10}")
    with use_temporary_home() as home_directory:
        mod_directories = [Path(home_directory, f"small_{index}") for index in range(MOD_COUNT)]
        with redirect_stdout(StringIO()):
            for mod_directory in mod_directories:
                create_mod(mod_directory)
        # Interleave the runs with and without mods, so that machine load affects both equally.
        for label, script in SCRIPTS.items():
            startup_samples = [
                [
                    time_startup(Path(home_directory), script, enabled_mods)
                    for enabled_mods in ([], mod_directories)
                ]
                for _ in range(START_COUNT)
            ]
            print_row(label, startup_samples)
        with (
            Lab(ghost="spirit") as baseline_lab,
            Lab(load_mods(*mod_directories), ghost="spirit") as modded_lab,
        ):
            for lab in (baseline_lab, modded_lab):
                lab.run("door front open\ntp p1 Kitchen\nset p1.unkillable true")
            tick_samples = [
                (time_tick(baseline_lab), time_tick(modded_lab)) for _ in range(TICK_COUNT)
            ]
        print_row(
            "A tick", [(without_mods[0], with_mods[0]) for without_mods, with_mods in tick_samples]
        )
        print_row(
            "A tick, less their own systems",
            [(without_mods[1], with_mods[1]) for without_mods, with_mods in tick_samples],
        )


if __name__ == "__main__":
    main()
