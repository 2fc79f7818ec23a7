"""`coldspot host` and `coldspot join`: bad input, and real processes in a network namespace."""

import json
import shlex
import sys

import pytest

from game.career.profile import Profile
from game.career.suspended import SuspendedContractDocument
from game.net import launching
from tests.net.namespace import run_in_namespace
from tests.support import TEST_MAP_PATH

CODE = "7QX2M-K94TD"


@pytest.mark.parametrize(
    ("arguments", "script", "message"),
    [
        ("host --code 123", "", "--code: A join code has 10"),
        (f"host --code {CODE}@10.0.0.1:1", "", "give only the code"),
        ("join 7QX2M-K94TU", "", "cannot contain"),
        (f"join {CODE}@nowhere", "", "After @"),
        ("host --name ' '", "", "--name: A name has 1 to 20"),
        (f"join {CODE} --name {'x' * 21}", "", "--name: A name has 1 to 20"),
        ("host difficulty=hard", "", "unknown difficulty"),
        ("host bots=4", "", "the host needs a seat"),
        ("host map=missing.tmx", "", "missing.tmx"),
        ("host --script missing.scenario", None, "missing.scenario"),
        ("host --json", None, "--json needs --script"),
        (f"join {CODE} --audio", None, "--audio needs --script"),
        ("host", "wait 1\nstart", "<stdin>:2: in co-op, only a host with --lab may use start"),
        ("host", "face p2 0", "controls p1, not p2"),
        ("host", "key p1 seat_bot on", "may use seat_bot"),
        ("host --lab", "tp p2 Kitchen\nwait soon", "<stdin>:2:"),
        ("host --lab", "reload", "cannot reload"),
        (f"join {CODE}", "repeat 2 repeat 2 save a.json", "may use save"),
        (f"join {CODE}", "hold p2 fly 1", "unknown action"),
        (f"join {CODE}", 'say p2 "hello', "never closed"),
    ],
)
def test_bad_input_is_refused_before_the_network_opens(
    coldspot, monkeypatch, arguments, script, message
):
    monkeypatch.setattr(launching, "IrohTransport", None)
    script_arguments = [] if script is None else ["--script", "-"]
    status, output, errors = coldspot(
        *shlex.split(arguments), *script_arguments, stdin=script or ""
    )
    assert (status, output) == (2, "")
    assert message in errors


def run_shell(directory, commands, **scripts):
    """Run `commands` in a namespace, where `peer NAME ARGUMENTS` runs the script `NAME`."""
    for name, text in scripts.items():
        (directory / f"{name}.scenario").write_text(text)
    prelude = f"""
    cd {shlex.quote(str(directory))}
    peer() {{
        COLDSPOT_HOME=$1 exec {shlex.quote(sys.executable)} -m game "${{@:2}}" --name $1 \\
            --script $1.scenario >$1.out 2>$1.err
    }}
    """
    return run_in_namespace(["bash", "-c", prelude + commands]).stdout.split()


def test_two_processes_play_a_contract_and_are_paid(tmp_path):
    ending = "press {0} pick spirit\npress {0} leave\nwait 30\nget hash\nget net.desyncs\n"
    statuses = run_shell(
        tmp_path,
        f"""
        peer ann host players=2 "map={TEST_MAP_PATH}" --port 7777 --code {CODE} --json & host=$!
        peer bo join {CODE.lower()}@127.0.0.1:7777 --json --audio & guest=$!
        wait $host; echo $?; wait $guest; echo $?
        """,
        ann=ending.format("p1"),
        bo="face p2 90\nexpect p2.facing = 0\n" + ending.format("p2") + "record bo.json",
    )
    errors = [(tmp_path / f"{name}.err").read_text() for name in ("ann", "bo")]
    assert statuses == ["0", "1"], errors
    assert f"The join code is {CODE}" in errors[0]
    assert "bo.scenario:2: p2.facing: expected 0, got 90" in errors[1]
    host_output, guest_output = (
        list(map(json.loads, (tmp_path / f"{name}.out").read_text().splitlines()))
        for name in ("ann", "bo")
    )
    assert host_output[-3:] == guest_output[-3:]
    assert host_output[-3]["event"] == "contract_ended"
    assert host_output[-1] == {"get": "net.desyncs", "value": 0}
    for name in ("ann", "bo"):
        assert Profile.read(tmp_path / name / "profile.json").contracts == 1
        assert len(list((tmp_path / name / "recordings").iterdir())) == 1


def test_terminated_host_suspends_its_copy_and_hands_over(tmp_path):
    statuses = run_shell(
        tmp_path,
        f"""
        peer ann host players=2 "map={TEST_MAP_PATH}" --port 7777 --code {CODE} & host=$!
        peer bo join {CODE}@127.0.0.1:7777 & guest=$!
        until [ -s ann.out ] || ! kill -0 $host; do sleep 0.05; done
        (peer cy host --port 7777); echo $?
        kill -TERM $host; wait $host; echo $?
        until grep -q "host now" bo.err || ! kill -0 $guest; do sleep 0.05; done
        kill -TERM $guest; wait $guest; echo $?
        """,
        ann="wait 0.2\nget time\nwait 50",
        bo="wait 50",
        cy="",
    )
    assert statuses == ["2", "143", "143"]
    assert "Port 7777 cannot be used" in (tmp_path / "cy.err").read_text()
    assert "bo is the host now" in (tmp_path / "bo.err").read_text()
    (path,) = (tmp_path / "ann" / "suspended").glob("????????????????.json")
    assert SuspendedContractDocument.read(path).contract.ticket.is_shared
