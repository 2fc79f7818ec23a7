"""`coldspot check`: validates maps, mods and scripts, and lists every error."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from game.cli.options import EXIT_BAD_INPUT, ModsOption
from game.engine.errors import BadInput, add_error_context
from game.engine.text import _
lazy from game.components.investigator import InvestigatorConfig
lazy from game.components.settings import Settings
lazy from game.contract.contract import Contract
lazy from game.engine.ids import get_id_owner
lazy from game.engine.map_files import MAP_SUFFIXES, list_map_files
lazy from game.engine.names import normalize_name
lazy from game.engine.rules import Rules
lazy from game.loading import ModSelection
lazy from game.modding.discovery import read_mod_package
lazy from game.site.image_formats import PNG_SIGNATURE
lazy from game.site.plan import MapDefinition
lazy from game.site.problems import ProblemList
lazy from game.site.site import Site
lazy from game.site.site_checks import check_site
lazy from game.site.tiled.diagnostics import Diagnostics
lazy from game.site.tiled.reader import read_partial_plan
lazy from game.testing import write_screenshot
lazy from game.tooling.mod_audit import audit_mod, find_duplicate_evidence
lazy from game.tooling.script_check import list_script_errors


def list_map_errors(rules: Rules, name: str, image_path: Path | None = None) -> list[str]:
    """Return the numbered problems of the map whose id or path is `name`.

    With `image_path`, also write its floor plan there, with the problems marked.
    """
    path, problems = rules.maps.get(name, Path(name)), ProblemList()
    diagnostics = Diagnostics()
    with add_error_context(path):
        site = Site(read_partial_plan(path, problems, diagnostics), rules, problems)
    if not problems:
        try:
            Contract.start(rules, Settings(map=name), site.plan).close()
        except BadInput as error:  # A mod's code may reject the map.
            problems.add_problem(None, str(error))
    _add_warnings(site.plan, diagnostics, problems)
    check_site(site, rules.figures[InvestigatorConfig].arm_reach, problems)
    if image_path:
        from game.ui.headless.map_image import write_map_image

        with add_error_context(image_path):
            _check_replaceable(image_path, diagnostics)
            write_map_image(site, rules, problems, image_path)
    return [
        f"{path}: {number}. {problem.message}" for number, problem in enumerate(problems, start=1)
    ]


def _add_warnings(plan: MapDefinition, diagnostics: Diagnostics, problems: ProblemList) -> None:
    """Add the warnings of `diagnostics` and the damaged tile images of `plan` to `problems`."""
    for message, position in diagnostics.warnings.items():
        problems.add_problem(None, message, position)
    if plan.images:
        from game.ui.headless.asset_validation import find_damaged_tile_images

        for position in find_damaged_tile_images(plan):
            message = _("the image of the tile at {x:.4g}, {y:.4g} on floor {floor} is damaged")
            problems.add_problem(None, message.format(**position._asdict()), position)


def _check_replaceable(output_path: Path, diagnostics: Diagnostics) -> None:
    """Raise `BadInput` if `output_path` exists and is not a PNG, or is one of the map's images."""
    if not output_path.exists():
        return
    signature = b""
    if output_path.is_file():
        with output_path.open("rb") as stream:
            signature = stream.read(len(PNG_SIGNATURE))
    if signature != PNG_SIGNATURE:
        raise BadInput(_("it exists and is not a PNG, so --image does not replace it"))
    if diagnostics.uses_image(output_path):
        raise BadInput(_("the map uses this image, so --image does not replace it"))


def _collect_errors(path: Path, run_check: Callable[[], Iterable[str] | None]) -> Iterator[str]:
    """Yield the messages that `run_check` returns, and that of any `BadInput` that it raises.

    The exception is attributed to `path`, and does not stop the other checks.
    """
    try:
        with add_error_context(path):
            yield from run_check() or ()
    except BadInput as error:
        yield str(error)


def _iterate_mod_errors(path: Path, other_mods: Sequence[str]) -> Iterator[str]:
    """Yield the errors in the assets, code, maps and scenarios of the mod at `path`.

    `other_mods` are loaded with it. Warnings are printed to standard error.
    """
    from game.ui.headless.asset_validation import validate_mod_assets

    mod_name, rules = read_mod_package(path).name, ModSelection([*other_mods, str(path)]).load()
    for warning in find_duplicate_evidence(rules, mod_name):
        print(_("{path}: warning: {text}", path=path, text=warning), file=sys.stderr)
    yield from _collect_errors(path, lambda: validate_mod_assets(rules, mod_name))
    yield from _collect_errors(
        path, lambda: (f"{path}: {problem}" for problem in audit_mod(rules, mod_name))
    )
    for map_id in (map_id for map_id in rules.maps if get_id_owner(map_id) == mod_name):
        yield from _collect_errors(path, partial(list_map_errors, rules, map_id))
    for script in sorted(path.rglob("*.scenario"), key=Path.as_posix):
        yield from list_script_errors(rules, script, write_screenshot)


def _list_standalone_maps(directory: Path) -> list[Path]:
    """Return the map files in `directory` unless it is a mod, as for the output of `map new`."""
    with add_error_context(directory):
        files = directory.iterdir() if directory.is_dir() else ()
        is_mod = any(file.name.lower() == "mod.toml" for file in files)
        return [] if is_mod else list_map_files(directory)


def _iterate_path_errors(path: Path, mods: Sequence[str], image_path: Path | None) -> Iterator[str]:
    """Yield the errors of `path`, which is a mod, a script, a map, a map id or a map directory."""
    try:
        if map_paths := _list_standalone_maps(path):
            for map_path in map_paths:
                yield from _iterate_path_errors(map_path, mods, image_path)
        elif path.name.lower() == "mod.toml" or path.is_dir():
            yield from _iterate_mod_errors(path if path.is_dir() else path.parent, mods)
        elif path.suffix.lower() in MAP_SUFFIXES:
            yield from list_map_errors(ModSelection(mods).load(), str(path), image_path)
        elif path.suffix.lower() == ".scenario":
            yield from list_script_errors(ModSelection(mods).load(), path, write_screenshot)
        elif normalize_name(str(path)) in (rules := ModSelection(mods).load()).maps:
            yield from list_map_errors(rules, normalize_name(str(path)), image_path)
        else:
            yield _(
                "{path}: expected a mod directory, a .tmx, .tmj or .json map, or a .scenario",
                path=path,
            )
    except BadInput as error:
        yield str(error)


def check_paths(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...")],
    image: Annotated[
        Path | None,
        typer.Option(metavar="PLAN.png", help="Draw the map's plan, with its problems marked."),
    ] = None,
    mods: ModsOption = None,
) -> None:
    """Check mods, maps and scripts. A mod's code is run."""
    if image and (
        len(paths) > 1 or paths[0].is_dir() or paths[0].suffix.lower() not in ("", *MAP_SUFFIXES)
    ):
        raise BadInput(_("--image takes one map"))
    if image and image.suffix.lower() != ".png":
        raise BadInput(_("--image writes a PNG, so end its name in .png"))
    has_errors = False
    for path in paths:
        error_messages = list(dict.fromkeys(_iterate_path_errors(path, mods or [], image)))
        has_errors = has_errors or bool(error_messages)
        for message in error_messages:
            print(message, file=sys.stderr)
        if not error_messages:
            print(_("{path}: fine", path=path))
    if has_errors:
        raise typer.Exit(EXIT_BAD_INPUT)
