"""The `say` action, phrase recognition, and the agitation that recognized speech causes."""

import re
from collections.abc import Mapping
from typing import Protocol

from game.components.contract import Setup
from game.components.ghost import Agitation, Ghost
from game.components.investigator import Alive
from game.components.speech import GhostProximityTimer, PhraseDefinition, SpeechConfig, Spoke
from game.engine.mod import Mod
from game.engine.names import normalize_name
from game.engine.system import Phase, System
from game.engine.world import Entity, World
from game.systems.ghost.decisions import raise_agitation
from game.systems.investigator.actions import ACTIONS, Verb
from game.systems.queries import company_of, the_ghost

_MAX_WORD_COUNT = 200


class PhraseEntry(Protocol):
    """A table entry that speech can be matched against."""

    @property
    def text(self) -> str:
        """The canonical wording."""

    @property
    def heard_in(self) -> tuple[str, ...]:
        """The alternative wordings."""


def contains_phrase(utterance: str, phrase: str) -> bool:
    """Return whether `utterance` contains `phrase` as whole words.

    Case, accents and punctuation are ignored.
    """
    normalized_utterance, normalized_phrase = (
        " ".join(re.findall(r"[^\W_]+", normalize_name(text))) for text in (utterance, phrase)
    )
    return bool(normalized_phrase) and f" {normalized_phrase} " in f" {normalized_utterance} "


def find_best_phrase_match(utterance: str, table: Mapping[str, PhraseEntry]) -> str | None:
    """Return the key of the `table` entry with the longest wording in `utterance`, or None.

    The longest wins because one wording can contain another: "why are you here" contains "are you
    here".
    """
    keys_by_wording = {
        wording: key
        for key, entry in table.items()
        for wording in (entry.text, *entry.heard_in)
        if contains_phrase(utterance, wording)
    }
    return keys_by_wording[max(keys_by_wording, key=len)] if keys_by_wording else None


def find_topic(world: World, utterance: str) -> str | None:
    """Return the topic of the phrase that best matches `utterance`, or None."""
    phrase_id = find_best_phrase_match(utterance, world.table(PhraseDefinition))
    return world.table(PhraseDefinition)[phrase_id].topic if phrase_id else None


def say_words(world: World, investigator: Entity, *words: str) -> None:
    """Emit `Spoke` for `investigator`, with `words` joined by spaces and their topic."""
    text = " ".join(words)
    world.emit(Spoke(investigator, text, find_topic(world, text)))


class TimeNearGhost(System):
    """Measures how long each living investigator has been continuously near the ghost."""

    phase = Phase.SENSES
    period = 0.2

    def process(self, dt: float) -> None:
        world = self.world
        nearby_investigators = company_of(world, the_ghost(world), world.given(SpeechConfig).near)
        for investigator, (proximity_timer, _alive) in world.query(GhostProximityTimer, Alive):
            proximity_timer.seconds = (
                round(proximity_timer.seconds + dt, 6)
                if investigator in nearby_investigators
                else 0.0
            )


def _on_spoke(world: World, event: Spoke) -> None:
    """Agitate the ghost if a speaker who has stayed near says its name or a known phrase.

    This happens only after the investigation begins, and at most once per configured interval.
    """
    ghost, config = the_ghost(world), world.given(SpeechConfig)
    agitation, ghost_name = world.get(ghost, Agitation), world.get(ghost, Ghost).name
    is_recognized = event.topic or any(
        contains_phrase(event.words, part) for part in ghost_name.split()
    )
    is_near = world.get(event.who, GhostProximityTimer).seconds >= config.near_seconds
    if (
        is_recognized
        and is_near
        and world.single(Setup).begun
        and world.time >= agitation.ignores_speech_until
    ):
        raise_agitation(world, ghost, "words", world.random("speech").uniform(*config.agitation))
        agitation.ignores_speech_until = world.time + config.interval


def setup(mod: Mod) -> None:
    """Register the speech config, phrase table, proximity timer, `say` action and its handler."""
    mod.figures("speech", SpeechConfig)
    mod.table("phrases", PhraseDefinition)
    mod.systems(TimeNearGhost)
    mod.hook(ACTIONS, "say", Verb(say_words, takes=range(1, _MAX_WORD_COUNT + 1)))
    mod.on(Spoke, _on_spoke)
