"""Translation of user-visible text, by the `Translator` that is active in the current context.

The default is English. A window activates its own translator while it runs.
"""

import gettext
import re
from collections.abc import Mapping
from contextvars import ContextVar, Token
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

ENGLISH = "en"


@dataclass(frozen=True, eq=False)
class Translator:
    """A language code with its message catalog."""

    language: str = ENGLISH
    catalog: gettext.NullTranslations = field(default_factory=gettext.NullTranslations)

    @cached_property
    def number_symbols(self) -> Mapping[int, str]:
        """A `str.translate` table of the separators and percent sign that differ from English."""
        sample = re.fullmatch(r"1(\D*)000(\D)5(\D*)", self.catalog.gettext(later("1,000.5%")))
        pairs = zip(",.%", sample.groups(), strict=True) if sample else ()
        return {ord(english): symbol for english, symbol in pairs if symbol != english}

    def activate(self) -> Token[Translator]:
        """Make `_` and `counted` use this translator in the current context.

        The returned token is a context manager that restores the previous translator.
        """
        return _active_translator.set(self)


_ENGLISH_TRANSLATOR = Translator()
_active_translator = ContextVar("active_translator", default=_ENGLISH_TRANSLATOR)


def get_active_translator() -> Translator:
    """Return the translator of the current context."""
    return _active_translator.get()


def get_language() -> str:
    """Return the active language code, which any cache of translated text needs in its key."""
    return _active_translator.get().language


def format_number(value: float, format_spec: str = "g") -> str:
    """Format `value` with `format_spec` and the active language's separators and percent sign.

    A catalog defines those symbols by its translation of "1,000.5%".
    """
    return format(value, format_spec).translate(_active_translator.get().number_symbols)


class _LocalizedNumber(NamedTuple):
    """Wraps a number so that `str.format` localizes it."""

    value: float

    def __format__(self, spec: str) -> str:
        return format_number(self.value, spec)

    def __repr__(self) -> str:
        return repr(self.value)


def _format_message(template: str, values: Mapping[str, object]) -> str:
    """Substitute `values` into the fields of `template`, localizing the numbers."""
    if _active_translator.get().number_symbols:
        values = {
            name: _LocalizedNumber(value) if isinstance(value, int | float) else value
            for name, value in values.items()
        }
    return template.format_map(values)


def _(message: str, /, **values: object) -> str:
    """Translate `message`, then substitute `values` into its `{fields}`.

    Pass user-supplied text in `values`, so that it is neither translated nor parsed as a template.
    """
    translated = _active_translator.get().catalog.gettext(message) if message else ""
    return _format_message(translated, values) if values else translated


def counted(one: str, many: str, count: int, /, **values: object) -> str:
    """Translate the singular `one` or the plural `many`, by the language's rule for `count`.

    `count` is substituted into the `{count}` field, and `values` into the others.
    """
    translated = _active_translator.get().catalog.ngettext(one, many, count)
    return _format_message(translated, {"count": count, **values})


def later(message: str) -> str:
    """Return `message` unchanged, marking it for extraction.

    Translate it with `_` when displayed.
    """
    return message
