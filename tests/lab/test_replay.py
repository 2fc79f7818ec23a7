"""Replaying a recording by simulation, and from its tracks when the rules have changed."""

from contextlib import closing

import pytest

from game.base import load_rules
from game.components.hunt import Hunting
from game.components.investigator import Alive
from game.components.room import Door, SiteEntities
from game.components.spatial import Position
from game.contract.recording import RecordedCommand, Recording
from game.debrief.replay import Replay, validate_recorded_commands
from game.debrief.track_playback import TrackPlayback
from game.engine.errors import BadInput
from game.lab.grammar import COMMANDS
from game.modding.loader import ModSource
from game.systems.investigator.movement import WALK_SPEED
from game.systems.investigator.team import resolve_investigator
from game.systems.queries import the_ghost

SCRIPT = """
ghost freeze
tp ghost Kitchen
tp p1 16 11
wait 2
door front open
wait 2.5
hold p1 right 1.5
wait 6
ghost hunt
wait 1
kill p1
wait 1
"""
DOUBLE_SPEED_MOD = ModSource("quick", "1", lambda mod: mod.multiply(WALK_SPEED, "", lambda *_: 2))


@pytest.fixture
def recording(start, tmp_path):
    """Return the recording of `SCRIPT`, read back from a file."""
    start(f'{SCRIPT}\nrecord "{tmp_path}/r.json"', players=2)
    return Recording.read(tmp_path / "r.json")


def find_divergence(recording, *mods, **changes):
    """Replay `recording` with `changes` under `mods`, and return its first divergence or None."""
    replay = Replay(load_rules(*mods), recording.model_copy(update=changes))
    with replay.session:
        replay.seek(recording.last_tick)
    return replay.divergence


def test_a_recording_replays_without_divergence(recording):
    assert find_divergence(recording) is None


@pytest.mark.parametrize(
    "ending",
    ["", "wait 1.1\nsave s\nload s\nwait 2", "wait 3\nrewind 1", "verdict jinn\nface p1 3"],
)
def test_a_recording_replays_after_a_load_a_rewind_or_a_verdict(start, tmp_path, ending):
    lab = start("tp p1 Kitchen\nghost hunt")
    lab.base_directory = tmp_path
    lab.run(f"{ending}\nrecord r.json")
    assert find_divergence(Recording.read(tmp_path / "r.json")) is None


def test_the_first_edited_event_is_named(recording):
    events = [entry | {"door": "back"} if "door" in entry else entry for entry in recording.events]
    divergence = find_divergence(recording, events=events)
    assert divergence.startswith("at second 2: event 1 was recorded as `door_moved door=back")
    assert "is now `door_moved door=front" in divergence


def test_a_missing_step_or_event_is_named(recording):
    steps = [step for step in recording.steps if step.line != "ghost hunt"]
    assert find_divergence(recording, steps=steps).startswith("at second 12: event")
    assert "recorded as nothing" in find_divergence(recording, events=recording.events[:-1])


def test_an_edited_hash_is_named_by_its_second(recording):
    hashes = [(tick, "0" if tick >= 90 else text) for tick, text in recording.hashes]
    assert find_divergence(recording, hashes=hashes).startswith("at second 3: the state's hash")
    assert find_divergence(recording, last_hash="0").startswith("at second 14: the state's hash")


def test_changed_rules_diverge_within_a_second_of_their_first_effect(recording):
    second = float(
        find_divergence(recording, DOUBLE_SPEED_MOD).split(":")[0].removeprefix("at second ")
    )
    assert 4.5 < second <= 5


def test_a_recording_never_runs_a_command_that_touches_files(recording, tmp_path, monkeypatch):
    (empty_directory := tmp_path / "empty").mkdir()
    monkeypatch.chdir(empty_directory)
    commands = [
        command for command in load_rules().hooked(COMMANDS).values() if "FILE" in command.usage
    ]
    lines = [command.usage.replace("FILE", "a.png") for command in commands]
    assert "save a.png" in lines
    for line in (*lines, "SAVE a", "repeat 1 save a", "start map=a.tmx"):
        steps = [RecordedCommand(0, line)]
        with pytest.raises(BadInput, match="may not contain"):
            validate_recorded_commands(load_rules(), recording.model_copy(update={"steps": steps}))
        assert "may not contain" in find_divergence(recording, steps=steps)
    assert find_divergence(recording, steps=[RecordedCommand(0, "ghost freeze\nsave a")])
    assert not list(empty_directory.iterdir())


def test_seeking_in_any_order_gives_the_same_state_for_a_tick(recording):
    replay, hashes_by_tick = Replay(load_rules(), recording), {}
    with replay.session:
        for tick in (0, 60, 150, 300, 360, 420, 360, 0, 300, 60, 420, 150, 420):
            replay.seek(tick)
            state_hash = replay.session.contract.compute_hash()
            assert (
                replay.tick,
                replay.divergence,
                hashes_by_tick.setdefault(tick, state_hash),
            ) == (tick, None, state_hash)
        assert hashes_by_tick[420] == recording.last_hash
        replay.seek(-5)
        assert replay.tick == 0
        replay.seek(9999)
        assert replay.session.build_recording() == recording


def test_track_playback_shows_the_recorded_state_under_changed_rules(recording):
    playback = TrackPlayback(load_rules(DOUBLE_SPEED_MOD), recording)
    world = playback.contract.world
    p1, front_door = resolve_investigator(world, "p1"), world.single(SiteEntities).doors["front"]

    def get_state_at(tick):
        """Return p1's x, the door's openness, and the hunting and alive flags at `tick`."""
        playback.seek(tick)
        x, openness = world.get(p1, Position).x, world.get(front_door, Door).openness
        return round(x, 1), openness, world.has(the_ghost(world), Hunting), world.has(p1, Alive)

    with closing(playback.contract):
        assert get_state_at(165) == (17.6, 1, False, True)  # between two poses
        assert get_state_at(372) == (18.4, 0, True, True)
        assert get_state_at(9999)[::3] == (18.4, False)
        assert get_state_at(30) == (16, 0, False, True)


def test_track_playback_does_not_need_the_recorded_world(recording):
    initial_save = recording.start.model_copy(
        update={"world": {"old:Thing": []}, "mods": {"old": "1"}}
    )
    old_recording = recording.model_copy(update={"start": initial_save.with_checksum()})
    with pytest.raises(BadInput, match="needs these mods"):
        Replay(load_rules(), old_recording)
    playback = TrackPlayback(load_rules(), old_recording)
    with closing(playback.contract):
        playback.seek(300)
        world = playback.contract.world
        assert world.get(resolve_investigator(world, "p1"), Position).x == pytest.approx(18.4)
