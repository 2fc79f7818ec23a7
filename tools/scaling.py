"""Run `coldspot bench` on each map and on one ten times the largest: `python -m tools.scaling`.

Each measurement runs in a new process. With a map as argument, only its loading is measured.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from time import process_time
from typing import Any

from game.base import load_rules
from game.components.settings import Settings
from game.contract.contract import Contract
from game.tooling.process_metrics import get_peak_megabytes, use_temporary_home
from game.ui.headless.screenshot import render_screenshot
from tools import big_map


def _print_load_metrics(map_name: str) -> None:
    """Print as JSON the shape count, CPU seconds to the first frame and peak MB of `map_name`.

    The time excludes loading the rules.
    """
    rules = load_rules()
    start_time = process_time()
    contract = Contract.start(rules, Settings(map=map_name))
    render_screenshot(contract, (1920, 1080))
    print(
        json.dumps(
            [len(contract.site.plan.shapes), process_time() - start_time, get_peak_megabytes()]
        )
    )


def _run_json_module(*arguments: str) -> Any:
    """Run `python -m` with `arguments` and parse its last output line as JSON.

    The repository, not the working directory, is first on `sys.path`.
    """
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    output = subprocess.check_output([sys.executable, "-P", "-m", *arguments], env=environment)
    return json.loads(output.splitlines()[-1])


def _measure_map(map_name: str) -> dict[str, str]:
    """Return the formatted measurements of `map_name`, by row label."""
    object_count, load_seconds, loaded_megabytes = _run_json_module("tools.scaling", map_name)
    metrics = _run_json_module("game", "bench", "--json", "--map", map_name)
    frame_ms, baseline_ms, bots = metrics["frame_ms"], metrics["floor_ms"], metrics["bots"]
    return {
        "Baseline, ms": f"{baseline_ms:.2f}",
        "Frame / baseline, median": f"{frame_ms['median'] / baseline_ms:.1f}",
        "Frame / baseline, 99th percentile": f"{frame_ms['p99'] / baseline_ms:.1f}",
        "Reference tick, ms": f"{metrics['reference_tick_ms']:.3f}",
        "Idle tick / reference": f"{metrics['tick_ms'] / metrics['reference_tick_ms']:.1f}",
        "Four bots' tick / reference": f"{bots['tick_ms'] / bots['reference_tick_ms']:.1f}",
        "Four bots' slowest tick, ms": f"{bots['slowest_tick_ms']:.1f}",
        "Start to menu / bare import": f"{metrics['start_ms'] / metrics['import_ms']:.1f}",
        "Peak memory, MB": f"{metrics['peak_mb']:.0f}",
        "Peak memory at 4K, MB": f"{metrics['screens']['4k']['software']['peak_mb']:.0f}",
        "Objects": str(object_count),
        "Load and first frame, s": f"{load_seconds:.2f}",
        "Memory once loaded, MB": f"{loaded_megabytes:.0f}",
    }


def main() -> None:
    """Print a Markdown table with one column per map."""
    with use_temporary_home() as home_directory:
        big_map.write_map(big_map_path := Path(home_directory) / "tenfold.tmj")
        columns = {
            Path(map_name).stem: _measure_map(map_name)
            for map_name in (*load_rules().maps, str(big_map_path))
        }
    print(f"| | {' | '.join(columns)} |\n{'|---' * (1 + len(columns))}|")
    for row_label in columns["house"]:
        print(f"| {row_label} | {' | '.join(column[row_label] for column in columns.values())} |")


if __name__ == "__main__":
    _print_load_metrics(sys.argv[1]) if sys.argv[1:] else main()
