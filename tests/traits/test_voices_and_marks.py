"""The Moroi's curse, the Deogen's breathing and writing, and the Obake's prints."""

import pytest
from pytest import approx

from game.components.evidence import UltravioletPrint
from game.components.gear import Gear
from game.components.tools import Book
from tests.support import START_INVESTIGATION_SCRIPT, assert_chance, get_named_entity
from tests.traits.helpers import LIGHT_CANDLE_SCRIPT

SAME_ROOM_SCRIPT = (
    f"{START_INVESTIGATION_SCRIPT}set ghost.shy false\n"
    "tp ghost 17 5\ntp p1 17.9 5\ntp p2 19 7\nface p1 180\n"
)
SPIRIT_BOX_SCRIPT = "give p1 spirit_box 3\npress p1 use\n"
ASK_QUESTIONS_SCRIPT = f"{SPIRIT_BOX_SCRIPT}repeat 15 say p1 where are you\n"
MICROPHONE_SCRIPT = "give p1 parabolic_mic\npress p1 use\nghost do whisper\n"


@pytest.mark.parametrize(
    "listen_script", [ASK_QUESTIONS_SCRIPT, MICROPHONE_SCRIPT], ids=["box", "microphone"]
)
@pytest.mark.parametrize(("ghost", "drain"), [("moroi", 0.24), ("spirit", 0.12)])
def test_hearing_a_moroi_doubles_the_listeners_drain(start, ghost, drain, listen_script):
    lab = start(SAME_ROOM_SCRIPT + listen_script, ghost=ghost, players=2, setup=0)
    assert lab.events("answered", who="p1")
    assert (lab["p1.drain"], lab["p2.drain"]) == approx((drain, 0.12))


@pytest.mark.parametrize(
    ("protection_script", "protected_drain"),
    [("lights Bedroom on", 0), (LIGHT_CANDLE_SCRIPT, 0.12 * 0.34)],
)
def test_neither_light_nor_fire_helps_the_cursed(start, protection_script, protected_drain):
    labs = [
        start(
            SAME_ROOM_SCRIPT + ASK_QUESTIONS_SCRIPT + protection_script,
            ghost=ghost,
            players=2,
            setup=0,
        )
        for ghost in ("moroi", "spirit")
    ]
    assert [lab["p1.drain"] for lab in labs] == approx([0.24, protected_drain])


def test_the_curse_pauses_outside_and_medication_lifts_it(start):
    lab = start(
        f"{SAME_ROOM_SCRIPT}{ASK_QUESTIONS_SCRIPT}tp p1 4 19",
        ghost="moroi",
        players=2,
        setup=0,
        sanity=60,
    )
    assert (lab["p1.cursed"], lab["p1.drain"]) == (True, 0)
    lab.run("tp p1 Hall")
    assert lab["p1.drain"] == approx(0.24)
    lab.run("give p1 medication\npress p1 use")
    assert (lab["p1.cursed"], lab["p1.drain"]) == (False, approx(0.12))


@pytest.mark.parametrize(
    ("ghost", "x", "chance"), [("deogen", 17.9, 0.33), ("deogen", 18.1, 0), ("spirit", 17.9, 0)]
)
def test_within_a_metre_a_third_of_a_deogens_answers_are_breathing(start, ghost, x, chance):
    lab = start(
        f"{SAME_ROOM_SCRIPT}tp p1 {x} 5\n{SPIRIT_BOX_SCRIPT}repeat 400 say p1 where are you",
        ghost=ghost,
        players=2,
    )
    assert_chance(
        len(lab.events("noise", sound="box_breathing")), len(lab.events("answered")), chance
    )


def test_a_deogen_is_likelier_to_write(start):
    def count_writes(ghost):
        lab = start(
            f"{SAME_ROOM_SCRIPT}give p1 writing_book 1\npress p1 use", ghost=ghost, players=2
        )
        book = lab.world.query(Book, Gear)[-1][1][1]
        for _trial in range(300):
            book.state = "open"
            lab.run("ghost interact")
        return len(lab.events("interaction", kind="write"))

    assert_chance(count_writes("spirit"), 300, 0.5)
    assert count_writes("deogen") > 150 + 4 * 75**0.5


@pytest.mark.parametrize(
    ("ghost", "print_chance", "odd_print_chance"), [("obake", 0.75, 1 / 6), ("demon", 1, 0)]
)
def test_an_obake_leaves_three_prints_in_four_and_one_in_six_is_odd(
    start, ghost, print_chance, odd_print_chance
):
    lab, prints = start("tp ghost 15 5", ghost=ghost), []
    door = get_named_entity(lab, "bedroom_door")
    for _touch in range(500):
        lab.run("ghost interact bedroom_door")
        prints += filter(None, [lab.world.find(door, UltravioletPrint)])
        lab.world.remove(door, UltravioletPrint)
    assert_chance(len(prints), 500, print_chance)
    assert_chance(sum(uv_print.is_variant for uv_print in prints), len(prints), odd_print_chance)


@pytest.mark.parametrize(("ghost", "remaining_seconds"), [("obake", 50), ("demon", 100)])
def test_an_obakes_power_halves_the_remaining_lifetime_of_every_print(
    start, ghost, remaining_seconds
):
    interaction_script = (
        "repeat 10 ghost interact bedroom_door\nrepeat 10 ghost interact bedroom_switch"
    )
    lab = start(
        f"tp ghost 15 5\n{interaction_script}\nwait 20\ntp ghost Cellar\nghost power", ghost=ghost
    )
    assert [
        uv_print.remaining_seconds for _surface, uv_print in lab.world.each(UltravioletPrint)
    ] == approx([remaining_seconds, remaining_seconds])
