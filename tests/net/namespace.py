"""Runs child processes in a network namespace that has only a loopback interface.

Every iroh endpoint searches for a UPnP router and zeroconf multicasts, so tests use them only here.
"""

import os
import shutil
import signal
import socket
import struct
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

REPOSITORY_DIRECTORY = Path(__file__).parents[2]
SIOCSIFFLAGS, SIOCSIFADDR = 0x8914, 0x8916
IFF_UP, IFF_MULTICAST = 0x1, 0x1000


@cache
def is_namespace_available():
    if not shutil.which("unshare"):
        return False
    return subprocess.run(["unshare", "-rn", "true"], capture_output=True).returncode == 0


def run_in_namespace(script_or_argv, timeout=60):
    """Run Python source or an argument list, and return a `CompletedProcess` with text output.

    Skips the test where namespaces are unavailable. The child's descendants share its namespace,
    and are killed when it ends or times out.
    """
    import pytest

    if not is_namespace_available():
        pytest.skip("unshare -rn is unavailable")
    is_script = isinstance(script_or_argv, str)
    argv = [sys.executable, "-c", script_or_argv] if is_script else list(map(str, script_or_argv))
    with subprocess.Popen(
        ["unshare", "-rn", sys.executable, "-P", __file__, *argv],
        env=os.environ | {"PYTHONPATH": str(REPOSITORY_DIRECTORY)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            stdout, stderr = process.communicate(timeout=timeout)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    return subprocess.CompletedProcess(argv, process.returncode, stdout, stderr)


def require_isolation():
    """Exit unless this process has an empty IPv4 routing table."""
    if len(Path("/proc/net/route").read_text().splitlines()) > 1:
        sys.exit("this process is not in an isolated network namespace")


def configure_interface(request, argument):
    import fcntl  # absent on Windows, where the tests are skipped

    require_isolation()
    with socket.socket() as control_socket:
        fcntl.ioctl(control_socket, request, argument.ljust(40, b"\0"))


def add_loopback_address(ip_address):
    """Give the namespace's loopback interface the IPv4 `ip_address` too."""
    packed_address = socket.inet_aton(ip_address)
    configure_interface(
        SIOCSIFADDR, struct.pack("16sHH4s", b"lo:1", socket.AF_INET, 0, packed_address)
    )


if __name__ == "__main__":
    configure_interface(SIOCSIFFLAGS, struct.pack("16sH", b"lo", IFF_UP | IFF_MULTICAST))
    os.execvp(sys.argv[1], sys.argv[1:])
