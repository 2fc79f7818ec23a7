"""The Ouija board, which answers spoken questions at a cost in sanity."""

from collections.abc import Callable

from game.components.cursed import Board, BoardAnswered, QuestionDefinition
from game.components.gear import Gear, GearUsed
from game.components.ghost import Ghost
from game.components.investigator import Refused
from game.components.noise import Noise
from game.components.reward import Bone
from game.components.sanity import Sanity
from game.components.spatial import Position
from game.components.speech import Spoke
from game.engine.mod import Mod
from game.engine.rng import RandomState, RandomStream
from game.engine.rules import Hook
from game.engine.stats import Stat, constant
from game.engine.system import Phase, System
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.cursed.curse import BROKEN, break_possession, may_use, pay_price
from game.systems.gear.hands import put_down_item
from game.systems.gear.readout import DIALS, Dial, Readout
from game.systems.interactions.selection import record_interaction
from game.systems.investigator.speech import find_best_phrase_match
from game.systems.queries import (
    apart,
    company_of,
    living_near,
    name_of,
    place_of,
    room_at,
    room_of,
    the_ghost,
)

# Returns the answer to the given investigator's question.
ReplyCallback = Callable[[World, Entity, QuestionDefinition], str]
REPLIES: Hook[ReplyCallback] = Hook("replies")
YEARS_AGED: Stat[Entity] = constant("years_aged", 0.0)
AWAKE, COUNTING = "awake", "counting"
YES, NO = later("Yes"), later("No")
GOODBYE, HIDE_AND_SEEK = "goodbye", "hide_and_seek"


def find_active_board(world: World, investigator: Entity) -> Entity | None:
    """Return an active Ouija board that has `investigator` in its range, or None."""
    position = place_of(world, investigator)
    for item, (board, gear) in world.query(Board, Gear):
        if gear.state == AWAKE and apart(place_of(world, item), position) <= board.range:
            return item
    return None


def _on_gear_used(world: World, event: GearUsed) -> None:
    """Put a used board down and activate it."""
    if world.has(event.item, Board) and may_use(world, event.who, event.item):
        put_down_item(world, event.item)
        gear = world.get(event.item, Gear)
        gear.state = gear.state or AWAKE


def _on_spoke(world: World, event: Spoke) -> None:
    """Match the speech to a question, charge its cost, and show the answer on a board in range.

    The board breaks if the speaker cannot afford the question.
    """
    questions, item = world.table(QuestionDefinition), find_active_board(world, event.who)
    if not item or not room_of(world, event.who):
        return
    if not (question_id := find_best_phrase_match(event.words, questions)):
        world.emit(Refused(event.who, later("The planchette does not move.")))
        return
    question, board, gear = questions[question_id], world.get(item, Board), world.get(item, Gear)
    if question.reply != GOODBYE and not pay_price(world, event.who, question.cost, "ouija"):
        break_possession(world, item)
        return
    board.answer = world.rules.hooked(REPLIES)[question.reply](world, event.who, question)
    board.answered_at = world.time
    world.emit(BoardAnswered(event.who, question_id, board.answer))
    if question.reply == GOODBYE:  # a goodbye is free, so it leaves no EMF source
        gear.state = ""
        world.emit(Noise("planchette", place_of(world, item)))
        return
    record_interaction(world, item, "planchette")
    if question.reply == HIDE_AND_SEEK:
        gear.state = COUNTING


class Seance(System):
    """Breaks an active board with no living investigator in range, or whose countdown has ended."""

    phase = Phase.GHOST
    derives = True

    def process(self, dt: float) -> None:
        world = self.world
        for item, (board, gear) in world.query(Board, Gear):
            is_abandoned = gear.state == AWAKE and not living_near(
                world, place_of(world, item), board.range
            )
            is_countdown_over = (
                gear.state == COUNTING and world.time - board.answered_at >= board.countdown - 1e-6
            )
            if is_abandoned or is_countdown_over:
                break_possession(world, item)


def _create_question_rng(world: World, question: QuestionDefinition) -> RandomStream:
    """Return a fresh random stream seeded by the contract and `question`, so answers are stable."""
    return RandomState(world.single(RandomState).seed).get_stream(question.text)


def _get_random_answer(world: World, _investigator: Entity, question: QuestionDefinition) -> str:
    """Return one of `question.answers`, the same throughout the contract."""
    return _create_question_rng(world, question).choice(question.answers or ("...",))


def _get_years_answer(world: World, _investigator: Entity, question: QuestionDefinition) -> str:
    """Return a number in the range `question.years`, the same throughout the contract."""
    return f"{_create_question_rng(world, question).uniform(*question.years):.0f}"


def _get_age_answer(world: World, investigator: Entity, question: QuestionDefinition) -> str:
    """Return the ghost's age: a stable random number plus the `YEARS_AGED` stat."""
    base_age = int(_get_years_answer(world, investigator, question))
    return f"{base_age + world.stat(YEARS_AGED, the_ghost(world)):.0f}"


def _get_sanity_answer(world: World, investigator: Entity, question: QuestionDefinition) -> str:
    """Return the answer for the band of `question.bands` that contains the asker's sanity."""
    sanity = world.get(investigator, Sanity).value
    return question.answers[sum(sanity < band_minimum for band_minimum in question.bands)]


def _get_room_answer(world: World, _investigator: Entity, _question: QuestionDefinition) -> str:
    """Return the name of the ghost's current room, or `NO` if it is not in a room."""
    room = room_of(world, the_ghost(world))
    return name_of(world, room) if room else NO


def _get_bone_answer(world: World, _investigator: Entity, _question: QuestionDefinition) -> str:
    """Return the name of the room that contains the bone, or "Gone" if no room does."""
    rooms = [
        room_at(world, position.point)
        for _entity, (_component, position) in world.query(Bone, Position)
    ]
    return name_of(world, rooms[0]) if rooms and rooms[0] else later("Gone")


def _get_proximity_answer(world: World, investigator: Entity, _question: QuestionDefinition) -> str:
    """Return `YES` if `investigator` is in the ghost's room, and otherwise `NO`."""
    return YES if investigator in company_of(world, the_ghost(world)) else NO


def _get_shyness_answer(world: World, _investigator: Entity, _question: QuestionDefinition) -> str:
    """Return `YES` if the ghost responds to groups, or `NO` if it is shy."""
    return NO if world.get(the_ghost(world), Ghost).shy else YES


def _get_headcount_answer(world: World, investigator: Entity, _question: QuestionDefinition) -> str:
    """Return the number of living investigators in the asker's room, plus the ghost if present."""
    room = room_of(world, investigator)
    bodies = [the_ghost(world), *living_near(world, place_of(world, investigator))]
    return str(sum(room_of(world, body) == room for body in bodies))


def _get_readout(world: World, item: Entity) -> Readout:
    """Return whether the board `item` is active, inactive or broken, as a readout."""
    state = world.get(item, Gear).state
    return (
        Readout(_("Broken"), "alarm")
        if state == BROKEN
        else Readout(_("Awake") if state else _("Asleep"))
    )


def setup(mod: Mod) -> None:
    """Register the questions, the replies, and the board's part, system, handlers and dial."""
    mod.table("questions", QuestionDefinition)
    mod.parts(Board)
    mod.systems(Seance)
    mod.on(GearUsed, _on_gear_used)
    mod.on(Spoke, _on_spoke)
    mod.hook(DIALS, "board", Dial(Board, _get_readout))
    replies = {
        **dict.fromkeys(("any", GOODBYE, HIDE_AND_SEEK), _get_random_answer),
        "years": _get_years_answer,
        "age": _get_age_answer,
        "sanity": _get_sanity_answer,
        "room": _get_room_answer,
        "bone": _get_bone_answer,
        "close": _get_proximity_answer,
        "answers_everyone": _get_shyness_answer,
        "headcount": _get_headcount_answer,
    }
    for name, reply in replies.items():
        mod.hook(REPLIES, name, reply)
