"""A recorder that starts at a snapshot can be extended back to the start of the contract."""

from contextlib import closing

import pytest

from game.contract.recording import POSE_INTERVAL_TICKS
from game.contract.save import Save
from game.engine.errors import BadInput
from game.lab.session import Session
from game.session.game_session import GameSession


def fork_session(host):
    """Return a session loaded from the state of `host`, and the recording up to that state."""
    guest = GameSession(host.rules)
    guest.load(Save.from_contract(host.contract))
    return guest, host.build_recording()


def run_on_both(host, guest, script):
    """Run `script` in the two sessions."""
    for session in (host, guest):
        Session.attach_to(session).run(script)


@pytest.mark.parametrize(
    ("join_tick", "delay_ticks"), [(0, 7), (30, 0), (35, 1), (31, 6), (293, 14), (40, 4)]
)
def test_recording_equals_that_of_the_host(start, join_tick, delay_ticks):
    host = start("key p1 up on").game
    host.run_ticks(join_tick)
    guest, history = fork_session(host)
    with closing(guest):
        run_on_both(host, guest, "face p1 90")
        for session in (host, guest):
            session.run_ticks(delay_ticks)
        guest.recorder.prepend_recording(history)
        run_on_both(host, guest, "key p1 up off\nwait 1")
        expected, actual = host.build_recording(), guest.build_recording()
        assert actual.model_dump(exclude={"tracks"}) == expected.model_dump(exclude={"tracks"})
        pose_count = host.contract.tick // POSE_INTERVAL_TICKS + 1
        assert {name: len(track) for name, track in actual.tracks.items()} == {
            "p1": pose_count,
            "ghost": pose_count,
        }
        assert actual.tracks["p1"][-4:] == expected.tracks["p1"][-4:]
        host_keyframes = {keyframe.tick: keyframe for keyframe in host.recorder.keyframes}
        for keyframe in guest.recorder.keyframes:
            if keyframe.tick != join_tick:
                assert keyframe[2:] == host_keyframes[keyframe.tick][2:]


def test_extended_recording_passes_the_replay_check(start, coldspot, tmp_path):
    host = start("hold p1 up 1.1").game
    guest, history = fork_session(host)
    with closing(guest):
        Session.attach_to(guest).run("hold p1 left 1")
        guest.recorder.prepend_recording(history)
        guest.build_recording().write(tmp_path / "whole.json")
    assert coldspot("replay", "--check", "whole.json")[0] == 0


@pytest.mark.parametrize("script", ["wait 0.1", "face p1 123"])
def test_recording_that_ends_in_another_state_is_refused(start, script):
    lab = start("wait 1")
    guest, _history = fork_session(lab.game)
    with closing(guest):
        lab.run(script)
        expected = guest.build_recording()
        with pytest.raises(BadInput, match="does not end where"):
            guest.recorder.prepend_recording(lab.game.build_recording())
        assert guest.build_recording() == expected
