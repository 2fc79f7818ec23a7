"""Random mutations of text and JSON content, which simulate typos and file corruption."""

import copy
import re

TOKEN_PATTERN = re.compile(r'"[^"\n]*"|[\w.]+|[^\w\s]|\n')
EDGE_CASE_TOKENS = [
    *("", "\n", '"', "=", "[", "]", "[]", "{}", "#", "\0", "\xa0", "“x”", "é", '"{0}"', '""'),
    *("0", "-1", "0.5", "1e999", "nan", "true", "1979-05-27", '"base"', "p1", "ghost"),
]
EDGE_CASE_VALUES = [
    None,
    True,
    -1,
    0,
    7,
    0.5,
    1e30,
    -1e30,
    "",
    "x",
    "{0}",
    "\0",
    [],
    [[]],
    ["x"],
    {},
]


def mutate_text(rng, text):
    """Return `text` with one to three tokens replaced, and truncated with probability 0.1.

    Each replacement is one of `EDGE_CASE_TOKENS` or another token of `text`.
    """
    for _change in range(rng.choice((1, 1, 2, 3))):
        tokens = list(TOKEN_PATTERN.finditer(text))
        start, end = rng.choice(tokens).span()
        replacement = rng.choice(EDGE_CASE_TOKENS) if rng.random() < 0.6 else rng.choice(tokens)[0]
        text = text[:start] + replacement + text[end:]
    return text[: rng.randrange(len(text))] if rng.random() < 0.1 else text


def mutate_json(rng, content):
    """Replace or delete one random value of the dict or list `content`, at any depth, in place."""
    key = rng.choice(list(content) if isinstance(content, dict) else range(len(content)))
    if content[key] and isinstance(content[key], dict | list) and rng.random() < 0.93:
        mutate_json(rng, content[key])
    elif rng.random() < 0.2:
        del content[key]
    else:
        content[key] = copy.deepcopy(rng.choice(EDGE_CASE_VALUES))
