"""The commands that read, set, explain and check the value at a path."""

from collections.abc import Collection

from game.engine.errors import BadInput
from game.engine.names import build_unknown_name_error, normalize_name
from game.engine.text import _
from game.lab import paths
from game.lab.comparison import evaluate_comparison
from game.lab.grammar import command
from game.lab.paths import ResolvedPath
from game.lab.session import Session

_DEFAULT_TOLERANCE = 1e-6


@command("get PATH")
def print_value(session: Session, resolved_path: ResolvedPath) -> None:
    """Show a value."""
    session.listener.on_output_value(resolved_path.path, paths.read_value(session, resolved_path))


@command("set PATH VALUE", changes=True)
def set_value(session: Session, resolved_path: ResolvedPath, value: str) -> None:
    """Change a value, such as p1.sanity, ghost.type or setup.left."""
    if resolved_path.field.set is None:
        raise BadInput(_("{path} cannot be set", path=resolved_path.path))
    resolved_path.field.set(session.world, resolved_path.subject, value)


@command("explain PATH")
def explain_value(session: Session, resolved_path: ResolvedPath) -> None:
    """Show how a value comes about, such as p1.drain, p1.sanity or ghost.hunting."""
    explain_callback = resolved_path.field.explain
    text = (
        explain_callback(session.world, resolved_path.subject)
        if explain_callback
        else paths.format_value(paths.read_value(session, resolved_path))
    )
    session.listener.on_output_text(f"{resolved_path.path}: {text}")


@command("expect PATH OP VALUE [TOLERANCE]")
def check_expectation(
    session: Session,
    resolved_path: ResolvedPath,
    operator: str,
    expected: str,
    tolerance: float = _DEFAULT_TOLERANCE,
) -> None:
    """Check a value. OP is one of = != < <= > >= has lacks."""
    actual = paths.read_value(session, resolved_path)
    if resolved_path.field.names and operator == ("lacks" if isinstance(actual, list) else "!="):
        _require_known_name(expected, resolved_path.field.names(session.world))
    if not evaluate_comparison(actual, operator, expected, tolerance):
        session.listener.on_expect_failed(
            _(
                "{path}: expected {expected}, got {actual}",
                path=resolved_path.path,
                expected=_format_expectation(operator, expected, tolerance),
                actual=paths.format_value(actual),
            )
        )


def _format_expectation(operator: str, expected: str, tolerance: float) -> str:
    """Return the expected side of a failure message, such as `75` or `< 7 (within 0.5)`."""
    if operator == "has":
        return _("a list with {item}", item=expected)
    if operator == "lacks":
        return _("a list without {item}", item=expected)
    condition = expected if operator == "=" else f"{operator} {expected}"
    if tolerance == _DEFAULT_TOLERANCE:
        return condition
    return _("{condition} (within {tolerance:g})", condition=condition, tolerance=tolerance)


def _require_known_name(input_name: str, known_names: Collection[str]) -> None:
    """Raise `BadInput` unless `input_name` is in `known_names` or is `null`.

    A check that a misspelled name is absent would always pass.
    """
    if normalize_name(input_name) not in map(normalize_name, (*known_names, "null")):
        raise build_unknown_name_error(input_name, known_names, _("name"))
