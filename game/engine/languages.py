"""Finds `.po` catalogs and compiles them at load time. Babel is imported only to compile."""

import gettext
import io
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from string import Formatter
lazy from hashlib import sha256

from game.engine.errors import BadInput, add_error_context
from game.engine.files import read_text, write_atomically
from game.engine.text import ENGLISH, Translator, _, later

_MAX_CATALOG_MEGABYTES = 8
_CHECKSUM_BYTES = 32


def find_catalogs(directories: Iterable[Path]) -> dict[str, list[Path]]:
    """Return the `.po` paths in the asset or mod `directories`, by language code.

    English is always a key, even without a catalog.
    """
    paths_by_language: dict[str, list[Path]] = {ENGLISH: []}
    for directory in directories:
        for path in sorted(directory.glob("locale/*/LC_MESSAGES/coldspot.po"), key=Path.as_posix):
            paths_by_language.setdefault(path.parts[-3], []).append(path)
    return paths_by_language


def select_language(preferred_codes: Iterable[str], available_codes: Iterable[str]) -> str:
    """Return the first match for `preferred_codes` in `available_codes`, or else English.

    For example, `fr_CA.UTF-8` matches `fr_CA`, and otherwise `fr`.
    """
    codes_by_normalized = {_normalize_language_code(code): code for code in available_codes}
    candidates = (
        code
        for normalized in map(_normalize_language_code, preferred_codes)
        for code in (normalized, normalized.partition("_")[0])
    )
    return next(
        (codes_by_normalized[code] for code in candidates if code in codes_by_normalized), ENGLISH
    )


def _normalize_language_code(code: str) -> str:
    """Return `code` in lower case with `_` as the separator, without encoding or modifier."""
    return code.partition(".")[0].partition("@")[0].replace("-", "_").lower()


def load_translator(
    code: str, directories: Iterable[Path] = (), cache_directory: Path | None = None
) -> tuple[Translator, list[str]]:
    """Return a translator for the language `code`, and an error message for each rejected entry.

    Where two catalogs translate one message, the later of `directories` takes precedence.
    """
    merged_catalog, error_messages = gettext.NullTranslations(), []
    for path in reversed(find_catalogs(directories).get(code, [])):
        compiled, catalog_errors = compile_catalog(path, cache_directory)
        error_messages += catalog_errors
        if compiled:
            merged_catalog.add_fallback(gettext.GNUTranslations(io.BytesIO(compiled)))
    return Translator(code, merged_catalog), error_messages


def compile_catalog(path: Path, cache_directory: Path | None = None) -> tuple[bytes, list[str]]:
    """Compile the `.po` file `path`. Return the MO data of its valid entries, and error messages.

    The data is empty if the file cannot be read or parsed. `cache_directory` keeps the data
    between processes.
    """
    try:
        with add_error_context(path):
            source = read_text(path, _MAX_CATALOG_MEGABYTES)
            compiled, rejected_messages = (
                _compile_with_cache(source, cache_directory / sha256(bytes(path)).hexdigest()[:16])
                if cache_directory
                else _compile_source(source)
            )
    except BadInput as error:
        return b"", [str(error)]
    error_template = later('{path}: the translation of "{text}" has fields that the English lacks')
    return compiled, [_(error_template, path=path, text=text) for text in rejected_messages]


def _compile_with_cache(source: str, cache_path: Path) -> tuple[bytes, list[str]]:
    """Return the result of `_compile_source`, from `cache_path` if that is current and intact.

    The file holds a checksum of `source` and the MO data, then the MO data. A catalog with errors
    is never cached, so that each start reports them.
    """
    with suppress(OSError):
        content = cache_path.read_bytes()
        checksum, compiled = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
        if checksum == sha256(source.encode() + compiled).digest():
            return compiled, []
    compiled, rejected_messages = _compile_source(source)
    if not rejected_messages:
        with suppress(OSError):  # a read-only directory only slows the next start
            write_atomically(cache_path, sha256(source.encode() + compiled).digest() + compiled)
    return compiled, rejected_messages


@lru_cache(maxsize=8)
def _compile_source(source: str) -> tuple[bytes, list[str]]:
    """Compile the PO text `source`. Return the MO data and the source text of each rejected entry.

    An entry is rejected if its translation has a format field that its source text lacks. Raises
    `BadInput` if the catalog is invalid.
    """
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import PoFileError, read_po

    try:
        catalog = read_po(io.StringIO(source, newline=None), abort_invalid=True)
        catalog.charset, rejected_messages, compiled = "utf-8", [], io.BytesIO()
        for message in list(catalog):
            source_forms, translated_forms = (
                list_plural_forms(message.id),
                list_plural_forms(message.string or ""),
            )
            if message.id and not get_format_fields(translated_forms) <= get_format_fields(
                source_forms
            ):
                rejected_messages.append(source_forms[0])
                catalog.delete(message.id, message.context)
        write_mo(compiled, catalog)
        gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))  # validates the plural rule
    except (PoFileError, ValueError, LookupError) as error:
        raise BadInput(_("not a usable catalog: {cause}", cause=error)) from None
    return compiled.getvalue(), rejected_messages


def list_plural_forms(text: str | Iterable[str]) -> list[str]:
    """Return a Babel message's `id` or `string` as a list: one text, or its plural forms."""
    return [text] if isinstance(text, str) else list(text)


def get_format_fields(texts: list[str]) -> set[tuple[str | None, ...]]:
    """Return the `(name, format_spec, conversion)` of each replacement field in `texts`.

    The format is included so that a translation with matching fields accepts the same values as its
    source text. An unbalanced brace gives a sentinel that matches no field.
    """
    try:
        return {
            segment[1:]
            for text in texts
            for segment in Formatter().parse(text)
            if segment[1] is not None
        }
    except ValueError:
        return {("unbalanced brace",)}


@cache
def get_native_language_name(code: str) -> str:
    """Return the capitalized name of the language `code` in that language, or `code` if unknown."""
    from babel import Locale, UnknownLocaleError

    try:
        name = Locale.parse(code.replace("-", "_")).display_name or code
    except ValueError, UnknownLocaleError:
        return code
    return name[0].upper() + name[1:]
