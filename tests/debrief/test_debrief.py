"""A debrief is built from a recording alone, and treats its content as untrusted input."""

import json

import pytest
from pytest import approx

from game.base import load_rules
from game.components.room import Door
from game.contract.recording import Recording, RecordingSummary
from game.contract.save import Save
from game.debrief.debrief import Debrief
from game.debrief.formatting import fill_template, format_tell_explanation
from game.debrief.playback import Playback
from game.debrief.replay import Replay
from game.debrief.track_playback import TrackPlayback
from game.engine import text
from game.engine.errors import BadInput
from game.lab.session import OutputListener
from game.systems.queries import name_of
from tests.support import START_INVESTIGATION_SCRIPT

CONTRACT_SCRIPT = f"""
{START_INVESTIGATION_SCRIPT}
tp p1 Bedroom
tp ghost Bedroom
wait 10
door bedroom_door open
ghost power
wait 10
set ghost.favorite Kitchen
tp ghost Kitchen
ghost hunt
wait 20
kill p2
verdict yurei
"""


@pytest.fixture
def lab(start):
    """Return a lab that has run `CONTRACT_SCRIPT` with a Yurei and two players."""
    return start(CONTRACT_SCRIPT, ghost="yurei", room="Bedroom", players=2, setup=0)


def build_edited_debrief(lab, edit_content):
    """Return the debrief of `lab`'s recording after `edit_content` has modified its JSON."""
    content = json.loads(lab.build_recording().model_dump_json())
    edit_content(content)
    return Debrief(Recording.model_validate(content), load_rules())


def test_debrief_reports_favorite_rooms_hunts_and_tells(lab):
    debrief = Debrief(lab.build_recording(), lab.rules)
    assert debrief.favorite_rooms == [(0, "Bedroom"), (20, "Kitchen")]
    assert (debrief.get_favorite_room(19), debrief.get_favorite_room(20)) == ("Bedroom", "Kitchen")
    assert debrief.hunts == [(20, approx(35, abs=0.1))]
    assert dict(debrief.compute_room_fractions()) == approx(
        {"Bedroom": 0.5, "Kitchen": 0.5}, abs=0.02
    )
    (tell,) = debrief.tells
    assert (tell.time, tell.room, tell.witness_name) == (10, "Bedroom", "No. 1")
    assert tell.text == "It slammed a door shut, and that took 15 sanity."
    assert tell.explanation == "Only the Yurei can do that (or the Mimic)."


def test_sanity_is_split_by_cause(lab):
    debrief = Debrief(lab.build_recording(), lab.rules)
    causes = {cause.name: cause for cause in debrief.sanity_causes["p1"]}
    totals = {name: cause.get_total_at(40) for name, cause in causes.items()}
    assert totals == approx(
        {"The ghost's power": -15, "A teammate's death": -15, "Darkness": -0.12 * 40}, abs=0.1
    )
    assert (
        causes["The ghost's power"].get_total_at(9),
        causes["The ghost's power"].get_total_at(11),
    ) == (0, -15)
    assert debrief.get_sanity("p1", 40) == approx(lab["p1.sanity"], abs=0.2)


def test_a_teleport_is_not_drawn_as_a_walk(start):
    lab = start("ghost freeze\ntp ghost 15 5\nwait 1\ntp ghost 9 11\nwait 1")
    assert Debrief(lab.build_recording(), lab.rules).ghost_track.build_polylines(0) == []


def test_sanity_samples_survive_rewind_and_resume(start):
    darkness_script = f"{START_INVESTIGATION_SCRIPT}tp p1 Kitchen\nwait 12.5\n"
    expected_samples = start(f"{darkness_script}wait 5", setup=0).build_recording().sanity
    rewound = start(f"{darkness_script}set p1.sanity 10\nwait 9\nrewind 9.5\nwait 5.5", setup=0)
    assert rewound.build_recording().sanity == expected_samples
    resumed = start(darkness_script, setup=0)
    resumed.load_save(
        Save.from_contract(resumed.contract), prior_recording=resumed.build_recording()
    )
    resumed.run("wait 5")
    assert resumed.build_recording().sanity == expected_samples


def test_recording_with_ids_from_a_missing_mod_has_a_debrief(lab):
    def insert_unknown_ids(content):
        content["start"]["world"]["gone:Thing"] = [[1, {}]]
        content["summary"]["ghost"] = "bog:will_o_wisp"
        content["start"]["settings"]["difficulty"] = "bog:damp"
        for entry in content["events"]:
            entry.update({"types": ["bog:will_o_wisp"]} if "types" in entry else {})

    debrief = build_edited_debrief(lab, insert_unknown_ids)
    assert (debrief.title, "Damp" in debrief.subtitle) == ("Will o wisp", True)
    assert debrief.tells[0].explanation.startswith("Only the Will o wisp can")


def test_malformed_events_are_skipped(lab):
    def corrupt_events(content):
        for entry in content["events"]:
            entry.update({key: [{}] for key in entry if key not in ("event", "t")})
        content["events"].append({"event": ["odd"], "t": 1e300})

    debrief = build_edited_debrief(lab, corrupt_events)
    assert {moment.category for moment in debrief.moments} == {"hunt", "note"}


def test_recording_without_a_ghost_track_is_refused(lab):
    with pytest.raises(BadInput, match="no track of the ghost"):
        build_edited_debrief(lab, lambda content: content["tracks"].pop("ghost"))


@pytest.mark.parametrize("template", ["{cost.__class__}", "{cost:>999999999}", "{0} {", "{nope}"])
def test_a_recorded_text_is_never_a_format_string(template):
    assert fill_template(template, {"cost": 15.0}) == template


def test_control_characters_in_recorded_text_become_spaces():
    assert fill_template("a\x1b[2J{b}", {"b": "\n{b}"}) == "a [2J {b}"


def test_a_tell_is_translated_when_it_is_shown(lab, monkeypatch):
    recording = lab.build_recording()
    translations = {
        "It slammed a door shut, and that took {cost} sanity.": "Porte claquée : {cost}."
    }
    translator = text.Translator("fr")
    monkeypatch.setattr(
        translator.catalog, "gettext", lambda message: translations.get(message, message)
    )
    with translator.activate():
        assert Debrief(recording, lab.rules).tells[0].text == "Porte claquée : 15."


def test_several_types_are_listed():
    remark = format_tell_explanation(load_rules(), ["oni", "jinn", "twins"], [])
    assert remark == "Only the Oni, the Jinn or the Twins can do that."


def test_debrief_command_prints_the_same_for_a_contract_and_its_recording(lab, tmp_path):
    outputs = []
    lab.listener, lab.base_directory = OutputListener(), tmp_path
    lab.listener.on_output_text = outputs.append
    lab.run("debrief\nrecord it.json\nstart\ndebrief it.json")
    assert outputs[0] == outputs[1]
    assert "Favorite room: Bedroom (0:00), Kitchen (0:20)" in outputs[0]
    assert "0:10 Bedroom (No. 1): It slammed a door shut" in outputs[0]


def test_summary_is_read_from_the_file_prefix(lab, tmp_path):
    path = tmp_path / "it.json"
    lab.build_recording().write(path)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes()[:600])
    summary = RecordingSummary.read_from_prefix(path)
    assert (summary.ghost, summary.seconds, summary.outcome) == ("yurei", 40, "right")
    for invalid_bytes in (b"", b"[1]", b"\xff\xfe", b'{"summary": 3}'):
        path.write_bytes(invalid_bytes)
        assert RecordingSummary.read_from_prefix(path) is None


def test_track_playback_restores_initial_door_states(start):
    lab = start("door bedroom_door open")
    lab.load_save(Save.from_contract(lab.contract))
    lab.run("wait 1\ndoor bedroom_door shut\nwait 1")
    playback = TrackPlayback(lab.rules, lab.build_recording())
    world = playback.contract.world

    def list_open_doors(tick):
        playback.seek(tick)
        return [name_of(world, door) for door, state in world.each(Door) if state.openness]

    assert [list_open_doors(tick) for tick in (0, 45, 10)] == [
        ["bedroom_door"],
        [],
        ["bedroom_door"],
    ]
    world.close()


@pytest.mark.parametrize("has_matching_hashes", [True, False])
def test_long_seek_uses_track_playback_until_the_replay_reaches_the_tick(lab, has_matching_hashes):
    recording = lab.build_recording()
    if not has_matching_hashes:
        recording = recording.copy_with(hashes=[*recording.hashes[:25], (780, "other")])
    playback = Playback(lab.rules, recording, OutputListener())
    playback.seek(1000)
    assert (type(playback.source), playback.source.tick) == (TrackPlayback, 1000)
    while playback.lagging_replay:
        playback.seek(1000)
    assert (type(playback.source), playback.source.tick) == (
        Replay if has_matching_hashes else TrackPlayback,
        1000,
    )
    playback.close()
