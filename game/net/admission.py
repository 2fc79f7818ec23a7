"""Decides whether the host admits a guest, under which name, and in whose place."""

from collections.abc import Collection, Iterable, Iterator
from itertools import count
from typing import NamedTuple

from game.components.investigator import LOOK_COUNT, Player
from game.components.settings import MAX_PLAYERS
from game.net.connection import Connection
from game.net.group_context import GroupContext
from game.net.guest_link import GuestLink
from game.net.messages import MAX_NAME_LENGTH, Hello, PlayerProfile, RefusalReason
from game.net.seating import choose_seat, find_own_seat
from game.net.shared_session import SharedSession


class Admission(NamedTuple):
    """A guest is admitted as `name`, in `seat` during a contract. `replaced` must be closed."""

    name: str
    seat: int | None
    replaced: list[GuestLink]


def decide_admission(
    context: GroupContext,
    session: SharedSession | None,
    links: Collection[GuestLink],
    missing_names: Collection[str],
    connection: Connection,
    hello: Hello,
    now: float,
) -> Admission | RefusalReason | None:
    """Return the answer to `hello`, or None while it is unknown whether its namesake is alive.

    `links` are the present guests, and `missing_names` those who dropped. A closed lobby still
    admits a returning player.
    """
    if hello.fingerprint != context.fingerprint:
        return RefusalReason.MISMATCH
    known_names = [
        *context.state.kicked_names,
        *missing_names,
        *(player.name for _entity, player in (session.world.each(Player) if session else ())),
        *(link.name for link in links),
        context.profile.name,
    ]
    candidates = _iterate_name_variants(hello.profile.name, known_names)
    if not (name := _choose_name(context, links, connection, candidates, now)):
        return None
    if name in context.state.kicked_names:
        return RefusalReason.KICKED
    replaced = [
        link
        for link in links
        if link.name == name or link.connection.endpoint_id == connection.endpoint_id
    ]
    is_returning = (
        replaced or name in missing_names or (session and find_own_seat(session.world, name))
    )
    if context.state.is_locked and not is_returning:
        return RefusalReason.LOCKED
    others = [link for link in links if link not in replaced]
    silent_links = [link for link in others if link.is_silent(now)]
    if not session:
        surplus_count = len(others) + 2 - MAX_PLAYERS  # with the host and the newcomer
        if surplus_count > len(silent_links):
            return RefusalReason.FULL
        return Admission(name, None, replaced + silent_links[: max(0, surplus_count)])
    taken_seats = {session.local_seat.number, *(link.seat for link in others)}
    if seat := choose_seat(session.world, name, taken_seats):
        return Admission(name, seat, replaced)
    if silent_links:
        return Admission(name, silent_links[0].seat, [*replaced, silent_links[0]])
    return RefusalReason.FULL if len(taken_seats) == MAX_PLAYERS else RefusalReason.NO_BOT_SEAT


def choose_look(requested_look: int, profiles: Iterable[PlayerProfile]) -> int:
    """Return `requested_look`, or the first free look if one of `profiles` has it."""
    free_looks = set(range(1, LOOK_COUNT + 1)) - {profile.look for profile in profiles}
    return requested_look if requested_look in free_looks else min(free_looks)


def _choose_name(
    context: GroupContext,
    links: Collection[GuestLink],
    connection: Connection,
    candidates: Iterable[str],
    now: float,
) -> str | None:
    """Return the first of `candidates` that no live player has, or None if unknown.

    A restarted game asks for its old name while its old connection still looks open. That one is
    dead unless it is heard from after the request.
    """
    links_by_name = {link.name: link for link in links}
    for name in candidates:
        if name == context.profile.name:
            continue
        namesake = links_by_name.get(name)
        if not namesake or namesake.connection.endpoint_id == connection.endpoint_id:
            return name
        if namesake.connection.last_receive_time < connection.last_receive_time:
            return name if namesake.is_silent(now) else None
    raise AssertionError("the variants are endless")


def _iterate_name_variants(name: str, known_names: Iterable[str]) -> Iterator[str]:
    """Yield `name`, then "NAME 2", "NAME 3" and so on, each within `MAX_NAME_LENGTH`.

    A variant that differs from one of `known_names` only in letter case takes that spelling.
    """
    spellings = {known_name.casefold(): known_name for known_name in known_names}
    for number in count(1):
        suffix = f" {number}" if number > 1 else ""
        variant = name[: MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix
        yield spellings.get(variant.casefold(), variant)
