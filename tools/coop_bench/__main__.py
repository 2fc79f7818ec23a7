"""Run one peer of the co-op benchmark, and print its results as JSON.

`python -m tools.coop_bench` hosts, and `python -m tools.coop_bench ADDRESS:PORT` joins. The host
starts when `--people` are in, and the guests leave with it. It contacts no server.
"""

import argparse
import json
import time
from contextlib import closing, suppress
from typing import Any

from game.base import load_rules
from game.career.preferences import Preferences
from game.components.settings import MAX_PLAYERS
from game.engine.clock import TICKS_PER_SECOND, seconds_to_ticks
from game.engine.errors import BadInput
from game.lab.replication import execute_replicated_command
from game.lab.session import Session
from game.net.group import Group, GroupStatus
from game.net.join_code import Invitation
from game.net.launching import HostOptions, JoinOptions, open_guest_group, open_host_group
from game.net.shared_session import SharedSession
from game.tooling.process_metrics import use_temporary_home
from tools.coop_bench.measurements import Measurements, read_interface_bytes
from tools.coop_bench.random_player import RandomPlayer
from tools.coop_bench.staging import build_settings, stage_contract
lazy from tools.coop_bench import frame_cost

_CODE = "BENCHMARK0"
_FRAME_SECONDS = 1 / 60
_END_MESSAGE = "done"


class _Peer:
    """Runs `group` at 60 frames a second, as `options` say."""

    def __init__(self, group: Group, options: argparse.Namespace, start_time: float) -> None:
        self._group, self._options, self._start_time = group, options, start_time
        self._frame_time = time.monotonic()
        self._measurements = Measurements()
        self._results: dict[str, Any] = {}
        self._played_seconds, self._received_bytes, self._sent_bytes = 0.0, 0, 0

    def run(self) -> dict[str, Any]:
        """Play until the host has finished its contracts, and return the results."""
        group, options = self._group, self._options
        while group.status is not GroupStatus.CLOSED and not group.chat:
            self._wait_for_frame()
            index = len(self._measurements.final_hashes)
            if group.session:
                with closing(group.session) as session:
                    self._play_contract(session, index)
            elif group.is_host and (options.address or index == options.contracts):
                group.send_chat(_END_MESSAGE)
            elif group.is_host and len(group.state.members) >= options.people:
                bot_count = MAX_PLAYERS - options.people
                group.start_contract(
                    build_settings(group.rules, index, options.map, bot_count), False
                )
                assert group.session
                stage_contract(Session.attach_to(group.session), options.draw)
        kilobytes_per_byte = 1 / 1000 / max(self._played_seconds, 1)
        return (
            self._results
            | self._measurements.build_summary()
            | {
                "failure": group.failure,
                "desyncs": group.desync_count,
                "received_kB_per_s": round(self._received_bytes * kilobytes_per_byte, 2),
                "sent_kB_per_s": round(self._sent_bytes * kilobytes_per_byte, 2),
            }
        )

    def _wait_for_frame(self) -> float:
        """Sleep until the next frame, exchange messages, and return the frame's seconds."""
        time.sleep(max(0.0, self._frame_time + _FRAME_SECONDS - time.monotonic()))
        previous_time, self._frame_time = self._frame_time, time.monotonic()
        self._group.update()
        return self._frame_time - previous_time

    def _play_contract(self, session: SharedSession, index: int) -> None:
        """Play `session` to its end. The host starts a hunt halfway, and then gives a verdict."""
        first_tick, end_tick = session.contract.tick, seconds_to_ticks(self._options.seconds)
        while self._group.session and session.contract.tick == first_tick:
            session.advance_frame(self._wait_for_frame())
        if first_tick:
            self._results["join_seconds"] = round(time.monotonic() - self._start_time, 2)
        player = RandomPlayer(f"{index} {session.local_seat.number}")
        meter = frame_cost.FrameCostMeter(self._group) if self._options.draw else None
        commands = [(end_tick // 2, "ghost hunt")] * (not meter) + [(end_tick, "verdict spirit")]
        start_time, start_bytes = time.monotonic(), read_interface_bytes()
        while self._group.session and not session.contract.is_over:
            frame_seconds = self._wait_for_frame()
            actions = player.choose_actions(session, frame_seconds)
            for action in actions:
                session.submit_action(action, session.local_seat)
            # The scene would close the session at the verdict, so it stops a second earlier.
            if meter and session.contract.tick < end_tick - TICKS_PER_SECOND:
                meter.run_frame(actions, frame_seconds)
                self._results["frame_cost_ratio"] = round(meter.ratio, 3)
            else:
                session.advance_frame(frame_seconds)
                self._measurements.record_frame(session, player.held_keys)
            if self._group.is_host and session.contract.tick >= commands[0][0]:
                with suppress(BadInput):  # it may be hunting already
                    execute_replicated_command(session, commands.pop(0)[1])
        received_bytes, sent_bytes = read_interface_bytes()
        self._played_seconds += time.monotonic() - start_time
        self._received_bytes += received_bytes - start_bytes[0]
        self._sent_bytes += sent_bytes - start_bytes[1]
        self._measurements.final_hashes.append(session.contract.compute_hash())


def main() -> None:
    """Parse the arguments, run the peer and print its results."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address", nargs="?", help="the host's ADDRESS:PORT; omit it to host")
    parser.add_argument("--port", type=int, default=7777)
    parser.add_argument("--people", type=int, default=MAX_PLAYERS, help="bots fill the rest")
    parser.add_argument("--contracts", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=60, help="of each contract")
    parser.add_argument("--map", help="by default, each map in turn")
    parser.add_argument("--draw", action="store_true", help="measure the frame cost instead")
    options = parser.parse_args()
    with use_temporary_home():
        rules, start_time = load_rules(), time.monotonic()
        if options.address:
            invitation = Invitation(_CODE, options.address)
            group = open_guest_group(rules, Preferences(), JoinOptions(invitation=invitation))
        else:
            host_options = HostOptions(port=options.port, code=_CODE, is_lab=True)
            group = open_host_group(rules, Preferences(), host_options)
        group.execute_command = execute_replicated_command
        with closing(group):
            results = _Peer(group, options, start_time).run()
        print(json.dumps({"name": group.profile.name} | results))


if __name__ == "__main__":
    main()
