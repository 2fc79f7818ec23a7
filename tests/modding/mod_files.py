"""Helpers that write and edit the files of small test mods."""

from pathlib import Path
from textwrap import dedent

EXAMPLES_DIRECTORY = Path(__file__).parents[2] / "examples"
MOD_IMPORTS = "import esper, random; from dataclasses import *; from game.api import *"
WISP_TOML = '[ghosts.wisp]\nevidence = ["emf5", "orbs", "writing"]\nhunt_threshold = 65\n'


def write_mod(parent, name, code=None, data=None, depends=(), files=None):
    """Write the mod `name` under `parent`, and return its directory.

    `code` starts on line 2 of `__init__.py`, after `MOD_IMPORTS`. `data` is the text of
    `data.toml`, and `files` maps further relative paths to their text or bytes.
    """
    default_files = {"mod.toml": f'name = "{name}"\nversion = "1.0"\ndepends = {list(depends)}\n'}
    if code is not None:
        default_files["__init__.py"] = f"{MOD_IMPORTS}\n{dedent(code).strip()}\n"
    if data is not None:
        default_files["data.toml"] = dedent(data)
    for relative_path, content in (default_files | (files or {})).items():
        path = parent / name / relative_path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return parent / name


def build_system_source(body, preamble="", class_name="CustomSystem"):
    """Return the source of a mod with one system, whose `process` method runs `body`.

    If `preamble` is at most one line, `body` is on line 5 of the file that `write_mod` writes.
    """
    return (
        f"{preamble or 'pass'}\nclass {class_name}(System):\n"
        f"    def process(self, dt):\n        {body}\n"
        f"def setup(mod): mod.system({class_name})"
    )


def build_square_svg(color):
    """Return an SVG image of a 40-pixel square filled with `color`."""
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40" width="40" height="40">'
        f'<rect width="40" height="40" fill="{color}"/></svg>'
    )


def replace_in_file(path, old_text, new_text):
    """Replace each `old_text` in the file at `path` with `new_text`, asserting that it occurs."""
    text = path.read_text(encoding="utf-8")
    assert old_text in text
    path.write_text(text.replace(old_text, new_text), encoding="utf-8")
