"""What a player sees and does in a shared contract, with a round trip of 300 ms."""

import random

import pygame
import pytest

from game.career import suspended
from game.components.contract import LeaveVote
from game.components.gear import Gear, Hands
from game.components.investigator import Player
from game.components.sanity import Sanity
from game.components.spatial import Position
from game.engine.geometry import compute_heading
from game.net.group import GroupStatus
from game.systems.evidence.journal import get_journal
from game.systems.investigator.pings import list_active_pings
from game.ui.render.draw_list import DrawList
from game.ui.render.ui_painter import UiPainter
from game.ui.scenes.play.result_scene import ResultScene
from game.ui.scenes.play.shelf_scene import ShelfScene
from game.ui.scenes.shared_play.shared_play_scene import SharedLabScene, SharedPlayScene
from tests.net.support import get_component, submit_action
from tests.ui.text_layout_checker import TextLayoutChecker

KEY_EVENT_TYPES = (pygame.KEYDOWN, pygame.KEYUP)


def record_sounds(driver):
    """Return a list that receives the id of each sound that the window of `driver` plays."""
    sound_ids = []
    driver.window.audio.play_sound = lambda sound_id, *_a, **_k: sound_ids.append(sound_id)
    return sound_ids


def get_drawn_position(driver):
    """Return the position at which the viewer is drawn."""
    with driver.scene.device_input.use_predicted_state():
        return driver.scene.presenter.view.get_eye_position()


@pytest.mark.parametrize("peer_index", [0, 1], ids=["host", "guest"])
def test_the_figure_moves_on_every_frame_from_the_key_press(create_shared_driver, peer_index):
    driver = create_shared_driver(peer_index=peer_index, is_lab=False)
    assert type(driver.scene) is SharedPlayScene
    driver.party.frame_seconds = 1 / 60
    driver.run_for(0.2)
    driver.run_frame(driver.ui_driver.build_key_event(pygame.KEYDOWN, "W"))
    ys = [get_drawn_position(driver).y]
    for _frame in range(25):
        driver.run_frame()
        ys.append(get_drawn_position(driver).y)
    assert ys == sorted(set(ys), reverse=True)


def test_a_door_answers_at_once_and_sounds_once(create_shared_driver):
    driver = create_shared_driver()
    doorway = driver.scene.session.contract.site.doorways["front"]
    x, y, _floor = doorway.get_side_point(0.9)
    door_x, door_y, _floor = doorway.get_side_point(0)
    degrees = compute_heading(door_x - x, door_y - y)
    driver.run_script(f"ghost freeze\ntp p2 {x} {y}\nface p2 {degrees}")
    sound_ids, doors = record_sounds(driver), driver.scene.presenter.view.door_sprites
    driver.tap_keys("E")
    assert sound_ids.count("door_open") == 1
    assert doors.animated_openness[doorway] > 0
    driver.run_for(1)
    assert sound_ids.count("door_open") == 1
    assert doors.animated_openness[doorway] == 1
    driver.tap_keys("E", "E")
    driver.run_for(1.2)
    assert (sound_ids.count("door_shut"), sound_ids.count("door_open")) == (1, 2)
    assert driver.group.desync_count == 0


def test_fast_presses_in_the_journal_each_count(create_shared_driver):
    driver = create_shared_driver()
    driver.tap_keys("J", "RETURN", "RETURN")  # found, then ruled out
    journal_scene = driver.top_scene
    evidence_id, ghost_index = journal_scene.evidence_ids[0], len(journal_scene.evidence_ids)
    assert get_journal(driver.world, driver.get_entity("p2")).marks == {}
    driver.tap_keys("RETURN")  # unknown again
    journal_scene.focused_index = ghost_index
    driver.tap_keys("RETURN", "RETURN", "RETURN")  # picked, cleared, picked
    journal_scene.focused_index = 0
    driver.run_for(0.7)
    journal = get_journal(driver.world, driver.get_entity("p2"))
    assert (journal.marks, journal.pick) == ({}, journal_scene.ghost_type_ids[0])
    driver.tap_keys("RETURN", "RETURN")
    driver.run_for(0.7)
    assert journal.marks == {evidence_id: False}
    assert get_journal(driver.world, driver.get_entity("p1")).marks == {}


def test_the_shelf_shows_taken_gear_at_once(create_shared_driver, get_screen_texts):
    driver = create_shared_driver()
    driver.scene.push_scene(ShelfScene(driver.window, driver.scene.device_input))
    driver.run_frame()
    assert "Taken" not in get_screen_texts(driver.ui_driver)
    driver.choose_button("thermometer")
    hands = driver.world.get(driver.get_entity("p2"), Hands)
    assert not any(hands.slots)
    for _frame in range(14):  # before and after the confirmation
        assert get_screen_texts(driver.ui_driver).count("Taken") == 1
        driver.run_frame()
    assert driver.world.get(hands.held, Gear).kind == "thermometer"


def test_the_journal_shows_a_teammates_marks(create_shared_driver, get_screen_texts):
    driver = create_shared_driver()
    driver.tap_keys("J")
    submit_action(driver.party.host, "mark", "press", driver.top_scene.evidence_ids[0], "found")
    driver.run_for(0.5)
    assert any("Found by: Ann." in text for text in get_screen_texts(driver.ui_driver))


def test_neither_a_menu_nor_losing_focus_pauses(create_shared_driver):
    driver = create_shared_driver(peer_index=0, is_lab=False)
    driver.run_frame(pygame.Event(pygame.WINDOWFOCUSLOST))
    driver.window.notices.append("The disk is full.")
    driver.scene.draw(
        UiPainter(DrawList(driver.ui_driver.screen.size), driver.window.art_library), 0
    )
    driver.run_frame()
    assert driver.top_scene is driver.scene
    driver.tap_keys("ESCAPE")
    start_time = driver.world.time
    driver.run_for(1)
    assert driver.world.time - start_time == pytest.approx(1, abs=0.05)


def test_a_new_host_keeps_the_scene_the_menu_and_the_view(create_shared_driver):
    driver = create_shared_driver(size=3, peer_index=2, is_lab=False)
    driver.tap_keys("J")
    journal_scene, view, previous_world = (
        driver.top_scene,
        driver.scene.presenter.view,
        driver.world,
    )
    driver.party.host.close()
    while driver.world is previous_world:
        assert driver.party.network.get_time() < 30
        driver.run_frame()
    driver.tap_keys("RETURN", "2", "4", "1")
    driver.run_for(1.5)
    assert (driver.top_scene, driver.scene.presenter.view) == (journal_scene, view)
    assert list(get_journal(driver.world, driver.get_entity("p3")).marks.values()) == [True]


def test_a_name_is_shown_only_over_a_living_teammate_in_sight(create_shared_driver, monkeypatch):
    driver = create_shared_driver()
    layout_checker = TextLayoutChecker(monkeypatch)
    doorway = driver.scene.presenter.view.site.doorways["front"]
    (ax, ay, _floor), (bx, by, _floor) = map(doorway.get_side_point, (-1.2, 1.2))
    for script, expected_texts in (
        (f"ghost freeze\ntp p1 {ax} {ay}\ntp p2 {bx} {by}", set()),
        ("door front open", {"Ann"}),
        ("kill p1", set()),
    ):
        driver.run_script(script)
        assert {"Ann", "Bo"} & set(layout_checker.check_top_scene(driver.window)) == expected_texts


def test_random_keys_never_desynchronize_a_guest(create_shared_driver):
    driver, generator = create_shared_driver("bots=1"), random.Random(1)
    driver.run_script("give p2 flashlight\ngive p2 emf_reader\ngive p2 medication\ntp p2 8 10")
    key_names = [*"WASDEEERFFTGQCBJY1234567", "RETURN", "DOWN"]
    for _step in range(250):
        name, event_type = generator.choice(key_names), generator.choice(KEY_EVENT_TYPES)
        driver.run_frame(driver.ui_driver.build_key_event(event_type, name))
        if generator.random() < 0.2 and driver.top_scene is not driver.scene:
            driver.tap_keys("ESCAPE")
    driver.party.external_groups.clear()
    driver.party.assert_synchronized()


def test_chat_reaches_the_group_by_keyboard_and_by_gamepad(create_shared_driver, get_screen_texts):
    driver = create_shared_driver()
    driver.tap_keys("SLASH")
    driver.run_frame(pygame.Event(pygame.TEXTINPUT, text="{x} é %s"))
    driver.tap_keys("W", "RETURN")
    for button in ("RIGHTSTICK", "DPAD_DOWN", "A", "A"):
        index = getattr(pygame, f"CONTROLLER_BUTTON_{button}")
        for event_type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            driver.run_frame(pygame.Event(event_type, button=index))
    driver.run_for(1)
    assert [line.text for line in driver.party.host.chat] == ["{x} é %s", "Come here!"]
    assert {"Bo", "{x} é %s"} <= set(get_screen_texts(driver.ui_driver))
    driver.run_for(10)
    assert "Come here!" not in get_screen_texts(driver.ui_driver)


def test_gear_is_given_and_a_spot_is_marked(create_shared_driver, get_screen_texts):
    driver = create_shared_driver()
    x, y, _floor = driver.world.get(driver.get_entity("p1"), Position).point
    driver.run_script(f"give p2 salt\ntp p2 {x} {y + 0.6}")
    sound_ids = record_sounds(driver)
    driver.tap_keys("6", "7")
    assert sound_ids.count("ping") == 1
    driver.run_for(0.8)
    assert any(get_component(driver.party.host, "p1", Hands).slots)
    assert "You gave Ann: Salt" in get_screen_texts(driver.ui_driver)
    assert [ping.who for ping in list_active_pings(driver.world)] == [driver.get_entity("p2")]
    assert sound_ids.count("ping") == 1


def test_the_vote_is_cast_withdrawn_and_ends_with_each_verdict(
    create_shared_driver, get_screen_texts
):
    driver = create_shared_driver(is_lab=False, pays=True)
    submit_action(driver.party.host, "pick", "press", "mare")
    submit_action(driver.group, "pick", "press", "spirit")
    for label, has_voted in (
        ("Vote to leave", True),
        ("Withdraw my vote", False),
        ("Vote to leave", True),
    ):
        driver.tap_keys("ESCAPE")
        driver.choose_button(label)
        driver.choose_button(label)
        driver.run_for(0.6)
        assert bool(get_component(driver.party.host, "p2", LeaveVote)) == has_voted
    assert "Ready to leave, 1 of 2: Bo" in get_screen_texts(driver.ui_driver)
    submit_action(driver.party.host, "leave")
    driver.run_for(1)
    assert type(driver.top_scene) is ResultScene
    assert {"Right verdict", "Ann", "Mare, wrong · Survived"} <= set(
        get_screen_texts(driver.ui_driver)
    )
    assert [button.label for button in driver.top_scene.buttons] == [
        "Back to the lobby",
        "Debrief",
        "Keep the recording",
    ]
    assert driver.window.career.profile.contracts == 1


def test_the_dead_watch_teammates_and_vote_when_nobody_lives(create_shared_driver):
    driver = create_shared_driver(size=3)
    view = driver.scene.presenter.view
    driver.tap_keys("J")
    driver.run_script("kill p2")
    assert driver.top_scene is driver.scene
    driver.run_for(2.5)
    driver.choose_button("Watch a teammate")
    viewers, spirit_position = (
        [view.viewer],
        driver.world.get(driver.get_entity("p2"), Position).point,
    )
    driver.run_frame(driver.ui_driver.build_key_event(pygame.KEYDOWN, "W"))
    driver.run_for(0.6)
    assert driver.world.get(driver.get_entity("p2"), Position).point == spirit_position
    for _press in range(3):
        driver.tap_keys("5")
        viewers.append(view.viewer)
    assert viewers == [driver.get_entity(name) for name in ("p1", "p3", "p2", "p1")]
    driver.run_script("kill p1\nkill p3")
    driver.run_for(2.5)
    assert view.viewer == driver.get_entity("p2")
    driver.choose_button("Vote to leave")
    driver.run_for(0.6)
    assert get_component(driver.party.host, "p2", LeaveVote)


@pytest.mark.parametrize(
    ("peer_index", "label", "copy_count", "is_in_group"),
    [
        (0, "Suspend for everyone", 1, True),
        (1, "Leave the group", 1, False),
        (1, "Abandon the contract", 0, False),
    ],
)
def test_the_menus_exits(create_shared_driver, peer_index, label, copy_count, is_in_group):
    driver = create_shared_driver(peer_index=peer_index, is_lab=False)
    driver.tap_keys("ESCAPE")
    driver.choose_button(label)
    driver.choose_button("Yes")
    driver.run_for(0.5)
    assert driver.scene not in driver.window.scenes
    assert len(suspended.list_suspended_ids()) == copy_count
    assert (driver.group.status is GroupStatus.CONNECTED) == is_in_group


def test_the_host_kicks_from_the_menu_which_can_hide_the_code(
    create_shared_driver, get_screen_texts
):
    driver = create_shared_driver(peer_index=0, is_lab=False)
    driver.tap_keys("ESCAPE")
    assert "Code: 7QX2M-K94TD" in get_screen_texts(driver.ui_driver)
    driver.window.update_preferences(hides_code=True)
    assert not any("7QX2M" in text for text in get_screen_texts(driver.ui_driver))
    driver.choose_button("Kick a player")
    driver.choose_button("Bo")
    driver.tap_keys("ESCAPE")
    driver.run_for(1)
    assert [member.name for member in driver.group.state.members] == ["Ann"]


def test_a_lab_hosts_keys_reach_the_guests(create_shared_driver):
    driver = create_shared_driver(peer_index=0)
    assert type(driver.scene) is SharedLabScene
    driver.tap_keys("RETURN")
    assert driver.top_scene is driver.scene.console
    driver.tap_keys("ESCAPE", "O", "END", "9", "P", "PERIOD", "P")
    driver.run_for(0.6)
    guest = driver.party.groups[1]
    assert get_component(guest, "p1", Sanity).value == 90
    driver.tap_keys("HOME")
    driver.run_for(2)
    assert get_component(guest, "p1", Sanity).value == 100
    assert get_component(guest, "p2", Player).name == "Bo"
