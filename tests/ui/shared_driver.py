"""Drives a window that plays one peer of a simulated group."""

import pygame

from game.lab.session import Session
from game.systems.investigator.team import get_investigators_by_name
from game.ui.scenes.shared_play.shared_play_scene import create_shared_scene


class SharedDriver:
    """Shows the peer `peer_index` of `party` in the window of `ui_driver`. 0 is the host."""

    def __init__(self, ui_driver, party, peer_index):
        self.ui_driver, self.party, self.window = ui_driver, party, ui_driver.window
        self.group = party.groups[peer_index]
        party.external_groups.append(self.group)
        with self.window.activate_translator():
            self.scene = create_shared_scene(self.window, self.group)
            self.window.push_scene(self.scene)
        self.run_frame()

    @property
    def top_scene(self):
        """The scene at the top of the window's stack."""
        return self.ui_driver.top_scene

    @property
    def world(self):
        """The world of the window's peer."""
        return self.scene.session.world

    def get_entity(self, investigator_name):
        """Return the entity of `investigator_name`."""
        return get_investigators_by_name(self.world)[investigator_name]

    def run_frame(self, *events):
        """Advance every peer by one frame, in which the window receives `events`."""
        self.party.run_frame()
        with self.window.activate_translator():
            self.group.update()
        self.ui_driver.run_frame(*events, dt=self.party.frame_seconds)

    def run_for(self, seconds):
        """Run frames for `seconds`."""
        for _frame in range(round(seconds / self.party.frame_seconds)):
            self.run_frame()

    def tap_keys(self, *key_names):
        """Press and release each of `key_names`, one per frame."""
        build_event = self.ui_driver.build_key_event
        for name in key_names:
            self.run_frame(build_event(pygame.KEYDOWN, name), build_event(pygame.KEYUP, name))

    def choose_button(self, label):
        """Press the button of the top scene that has `label`."""
        self.top_scene.focused_index = [button.label for button in self.top_scene.buttons].index(
            label
        )
        self.tap_keys("RETURN")

    def run_script(self, script):
        """Run `script` on the host, which must be a lab's, and wait until the window has it."""
        session = self.party.host.session
        lab_session = Session.attach_to(session)
        lab_session.run(script)
        session.listeners.remove(lab_session)
        self.run_for(0.5)
