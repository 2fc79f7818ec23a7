"""The commands that read or write files. They are never recorded or replayed."""

import os
from contextlib import suppress
from pathlib import Path

from game.contract.contract import Contract
from game.contract.save import Save
from game.engine.errors import BadInput, add_error_context
from game.engine.snapshot import list_serialization_errors
from game.engine.text import _
from game.lab.commands.reloading import apply_reloaded_rules
from game.lab.export import write_scenario
from game.lab.grammar import command
from game.lab.output_formats import PNG_FORMAT, RECORDING_FORMAT, SAVE_FORMAT
from game.lab.session import Session
from game.session.errors import NoContractError
from game.site.tile_images import read_tile_image


@command("save FILE")
def write_save(session: Session, path: Path) -> None:
    """Write the contract as it is now."""
    if problems := list_serialization_errors(session.world):
        raise BadInput("; ".join(problems))
    Save.from_contract(session.contract).write(
        session.output_guard.resolve_output(path, SAVE_FORMAT)
    )


@command("reload")
def reload_rules(session: Session) -> None:
    """Read the mods, the data and the map again, and keep the contract if they allow it."""
    if session.reload_callback is None:
        raise BadInput(_("this session cannot reload"))
    session.listener.on_output_text(apply_reloaded_rules(session, session.reload_callback()))


@command("load FILE")
def load_save(session: Session, path: Path) -> None:
    """Go on from a save."""
    saved_contract = Save.read(path)
    map_name = saved_contract.settings.map
    map_paths = [path.parent / map_name, session.base_directory / map_name]
    with suppress(NoContractError):
        map_paths.insert(0, Path(session.contract.settings.map))
    with add_error_context(path):
        session.load_save(saved_contract.with_map_file(map_paths))


@command("record FILE")
def write_recording(session: Session, path: Path) -> None:
    """Write the contract so far, for `coldspot replay`."""
    contract = session.contract
    destination = session.output_guard.resolve_output(path, RECORDING_FORMAT)
    with add_error_context(path):  # validation rejects a recording that exceeds the duration limit
        recording = session.recorder.build_recording(contract)
    recording.write(destination)


@command("export FILE")
def export_scenario(session: Session, path: Path) -> None:
    """Write the contract so far as a scenario that reproduces it."""
    write_scenario(session, path)


@command("shot FILE")
def write_screenshot(session: Session, path: Path) -> None:
    """Draw what your investigator sees into a PNG file."""
    if session.screenshot_callback is None:
        raise BadInput(_("this session has nothing to draw with"))
    contract = session.contract
    with add_error_context(path):
        if path.suffix.lower() != ".png":
            raise BadInput(_("the name must end in .png"))
        if _is_source_image(contract, path):
            raise BadInput(_("the map or a mod uses this image, so `shot` does not replace it"))
    destination = session.output_guard.resolve_output(
        path, PNG_FORMAT, replace_under=session.base_directory
    )
    with add_error_context(path):
        session.screenshot_callback(contract, session.local_investigator_name, destination)


def _is_source_image(contract: Contract, path: Path) -> bool:
    """Return whether `path` is a loaded mod's art, or a tile image of the map of `contract`."""
    if not os.path.isfile(path):  # noqa: PTH113 (`is_file` raises for some names)
        return False
    mod_directories = contract.world.rules.asset_directories.values()
    if any(path.resolve().is_relative_to((each / "art").resolve()) for each in mod_directories):
        return True
    map_images = contract.site.plan.images
    return bool(map_images) and read_tile_image(path) in map_images
