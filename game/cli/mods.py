"""`coldspot mod new` and `coldspot mod list`."""

import re
from pathlib import Path
lazy from importlib.resources import files

import typer

from game.cli.options import ModsOption
from game.engine.errors import BadInput, add_error_context
from game.engine.text import _
lazy from game.career.preferences import read_preferences
lazy from game.engine.names import normalize_name
lazy from game.loading import ModSelection, get_mods_directory
lazy from game.modding.discovery import NAME_PATTERN, RESERVED_NAMES, find_mods
lazy from game.session.script_lines import quote_token

app = typer.Typer(help="Start a mod, or list those found.", no_args_is_help=True)


@app.command("new")
def create_mod(path: Path) -> None:
    """Write a working mod, with a system, a ghost and a scenario, into a new directory."""
    name = re.sub(r"[^a-z0-9]+", "_", normalize_name(path.resolve().name)).strip("_")
    with add_error_context(path):
        if not re.fullmatch(NAME_PATTERN, name) or name in RESERVED_NAMES:
            raise BadInput(
                _("the directory names the mod, so start it with a letter, as in my_mod")
            )
        if path.exists() and any(path.iterdir()):
            raise BadInput(_("this directory is not empty"))
        path.mkdir(parents=True, exist_ok=True)
        for template in (files("game.assets") / "new_mod").iterdir():
            text = template.read_text(encoding="utf-8").replace("MOD_NAME", name)
            (path / template.name.removesuffix(".txt")).write_text(text, encoding="utf-8")
    print(_("Wrote the mod {name}. Try:", name=name))
    print(
        f"  coldspot run {quote_token(str(path / 'first.scenario'))} --mod {quote_token(str(path))}"
    )
    print(f"  coldspot play --lab ghost={name}:wisp --mod {quote_token(str(path))}")
    print(f"  coldspot check {quote_token(str(path))}")


@app.command("list")
def list_mods(mods: ModsOption = None) -> None:
    """List the mods found, and what each changes if it is switched on or given with --mod."""
    notices: list[str] = []
    mod_selection, enabled_names = ModSelection(mods or []), read_preferences(notices).mods
    discovered_packages, discovery_errors = find_mods(get_mods_directory())
    rules = mod_selection.load(enabled_names, notices)
    packages = {
        package.name: package
        for package in (*discovered_packages, *mod_selection.resolve_packages())
    }
    loaded_names = [name for name in rules.mods if name in packages]
    for name in (*loaded_names, *(name for name in packages if name not in loaded_names)):
        package, state_label = packages[name], _("on") if name in loaded_names else _("off")
        content_label = _("runs Python") if package.has_code else _("data only")
        print(f"{name} {package.manifest.version} ({state_label}, {content_label}) {package.path}")
        for change in rules.changes.get(name, ()):
            print(f"    {change}")
    for message in (*discovery_errors, *notices):
        print(message)
    if not packages:
        print(_("No mods found. Put their directories in {path}", path=get_mods_directory()))
