"""A group outlives its host, and merges again after a long partition."""

from random import Random

import pytest

from game.components.bots import Bot
from game.net.group import GroupStatus
from tests.net.support import Party, get_component, submit_action

SLOW_LINK = {"rtt_seconds": 0.15, "jitter_seconds": 0.01, "loss": 0.02}


def create_party(size, **network_options):
    """Return a party in a running contract, at 15 frames a second."""
    party = Party(size, **network_options)
    party.frame_seconds = 1 / 15
    party.start()
    party.run(1)
    return party


def is_playing(groups, min_tick):
    """Return whether each of `groups` is connected and has passed `min_tick`."""
    return all(
        group.status is GroupStatus.CONNECTED and group.session.contract.tick > min_tick
        for group in groups
    )


@pytest.mark.parametrize("is_killed", [False, True])
def test_the_first_guest_takes_over_within_10_s_in_the_same_sessions(is_killed):
    with create_party(4, **SLOW_LINK) as party:
        guests, last_tick = party.groups[1:], party.host.session.contract.tick
        sessions = [guest.session for guest in guests]
        party.kill(party.host) if is_killed else party.host.close()
        party.run_until(lambda: is_playing(guests, last_tick), timeout=10 if is_killed else 2)
        party.assert_synchronized()
        assert [guest.is_host for guest in guests] == [True, False, False]
        assert [guest.session for guest in guests] == sessions
        is_bot = [bool(get_component(guests[2], f"p{seat}", Bot)) for seat in (1, 2, 3, 4)]
        assert is_bot == [True, False, False, False]
        assert guests[2].statistics.host_seat == 2
        assert [guest.announcements[-1] for guest in guests] == ["Bo is the host now."] * 3
        assert guests[2].session.recorder.first_tick == 0


def test_the_old_host_returns_by_the_code_to_its_seat():
    with create_party(2) as party:
        party.host.close()
        party.run(1)
        returned = party.join("Ann")
        party.assert_synchronized()
        assert returned.session.local_seat.number == 1


def test_the_second_guest_takes_over_if_the_first_is_killed_with_the_host():
    with create_party(4, **SLOW_LINK) as party:
        last_tick = party.host.session.contract.tick
        party.kill(party.groups[0])
        party.kill(party.groups[1])
        party.run_until(lambda: is_playing(party.groups[2:], last_tick), timeout=15)
        party.assert_synchronized()
        assert party.groups[2].is_host


def test_a_lobby_keeps_its_lock_under_a_new_host():
    with Party(3) as party:
        party.host.set_locked(True)
        party.host.close()
        party.run(1)
        assert [member.name for member in party.groups[2].state.members] == ["Bo", "Cy"]
        assert "closed" in party.join("Di").failure


def test_an_action_during_a_change_of_host_is_not_lost():
    with create_party(3) as party:
        party.kill(party.host)
        party.run(1)
        for group in party.groups[1:]:
            submit_action(group, "say", "press", "hello")
        party.run(8)
        lines = [command.line for command in party.groups[1].session.recorder.commands]
        assert (lines.count("press p2 say hello"), lines.count("press p3 say hello")) == (1, 1)


@pytest.mark.parametrize(
    ("isolated_indices", "host_index"), [([0], 1), ([1], 0), ([3], 0), ([1, 2], 0)]
)
def test_after_a_long_partition_the_larger_or_else_the_original_side_wins(
    isolated_indices, host_index
):
    with create_party(4, **SLOW_LINK) as party:
        for index in isolated_indices:
            party.groups[index].transport.partition = 1
        party.run(22)
        assert sum(group.is_host for group in party.groups) == 2
        for group in party.groups:
            group.transport.partition = 0
        party.run(2)
        party.assert_synchronized()
        assert party.groups[host_index].is_host
        assert [group.session.local_seat.number for group in party.groups] == [1, 2, 3, 4]
        assert not any(get_component(party.host, f"p{seat}", Bot) for seat in (1, 2, 3, 4))


def run_random_partitions(seed):
    """Split and heal a party at random, and assert that it ends whole."""
    rng = Random(seed)
    with create_party(4, rtt_seconds=0.3, jitter_seconds=0.05, loss=0.1, seed=seed) as party:
        for _split in range(3):
            for group in party.groups:
                group.transport.partition = rng.randrange(2)
                submit_action(group, rng.choice(("up", "left")), rng.choice(("on", "off")))
            party.run(rng.uniform(0.5, 12))
        for group in party.groups:
            group.transport.partition = 0
        party.run(20)
        assert len(party.list_live_groups()) == 4
        party.assert_synchronized()


def test_random_partitions_end_in_one_group():
    run_random_partitions(seed=0)
