"""`coldspot host` and `coldspot join`: co-op in a window, or driven by a script without one."""

import sys
from typing import Annotated

import typer

from game.cli.options import JsonOption, ModsOption, RendererOption
from game.engine.errors import BadInput, add_error_context
from game.engine.text import _
lazy from game.cli import peer_script
lazy from game.loading import ModSelection
lazy from game.net.join_code import format_code, generate_code, parse_invitation
lazy from game.net.launching import HostOptions, JoinOptions
lazy from game.net.messages import clean_name
lazy from game.ui import launch

_OnlineOption = Annotated[
    bool,
    typer.Option("--online", help="Over the internet, through the servers of iroh's makers."),
]
_NameOption = Annotated[str | None, typer.Option("--name", metavar="NAME", help="Your name.")]
_ScriptOption = Annotated[
    str | None,
    typer.Option("--script", metavar="FILE", help="Run a script in real time, with no window."),
]
_AudioOption = Annotated[bool, typer.Option("--audio", help="With --script: play the sound.")]


def host_group(
    settings: Annotated[list[str] | None, typer.Argument(metavar="[SETTING=VALUE]...")] = None,
    is_online: _OnlineOption = False,
    port: Annotated[
        int, typer.Option("--port", metavar="N", help="The UDP port. By default, any free one.")
    ] = 0,
    code: Annotated[
        str | None, typer.Option("--code", metavar="CODE", help="By default, a random one.")
    ] = None,
    is_lab: Annotated[
        bool, typer.Option("--lab", help="Your lab commands reach every peer. It pays nothing.")
    ] = False,
    name: _NameOption = None,
    mods: ModsOption = None,
    renderer: RendererOption = None,
    script: _ScriptOption = None,
    as_json: JsonOption = False,
    has_audio: _AudioOption = False,
) -> None:
    """Host a co-op game, as in: coldspot host difficulty=amateur bots=1"""
    _require_script(script, as_json, has_audio)
    options = HostOptions(
        name=_parse_name(name),
        is_online=is_online,
        setting_tokens=tuple(settings or ()),
        port=port,
        code=(canonical_code := _parse_host_code(code)),
        is_lab=is_lab,
    )
    if script is None:
        print(_("The join code is {code}", code=format_code(canonical_code)), file=sys.stderr)
        launch.launch_host(ModSelection(mods or []), options, renderer)
    else:
        peer_script.run_peer_script(ModSelection(mods or []), options, script, as_json, has_audio)


def join_group(
    invitation: Annotated[str, typer.Argument(metavar="CODE[@ADDRESS:PORT]")],
    is_online: _OnlineOption = False,
    name: _NameOption = None,
    mods: ModsOption = None,
    renderer: RendererOption = None,
    script: _ScriptOption = None,
    as_json: JsonOption = False,
    has_audio: _AudioOption = False,
) -> None:
    """Join a co-op game, as in: coldspot join 7QX2M-K94TD"""
    _require_script(script, as_json, has_audio)
    options = JoinOptions(
        name=_parse_name(name), is_online=is_online, invitation=parse_invitation(invitation)
    )
    if script is None:
        launch.launch_join(ModSelection(mods or []), options, renderer)
    else:
        peer_script.run_peer_script(ModSelection(mods or []), options, script, as_json, has_audio)


def _require_script(script: str | None, as_json: bool, has_audio: bool) -> None:
    """Raise `BadInput` if `as_json` or `has_audio` is set without a `script`."""
    if script is None and (as_json or has_audio):
        raise BadInput(_("{option} needs --script", option="--json" if as_json else "--audio"))


def _parse_name(name: str | None) -> str | None:
    """Return the normalized value of `--name`, if it is given."""
    with add_error_context("--name"):
        return None if name is None else clean_name(name)


def _parse_host_code(code: str | None) -> str:
    """Return the canonical form of the value of `--code`, or a random code if it is None."""
    if code is None:
        return generate_code()
    with add_error_context("--code"):
        invitation = parse_invitation(code)
        if invitation.socket_address:
            raise BadInput(_("give only the code; --port sets the port"))
        return invitation.code
