"""Converts the exceptions that a mod raises while it loads to error messages."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.engine.errors import BadInput, find_mod_failure
from game.engine.ids import BASE


@contextmanager
def collect_mod_errors(mod: str, errors: list[tuple[str, str]]) -> Iterator[None]:
    """Catch an exception in the block, and append `(mod name, message)` to `errors`.

    If `mod` is the base game, a bug in its own code propagates with its traceback.
    """
    try:
        yield
    except (Exception, SystemExit) as error:
        if failure := find_mod_failure(error):
            use_traceback_mod = mod in (BASE, failure.mod)
            errors.append(
                (failure.mod, failure.message) if use_traceback_mod else (mod, failure.message)
            )
        elif isinstance(error, BadInput):
            errors.append((mod, str(error)))
        elif mod == BASE:
            raise
        else:
            errors.append((mod, f"{type(error).__name__}: {error}".split("\n\n")[0]))
