"""Declares and parses commands. Parsing, help and completion all derive from the usage line."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

from game.engine.errors import BadInput
from game.engine.mod import Mod
from game.engine.names import build_unknown_name_error, normalize_name, resolve_name
from game.engine.rules import Hook, Rules
from game.engine.text import _
from game.session.script_lines import join_tokens

_MAX_TOKENS_FOR_QUOTE_HINT = 8


@dataclass(frozen=True)
class Argument[Context]:
    """The parser and completions of a placeholder such as ROOM. Both receive a `Context`."""

    parse: Callable[[Context, str], Any]
    list_choices: Callable[[Context], Collection[str]] = lambda _context: ()


@dataclass(frozen=True)
class UsageSlot:
    """One token of a usage line: `door`, `open|shut`, `ROOM`, `[FLOOR]` or `ARG...`."""

    usage: str

    @cached_property
    def name(self) -> str:
        """The token without its brackets and ellipsis."""
        return self.usage.strip("[].")

    @cached_property
    def literals(self) -> list[str]:
        """The keywords that the slot accepts, or [] for a placeholder."""
        return self.name.split("|") if self.name.islower() else []

    @property
    def is_optional(self) -> bool:
        """Whether the slot may be omitted."""
        return self.usage.startswith("[")

    @property
    def is_variadic(self) -> bool:
        """Whether the slot takes all remaining tokens."""
        return "..." in self.usage


@dataclass(frozen=True)
class Command:
    """A lab command: its usage line and the function that executes it."""

    usage: str
    handler: Callable[..., None]
    changes_world: bool  # if true, the line is recorded
    is_replayable: bool

    @cached_property
    def slots(self) -> list[UsageSlot]:
        """The slots of `usage`, in order."""
        return [UsageSlot(token) for token in self.usage.split()]

    @property
    def help_text(self) -> str:
        """The translated docstring of `handler`, on one line."""
        return _(" ".join((self.handler.__doc__ or "").split()))

    def get_slot(self, index: int) -> UsageSlot | None:
        """Return the slot for the token at `index`, or None if the command takes no such token."""
        if index < len(self.slots):
            return self.slots[index]
        return self.slots[-1] if self.slots[-1].is_variadic else None

    def accepts_token_count(self, token_count: int) -> bool:
        """Return whether a line of `token_count` tokens, including the command's name, fits
        `usage`.
        """
        required_count = sum(not slot.is_optional for slot in self.slots)
        return token_count >= required_count and self.get_slot(token_count - 1) is not None


COMMANDS: Hook[Command] = Hook("commands", prefixed=False)
ARGUMENTS: Hook[Argument[Any]] = Hook("arguments", prefixed=False)


def command(
    usage: str, changes: bool = False, replayable: bool = False
) -> Callable[[Callable[..., None]], Command]:
    """Return a decorator that turns a function into a command with the usage line `usage`.

    The function receives the session, then a value for each placeholder and each `a|b` choice. Its
    docstring is its help. Set `changes` if it modifies the world, so that the line is recorded. Set
    `replayable` to allow it in a recording although it records its own actions.
    """
    return lambda handler: Command(usage, handler, changes, changes or replayable)


def add_commands(mod: Mod, *commands: Command) -> None:
    """Register `commands` for `mod`, each under its usage line."""
    for definition in commands:
        mod.hook(COMMANDS, definition.usage, definition)


def build_name_argument[Context](
    label: str,
    get_names: Callable[[Context], Collection[str]],
    get_value: Callable[..., Any] | None = None,
) -> Argument[Context]:
    """Return an argument that accepts a name in `get_names(context)`.

    It parses to that name, or to `get_value(context, name)` if that is given.
    """

    def parse_name(context: Context, input_name: str) -> Any:
        """Return the value of `input_name`, or raise `BadInput` for an unknown `label`."""
        name = resolve_name(input_name, get_names(context), _(label))
        return get_value(context, name) if get_value else name

    return Argument(parse_name, get_names)


def find_matching_commands(rules: Rules, tokens: Sequence[str]) -> list[Command]:
    """Return the commands whose keywords match the prefix `tokens`, or raise `BadInput`."""
    definitions = list(rules.hooked(COMMANDS).values())
    for index, token in enumerate(tokens):
        literals = [
            slot.literals if (slot := definition.get_slot(index)) else []
            for definition in definitions
        ]
        normalized_token = normalize_name(token)
        definitions = [
            definition
            for definition, keywords in zip(definitions, literals, strict=True)
            if not keywords or normalized_token in keywords
        ]
        if not definitions:
            if index:
                raise build_unknown_name_error(
                    token, (keyword for keywords in literals for keyword in keywords), _("word")
                )
            raise build_unknown_name_error(token, _list_command_prefixes(rules), _("command"))
    return definitions


def _list_command_prefixes(rules: Rules) -> Iterator[str]:
    """Yield the keywords with which a line can begin, such as `wait` and `ghost hunt`."""
    for definition in rules.hooked(COMMANDS).values():
        first_slot, *other_slots = definition.slots
        yield from first_slot.literals
        yield from (
            f"{first_slot.name} {token}" for slot in other_slots[:1] for token in slot.literals
        )


def resolve_command(rules: Rules, tokens: Sequence[str]) -> Command:
    """Return the first command that matches `tokens` and their count, or raise `BadInput`."""
    definitions = find_matching_commands(rules, tokens)
    for definition in definitions:
        if definition.accepts_token_count(len(tokens)):
            return definition
    raise BadInput(
        _("usage: {usage}", usage=" | ".join(definition.usage for definition in definitions))
    )


def parse_arguments(
    rules: Rules, context: object, definition: Command, tokens: Sequence[str]
) -> list[Any]:
    """Return the handler arguments that `tokens` give for the command `definition`."""
    values: list[Any] = []
    for index, token in enumerate(tokens):
        slot = definition.get_slot(index)
        assert slot is not None
        if not slot.literals:
            argument = rules.hooked(ARGUMENTS).get(slot.name)
            values.append(argument.parse(context, token) if argument else token)
        elif len(slot.literals) > 1:
            values.append(normalize_name(token))
    return values


def parse_command(
    rules: Rules, context: object, tokens: Sequence[str]
) -> tuple[Command, list[Any]]:
    """Return the command for `tokens` and its arguments.

    Raises `BadInput`, with a hint if quoting a name that has spaces would make the line valid.
    """
    try:
        definition = resolve_command(rules, tokens)
        return definition, parse_arguments(rules, context, definition, tokens)
    except BadInput as error:
        corrected_tokens = next(
            (
                candidate
                for candidate in _generate_merged_variants(tokens)
                if _is_valid_command(rules, context, candidate)
            ),
            None,
        )
        if corrected_tokens is None:
            raise
        hint = _("a name with spaces needs quotes: {line}", line=join_tokens(corrected_tokens))
        raise BadInput(f"{error}; {hint}") from None


def _is_valid_command(rules: Rules, context: object, tokens: Sequence[str]) -> bool:
    """Return whether `tokens` parse as a command with valid arguments."""
    try:
        parse_arguments(rules, context, resolve_command(rules, tokens), tokens)
    except BadInput:
        return False
    return True


def _generate_merged_variants(tokens: Sequence[str]) -> Iterator[list[str]]:
    """Yield `tokens` with each span of arguments that begin with a letter merged into one token."""
    if len(tokens) <= _MAX_TOKENS_FOR_QUOTE_HINT:
        for first_index, last_index in combinations(range(1, len(tokens)), 2):
            span = tokens[first_index : last_index + 1]
            if all(token[:1].isalpha() for token in span):
                yield [*tokens[:first_index], " ".join(span), *tokens[last_index + 1 :]]
