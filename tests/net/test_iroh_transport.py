import subprocess
import sys

import pytest

from game.engine.errors import BadInput
from game.net import iroh_transport
from game.net.availability import is_available
from game.net.iroh_endpoint import NetworkMode
from tests.net import endpoint_cases
from tests.net.namespace import run_in_namespace


@pytest.mark.skipif(not is_available(), reason="iroh is not installed")
@pytest.mark.parametrize(
    "case", [name for name in dir(endpoint_cases) if name.startswith("check_")]
)
def test_real_endpoints(case):
    result = run_in_namespace([sys.executable, "-W", "error", "-m", endpoint_cases.__name__, case])
    assert (result.returncode, result.stderr) == (0, ""), result.stderr


def test_import_loads_neither_iroh_nor_zeroconf():
    script = (
        "import sys, game.net.iroh_transport as module; module.is_available();"
        "print({'iroh', 'zeroconf'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_missing_iroh_is_reported(monkeypatch):
    monkeypatch.setattr(iroh_transport, "is_available", lambda: False)
    with pytest.raises(BadInput, match="Intel Macs"):
        iroh_transport.IrohTransport()


@pytest.mark.parametrize("port", [-1, 65536])
def test_port_out_of_range_is_reported(port):
    with pytest.raises(BadInput, match="0 to 65535"):
        iroh_transport.IrohTransport.require_free_port(port)


def test_only_online_mode_allows_public_addresses_and_relays():
    addresses, relay_url = ["10.0.0.1:1", "192.0.2.1:1", "invalid"], "https://relay.example"
    local_mode, online_mode = NetworkMode(is_online=False), NetworkMode(is_online=True)
    assert local_mode.filter_addresses(addresses) == ("10.0.0.1:1",)
    assert online_mode.filter_addresses(addresses) == ("10.0.0.1:1", "192.0.2.1:1")
    assert local_mode.filter_relay_url(relay_url) is None
    assert online_mode.filter_relay_url(relay_url) == relay_url
    assert online_mode.filter_relay_url("http://relay.example") is None
