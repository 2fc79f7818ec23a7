"""Exit codes and options that the subcommands share."""

from typing import Annotated, Literal

import typer

EXIT_FAILED = 1
EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130

ModsOption = Annotated[
    list[str] | None,
    typer.Option("--mod", metavar="PATH", help="Load a mod, by path or by name. Repeatable."),
]
RendererOption = Annotated[
    Literal["auto", "gpu", "software"] | None,  # `RendererChoice`, whose module is slow to import
    typer.Option("--renderer", help="What draws the picture. It overrides the setting."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="One JSON object a line.")]
