"""`coldspot play`: opens the window on a new contract."""

from typing import Annotated

import typer

from game.cli.options import ModsOption, RendererOption
lazy from game.loading import ModSelection
lazy from game.ui import launch


def play_contract(
    settings: Annotated[list[str] | None, typer.Argument(metavar="[SETTING=VALUE]...")] = None,
    lab: Annotated[bool, typer.Option("--lab", help="With overlays and the console.")] = False,
    mods: ModsOption = None,
    renderer: RendererOption = None,
) -> None:
    """Go straight into a contract, as in: coldspot play difficulty=amateur ghost=jinn"""
    launch.launch_contract(ModSelection(mods or []), settings or [], lab, renderer)
