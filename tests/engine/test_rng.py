"""Random streams are reproducible, independent and correctly distributed."""

from collections import Counter

from game.engine.rng import RandomState, RandomStream
from tests.support import assert_chance


def test_a_stream_gives_splitmix64s_first_value():
    assert RandomStream(0).random() == (0xE220A8397B1DCDAF >> 11) / 2**53


def test_a_stream_depends_on_seed_and_name_and_not_on_other_streams():
    random_state = RandomState(1)
    random_state.get_stream("other").random()
    first_value = random_state.get_stream("a").random()
    assert first_value == RandomState(1).get_stream("a").random()
    assert first_value not in (
        RandomState(2).get_stream("a").random(),
        RandomState(1).get_stream("b").random(),
    )


def test_integers_include_both_ends_evenly():
    stream = RandomStream(1)
    counts = Counter(stream.integer(1, 3) for _sample in range(3000))
    assert set(counts) == {1, 2, 3}
    for count in counts.values():
        assert_chance(count, 3000, 1 / 3)


def test_weighted_choice_is_proportional_to_the_weights():
    stream = RandomStream(1)
    counts = Counter(stream.weighted({"never": 0, "a": 1, "b": 3}) for _sample in range(3000))
    assert counts["never"] == 0
    assert_chance(counts["a"], 3000, 0.25)
