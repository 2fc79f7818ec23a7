"""The quiz: short hunts by a hidden ghost type, which the player identifies from its tells."""

from typing import Annotated, NamedTuple

from pydantic import Field

from game.components.ghost import GhostType
from game.components.hunt import HuntConfig, Hunting
from game.contract.event_log import LogEntry
from game.contract.settings import parse_settings
from game.engine.clock import seconds_to_ticks
from game.engine.errors import BadInput
from game.engine.geometry import Point, compute_heading
from game.engine.mod import Mod
from game.engine.rng import RandomStream
from game.engine.rules import Data, Rules
from game.engine.text import _
from game.lab.session import Session
from game.site.site import Site
from game.systems.investigator.team import resolve_investigator
from game.systems.queries import apart, name_of, place_of, room_at, the_ghost
from game.systems.rooms.favorite import favorite_of
from game.systems.sight import in_sight
from game.traits.bends import Bends
from game.traits.tells import HUNT_OBSERVERS, find_imitator_types, find_types_with_trait

_CANDIDATE_POSITION_COUNT = 120
_MIN_APPROACH_DISTANCE = 2.5  # metres


class QuizConfig(Data):
    """The `[quiz]` section of the data."""

    rounds: Annotated[int, Field(ge=1)]
    choices: Annotated[int, Field(ge=2, le=6)]
    seconds: float
    distance: float
    rehearsal: float
    settings: tuple[str, ...]
    staging: tuple[str, ...]


class QuizRound:
    """One staged hunt, determined by `ghost_type` and `seed`. The caller must close `session`."""

    def __init__(self, rules: Rules, ghost_type: str, seed: int) -> None:
        self.ghost_type, self.seed, self.session = ghost_type, seed, Session(rules)
        self.config: QuizConfig = rules.figures[QuizConfig]
        self._rng = RandomStream(seed)
        setting_tokens = [*self.config.settings, f"ghost={ghost_type}", f"seed={seed}"]
        self.session.start(parse_settings(rules, setting_tokens))
        try:
            self._set_up_scene()
        except BaseException:
            self.session.close()
            raise

    def _set_up_scene(self) -> None:
        """Place the investigator facing the ghost, light their rooms, and run `config.staging`."""
        session, world = self.session, self.session.world
        samplers = list(world.given(Site).room_samplers.values())
        player_positions = [
            self._rng.choice(samplers).sample_point(self._rng) for _attempt in range(4)
        ]
        pairs = [(position, self._choose_ghost_position(position)) for position in player_positions]
        player_position, ghost_position = max(pairs, key=lambda pair: self._score_placement(*pair))
        self._teleport_body(session.local_investigator_name, player_position)
        self._teleport_body("ghost", ghost_position)
        degrees = compute_heading(
            ghost_position.x - player_position.x, ghost_position.y - player_position.y
        )
        session.run(f"face {session.local_investigator_name} {degrees:.0f}")
        for position in (player_position, ghost_position):
            session.execute_tokens(
                ["lights", name_of(world, room_at(world, position) or favorite_of(world)), "on"]
            )
        session.run("\n".join(self.config.staging))

    def _teleport_body(self, body_name: str, position: Point) -> None:
        """Teleport the investigator or ghost called `body_name` to `position`."""
        self.session.run(f"tp {body_name} {position.x:.3f} {position.y:.3f} {position.floor}")

    def _score_placement(self, player_position: Point, ghost_position: Point) -> tuple[bool, float]:
        """Return a sort key that prefers a visible ghost, then one near `config.distance` away."""
        distance = apart(player_position, ghost_position)
        is_visible = distance > 2 * _MIN_APPROACH_DISTANCE and in_sight(
            self.session.world, player_position, ghost_position
        )
        return is_visible, -abs(distance - self.config.distance)

    def _choose_ghost_position(self, player_position: Point) -> Point:
        """Return the best-scoring of many random ghost positions for `player_position`."""
        samplers = list(self.session.world.given(Site).room_samplers.values())
        candidates = (
            self._rng.choice(samplers).sample_point(self._rng)
            for _attempt in range(_CANDIDATE_POSITION_COUNT)
        )
        return max(
            candidates, key=lambda position: self._score_placement(player_position, position)
        )

    @property
    def remaining_seconds(self) -> float:
        """The seconds left in the round, or 0 once the hunt or the contract has ended."""
        world = self.session.world
        is_running = world.each(Hunting) and not self.session.contract.is_over
        return max(0.0, self.config.seconds - world.time) if is_running else 0.0

    @property
    def tells(self) -> list[LogEntry]:
        """The `tell_shown` events logged so far."""
        return [entry for entry in self.session.recorder.events if entry["event"] == "tell_shown"]

    def reset_ghost_if_caught(self) -> bool:
        """Teleport the ghost away if it has caught the investigator, and return whether it had."""
        world = self.session.world
        player_position = place_of(
            world, resolve_investigator(world, self.session.local_investigator_name)
        )
        ghost = the_ghost(world)
        hunt, kill_range = world.find(ghost, Hunting), world.given(HuntConfig).kill_range
        if (
            not hunt
            or not hunt.prey
            or apart(place_of(world, ghost), player_position) > kill_range / 2
        ):
            return False
        hunt.rush = 1.0
        self._teleport_body("ghost", self._choose_ghost_position(player_position))
        return True

    def build_choices(self) -> list[str]:
        """Return the true type among types that its tells rule out, or [] if it showed no tell."""
        rules = self.session.rules
        if not (tells := self.tells):
            return []
        consistent_types = {
            type_id for entry in tells for type_id in (*entry["types"], *entry["copiers"])
        }
        distractors = [
            type_id for type_id in rules.table(GhostType) if type_id not in consistent_types
        ]
        # Prefer types that have a hunt tell: the others are too easy to eliminate.
        hunt_traits = (
            watch.trait_type
            for watch in rules.hooked(HUNT_OBSERVERS).values()
            if watch.trait_type is not Bends
        )
        hunt_tell_types = {
            type_id for trait in hunt_traits for type_id in find_types_with_trait(rules, trait)
        }
        distractors.sort(key=lambda type_id: (type_id not in hunt_tell_types, self._rng.random()))
        choices = [self.ghost_type, *distractors[: self.config.choices - 1]]
        return [type_id for type_id in rules.table(GhostType) if type_id in choices]


def is_tell_shown(rules: Rules, ghost_type: str, seed: int) -> bool:
    """Return whether `ghost_type` shows an idle investigator a tell in a trial round on `seed`."""
    trial_round = QuizRound(rules, ghost_type, seed)
    with trial_round.session as session:
        while (
            not trial_round.tells
            and trial_round.remaining_seconds
            and session.world.time < trial_round.config.rehearsal
        ):
            session.run_ticks(seconds_to_ticks(0.2))
            trial_round.reset_ghost_if_caught()
        return bool(trial_round.tells)


class QuizAnswer(NamedTuple):
    """The true ghost type of a round, and the type that the player chose."""

    ghost_type: str
    chosen_type: str


class Quiz:
    """A sequence of rounds drawn from `seed`, and the player's answers."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self.rules, self._rng = rules, RandomStream(seed)
        self.round_count: int = rules.figures[QuizConfig].rounds
        self.answers: list[QuizAnswer] = []
        self._type_queue = [
            type_id
            for type_id in rules.table(GhostType)
            if type_id not in find_imitator_types(rules)
        ]
        self._type_queue.sort(key=lambda _type_id: self._rng.random())

    @property
    def score(self) -> int:
        """The number of correct answers."""
        return sum(answer.chosen_type == answer.ghost_type for answer in self.answers)

    @property
    def is_finished(self) -> bool:
        """Whether every round has been answered."""
        return len(self.answers) >= self.round_count

    def start_next_round(self) -> QuizRound:
        """Return a round for the next type that shows a tell. Types are tried in rotation.

        Raises `BadInput` if none does.
        """
        for _attempt in range(len(self._type_queue)):
            self._type_queue.append(ghost_type := self._type_queue.pop(0))
            if is_tell_shown(self.rules, ghost_type, seed := self._rng.integer(0, 999_999_999)):
                return QuizRound(self.rules, ghost_type, seed)
        raise BadInput(_("no type of ghost gives itself away in a short hunt"))


def setup(mod: Mod) -> None:
    """Register the `[quiz]` configuration."""
    mod.figures("quiz", QuizConfig)
