"""Seeded random input for one seat, at about the rate of a busy player."""

from random import Random

from game.components.evidence import EvidenceDefinition
from game.session.game_session import GameSession
from game.systems.investigator.actions import Action

_DIRECTIONS = ((), (), ("up",), ("down",), ("left",), ("right",), ("up", "left"), ("down", "right"))
_TAPS = ("interact", "interact", "use", "use", "drop", "crouch", "cycle", "give", "ping")
_SECONDS_PER_TAP = 0.7
_AIM_DEGREES_PER_SECOND = 150


class RandomPlayer:
    """Walks, sprints, aims as a mouse does, and taps keys."""

    def __init__(self, seed: str) -> None:
        self.held_keys: set[str] = set()
        self._rng = Random(seed)
        self._remaining_seconds = self._aim_degrees = 0.0

    def choose_actions(self, session: GameSession, frame_seconds: float) -> list[Action]:
        """Return the actions of the local seat of `session` for one frame."""
        rng, name, actions = self._rng, session.local_seat.investigator_name, []
        self._remaining_seconds -= frame_seconds
        if self._remaining_seconds <= 0:
            self._remaining_seconds, previous_keys = rng.uniform(0.2, 1.2), self.held_keys
            modifiers = [key for key in ("sprint", "strafe") if rng.random() < 0.3]
            self.held_keys = {*rng.choice(_DIRECTIONS), *modifiers}
            actions += [
                Action(name, key, "on" if key in self.held_keys else "off")
                for key in sorted(previous_keys ^ self.held_keys)
            ]
        if "strafe" in self.held_keys:
            self._aim_degrees += _AIM_DEGREES_PER_SECOND * frame_seconds
            actions.append(Action(name, "face", args=(str(round(self._aim_degrees) % 360),)))
        if rng.random() < frame_seconds / _SECONDS_PER_TAP:
            evidence_id = rng.choice(list(session.rules.table(EvidenceDefinition)))
            taps = [
                *((tap,) for tap in _TAPS),
                ("slot", str(rng.randint(1, 3))),
                ("say", "where are you"),
                ("mark", evidence_id, rng.choice(("found", "absent"))),
            ]
            tap, *arguments = rng.choice(taps)
            actions.append(Action(name, tap, args=tuple(arguments)))
        return actions
