"""The spirit box, through which a ghost with that evidence answers spoken questions."""

from game.components.contract import Setup
from game.components.gear import Gear, GearAdjusted, Reading
from game.components.ghost import Ghost
from game.components.noise import Noise
from game.components.speech import PhraseDefinition, Spoke
from game.components.tools import Answered, SpiritBox, ToolConfig
from game.engine.mod import Mod
from game.engine.stats import Stat, constant
from game.engine.system import Phase, System
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.gear.readout import DIALS, Dial, Readout
from game.systems.gear_state import is_working
from game.systems.investigator.speech import say_words
from game.systems.lights.power import is_lit
from game.systems.queries import apart, company_of, gives, place_of, room_of, the_ghost
from game.systems.witness import witness

BREATHING_CHANCE: Stat[Entity] = constant("breathing_chance", 0.0)
BREATHING = later("(heavy breathing)")
_NO_ANSWER = ""


def _roll_for_answer(world: World, investigator: Entity, item: Entity) -> bool:
    """Return whether the ghost answers `investigator` through the spirit box `item`.

    The investigation must have begun, the speaker must be in the ghost's unlit room (alone, if the
    ghost is shy) and the box must be in range. Only then is `SpiritBox.chance` rolled.
    """
    ghost, box = the_ghost(world), world.get(item, SpiritBox)
    occupants = company_of(world, ghost)
    return (
        gives(world, "spirit_box")
        and world.single(Setup).begun
        and investigator in occupants
        and not is_lit(world, room_of(world, ghost))
        and apart(place_of(world, item), place_of(world, ghost)) <= box.range
        and (occupants == [investigator] or not world.get(ghost, Ghost).shy)
        and world.random("spirit_box").chance(box.chance)
    )


def _choose_answer(world: World, investigator: Entity, topic: str) -> str:
    """Return a random answer on `topic`, or possibly `BREATHING` if the ghost is close."""
    ghost, config, rng = the_ghost(world), world.given(ToolConfig), world.random("spirit_box")
    distance = apart(place_of(world, investigator), place_of(world, ghost))
    if distance <= config.breathes_within and rng.chance(world.stat(BREATHING_CHANCE, ghost)):
        return BREATHING
    if topic == "location":
        topic = "near" if distance < config.answers_near_within else "far"
    return rng.choice(config.answers.get(topic, config.answers["intent"]))


def _find_nearest_box(world: World, investigator: Entity) -> Entity | None:
    """Return the nearest working spirit box that has `investigator` in its range, or None."""
    position = place_of(world, investigator)
    candidates = [
        (distance, item)
        for item, box in world.each(SpiritBox)
        if is_working(world, item)
        and (distance := apart(place_of(world, item), position)) <= box.range
    ]
    return min(candidates)[1] if candidates else None


def _on_spoke(world: World, event: Spoke) -> None:
    """Show the ghost's answer to a recognized phrase, or no answer, on the nearest spirit box."""
    if not event.topic or not (item := _find_nearest_box(world, event.who)):
        return
    box, position = world.get(item, SpiritBox), place_of(world, item)
    box.answer, box.shown_until = _NO_ANSWER, world.time + world.given(ToolConfig).answer_seconds
    if _roll_for_answer(world, event.who, item):
        box.answer = _choose_answer(world, event.who, event.topic)
        world.emit(Noise("box_breathing" if box.answer == BREATHING else "box_voice", position))
        world.emit(Answered(event.who, item, box.answer))
        witness(world, event.who, "spirit_box", position)


class SpiritBoxes(System):
    """Sets each box's reading to 1 while an answer is displayed.

    In automatic mode, it also makes the holder say a random phrase every `auto_ask` seconds.
    """

    phase = Phase.SENSES
    period = 0.2
    derives = True

    def process(self, dt: float) -> None:
        world = self.world
        for item, (box, gear, reading) in world.query(SpiritBox, Gear, Reading):
            is_active = is_working(world, item)
            reading.value = (
                bool(box.answer and world.time < box.shown_until) + 0 if is_active else None
            )
            if (
                dt
                and is_active
                and box.auto
                and gear.holder
                and world.time >= box.next_question_time
            ):
                box.next_question_time = world.time + world.given(ToolConfig).auto_ask
                phrase = world.random("auto_ask").choice(
                    list(world.table(PhraseDefinition).values())
                )
                say_words(world, gear.holder, phrase.text)


def _on_gear_adjusted(world: World, event: GearAdjusted) -> None:
    """Toggle a spirit box's automatic mode."""
    if box := world.find(event.item, SpiritBox):
        box.auto = not box.auto


def _get_readout(world: World, item: Entity) -> Readout:
    """Return the readout of `item`: the response to a recent question, or else its mode."""
    box = world.get(item, SpiritBox)
    if world.time >= box.shown_until:
        return Readout(_("Asking by itself") if box.auto else _("Listening"))
    return Readout(_(box.answer), "good") if box.answer else Readout(_("No answer"), "dim")


def setup(mod: Mod) -> None:
    """Register the spirit box part, its system, its handlers and its dial."""
    mod.parts(SpiritBox)
    mod.systems(SpiritBoxes)
    mod.on(Spoke, _on_spoke)
    mod.on(GearAdjusted, _on_gear_adjusted)
    mod.hook(DIALS, "spirit_box", Dial(SpiritBox, _get_readout))
