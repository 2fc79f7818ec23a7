"""Regenerate the tables of docs/balance.md: `python -m tools.balance DIRECTORY`.

The JSON result of each simulation is cached in DIRECTORY, and a cached one is not run again.
"""

import json
import subprocess
import sys
from pathlib import Path

from game.base import load_rules
from game.components.gear import GearDefinition
from game.tooling.balance_report import format_summary_table, summarize_by_ghost, summarize_trials
from game.tooling.bot_trial import Trial

PAGE_PATH = Path(__file__).resolve().parents[1] / "docs" / "balance.md"
GENERATED_MARKER = "<!-- The rest is written by `python -m tools.balance`. -->"
COMMON_ARGUMENTS = "seed=1000 --runs 48 --every-ghost --json"
SETTINGS_BY_MAP = {
    name: f"map={name}" for name in ("house", "farmhouse", "campsite", "school", "prison", "asylum")
}
SUPPLIED_GEAR_IDS = ",".join(
    key for key, gear in load_rules().table(GearDefinition).items() if gear.supplied
)
SETTINGS_BY_DIFFICULTY = {
    "quick, alone": "difficulty=quick players=1",
    "quick": "difficulty=quick",
    "amateur": "map=house",
    "amateur, free tools": f"tier=1 loadout={SUPPLIED_GEAR_IDS}",
    **{
        name: f"difficulty={name}"
        for name in ("intermediate", "professional", "nightmare", "insanity")
    },
}


def _load_or_run_trials(cache_directory: Path, settings: str) -> list[Trial]:
    """Return the trials of `coldspot simulate` with `settings`, cached in `cache_directory`."""
    cache_path = cache_directory / f"{settings.partition(' loadout')[0]}.json"
    if not cache_path.exists():
        arguments = f"{settings} {COMMON_ARGUMENTS}".split()
        command = [sys.executable, "-P", "-m", "game", "simulate", *arguments]
        cache_path.write_bytes(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return [Trial(**trial) for trial in json.loads(cache_path.read_bytes())["contracts"]]


def main(cache_directory: Path) -> None:
    """Replace everything after `GENERATED_MARKER` in the page with up-to-date tables."""
    cache_directory.mkdir(exist_ok=True)
    rules = load_rules()
    trials_by_map = {
        name: _load_or_run_trials(cache_directory, settings)
        for name, settings in SETTINGS_BY_MAP.items()
    }
    trials_by_difficulty = {
        name: _load_or_run_trials(cache_directory, settings)
        for name, settings in SETTINGS_BY_DIFFICULTY.items()
    }
    all_map_trials = [trial for trials in trials_by_map.values() for trial in trials]
    sections = [
        "### By map, on Amateur",
        format_summary_table(
            rules,
            "map",
            {name: summarize_trials(rules, trials) for name, trials in trials_by_map.items()},
        ),
        "### By difficulty, in the house",
        format_summary_table(
            rules,
            "difficulty",
            {
                name: summarize_trials(rules, trials)
                for name, trials in trials_by_difficulty.items()
            },
        ),
        "### By ghost, on Amateur and all six maps",
        format_summary_table(
            rules,
            "ghost",
            {
                **summarize_by_ghost(rules, all_map_trials),
                "all": summarize_trials(rules, all_map_trials),
            },
        ),
    ]
    introduction = PAGE_PATH.read_text(encoding="utf-8").partition(GENERATED_MARKER)[0]
    PAGE_PATH.write_text(
        introduction + "\n\n".join([GENERATED_MARKER, *sections]) + "\n",
        encoding="utf-8",
        newline="\n",
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
