"""Generates random scenario commands from the command grammar."""

from random import Random

from game.contract.settings import DIFFICULTY_SETTING_NAMES
from game.lab.grammar import ARGUMENTS, COMMANDS, UsageSlot
from game.lab.session import Session
from game.session.script_lines import join_tokens

# No number is both valid and large, because `wait` and `repeat` would then run for too long.
NUMBER_TOKENS = ("0", "1", "2", "3", "0.5", "7", "12", "-1", "1e9", "nan", "1,5")
EDGE_CASE_TOKENS = (
    *("", " ", '"', "#", "=", "..", "{0}", "{name}", "%s", "[a,b]", "null", "true", "false"),
    *("é", "İß", "幽霊", "👻", "e\u0301", "\u200b", "\u202e", "\xa0", "²", "W" * 300),
    *("where are you", "Où es-tu ?", "hide", "goodbye"),
)
_FILE_NAMES = ("a.json", "b.json", "a.png", "a.scenario")


def generate_command(rng: Random, session: Session, changing: bool = False) -> str:
    """Return a random, usually valid command line. If `changing`, use only mutating commands."""
    commands = [
        command
        for command in session.rules.hooked(COMMANDS).values()
        if command.changes_world or not changing
    ]
    tokens = []
    for slot in rng.choice(commands).slots:
        token_count = rng.randint(1 - slot.is_optional, 3 if slot.is_variadic else 1)
        tokens += [_generate_token(rng, session, slot) for _index in range(token_count)]
    return join_tokens(tokens)


def _generate_token(rng: Random, session: Session, slot: UsageSlot) -> str:
    """Return a random token for `slot`: usually one of its choices, occasionally an edge case."""
    if rng.random() < 0.04:
        return rng.choice(EDGE_CASE_TOKENS)
    if slot.name == "FILE":
        return rng.choice(_FILE_NAMES)
    argument = session.rules.hooked(ARGUMENTS).get(slot.name)
    choices = slot.literals or (sorted(argument.list_choices(session)) if argument else [])
    token = rng.choice(choices or (NUMBER_TOKENS if rng.random() < 0.8 else EDGE_CASE_TOKENS))
    if token.endswith("="):
        is_custom = token[:-1] in DIFFICULTY_SETTING_NAMES
        token += rng.choice((*NUMBER_TOKENS, *("low", "high", "none", "off", "true") * is_custom))
    return token
