"""The command line that builds all sounds, or the named ones."""

import argparse
from pathlib import Path

from tools.sounds.mastering import render_recipe
from tools.sounds.ogg import write_ogg
from tools.sounds.recipes import RECIPES

SOUNDS_DIRECTORY = Path(__file__).resolve().parents[2] / "assets" / "sounds"


def main() -> None:
    """Render the requested sounds, and write each file whose audio has changed."""
    parser = argparse.ArgumentParser(prog="python -m tools.sounds", description="Build the sounds.")
    parser.add_argument("ids", nargs="*", metavar="ID", help="sounds to build (default: all)")
    parser.add_argument("--out", type=Path, default=SOUNDS_DIRECTORY, help="output directory")
    arguments = parser.parse_args()
    if unknown_ids := sorted(set(arguments.ids) - set(RECIPES)):
        parser.error(f"no recipe for {', '.join(unknown_ids)}; choose from {', '.join(RECIPES)}")
    arguments.out.mkdir(parents=True, exist_ok=True)
    for sound_id in arguments.ids or RECIPES:
        has_changed = write_ogg(arguments.out / f"{sound_id}.ogg", render_recipe(RECIPES[sound_id]))
        print(f"{sound_id}: {'written' if has_changed else 'unchanged'}")


if __name__ == "__main__":
    main()
