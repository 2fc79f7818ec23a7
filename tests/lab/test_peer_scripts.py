"""A script on a peer of a simulated network behaves as it does under `coldspot run`."""

import time
from contextlib import closing

import pytest

from game.career import recordings, suspended
from game.career.preferences import Preferences
from game.components.sanity import Sanity
from game.contract.recording import Recording
from game.contract.settings import parse_settings
from game.engine.errors import BadInput
from game.lab.peer.loop import PeerLoop
from game.lab.peer.scripted_peer import ScriptedPeer
from game.lab.script import ScriptListener, ScriptSource
from game.lab.session import Session
from game.net.group import GroupStatus
from game.net.join_code import Invitation
from game.net.launching import JoinOptions, open_guest_group
from tests.career.helpers import WINNING_PAY, create_career, reopen_career
from tests.net.support import CODE, Party, get_component, submit_action
from tests.support import TEST_MAP_PATH

SLOW_LINK = {"rtt_seconds": 0.15, "jitter_seconds": 0.01, "loss": 0.02}
SETTINGS = [f"map={TEST_MAP_PATH}", "ghost=spirit", "players=2"]


class Output(ScriptListener):
    def __init__(self):
        super().__init__()
        self.values, self.event_names = [], []

    def on_output_value(self, path, value):
        self.values.append(value)

    def on_output_event(self, event, entry):
        self.event_names.append(entry["event"])


def run_peer(party, group, text, settings=SETTINGS, on_frame=None, take_screenshot=None):
    """Run the script `text` on `group`, while `party` runs the other peers. Return its output."""
    party.external_groups.append(group)

    def sleep(_seconds):
        assert party.network.get_time() < 60
        party.run_frame()
        if on_frame:
            on_frame()

    output, loop = Output(), PeerLoop(group, party.network.get_time, sleep)
    with closing(ScriptedPeer(loop, create_career(), [])) as peer:
        if group.is_host:
            peer.host_contract(parse_settings(party.rules, settings), [])
        peer.run_script(ScriptSource("script", text, None), output, take_screenshot)
    assert output.failures == []
    return output


def run_guest(party, text, *tokens, pays=False, **options):
    """Start a contract, and run the script `text` on the second peer of `party`."""
    party.run(1)
    party.host.start_contract(parse_settings(party.rules, [*SETTINGS, *tokens]), pays)
    return run_peer(party, party.groups[1], text, **options)


def call_at_tick(session_group, tick, function):
    """Return a frame callback that calls `function` once `session_group` has reached `tick`."""
    pending = [function]

    def on_frame():
        if pending and session_group.session and session_group.session.contract.tick >= tick:
            pending.pop()()

    return on_frame


def get_key_ticks(session):
    return [step.tick for step in session.recorder.commands if step.line.startswith("key")]


@pytest.mark.parametrize("link", [{}, SLOW_LINK, {"rtt_seconds": 0.3, "loss": 0.1}])
def test_guest_holds_a_key_for_exactly_its_duration(start, link):
    script = "hold p2 right 1\nwait 0.5\nhold p2 up 0.1\nface p2 30\nget p2.x\nget p2.facing"
    with Party(**link) as party:
        output = run_guest(party, script)
        first_tick, *later_ticks = get_key_ticks(party.host.session)
    assert [tick - first_tick for tick in later_ticks] == [30, 45, 48]
    solo = start(script, players=2)
    assert output.values == [solo["p2.x"], 30]


def test_guest_reads_the_tick_that_it_waited_for():
    with Party(**SLOW_LINK) as party:
        output = run_guest(party, "get time\nrepeat 2 wait 1\nget time\nget hash\nget net.rtt")
        *times, state_hash, rtt_milliseconds = output.values
        assert (times, state_hash) == ([0, 2], dict(party.host.session.recorder.hashes)[60])
    assert 150 <= rtt_milliseconds <= 220


def test_host_waits_for_its_people_and_delivers_its_last_action():
    script = """
    expect p1.controller = local
    expect p2.controller = remote
    expect p3.controller = bot
    expect net.host = p1
    expect net.rtt = 0
    hold p1 right 1
    expect time = 1
    expect net.desyncs = 0
    """
    with Party(1, **SLOW_LINK) as party:
        guests = []

        def join_late():
            if not guests and party.network.get_time() > 1:
                options = JoinOptions(invitation=Invitation(CODE, None))
                transport = party.network.create_transport()
                guests.append(
                    open_guest_group(
                        party.rules,
                        Preferences(),
                        options,
                        lambda *_arguments: transport,
                        party.network.get_time,
                    )
                )
                party.groups += guests

        run_peer(party, party.host, script, [*SETTINGS, "players=3", "bots=1"], join_late)
        assert (guests[0].profile.name, get_key_ticks(guests[0].session)) == ("Player", [0, 30])
        assert party.host.status is GroupStatus.CLOSED


def test_late_guest_begins_once_it_has_the_seat():
    with Party(1, **SLOW_LINK) as party:
        party.start("bots=1")
        party.run(1)
        output = run_peer(party, party.join("Bo"), "get p2.controller\nget time\nwait 2\nget time")
    controller, first_time, last_time = output.values
    assert (controller, last_time - first_time) == ("local", pytest.approx(2))
    (recording,) = recordings.list_recordings()
    assert Recording.read(recording.path).first_tick == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("press p1 use", "this peer controls p2, not p1"),
        ("repeat 2 tp p2 Kitchen", "only a host with --lab may use tp"),
        ("press p2 seat_bot", "only a host with --lab may use seat_bot"),
        ("press p2 slot banana", "banana"),
    ],
)
def test_invalid_line_stops_a_guest_with_its_own_number(line, message):
    with Party(**SLOW_LINK) as party:
        with pytest.raises(BadInput, match=f"^script:2: (?!script).*{message}"):
            run_guest(party, f"wait 0.1\n{line}\nwait 1")
        party.run(1)
        assert len(party.host.state.members) == 1


def test_wait_returns_when_the_contract_ends_and_the_guest_is_paid():
    with Party(**SLOW_LINK) as party:
        script = "press p2 pick spirit\npress p2 leave\nwait 50\nexpect result.correct = true"

        def vote_as_host():
            submit_action(party.host, "pick", "press", "spirit")
            submit_action(party.host, "leave")

        vote = call_at_tick(party.host, 30, vote_as_host)
        output = run_guest(party, script, pays=True, on_frame=vote)
        assert party.network.get_time() < 10
    assert "contract_ended" in output.event_names
    assert (reopen_career()[0].profile.money, suspended.list_suspended_ids()) == (WINNING_PAY, [])
    assert [file.summary.outcome != "unfinished" for file in recordings.list_recordings()] == [True]


def test_wait_continues_through_the_loss_of_the_host():
    script = "wait 2\nexpect time = 2\nexpect net.host = p2\nexpect p1.controller = bot"
    with Party(**SLOW_LINK) as party:
        run_guest(
            party, script, on_frame=call_at_tick(party.host, 30, lambda: party.kill(party.host))
        )
    assert suspended.find_latest_shared([]).recording.last_tick == 60


def test_guest_does_not_wait_forever_in_a_lobby_whose_host_has_left():
    with Party() as party, pytest.raises(BadInput, match="left before starting"):
        run_peer(party, party.groups[1], "wait 1", on_frame=party.host.close)


def test_wait_continues_through_an_outage():
    with Party(**SLOW_LINK) as party:

        def set_partition():
            party.groups[1].transport.partition = int(2.5 < party.network.get_time() < 7.5)

        script = "wait 8\nexpect time = 8\nexpect net.host = p1\nexpect p2.controller = local"
        run_guest(party, script, on_frame=set_partition)


@pytest.mark.parametrize(
    ("method_name", "arguments", "message"),
    [("kick_guest", ["Bo"], "removed you"), ("suspend_contract", [], "suspended")],
)
def test_guest_stops_when_the_host_ends_its_contract(method_name, arguments, message):
    with Party() as party, pytest.raises(BadInput, match=message):
        interrupt = call_at_tick(
            party.host, 9, lambda: getattr(party.host, method_name)(*arguments)
        )
        run_guest(party, "wait 5", on_frame=interrupt)
    assert suspended.find_latest_shared([])


@pytest.mark.parametrize(
    "replacement", ["", "rewind 0.5", f'start players=2 seed=4 "map={TEST_MAP_PATH}"']
)
def test_commands_of_a_lab_host_reach_the_guest(replacement):
    script = f"wait 1\n{replacement}\nset p2.sanity 40\nkey p1 up on\nhold p2 right 0.5\nget p1.y"
    with Party(is_lab=True, **SLOW_LINK) as party:
        output = run_peer(party, party.host, f"get p1.y\n{script}")
        guest = party.groups[1]
        assert (get_component(guest, "p2", Sanity).value, guest.desync_count) == (40, 0)
        assert len(get_key_ticks(guest.session)) == 3
    assert output.values[1] < output.values[0]
    assert (reopen_career()[0].profile.unpaid, suspended.list_suspended_ids()) == ((), [])


def test_guest_keeps_its_remaining_wait_when_a_lab_host_rewinds():
    with Party(is_lab=True) as party:
        rewind = call_at_tick(
            party.host, 60, lambda: Session.attach_to(party.host.session).rewind(0)
        )
        (seconds,) = run_guest(party, "wait 3\nget time", on_frame=rewind).values
    assert seconds == pytest.approx(1, abs=0.2)


def test_guest_keeps_its_seat_during_a_slow_screenshot(tmp_path):
    with Party() as party:
        transport = party.groups[1].transport

        def take_screenshot(_contract, _name, _path):
            """Last three simulated seconds, each of which waits for a heartbeat."""
            for _second in range(3):
                sent_byte_count, deadline = transport.sent_byte_count, time.monotonic() + 10
                while transport.sent_byte_count == sent_byte_count and time.monotonic() < deadline:
                    time.sleep(0.01)
                party.run(1)

        run_guest(party, f'wait 0.5\nshot "{tmp_path}/a.png"', take_screenshot=take_screenshot)
        lines = [step.line for step in party.host.session.recorder.commands]
    assert "press p2 seat_bot" not in lines


def test_network_paths_describe_solo_play(start):
    lab = start(players=3, bots=1)
    paths = ["net.rtt", "net.desyncs", "net.host", *(f"p{seat}.controller" for seat in (1, 2, 3))]
    assert [lab[path] for path in paths] == [0, 0, "p1", "local", "local", "bot"]
    with pytest.raises(BadInput, match="cannot be set"):
        lab.run("set net.rtt 1")
