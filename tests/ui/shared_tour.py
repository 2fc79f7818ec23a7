"""The part of the screen tour that shows a shared contract, with the widest names."""

from game.ui.scenes.shared_play.chat_scenes import QuickChatScene
from tests.net.support import Party, submit_action
from tests.ui.shared_driver import SharedDriver

GUEST_NAMES = ("W" * 20, "Marie-Éléonore {0}")


def visit_shared_contract(tour):
    """Check the screens of a guest, then those of a lab's host."""
    window = tour.ui_driver.window
    window.update_preferences(hints="brief")
    with Party(1, window.rules, is_lab=True) as party:
        party.frame_seconds = 1 / 10
        for look, name in enumerate(GUEST_NAMES, 5):
            party.join(name, look=look)
        party.start("seed=1", "bots=1", "weather=clear")
        previous_scene = tour.ui_driver.top_scene
        driver = SharedDriver(tour.ui_driver, party, 2)
        _visit_hud_and_menus(tour, driver)
        _visit_death_and_result(tour, driver)
        tour.return_to(previous_scene)
        party.external_groups.clear()
        party.run(0.5)
        party.start("seed=1")
        SharedDriver(tour.ui_driver, party, 0).run_script("ghost freeze\ntp p1 8 10")
        tour.check_screen()
        tour.check_each_button("ESCAPE")
        tour.press_button("Kick a player")
        tour.return_to(previous_scene)


def _visit_hud_and_menus(tour, driver):
    """Check the HUD with chat, votes and pings, and each menu of a living player."""
    host, wide_guest, _group = driver.party.groups
    wide_guest.send_chat("W" * 200)
    host.send_chat("Take the thermometer, I have the reader.")
    for group, mark in ((host, "found"), (wide_guest, "absent"), (driver.group, "found")):
        submit_action(group, "mark", "press", "freezing", mark)
        submit_action(group, "mark", "press", "writing", "found")
        submit_action(group, "pick", "press", "demon")
    submit_action(host, "ping", "press", "0", "0")
    submit_action(wide_guest, "leave")
    driver.run_script("press p1 order wait all\ngive p3 thermometer")
    tour.check_screen()
    driver.run_script("ghost freeze\ntp p3 8 10\ntp p1 9 10\ntp p4 9 11.5\npress p4 ping")
    tour.check_screen()
    tour.check_screen("SLASH")
    tour.ui_driver.type_text("W" * 200)
    tour.check_screen()
    tour.check_screen("ESCAPE")
    driver.window.push_scene(QuickChatScene(driver.window, print))
    tour.check_each_button()
    tour.return_to(driver.scene)
    tour.check_each_button("J")
    tour.check_screen("4")
    tour.return_to(driver.scene)
    tour.check_each_button("ESCAPE")
    for label in ("Leave the group", "Abandon the contract"):
        tour.press_button(label)
        tour.check_screen("ESCAPE")
    tour.return_to(driver.scene)
    driver.run_script("ghost hunt")
    tour.check_screen("J")
    tour.return_to(driver.scene)


def _visit_death_and_result(tour, driver):
    """Check the dialogs of a dead player, the result and the debrief."""
    driver.run_script("kill p3")
    driver.run_for(2.5)
    tour.press_button("Watch a teammate")
    driver.run_script("kill p2\nkill p1")
    driver.run_for(2.5)
    tour.press_button("Vote to leave")
    driver.run_for(0.5)
    tour.check_screen()
    for group in driver.party.groups[:2]:
        submit_action(group, "leave")
    driver.run_for(0.5)
    tour.press_button("Debrief")
    tour.check_screen("TAB", "TAB", "DOWN")
