"""Tab completion and usage hints for a partly typed line."""

from collections.abc import Sequence
from contextlib import suppress

from game.engine.errors import BadInput
from game.engine.names import normalize_name
from game.lab.grammar import ARGUMENTS, Command, find_matching_commands
from game.lab.session import Session
from game.session.script_lines import join_tokens, tokenize_line


def _split_partial_token(line: str) -> tuple[list[str], str]:
    """Return the complete tokens of `line`, and the token that is being typed."""
    tokens, in_quotes = _tokenize_unfinished_line(line)
    if not tokens or (line[-1].isspace() and not in_quotes):
        return tokens, ""
    return tokens[:-1], tokens[-1]


def _tokenize_unfinished_line(line: str) -> tuple[list[str], bool]:
    """Return the tokens, and whether `line` ends inside a quoted token or a JSON string."""
    for terminator in ("", '"'):
        with suppress(BadInput):
            return tokenize_line(line + terminator), bool(terminator)
    return tokenize_line(line + '"]'), True


def _find_commands_and_index(session: Session, tokens: Sequence[str]) -> tuple[list[Command], int]:
    """Return the commands that `tokens` could begin, and the slot index of the next token.

    For a command that wraps another, as `repeat` does, the result describes the inner one.
    """
    commands = find_matching_commands(session.rules, tokens)
    for index, slot in enumerate(commands[0].slots if tokens else ()):
        if slot.name == "COMMAND" and len(tokens) >= index:
            return _find_commands_and_index(session, tokens[index:])
    return commands, len(tokens)


def list_completions(session: Session, line: str) -> list[str]:
    """Return the distinct values that could complete the last token of `line`."""
    completions: dict[str, None] = {}
    with suppress(BadInput):
        tokens, prefix = _split_partial_token(line)
        commands, index = _find_commands_and_index(session, tokens)
        for slot in filter(None, (command.get_slot(index) for command in commands)):
            argument = session.rules.hooked(ARGUMENTS).get(slot.name)
            choices = argument.list_choices(session) if argument else slot.literals
            completions |= dict.fromkeys(
                choice
                for choice in choices
                if normalize_name(choice).startswith(normalize_name(prefix))
            )
    return list(completions)


def apply_completion(line: str, token: str) -> str:
    """Return `line` with the token that is being typed replaced by `token`."""
    return join_tokens([*_split_partial_token(line)[0], token])


def find_hinted_commands(session: Session, line: str) -> list[Command]:
    """Return the commands whose usage to show for `line`, once its first token is complete."""
    with suppress(BadInput):
        commands, index = _find_commands_and_index(session, _split_partial_token(line)[0])
        return commands if index else []
    return []
