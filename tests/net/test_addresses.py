import pytest

from game.net.addresses import is_private_address


@pytest.mark.parametrize(
    "host",
    [
        *("10.0.0.1", "172.16.0.1", "172.31.255.254", "192.168.1.20", "127.0.0.1", "169.254.3.4"),
        *("100.64.0.1", "100.127.255.254", "[::1]", "[fe80::1%2]", "[fd7a:115c:a1e0::1]"),
        "[::ffff:192.168.1.20]",
    ],
)
def test_private_address_is_allowed(host):
    assert is_private_address(f"{host}:7777")


@pytest.mark.parametrize(
    "host",
    [
        *("172.15.255.255", "172.32.0.1", "100.63.255.255", "100.128.0.1", "192.0.2.1"),
        *("[2001:db8::1]", "[::ffff:192.0.2.1]", "0.0.0.0", "[::]", "224.0.0.251"),
        *("255.255.255.255", "localhost", "010.0.0.1", "", "10.0.0.1\n"),
    ],
)
def test_public_or_malformed_address_is_rejected(host):
    assert not is_private_address(f"{host}:7777")
