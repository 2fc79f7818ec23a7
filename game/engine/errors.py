"""Errors that a user can correct, as opposed to bugs, and their attribution to a mod or a file."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice, starmap
from typing import NamedTuple
lazy import traceback

lazy from pydantic import ValidationError

from game.engine.text import _
lazy from game.engine.field_errors import format_field_error, iterate_field_errors

MAX_ERRORS_SHOWN = 8
MODS_PACKAGE = "coldspot_mods"  # the parent package of each mod's modules


class BadInput(Exception):  # noqa: N818 (a released name)
    """An error in a user's input. Its message is shown without a traceback."""


class ModLoadError(BadInput):
    """All errors that prevented the mods from loading, given as `(mod name, message)` pairs."""

    def __init__(self, errors: Iterable[tuple[str, str]]) -> None:
        mods_by_message: dict[str, dict[str, None]] = {}
        for mod, message in errors:
            mods_by_message.setdefault(message, {})[mod] = None
        self.mods = {mod for mods in mods_by_message.values() for mod in mods}
        lines = (
            _("mod {name}: {text}", name=", ".join(mods), text=message)
            for message, mods in mods_by_message.items()
        )
        super().__init__("\n".join(lines))


class ModRuntimeError(BadInput):
    """A value that `mod` supplied is invalid, which was detected outside that mod's code."""

    def __init__(self, mod: str, message: str) -> None:
        self.failure = ModFailure(mod, message)
        super().__init__(str(self.failure))


class ModFailure(NamedTuple):
    """The name of a mod, and the message of the error that it caused."""

    mod: str
    message: str

    def __str__(self) -> str:
        """Return the translated text `mod NAME: MESSAGE`."""
        return _("mod {name}: {text}", name=self.mod, text=self.message)


def find_mod_failure(error: BaseException) -> ModFailure | None:
    """Return the failure at the innermost mod frame of `error`, or None if it has no such frame."""
    if isinstance(error, ModRuntimeError):
        return error.failure
    failure = None
    for frame, line_number in traceback.walk_tb(error.__traceback__):
        package, *submodules = str(frame.f_globals.get("__name__")).split(".")
        if package == MODS_PACKAGE and submodules:
            type_prefix = "" if isinstance(error, BadInput) else f"{type(error).__name__}: "
            failure = ModFailure(
                submodules[0], f"{frame.f_code.co_filename}:{line_number}: {type_prefix}{error}"
            )
    return failure


def get_source_location(function: object) -> str:
    """Return where `function` is defined as `file:line`, or its repr if it has no code object."""
    code = getattr(function, "__code__", None)
    return f"{code.co_filename}:{code.co_firstlineno}" if code else repr(function)


def build_return_type_error(
    mod: str, function: object, expected_type: str, result: object
) -> ModRuntimeError:
    """Return the error for a `function` of `mod` that returned `result`, not `expected_type`."""
    message = _("this must return a {wanted}, not {answer!r}", wanted=expected_type, answer=result)
    return ModRuntimeError(mod, f"{get_source_location(function)}: {message}")


@contextmanager
def add_error_context(source: object) -> Iterator[None]:
    """Prefix `source`, such as a file or a line, to any `BadInput` raised in the block.

    Mod, validation, OS and Unicode errors are converted to `BadInput`. Others propagate unchanged.
    """
    try:
        yield
    except BadInput as error:
        error.args = (f"{source}: {error}",)
        raise
    except Exception as error:
        if failure := find_mod_failure(error):
            raise BadInput(f"{source}: {failure}") from None
        if (message := _format_input_error(source, error)) is None:
            raise
        raise BadInput(message) from None


def _format_input_error(source: object, error: Exception) -> str | None:
    """Return the message for a validation, OS or Unicode `error` in `source`, or else None."""
    if isinstance(error, ValidationError):
        field_errors = islice(iterate_field_errors(error), MAX_ERRORS_SHOWN)
        return f"{source}: {'; '.join(starmap(format_field_error, field_errors))}"
    if isinstance(error, OSError):
        is_other_file = error.filename and str(error.filename) != str(source)
        location = f"{source}: {error.filename}" if is_other_file else source
        return f"{location}: {error.strerror or error}"
    if isinstance(error, UnicodeError):
        return _("{file}: not UTF-8 text; save it as UTF-8", file=source)
    return None
