"""Hosting, joining and the lobby, on an in-memory network."""

import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from game.career import suspended
from game.career.contract_setup import build_play_settings
from game.career.preferences import read_preferences
from game.components.settings import Settings
from game.loading import ModSelection
from game.net.group import GroupStatus
from game.net.guest import SEARCH_AFTER_SECONDS, TAKEOVER_AFTER_SECONDS
from game.net.join_code import format_code
from game.net.launching import HostOptions
from game.net.messages import ContractOffer
from game.ui import launch
from game.ui.scenes.lobby.join_code_dialog import JoinCodeDialog
from game.ui.scenes.lobby.lobby_scene import LobbyScene
from game.ui.scenes.lobby.play_together_scene import PlayTogetherScene
from game.ui.scenes.play.play_scene import PlayScene
from tests.modding.mod_files import write_mod
from tests.ui.helpers import (
    MAP_ARGUMENT,
    SMALL_SIZE,
    click_button,
    focus_button,
    press_with_gamepad,
    start_career_contract,
    tap_buttons,
)
from tests.ui.lobby_support import LobbyDriver
from tools.monkey.input_events import build_key_tap

SOLO_PLAY_SOURCE = """
import sys

def reject_socket(event, _arguments):
    assert event != "socket.__new__", "a socket was opened"

sys.addaudithook(reject_socket)
from game.loading import ModSelection
from game.ui import launch

def run_frames(window):
    for _frame in range(3):
        window.run_frame([], 0.1, sys.modules["pygame"].Surface((160, 90)))
    window.close()

launch.run_window = run_frames
launch.launch_menu(ModSelection())
launch.launch_contract(ModSelection(), ["bots=1"], False)
print(sorted({"iroh", "zeroconf"} & sys.modules.keys()))
"""


@pytest.fixture
def driver(create_ui_driver, layout_checker):
    """Return a `LobbyDriver` on the title screen. `layout_checker` disables world rendering."""
    lobby_driver = LobbyDriver(create_ui_driver(SMALL_SIZE))
    yield lobby_driver
    lobby_driver.close()


def get_labels(driver):
    """Return the labels of the top scene's buttons."""
    return [button.label for button in driver.ui_driver.top_scene.buttons]


def get_names(group):
    """Return the names of the members of `group`."""
    return [member.name for member in group.state.members]


def start_peer_contract(driver, host):
    """Make the windowless `host` start a paid contract with one bot."""
    host.start_contract(build_play_settings(driver.window.rules, [MAP_ARGUMENT, "bots=1"]), True)
    driver.run_for(1)


def test_playing_alone_imports_no_network_library_and_opens_no_socket():
    result = subprocess.run(
        [sys.executable, "-c", SOLO_PLAY_SOURCE],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        encoding="utf-8",
    )
    assert (result.returncode, result.stdout.splitlines()[-1:]) == (0, ["[]"]), result.stderr


def test_the_menu_says_when_iroh_is_missing(driver, get_screen_texts):
    driver.window.network_backend = None
    driver.press_buttons("Play together")
    assert get_labels(driver) == ["Back"]
    assert any("Intel Macs" in text for text in get_screen_texts(driver.ui_driver))


def test_a_gamepad_enters_a_code_and_a_name_then_chats(driver):
    ui_driver, host = driver.ui_driver, driver.add_host()
    driver.window.update_preferences(player_name="")
    press_with_gamepad(ui_driver, "Play together", "Join on the local network", *host.code, "Join")
    press_with_gamepad(ui_driver, "B", "o", "OK")
    driver.run_for()
    press_with_gamepad(ui_driver, "I am ready", "Outfit", "Chat", "Y", "o")
    tap_buttons(ui_driver, "RIGHTSHOULDER")
    driver.run_for()
    profile, preferences = host.state.members[1].profile, read_preferences([])
    assert (profile.name, profile.look, profile.is_ready) == (
        "Bo",
        3,
        True,
    )  # the host has look 1, so it began at 2
    assert (preferences.player_name, preferences.look) == ("Bo", 3)
    assert [(line.name, line.text) for line in host.chat] == [("Bo", "Yo")]


def test_a_pasted_invitation_replaces_the_typed_text(driver):
    host = driver.add_host()
    driver.press_buttons("Play together", "Join on the local network")
    driver.ui_driver.type_text("ABC")
    pygame.scrap.put_text(f" {format_code(host.code)}@{host.transport.host_addresses[0]}\r\n")
    driver.press_buttons("Paste", "Join")
    assert get_names(host) == ["Hal", "Ada"]


def test_a_malformed_code_is_explained_in_the_dialog(driver, get_screen_texts):
    driver.press_buttons("Play together", "Join online")
    driver.ui_driver.type_text("ABC")
    driver.press_buttons("Join")
    assert any("This one has 3." in text for text in get_screen_texts(driver.ui_driver))
    assert driver.network.transports == []


def test_a_refusal_names_the_difference_and_keeps_the_typed_code(driver, tmp_path):
    modded_rules = ModSelection([str(write_mod(tmp_path, "some_mod"))]).load((), [])
    host = driver.add_host(rules=modded_rules)
    driver.join_group(host)
    assert "some_mod" in driver.ui_driver.top_scene.text
    driver.press_buttons("OK")
    assert type(driver.ui_driver.top_scene) is JoinCodeDialog
    assert driver.ui_driver.top_scene.text_field.text == format_code(host.code).lower()


def test_connecting_can_be_cancelled(driver):
    driver.press_buttons("Play together", "Join on the local network")
    driver.ui_driver.type_text("7QX2M-K94TD")
    driver.press_buttons("Join")
    group = driver.group
    driver.press_buttons("Cancel")
    assert type(driver.ui_driver.top_scene) is PlayTogetherScene
    assert group.status is GroupStatus.CLOSED


def test_a_found_game_asks_for_its_code_unless_it_is_open(driver):
    driver.press_buttons("Play together")
    focus_button(driver.ui_driver, "Your name")
    private_host, open_host = driver.add_host(), driver.add_host()
    open_host.transport.set_open(True)
    assert get_labels(driver)[driver.ui_driver.top_scene.focused_index] == "Your name"
    driver.press_buttons(f"{private_host.transport.host_addresses[0]}'s game")
    assert type(driver.ui_driver.top_scene) is JoinCodeDialog
    driver.press_buttons("Back", f"{open_host.transport.host_addresses[0]}'s game")
    assert get_names(open_host) == ["Hal", "Ada"]


def test_a_hidden_code_is_on_no_screen_and_can_be_copied(driver, get_screen_texts):
    driver.host_group()
    code, [address] = format_code(driver.group.code), driver.group.transport.host_addresses
    assert {code, f"{code}@{address}"} <= set(get_screen_texts(driver.ui_driver))
    click_button(driver.ui_driver, "Hide")
    click_button(driver.ui_driver, "Copy")
    assert pygame.scrap.get_text() == code
    texts = get_screen_texts(driver.ui_driver)
    driver.press_buttons("Leave the group", "Leave the group", "Join online", "Paste")
    assert driver.ui_driver.top_scene.text_field.text == code
    texts += get_screen_texts(driver.ui_driver)
    assert not [text for text in texts if code in text or address in text]
    assert read_preferences([]).hides_code


def test_typing_chats_from_any_button_and_stays_plain_text(driver, get_screen_texts):
    driver.host_group()
    guest = driver.add_guest("{name} %s")
    driver.ui_driver.tap_keys("E")  # it presses the focused button in other menus
    driver.ui_driver.type_text("e {0}")
    driver.ui_driver.tap_keys("RETURN")
    guest.send_chat("Back")
    driver.window.update_preferences(language="fr")
    driver.run_for()
    assert [line.text for line in guest.chat] == ["e {0}", "Back"]
    assert {"{name} %s", "e {0}", "Back"} <= set(get_screen_texts(driver.ui_driver))


def test_the_host_sets_who_can_join_and_kicks(driver):
    driver.host_group()
    transport, guest = driver.group.transport, driver.add_guest("Sam")
    assert not transport.is_open
    driver.press_buttons("Access: by code", "Anyone on this network, with no code")
    assert transport.is_open
    driver.press_buttons("Access: this network", "Nobody else")
    assert not transport.is_open
    assert driver.add_guest("Late").status is GroupStatus.CLOSED
    driver.press_buttons("Kick", "Back")
    assert guest.status is GroupStatus.CONNECTED
    driver.press_buttons("Kick", "Kick")
    assert (guest.status, get_names(driver.group)) == (GroupStatus.CLOSED, ["Ada"])


def test_a_purchase_reaches_the_group_while_the_shop_is_open(driver):
    career, host = driver.window.career, driver.add_host()
    career.update_profile(lambda profile: profile.copy_with(xp=5000))
    driver.join_group(host)
    initial_loadout = host.state.members[1].profile.loadout
    assert initial_loadout == career.shop.format_loadout(career.profile)
    driver.press_buttons("Loadout")
    driver.ui_driver.tap_keys("RIGHT")
    driver.press_buttons("Buy")
    expected_loadout = career.shop.format_loadout(career.profile)
    assert host.state.members[1].profile.loadout == expected_loadout != initial_loadout


def test_the_host_offers_a_contract_and_confirms_an_early_start(driver):
    driver.host_group()
    guest = driver.add_guest("Sam")
    driver.press_buttons("Change contract", "Bots", "Offer it to the group", "Start")
    assert (guest.state.offer.settings.bots, guest.state.offer.pays) == (1, True)
    assert (driver.ui_driver.top_scene.text, guest.session) == ("Sam", None)
    guest.update_profile(is_ready=True)
    driver.press_buttons("Back", "Start")
    assert isinstance(driver.ui_driver.top_scene, PlayScene)
    assert guest.session.contract.settings.players == 3


def test_a_suspended_contract_continues_from_the_title_and_a_new_one_has_a_new_seed(driver):
    def suspend_contract():
        session = driver.group.session
        identity = session.contract_id, session.contract.settings.seed
        driver.group.suspend_contract()
        driver.run_for()
        assert type(driver.ui_driver.top_scene) is LobbyScene
        return identity

    driver.host_group()
    driver.press_buttons("Start")
    first_identity = suspend_contract()
    assert driver.group.state.offer.is_resumed
    driver.press_buttons("A new contract", "Continue the last one", "A new contract", "Start")
    second_identity = suspend_contract()
    assert set(first_identity).isdisjoint(second_identity)
    driver.press_buttons(
        "Leave the group", "Leave the group", "Back", "Continue", "Host on the local network"
    )
    assert driver.group.state.offer.is_resumed
    driver.press_buttons("Start")
    assert suspend_contract() == second_identity


def test_a_contract_replaces_a_guests_menus_and_ends_with_the_ready_mark_cleared(driver):
    host = driver.add_host()
    driver.join_group(host)
    driver.press_buttons("I am ready", "Loadout")
    start_peer_contract(driver, host)
    assert type(driver.window.scenes[-2]) is LobbyScene
    assert isinstance(driver.ui_driver.top_scene, PlayScene)
    host.suspend_contract()
    driver.run_for()
    assert get_labels(driver)[0] == "I am ready"


def test_a_late_guest_goes_straight_in_and_a_kick_suspends_the_contract(driver):
    host = driver.add_host()
    start_peer_contract(driver, host)
    driver.join_group(host)
    driver.run_for()
    assert isinstance(driver.ui_driver.top_scene, PlayScene)
    group = driver.group
    host.kick_guest("Ada")
    driver.run_for()
    assert type(driver.window.scenes[-2]) is PlayTogetherScene
    assert driver.ui_driver.top_scene.text == group.failure
    assert suspended.list_suspended_ids() == [host.state.contract_id]


def test_a_guest_who_becomes_the_host_keeps_the_offer(driver):
    host = driver.add_host()
    settings = build_play_settings(driver.window.rules, ["difficulty=nightmare", "bots=2"])
    host.set_offer(ContractOffer(settings=settings, pays=True))
    driver.join_group(host)
    assert "Start" not in get_labels(driver)
    host.close()
    driver.run_for(3)
    driver.press_buttons("Start")
    session = driver.group.session
    assert (session.contract.settings.difficulty, session.pays) == ("nightmare", True)
    assert session.contract.settings.players == 3


def test_a_message_typed_while_the_host_is_lost_is_kept_and_then_sent(driver):
    host = driver.add_host()
    driver.join_group(host)
    host.transport.kill()
    driver.peers.remove(host)
    driver.ui_driver.type_text("Anyone?")
    driver.run_for(SEARCH_AFTER_SECONDS + 1)
    driver.ui_driver.tap_keys("RETURN")
    driver.run_for(TAKEOVER_AFTER_SECONDS - SEARCH_AFTER_SECONDS)
    assert driver.group.is_host
    driver.ui_driver.tap_keys("RETURN")
    assert [line.text for line in driver.group.chat] == ["Anyone?"]


@pytest.mark.parametrize(
    "changes",
    [{"map": "a\0\n" * 500}, {"difficulty": "unknown"}, {"custom": {"sanity": "x", "{": ""}}],
)
def test_an_invalid_offer_is_drawn_and_is_not_inherited(driver, layout_checker, changes):
    host = driver.add_host()
    host.set_offer(ContractOffer(settings=Settings(**changes), pays=True))
    driver.join_group(host)
    layout_checker.check_top_scene(driver.window)
    assert (type(driver.ui_driver.top_scene), layout_checker.errors) == (LobbyScene, {})
    host.close()
    driver.run_for(1)
    settings = driver.group.state.offer.settings
    assert (settings.map, settings.difficulty, settings.custom) == ("house", "quick", {})


def test_continue_asks_when_a_shared_and_a_solo_contract_are_suspended(driver):
    start_career_contract(driver.ui_driver)
    driver.run_for()
    driver.window.pop_scene()
    driver.run_for()
    driver.host_group()
    driver.press_buttons("Start")
    driver.window.pop_scene(driver.window.scenes[1])
    driver.run_for()
    driver.press_buttons("Continue", "The shared contract")
    assert type(driver.ui_driver.top_scene) is PlayTogetherScene
    driver.press_buttons("Back", "Continue", "The one you played alone")
    assert type(driver.window.scenes[1]) is PlayScene


def test_the_host_command_offers_its_settings_and_hides_the_ghost(driver, monkeypatch):
    create_transport = driver.window.network_backend.create_transport
    results = []

    def start_contract(window):
        offer = window.scenes[-1].group.state.offer
        for events in ([], build_key_tap(pygame.KSCAN_RETURN)):
            window.run_frame(events, 0, driver.ui_driver.screen)
        settings = window.scenes[1].group.session.contract.settings
        results.extend([offer.pays, offer.settings.ghost, settings.ghost, settings.seed])
        window.close()

    monkeypatch.setattr(launch, "open_iroh_transport", create_transport)
    monkeypatch.setattr(launch, "run_window", start_contract)
    launch.launch_host(ModSelection(), HostOptions(setting_tokens=("ghost=mare", "seed=7")))
    assert results == [False, None, "mare", 7]
