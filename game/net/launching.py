"""Opens a group as its host or as a guest, for the menus and the commands alike."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

from game.career.preferences import Preferences
from game.components.investigator import LOOK_COUNT
from game.engine.rules import Rules
from game.engine.text import _
from game.net.fingerprint import compute_fingerprint
from game.net.group import Group
from game.net.join_code import Invitation, format_code, generate_code
from game.net.messages import MAX_NAME_LENGTH, PlayerProfile, clean_name, clean_text
from game.net.transport import Transport
lazy from game.net.iroh_transport import IrohTransport

_BIND_TIMEOUT_SECONDS, _BIND_POLL_SECONDS = 2.0, 0.02

# Its arguments are `is_online`, the relay's URL, and the port to host on, which is 0 for any.
type TransportFactory = Callable[[bool, str | None, int], Transport]


@dataclass(frozen=True, kw_only=True)
class PeerOptions:
    """What a host and a guest both choose."""

    name: str | None = None  # None selects the preference, or else the default name
    is_online: bool = False


@dataclass(frozen=True, kw_only=True)
class HostOptions(PeerOptions):
    """The arguments of `coldspot host`."""

    setting_tokens: tuple[str, ...] = ()  # `SETTING=VALUE`, over the defaults for play
    port: int = 0  # 0 selects any free port
    code: str | None = None  # in canonical form; None generates one
    is_lab: bool = False


@dataclass(frozen=True, kw_only=True)
class JoinOptions(PeerOptions):
    """The arguments of `coldspot join`."""

    invitation: Invitation


def open_iroh_transport(is_online: bool, relay_url: str | None, port: int) -> Transport:
    """Return a real transport. Raises `BadInput` if iroh is missing or `port` is in use."""
    IrohTransport.require_free_port(port)
    return IrohTransport(is_online, relay_url)


def open_host_group(
    rules: Rules,
    preferences: Preferences,
    options: HostOptions,
    create_transport: TransportFactory = open_iroh_transport,
    get_time: Callable[[], float] = time.monotonic,
) -> Group:
    """Return a new group that this peer hosts. Raises `BadInput` with no socket left open."""
    profile, fingerprint = _build_profile(preferences, options), compute_fingerprint(rules)
    transport = create_transport(options.is_online, preferences.relay_url or None, options.port)
    return Group.host(
        rules,
        fingerprint,
        transport,
        profile,
        options.code or generate_code(),
        options.port,
        is_lab=options.is_lab,
        get_time=get_time,
    )


def open_guest_group(
    rules: Rules,
    preferences: Preferences,
    options: JoinOptions,
    create_transport: TransportFactory = open_iroh_transport,
    get_time: Callable[[], float] = time.monotonic,
) -> Group:
    """Return a group that is dialing its host. Raises `BadInput` with no socket left open."""
    profile, fingerprint = _build_profile(preferences, options), compute_fingerprint(rules)
    transport = create_transport(options.is_online, preferences.relay_url or None, 0)
    return Group.join(rules, fingerprint, transport, profile, options.invitation, get_time=get_time)


def print_invitations(group: Group) -> None:
    """Wait briefly for the host's endpoint, and print its join commands to standard error."""
    deadline = time.monotonic() + _BIND_TIMEOUT_SECONDS
    while not group.transport.host_addresses and time.monotonic() < deadline:
        time.sleep(_BIND_POLL_SECONDS)
    for address in group.transport.host_addresses:
        print(f"coldspot join {format_code(group.code)}@{address}", file=sys.stderr)


def _build_profile(preferences: Preferences, options: PeerOptions) -> PlayerProfile:
    """Return this player's profile. Raises `BadInput` if `options.name` is invalid."""
    # The settings file may have been edited, and that must not block co-op.
    preferred_name = clean_text(preferences.player_name)[:MAX_NAME_LENGTH] or _("Player")
    name = clean_name(preferred_name if options.name is None else options.name)
    return PlayerProfile(name=name, look=min(preferences.look, LOOK_COUNT))
