"""The root command, which imports a subcommand's module only when that subcommand is used."""

from collections.abc import Callable
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from game.cli.options import ModsOption, RendererOption
from game.engine.errors import BadInput
from game.engine.memory import pause_gc
from game.engine.text import _
lazy from game.cli import bench, check, coop, maps, mods, play, replay, run, simulate
lazy from game.loading import ModSelection

# Each loader returns the subcommand's function, or the app of a group of subcommands.
_COMMAND_LOADERS: dict[str, Callable[[], Callable[..., Any]]] = {
    "play": lambda: play.play_contract,
    "host": lambda: coop.host_group,
    "join": lambda: coop.join_group,
    "run": lambda: run.run_scripts,
    "replay": lambda: replay.replay_recording,
    "simulate": lambda: simulate.simulate_contracts,
    "check": lambda: check.check_paths,
    "bench": lambda: bench.run_benchmarks,
    "mod": lambda: mods.app,
    "map": lambda: maps.app,
}


class _LazyGroup(TyperGroup):
    """A group that builds each subcommand of `_COMMAND_LOADERS` on request."""

    def __init__(self, **attributes: Any) -> None:
        """Add a placeholder for each name, which Typer lists and suggests after a typo."""
        super().__init__(**attributes)
        self.commands = {name: TyperCommand(name) for name in _COMMAND_LOADERS}

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """Import and return the subcommand `cmd_name`, or None if there is none."""
        if cmd_name not in _COMMAND_LOADERS:
            return None
        parent, target = _create_app(), _COMMAND_LOADERS[cmd_name]()
        if isinstance(target, typer.Typer):
            parent.add_typer(target, name=cmd_name)
        else:
            parent.command(cmd_name)(target)
        return typer.main.get_group(parent).commands[cmd_name]


def _create_app(group_type: type[TyperGroup] = TyperGroup) -> typer.Typer:
    """Return an empty Typer app of `group_type`, with plain-text help and tracebacks."""
    return typer.Typer(
        cls=group_type, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
    )


app = _create_app(_LazyGroup)


@app.callback(invoke_without_command=True)
def open_menu(
    context: typer.Context, mods: ModsOption = None, renderer: RendererOption = None
) -> None:
    """Coldspot, a ghost investigation. With no command it opens the menu."""
    if context.invoked_subcommand is None:
        with pause_gc():
            from game.ui import launch  # pygame loads only for the commands that draw
        launch.launch_menu(ModSelection(mods or []), renderer)
    elif mods:
        raise BadInput(_("put --mod after the command's name"))
    elif renderer:
        raise BadInput(_("put --renderer after the command's name"))
