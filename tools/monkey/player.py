"""Chooses the monkey's inputs by scene.

Uniform random input would rarely get past the first menus.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from random import Random

import pygame

from game.components.gear import Gear, GearDefinition
from game.components.ghost import GhostType
from game.engine.errors import BadInput
from game.lab.session import Session
from game.net.launching import HostOptions
from game.session.script_lines import join_tokens
from game.systems.gear.hands import is_shelved
from game.ui.scenes.lab.console import Console
from game.ui.scenes.lab.lab_scene import LabScene
from game.ui.scenes.lobby.host_controls import build_remembered_choice
from game.ui.scenes.lobby.opening import create_host_lobby
from game.ui.scenes.menus.title_scene import TitleScene
from game.ui.scenes.play.play_scene import PlayScene
from game.ui.scenes.shared_play.shared_play_scene import SharedPlayScene
from game.ui.widgets.menu import Menu
from game.ui.window import Window
from tools.monkey import input_events
from tools.monkey.commands import EDGE_CASE_TOKENS, generate_command
from tools.monkey.input_events import FrameEvents
from tools.monkey.menu_coverage import MenuCoverage

_TITLE_MOVES_PER_HOSTED_LAB = 100
_TEAM_SCANCODES = (pygame.KSCAN_SLASH, pygame.KSCAN_ESCAPE)
_TEAM_ACTION_ROW_COUNT = 4  # at the top of the More actions menu


class InputGenerator:
    """Generates random input that is biased toward the options it has tried least."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self._previous_menu: Menu | None = None
        self._moves_since_title, self._move_limit = 0, 80
        self._title_move_count, self._coverage = 0, MenuCoverage()
        self._attempt_counts: Counter[tuple[object, int]] = Counter()

    def generate_move(self, window: Window, window_size: tuple[int, int]) -> Iterator[FrameEvents]:
        """Yield the events of each frame of one move in the top scene of `window`.

        A move in a contract returns to the title screen instead once `_move_limit` is exceeded.
        """
        scene, rng = window.scenes[-1], self.rng
        self._moves_since_title += 1
        if isinstance(scene, TitleScene):
            self._moves_since_title = 0
        if isinstance(scene, PlayScene) and self._moves_since_title > self._move_limit:
            self._move_limit += 2  # so a run visits many scenes first, then stays longer
            window.pop_scene(window.scenes[1])
            yield []
        elif window.is_career_introduction_pending and len(window.scenes) > 1:
            window.pop_scene(window.scenes[1])  # the title shows it, and a quit would discard it
            yield []
        elif isinstance(scene, TitleScene) and self._should_host_lab():
            self._host_lab(window)
            yield []
            yield input_events.build_key_tap(pygame.KSCAN_RETURN)
        elif rng.random() < 0.3:
            yield [
                event
                for _index in range(rng.choice((1, 1, 2, 5)))
                for event in self._generate_random_events(window_size)
            ]
        elif isinstance(scene, Console) and rng.random() < 0.9:
            yield input_events.build_text_input(generate_command(rng, scene.session))
            yield input_events.build_key_tap(
                rng.choice([pygame.KSCAN_RETURN] * 5 + [pygame.KSCAN_TAB])
            )
        elif isinstance(scene, PlayScene):
            yield from self._generate_play_move(scene)
        elif isinstance(scene, Menu) and (indices := self._coverage.list_uncovered_indices(scene)):
            target_index = rng.choice(indices)
            self._coverage.record_press(scene, target_index)  # first, since it may quit the game
            yield input_events.build_wheel_scroll(scene.focused_index - target_index)
            yield input_events.build_key_tap(pygame.KSCAN_RETURN)
            self._coverage.record_result(scene, target_index, window.scenes)
        elif isinstance(scene, Menu) and scene.buttons and self._should_stay_in(scene):
            use_first_button = rng.random() < 0.15  # it advances in most menus
            target_index = (
                0 if use_first_button else self._choose_least_tried(type(scene), len(scene.buttons))
            )
            yield input_events.build_wheel_scroll(scene.focused_index - target_index)
            yield input_events.build_key_tap(
                rng.choice([pygame.KSCAN_RETURN] * 7 + [pygame.KSCAN_LEFT])
            )
        elif isinstance(scene, Menu | Console) or rng.random() < 0.1:
            yield input_events.build_key_tap(pygame.KSCAN_ESCAPE)
        else:
            yield input_events.generate_key_events(rng)
            yield []

    def _should_host_lab(self) -> bool:
        """Count a move on the title screen, and return whether it should host a lab."""
        self._title_move_count += 1
        return self._title_move_count % _TITLE_MOVES_PER_HOSTED_LAB == 1

    def _host_lab(self, window: Window) -> None:
        """Open the lobby as `coldspot host --lab` does, since no menu leads there."""
        with window.activate_translator():
            choice = build_remembered_choice(window)
            window.push_scene(create_host_lobby(window, HostOptions(is_lab=True), choice))

    def _generate_random_events(self, window_size: tuple[int, int]) -> FrameEvents:
        """Return a random key, mouse, gamepad, text or system input, regardless of the scene."""
        rng, sample = self.rng, self.rng.random()
        if sample < 0.5:
            return input_events.generate_key_events(rng)
        if sample < 0.7:
            return input_events.generate_mouse_events(rng, window_size)
        if sample < 0.9:
            return input_events.generate_gamepad_events(rng)
        return (
            input_events.build_text_input(rng.choice(EDGE_CASE_TOKENS))
            if sample < 0.97
            else input_events.generate_system_event(rng)
        )

    def _should_stay_in(self, menu: Menu) -> bool:
        """Decide at random whether to use `menu` or leave it. Leaving is more likely on a revisit.

        Otherwise a list whose rows each start a contract would take up the whole run.
        """
        is_entering, self._previous_menu = menu is not self._previous_menu, menu
        is_revisit = is_entering and self._attempt_counts[type(menu), 0]
        return isinstance(menu, TitleScene) or self.rng.random() < (0.5 if is_revisit else 0.9)

    def _choose_least_tried(self, category: object, option_count: int) -> int:
        """Return and record the least tried index below `option_count` in `category`."""
        options = self.rng.sample(range(option_count), option_count)
        option = min(options, key=lambda index: self._attempt_counts[category, index])
        self._attempt_counts[category, option] += 1
        return option

    def _generate_play_move(self, scene: PlayScene) -> Iterator[FrameEvents]:
        """Yield the frames of one move in a contract: a lab key, a setup, an action or a walk."""
        rng, sample = self.rng, self.rng.random()
        if isinstance(scene, LabScene) and sample < 0.15:
            yield input_events.build_key_tap(rng.choice((pygame.KSCAN_RETURN, pygame.KSCAN_F1)))
        elif isinstance(scene, SharedPlayScene) and rng.random() < 0.3:
            yield from self._generate_team_move()
        elif sample < 0.4:
            yield from self._apply_setup(scene)
        elif sample < 0.8:
            stick_click = input_events.build_gamepad_tap(pygame.CONTROLLER_BUTTON_RIGHTSTICK)
            presses = [
                *map(
                    partial(input_events.build_action_tap, scene.key_bindings),
                    scene.key_bindings.scancodes_by_action,
                ),
                stick_click,
            ]
            yield presses[self._choose_least_tried("keys", len(presses))]
        else:
            direction_scancodes = scene.key_bindings.scancodes_by_action[
                rng.choice(("up", "down", "left", "right"))
            ]
            yield [
                input_events.build_key_event(pygame.KEYDOWN, scancode)
                for scancode in direction_scancodes
            ]
            yield from ([] for _frame in range(rng.randrange(20)))
            yield [
                input_events.build_key_event(pygame.KEYUP, scancode)
                for scancode in direction_scancodes
            ]

    def _generate_team_move(self) -> Iterator[FrameEvents]:
        """Yield the input that opens the chat or the group's menu, or picks a gamepad action."""
        option = self._choose_least_tried("team", len(_TEAM_SCANCODES) + _TEAM_ACTION_ROW_COUNT)
        if option < len(_TEAM_SCANCODES):
            yield input_events.build_key_tap(_TEAM_SCANCODES[option])
            return
        yield input_events.build_gamepad_tap(pygame.CONTROLLER_BUTTON_RIGHTSTICK)
        yield input_events.build_wheel_scroll(len(_TEAM_SCANCODES) - option)
        yield input_events.build_gamepad_tap(pygame.CONTROLLER_BUTTON_A)

    def _apply_setup(self, scene: PlayScene) -> Iterator[FrameEvents]:
        """Set up a mid-contract state with lab commands, then yield the frames that act on it."""
        rng, investigator = self.rng, scene.device_input.investigator_name
        session = (
            scene.lab_session if isinstance(scene, LabScene) else Session.attach_to(scene.session)
        )
        world = session.world
        room = rng.choice(session.contract.site.favorite_candidates)
        shelf_positions = [
            gear.shelf for item, gear in world.each(Gear) if gear.shelf and is_shelved(world, item)
        ]
        gear_id = rng.choice(list(world.table(GearDefinition)))
        # Each setup is a list of commands, and the actions to press afterwards.
        setups: list[tuple[list[str], list[str]]] = [
            ([generate_command(rng, session, changing=True)], []),
            (
                [join_tokens(("tp", investigator, room)), join_tokens(("tp", "ghost", room))],
                ["interact"],
            ),
            ([join_tokens(("tp", investigator, room)), "ghost hunt"], []),
            (
                [
                    f"press {investigator} drop",
                    f"give {investigator} {gear_id} {rng.randint(1, 3)}",
                ],
                ["use", "adjust"],
            ),
            (
                [
                    f"tp {investigator} {position.x} {position.y} {position.floor}"
                    for position in shelf_positions[:1]
                ],
                ["interact"],
            ),
            ([], ["journal", *rng.sample(("slot 2", "slot 3", "orders"), 3)]),  # the keys 2 to 4
            ([f"verdict {rng.choice(list(world.table(GhostType)))}"], []),
        ]
        setups += setups[:4]
        commands, actions = setups[self._choose_least_tried("setups", len(setups))]
        for command in commands:
            with suppress(BadInput):
                session.run(command)
        yield []
        yield from map(partial(input_events.build_action_tap, scene.key_bindings), actions)
