"""`coldspot map new`: writes a starter map with its tilesets."""

from collections.abc import Iterator
from pathlib import Path
lazy from importlib.resources import files
lazy from xml.etree import ElementTree

import typer

from game.engine.errors import BadInput, add_error_context
from game.engine.text import _
lazy from game.engine.files import write_atomically
lazy from game.session.script_lines import quote_token

app = typer.Typer(help="Start a map.", no_args_is_help=True)

_TILESET_DIRECTORY_NAME = "tilesets"
_FIRST_TILESET_NAME = "objects.tsx"  # The starter map's object gids refer to this tileset.


@app.command("new")
def create_map(path: Path) -> None:
    """Write a small working map, with the tilesets and their art. PATH is a directory or a .tmx."""
    with add_error_context(path):
        if path.suffix.lower() in (".tmj", ".json"):
            raise BadInput(_("expected a directory or a .tmx; Tiled can then save it as JSON"))
        if path.suffix.lower() != ".tmx":
            path /= f"{path.resolve().name}.tmx"
        if path.exists(follow_symlinks=False):
            raise BadInput(_("{name} already exists", name=path.name))
        starter = ElementTree.fromstring(
            (files("game.assets") / "new_map" / "starter.tmx").read_bytes()
        )
        for name_property in starter.iterfind("properties/property[@name='name']"):
            name_property.set("value", path.stem.replace("_", " ").title())
        starter[1:2] = _copy_tilesets(path.parent / _TILESET_DIRECTORY_NAME)
        write_atomically(path, _serialize_xml(starter))
    print(_("Wrote {path}. Open it in Tiled, and try:", path=path))
    print(f"  coldspot check {quote_token(str(path))} --image plan.png")
    print(f"  coldspot play --lab {quote_token(f'map={path}')}")


def _copy_tilesets(output_directory: Path) -> Iterator[ElementTree.Element]:
    """Copy the bundled tilesets and their art to `output_directory`.

    Yields a map's `<tileset>` element for each. Existing files are kept, because other maps may use
    them.
    """
    art_directory, first_gid = Path(str(files("game.assets"))) / "art", 1
    bundled_paths = Path(str(files("game.maps"))).glob("*.tsx")
    for source in sorted(
        bundled_paths, key=lambda path: (path.name != _FIRST_TILESET_NAME, path.name)
    ):
        tileset = ElementTree.fromstring(source.read_bytes())
        for image in tileset.iter("image"):
            relative_path = image.attrib["source"].removeprefix("../assets/art/")
            image.set("source", f"art/{relative_path}")
            _write_if_absent(
                output_directory / "art" / relative_path,
                (art_directory / relative_path).read_bytes(),
            )
        _write_if_absent(output_directory / source.name, _serialize_xml(tileset))
        installed_tileset = ElementTree.parse(output_directory / source.name)
        yield ElementTree.Element(
            "tileset", firstgid=str(first_gid), source=f"{_TILESET_DIRECTORY_NAME}/{source.name}"
        )
        first_gid += 1 + max(int(tile.attrib["id"]) for tile in installed_tileset.iter("tile"))


def _write_if_absent(path: Path, content: bytes) -> None:
    """Write `content` to `path`, unless a file or symbolic link exists there."""
    if not path.exists(follow_symlinks=False):
        write_atomically(path, content)


def _serialize_xml(root: ElementTree.Element) -> bytes:
    """Indent `root` in place, and return it as a UTF-8 XML document."""
    ElementTree.indent(root, " ")
    return bytes(ElementTree.tostring(root, "UTF-8", xml_declaration=True)) + b"\n"
