"""Cases with real endpoints. `test_iroh_transport.py` runs each in its own network namespace."""

import asyncio
import gc
import select
import socket
import subprocess
import sys
import time

from game.engine.errors import BadInput
from game.net import iroh_connection_table, iroh_dialing
from game.net.discovery import GameBrowser
from game.net.iroh_connection import MAX_QUEUED_EVENTS
from game.net.iroh_endpoint import NetworkMode
from game.net.iroh_transport import IrohTransport
from game.net.transport import (
    MAX_ACCEPTED_MESSAGE_BYTES,
    MAX_DATAGRAM_BYTES,
    CloseReason,
    Connected,
    Disconnected,
    PeerAddress,
    Received,
)
from tests.net.namespace import add_loopback_address, require_isolation

CODE, OTHER_CODE = "7QX2MK94TD", "0000000000"
PUBLIC_ADDRESS = "192.0.2.1"  # reserved for documentation


def wait_until(predicate, timeout=20):
    deadline = time.monotonic() + timeout
    while not (result := predicate()):
        assert time.monotonic() < deadline, "timeout"
        time.sleep(0.002)
    return result


class Peer(IrohTransport):
    def __init__(self):
        super().__init__()
        self.events = []

    def next_event(self):
        wait_until(lambda: self.events.extend(self.poll_events()) or self.events)
        return self.events.pop(0)

    def host_code(self, code=CODE, name="Ada", port=0):
        self.start_hosting(code, name, port)
        return wait_until(lambda: self.host_addresses)[0]


def complete_handshake(dialer, dialed_id, acceptor):
    """Return the id of the connection on `acceptor`."""
    event = dialer.next_event()
    assert isinstance(event, Connected) and event.connection_id == dialed_id, event
    event = acceptor.next_event()
    assert event.remote_endpoint_id == dialer.address.endpoint_id
    return event.connection_id


def connect_peers(dialer, acceptor):
    dialed_id = dialer.dial_peer(acceptor.address)
    return dialed_id, complete_handshake(dialer, dialed_id, acceptor)


def check_messages_and_disconnection():
    gc.disable()  # releasing a port must not depend on a collection
    host, guest = Peer(), Peer()
    assert host.host_code(port=7777) == "127.0.0.1:7777"
    dialed_id = guest.dial_code(CODE, "127.0.0.1:7777")
    accepted_id = complete_handshake(guest, dialed_id, host)
    for payload in (b"", b"x", bytes(MAX_DATAGRAM_BYTES)):
        guest.send_datagram(dialed_id, payload)
        assert host.next_event() == Received(accepted_id, payload)
    payloads = [b"", bytes(range(256)) * 400, b"refused"]
    for payload in payloads:
        host.send_reliable(accepted_id, payload)
    host.disconnect(accepted_id)
    for payload in payloads:
        assert guest.next_event() == Received(dialed_id, payload)
    assert guest.next_event() == Disconnected(dialed_id, CloseReason.CLOSED)
    assert host.poll_events() == []

    dialed_id = guest.dial_code(OTHER_CODE, "127.0.0.1:7777")
    assert guest.next_event() == Disconnected(dialed_id, CloseReason.WRONG_CODE)
    assert host.poll_events() == []

    assert host.host_code(OTHER_CODE, port=7777) == "127.0.0.1:7777"
    dialed_id = guest.dial_code(OTHER_CODE, "127.0.0.1:7777")
    accepted_id = complete_handshake(guest, dialed_id, host)
    host.send_reliable(accepted_id, b"goodbye")
    host.close()
    assert guest.next_event() == Received(dialed_id, b"goodbye")
    assert guest.next_event() == Disconnected(dialed_id, CloseReason.CLOSED)
    wait_until(lambda: is_port_free(7777))
    guest.close()


def is_port_free(port):
    try:
        IrohTransport.require_free_port(port)
    except BadInput as error:
        assert str(port) in str(error)
        return False
    return True


def check_limits():
    host, guest = Peer(), Peer()
    dialed_id, accepted_id = connect_peers(guest, host)
    payloads = [index.to_bytes(2) for index in range(4 * MAX_QUEUED_EVENTS)]
    for payload in payloads:
        guest.send_reliable(dialed_id, payload)
    guest.disconnect(dialed_id)
    wait_until(lambda: not guest._connections._running)  # acknowledged, while the host stalls
    host.events = host.poll_events()
    assert len(host.events) <= MAX_QUEUED_EVENTS
    assert [host.next_event().payload for _ in payloads] == payloads
    assert host.next_event() == Disconnected(accepted_id, CloseReason.CLOSED)

    dialed_id, accepted_id = connect_peers(guest, host)
    guest.send_reliable(dialed_id, bytes(MAX_ACCEPTED_MESSAGE_BYTES))
    guest.send_reliable(dialed_id, bytes(MAX_ACCEPTED_MESSAGE_BYTES + 1))
    assert host.next_event() == Received(accepted_id, bytes(MAX_ACCEPTED_MESSAGE_BYTES))
    assert host.next_event() == Disconnected(accepted_id, CloseReason.OVERSIZED)
    assert guest.next_event() == Disconnected(dialed_id, CloseReason.CLOSED)

    for send_invalid in (
        lambda connection: connection.send_datagram(bytes(MAX_DATAGRAM_BYTES + 1)),
        lambda connection: asyncio.run(write_extra_stream(connection)),
    ):
        dialed_id, accepted_id = connect_peers(guest, host)
        send_invalid(guest._connections.get_connection(dialed_id)._datagrams._connection)
        assert host.next_event() == Disconnected(accepted_id, CloseReason.OVERSIZED)
        assert guest.next_event() == Disconnected(dialed_id, CloseReason.CLOSED)

    iroh_connection_table.MAX_ACCEPTED_CONNECTIONS = 2
    connect_peers(guest, host)
    connect_peers(guest, host)
    iroh_dialing.DIAL_TIMEOUT_SECONDS = 0.3
    dialed_id = guest.dial_peer(host.address)
    assert guest.next_event() == Disconnected(dialed_id, CloseReason.UNREACHABLE)
    assert host.poll_events() == []


async def write_extra_stream(connection):
    await (await connection.open_uni()).write_all(b"x")


def check_public_addresses():
    add_loopback_address(PUBLIC_ADDRESS)
    host, guest = Peer(), Peer()
    with socket.socket(type=socket.SOCK_DGRAM) as public_socket:
        public_socket.bind((PUBLIC_ADDRESS, 7777))
        public_socket.setblocking(False)
        assert not is_port_free(7777)
        host_address, port = host.host_code(port=7777).split(":")
        assert host_address == "127.0.0.1" and port != "7777"
        iroh_dialing.DIAL_TIMEOUT_SECONDS = 0.4
        address = PeerAddress(
            endpoint_id=host.address.endpoint_id, socket_addresses=(f"{PUBLIC_ADDRESS}:7777", "?")
        )
        dialed_id = guest.dial_peer(address)
        assert guest.next_event() == Disconnected(dialed_id, CloseReason.UNREACHABLE)
        assert select.select([public_socket], [], [], 0)[0] == []

    # A guest without the filter reaches the host from the public address, and is ignored.
    NetworkMode.filter_addresses = lambda _mode, addresses: tuple(addresses)
    dialed_id = guest.dial_code(CODE, f"{PUBLIC_ADDRESS}:{port}")
    assert guest.next_event() == Disconnected(dialed_id, CloseReason.UNREACHABLE)
    assert host.poll_events() == []
    iroh_dialing.DIAL_TIMEOUT_SECONDS = 10
    guest = Peer()  # iroh may keep using the public path of the previous one
    complete_handshake(guest, guest.dial_code(CODE, f"127.0.0.1:{port}"), host)


def check_discovery():
    host, guest, browser = Peer(), Peer(), GameBrowser()
    host.host_code(name="Zoé\n\x1b's game")
    [game] = wait_until(browser.list_games)
    assert game == ("Zoé 's game", game.endpoint_id, host.host_addresses, None)
    host.set_open(True)
    wait_until(lambda: browser.list_games() == [game._replace(code=CODE)])
    dialed_id = guest.dial_code(CODE, None)
    assert guest.next_event() == Connected(dialed_id, game.endpoint_id)
    iroh_dialing.LOOKUP_TIMEOUT_SECONDS = 0
    wrong_id = guest.dial_code(OTHER_CODE, None)
    assert guest.next_event() == Disconnected(wrong_id, CloseReason.WRONG_CODE)
    host.stop_hosting()
    assert guest.next_event() == Disconnected(dialed_id, CloseReason.CLOSED)
    wait_until(lambda: not browser.list_games(), timeout=8)  # before the record expires
    browser.close()


def host_until_killed():
    Peer().host_code()
    time.sleep(60)


def check_host_replacement():
    guest, new_host = Peer(), Peer()
    with subprocess.Popen([sys.executable, "-m", __spec__.name, "host_until_killed"]) as old_host:
        try:
            dialed_id = guest.dial_code(CODE, None)
            assert isinstance(guest.next_event(), Connected)
        finally:
            old_host.kill()
    guest.disconnect(dialed_id)
    new_host.host_code()
    complete_handshake(guest, guest.dial_code(CODE, None), new_host)


if __name__ == "__main__":
    require_isolation()
    globals()[sys.argv[1]]()
