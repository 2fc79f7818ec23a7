"""Tokenizes and formats script lines. Only double quotes group; a backslash is literal.

A line may begin with a JSON array of tokens, which can contain double quotes and line breaks. No
command begins with `[`, so the two forms are unambiguous.
"""

import json
import re
from collections.abc import Iterable

from game.engine.errors import BadInput
from game.engine.text import _
lazy from game.systems.investigator.actions import Action

MAX_LINE_LENGTH = 2000
_TOKEN_PATTERN = re.compile(
    r'(?P<comment>#.*)|(?P<token>(?:"[^"]*"|[^\s"])+)|(?P<unclosed_quote>")'
)
_NEEDS_JSON = re.compile(r'["\r\n]')
_SURROGATE_OR_NUL = re.compile(r"[\0\ud800-\udfff]")


def split_lines(text: str) -> list[str]:
    """Split `text` at CR, LF and CRLF only, so that line numbers match an editor's.

    `str.splitlines` also splits at form feeds and Unicode line separators.
    """
    return re.split(r"\r\n|\r|\n", text)


def validate_line(line: str) -> None:
    """Raise `BadInput` if `line` is longer than `MAX_LINE_LENGTH` or contains a NUL."""
    if len(line) > MAX_LINE_LENGTH:
        raise BadInput(_("longer than the limit of {limit} characters", limit=MAX_LINE_LENGTH))
    if "\0" in line:
        raise BadInput(_("not UTF-8 text; save it as UTF-8"))


def tokenize_line(line: str) -> list[str]:
    """Return the tokens of `line`, without its comment. Raises `BadInput` if it is malformed."""
    validate_line(line)
    tokens, remainder = _parse_json_tokens(line.lstrip())
    for match in _TOKEN_PATTERN.finditer(remainder):
        if match["unclosed_quote"]:
            raise BadInput(_("a double quote is never closed"))
        if match["token"]:
            tokens.append(match["token"].replace('"', ""))
    return tokens


def _parse_json_tokens(line: str) -> tuple[list[str], str]:
    """Return the tokens of the JSON array that `line` begins with, if any, and the remainder."""
    if not line.startswith("["):
        return [], line
    try:
        tokens, end_index = json.JSONDecoder().raw_decode(line)
        if all(isinstance(token, str) and not _SURROGATE_OR_NUL.search(token) for token in tokens):
            return tokens, line[end_index:]
    except ValueError, RecursionError:
        pass
    raise BadInput(_('a line that begins with [ needs a JSON array of strings: ["get", "time"]'))


def quote_token(token: str) -> str:
    """Return `token`, in double quotes if it is empty, begins with `#` or contains whitespace."""
    return f'"{token}"' if not token or token.startswith("#") or re.search(r"\s", token) else token


def join_tokens(tokens: Iterable[str]) -> str:
    """Return a line that `tokenize_line` turns back into `tokens`."""
    tokens = list(tokens)
    if any(map(_NEEDS_JSON.search, tokens)):
        return json.dumps(tokens, ensure_ascii=False)
    return " ".join(map(quote_token, tokens))


def format_action(action: Action) -> str:
    """Return the `key`, `face` or `press` script line that performs `action`."""
    if action.mode != "press":
        return join_tokens(("key", action.who, action.name, action.mode))
    if action.name == "face":
        return join_tokens(("face", action.who, *action.args))
    return join_tokens(("press", action.who, action.name, *action.args))
