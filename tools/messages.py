"""Regenerate the gettext template and merge it into each catalog: `python -m tools.messages`."""

import ast
import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import normalize, read_po, write_po

from game.base import load_rules
from game.components.cursed import QuestionDefinition
from game.components.tools import ToolConfig
from game.engine.languages import find_catalogs, list_plural_forms
from game.engine.rules import Rules
from game.lab.grammar import COMMANDS
from game.site.tiled.reader import load_map

ROOT = Path(__file__).resolve().parents[1]
TEMPLATE_PATH = ROOT / "assets" / "locale" / "coldspot.pot"
TEXT_FIELDS = ("name", "summary", "lore", "hint", "verb", "adjust", "how", "caption", "text")
TEMPLATE_HEADER = r"""# Written by `python -m tools.messages`. Do not edit.
msgid ""
msgstr ""
"Project-Id-Version: coldspot\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"""


def _extract_source_messages() -> Iterator[tuple[str, ...]]:
    """Yield `(message,)` or `(singular, plural)` for each translation call on a literal."""
    for path in (ROOT / "game").rglob("*.py"):
        # Match the AST so that only literal arguments count. Babel's extractor also takes a string
        # from inside an expression, such as the separator in `_(" ".join(tokens))`.
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(ast.Name("_" | "later"), [ast.Constant(str(message))]):
                    yield (message,)
                case ast.Call(
                    ast.Name("counted"), [ast.Constant(singular), ast.Constant(plural), *_rest]
                ):
                    yield str(singular), str(plural)


def _extract_rule_messages(rules: Rules) -> Iterator[str]:
    """Yield the command help texts and the translatable data fields of `rules`. Some are empty."""
    for command in rules.hooked(COMMANDS).values():
        yield " ".join((command.handler.__doc__ or "").split())
    for table in rules.tables.values():
        yield from (getattr(entry, field, "") for entry in table.values() for field in TEXT_FIELDS)
    for answers in rules.figures[ToolConfig].answers.values():
        yield from answers
    for question in rules.table(QuestionDefinition).values():
        yield from (answer for answer in question.answers if not answer.isdigit())


def _extract_map_messages() -> Iterator[str]:
    """Yield the name and the room names of each built-in map."""
    for plan in (load_map(load_rules(), name) for name in load_rules().maps):
        yield plan.name
        yield from (shape.name for shape in plan.shapes if shape.kind == "room")


def collect_messages() -> list[tuple[str, ...]]:
    """Return the distinct messages of the source, the data and the maps, sorted."""
    data_messages = {
        (text,)
        for text in (*_extract_rule_messages(load_rules()), *_extract_map_messages())
        if text
    }
    return sorted({*_extract_source_messages(), *data_messages})


def build_template() -> str:
    """Return the `.pot` text.

    It omits dates and line numbers, so only a changed message alters it.
    """
    entries = [TEMPLATE_HEADER]
    for message, *plural in collect_messages():
        flag = "#, python-brace-format\n" if "{" in message else ""
        translation_lines = 'msgstr ""'
        if plural:
            translation_lines = (
                f'msgid_plural {normalize(plural[0], width=0)}\nmsgstr[0] ""\nmsgstr[1] ""'
            )
        entries.append(f"{flag}msgid {normalize(message, width=0)}\n{translation_lines}\n")
    return "\n".join(entries)


def find_catalog_paths() -> list[Path]:
    """Return the path of each built-in `.po` file."""
    return [path for paths in find_catalogs([ROOT / "assets"]).values() for path in paths]


def parse_catalog(source: str) -> Catalog:
    """Parse the PO text `source`. Raises `PoFileError` if it is invalid."""
    return read_po(io.StringIO(source), abort_invalid=True)


def write_catalog(catalog: Catalog, path: Path) -> None:
    """Write `catalog` to `path`, without line wrapping or obsolete entries."""
    for message in catalog:
        message.flags.discard("python-format")  # Babel sets this flag for a literal % too
    with path.open("wb") as file:
        write_po(file, catalog, width=0, ignore_obsolete=True)


def find_untranslated(catalog: Catalog) -> list[str]:
    """Return the source text of each entry of `catalog` that is fuzzy or untranslated."""
    return [
        source_forms[0]
        for message in catalog
        if (source_forms := list_plural_forms(message.id))[0]
        and (message.fuzzy or not all(list_plural_forms(message.string or "")))
    ]


def main() -> None:
    """Write the template, update each catalog, and print the entries that need translation."""
    template_text = build_template()
    TEMPLATE_PATH.write_text(template_text, encoding="utf-8", newline="\n")
    for path in find_catalog_paths():
        catalog = parse_catalog(path.read_text(encoding="utf-8-sig"))
        catalog.update(parse_catalog(template_text), update_creation_date=False)
        write_catalog(catalog, path)
        untranslated = find_untranslated(catalog)
        print(f"{path}: {len(untranslated)} empty or fuzzy", *untranslated, sep="\n  ")


if __name__ == "__main__":
    main()
