"""The debrief, recordings and practice screens."""

import json
import random

import pygame
import pytest

from game.career import recordings, suspended
from game.contract.recording import Recording
from game.lab.session import Session
from game.storage.user_directories import get_user_data_directory
from game.ui.scenes.debrief.debrief_scene import DebriefScene
from game.ui.scenes.debrief.replay_scene import ReplayScene
from game.ui.scenes.menus.practice_scene import PracticeScene
from game.ui.scenes.menus.recordings_scene import RecordingsScene
from game.ui.scenes.play.quiz_scene import QuizScene
from game.ui.scenes.play.study_scene import StudyScene

POWER_SCRIPT = "ghost freeze\ntp p1 Kitchen\ntp ghost Kitchen\nghost power"
RECORDING_SCRIPT = """
door front open
ghost freeze
tp p1 Bedroom
tp ghost Bedroom
wait 10
door bedroom_door open
ghost power
tp ghost Cellar
wait 10
"""
RECORDING_NAME = "2026-01-02_03-04-05.json"


@pytest.fixture
def recording(start):
    """Return the recording of a 20-second contract on two floors."""
    return start(f"{RECORDING_SCRIPT}verdict yurei", ghost="yurei", players=2).build_recording()


def press_button(ui_driver, label):
    """Focus and press the button whose label equals `label`."""
    ui_driver.run_frame()
    ui_driver.top_scene.focused_index = [
        button.label for button in ui_driver.top_scene.buttons
    ].index(label)
    ui_driver.tap_keys("RETURN")
    ui_driver.run_frame(dt=0)


def open_scene(create_ui_driver, scene_type, *arguments):
    """Return a new driver with a `scene_type(window, *arguments)` as its top scene."""
    ui_driver = create_ui_driver()
    ui_driver.window.push_scene(scene_type(ui_driver.window, *arguments))
    ui_driver.run_frame()
    return ui_driver


def test_the_title_menu_lists_its_buttons_in_order(create_ui_driver):
    labels = [button.label for button in create_ui_driver().top_scene.buttons]
    assert labels == [
        "Play",
        "Play together",
        "Career",
        "Practice",
        "Lab",
        "Recordings",
        "Mods",
        "Settings",
        "Quit",
    ]


def test_the_result_screen_opens_the_debrief(create_ui_driver):
    ui_driver = create_ui_driver().start_contract()
    ui_driver.session.run("wait 2\nverdict spirit")
    ui_driver.run_frame()
    result_scene = ui_driver.top_scene
    press_button(ui_driver, "Debrief")
    assert (ui_driver.top_scene.debrief.title, ui_driver.top_scene.debrief.outcome) == (
        "Spirit",
        "right",
    )
    ui_driver.tap_keys("ESCAPE")
    assert ui_driver.top_scene is result_scene


def test_keys_scrub_and_jump_into_the_replay(create_ui_driver, recording):
    ui_driver = open_scene(create_ui_driver, DebriefScene, recording)
    scene = ui_driver.top_scene
    assert (scene.cursor_seconds, scene.plan_view.get_displayed_floor(scene.cursor_seconds)) == (
        10,
        0,
    )
    ui_driver.tap_keys("RIGHT", "RIGHT")
    assert (scene.cursor_seconds, scene.plan_view.get_displayed_floor(scene.cursor_seconds)) == (
        12,
        -1,
    )
    ui_driver.tap_keys("F")
    assert scene.plan_view.get_displayed_floor(scene.cursor_seconds) == 0
    ui_driver.tap_keys("HOME", "DOWN")
    assert scene.cursor_seconds == 10
    ui_driver.tap_keys("RETURN")
    assert isinstance(ui_driver.top_scene, ReplayScene)
    assert ui_driver.top_scene.source.tick == 7 * 30
    ui_driver.tap_keys("ESCAPE", "TAB", "TAB", "DOWN")
    assert scene.current_page.investigator_name == "p2"


def test_the_mouse_drags_the_cursor(create_ui_driver, recording):
    ui_driver = open_scene(create_ui_driver, DebriefScene, recording)
    timeline_rect, scale = ui_driver.top_scene.timeline.rect, ui_driver.window.ui_scale
    position = timeline_rect.centerx * scale, timeline_rect.centery * scale
    ui_driver.run_frame(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=position, button=1))
    assert 7 < ui_driver.top_scene.cursor_seconds < 10
    ui_driver.run_frame(pygame.Event(pygame.MOUSEMOTION, pos=(9999, 0)))
    ui_driver.run_frame(pygame.Event(pygame.MOUSEBUTTONUP, pos=position, button=1))
    ui_driver.run_frame(pygame.Event(pygame.MOUSEMOTION, pos=position))
    assert ui_driver.top_scene.cursor_seconds == 20


def test_a_recording_with_extreme_values_still_draws(create_ui_driver, start, recording):
    content, rng = json.loads(recording.model_dump_json()), random.Random(1)
    for pose in (pose for track in content["tracks"].values() for pose in track[1:]):
        pose[rng.choice((0, 1, 2, 4))] = rng.choice((10**30, -(10**30), 0))
    content["sanity"][-1][1]["p1"] = {f"cause {n}\0" * 40: 1e300 for n in range(9)}
    content["start"]["plan"]["shapes"] = content["start"]["plan"]["shapes"][3::2]
    for candidate in (Recording.model_validate(content), start().build_recording()):
        ui_driver = open_scene(create_ui_driver, DebriefScene, candidate)
        ui_driver.tap_keys("Z", "TAB", "DOWN", "END", "TAB", "F", "T", "LEFT", "SPACE")
        assert isinstance(ui_driver.top_scene, DebriefScene)


def test_a_recording_is_opened_marked_and_unmarked(create_ui_driver, recording):
    recording.write(get_user_data_directory() / "recordings" / RECORDING_NAME)
    ui_driver = open_scene(create_ui_driver, RecordingsScene)
    label = ui_driver.top_scene.buttons[0].label
    assert label.startswith("Yurei")
    for answer, scene in (("Watch", ReplayScene), ("Debrief", DebriefScene)):
        press_button(ui_driver, label)
        press_button(ui_driver, answer)
        assert isinstance(ui_driver.top_scene, scene)
        ui_driver.tap_keys("ESCAPE")
    for answer, name in (
        ("Keep it", f"kept_{RECORDING_NAME}"),
        ("Stop keeping it", RECORDING_NAME),
    ):
        press_button(ui_driver, label)
        press_button(ui_driver, answer)
        assert [entry.path.name for entry in recordings.list_recordings()] == [name]


def test_unmarking_a_recording_overwrites_nothing(recording):
    directory = get_user_data_directory() / "recordings"
    for name in (RECORDING_NAME, f"kept_{RECORDING_NAME}"):
        recording.write(directory / name)
    recordings.unmark_recording(directory / f"kept_{RECORDING_NAME}")
    assert [entry.is_marked for entry in recordings.list_recordings()] == [False, False]


@pytest.mark.parametrize(
    ("content", "message"),
    [('{"format": "colds', "cut short"), ('{"format":"coldspot-recording","version":9}', "newer")],
)
def test_a_file_that_cannot_be_read_says_why(create_ui_driver, content, message):
    (get_user_data_directory() / "recordings").mkdir(parents=True)
    (get_user_data_directory() / "recordings" / "odd.json").write_text(content)
    ui_driver = open_scene(create_ui_driver, RecordingsScene)
    press_button(ui_driver, "odd.json")
    press_button(ui_driver, "Debrief")
    assert message in ui_driver.top_scene.text


def test_a_suspended_contracts_recording_hides_the_ghost_type(create_ui_driver):
    ui_driver = create_ui_driver().start_contract()
    ui_driver.run_for(1)
    ui_driver.tap_keys("ESCAPE")
    press_button(ui_driver, "Suspend")
    press_button(ui_driver, "Recordings")
    row = ui_driver.top_scene.get_rows()[0]
    assert "Spirit" not in row.label + row.description
    press_button(ui_driver, row.label)
    press_button(ui_driver, "Debrief")
    assert "give the ghost away" in ui_driver.top_scene.text


def test_a_study_calls_out_tells_and_is_never_paid_or_suspended(create_ui_driver):
    ui_driver = open_scene(create_ui_driver, PracticeScene)
    press_button(ui_driver, "Jinn")
    scene = ui_driver.top_scene
    assert isinstance(scene, StudyScene)
    Session.attach_to(scene.session).run(POWER_SCRIPT)
    ui_driver.run_frame()
    assert scene.pending_callouts[0].explanation.startswith("Only the Jinn")
    ui_driver.window.request_quit()
    assert (scene.active_contract.ticket.pays, suspended.list_suspended_ids()) == (False, [])


def test_a_quiz_is_scored_and_explained_and_leaves_no_file(create_ui_driver, monkeypatch):
    monkeypatch.setattr("game.ui.scenes.play.quiz_scene.generate_seed", lambda: 1)
    ui_driver = open_scene(create_ui_driver, PracticeScene)
    press_button(ui_driver, "Quiz: name the hunter")
    ui_driver.top_scene.quiz.round_count = 2
    for is_correct, next_label in ((True, "Next hunt"), (False, "See the score")):
        quiz_scene = ui_driver.top_scene
        assert isinstance(quiz_scene, QuizScene)
        Session.attach_to(quiz_scene.session).run("wait 20")
        ui_driver.run_for(0.2)
        correct_label = quiz_scene.round.ghost_type.title()
        answer_label = next(
            button.label
            for button in ui_driver.top_scene.buttons
            if (button.label == correct_label) == is_correct
        )
        press_button(ui_driver, answer_label)
        assert ui_driver.top_scene.title.startswith("Right" if is_correct else "No")
        assert f"the {correct_label}" in ui_driver.top_scene.text
        assert f"{answer_label}: As a rule" in ui_driver.top_scene.text
        press_button(ui_driver, next_label)
    assert ui_driver.top_scene.title == "Score: 1 of 2"
    assert (recordings.list_recordings(), suspended.list_suspended_ids()) == ([], [])
