"""The menu that selects the map, difficulty and team for the next contract."""

import math
from collections.abc import Collection
from contextlib import suppress

import pygame

from game.career.contract_setup import (
    build_menu_arguments,
    build_play_settings,
    is_eligible_for_pay,
)
from game.career.preferences import Preferences
from game.components.settings import MAX_PLAYERS, Difficulty, Settings
from game.contract.defaults import DEFAULT_PLAY_DIFFICULTY
from game.contract.settings import build_difficulty
from game.engine.errors import BadInput
from game.engine.geometry import clamp
from game.engine.names import normalize_name
from game.engine.text import _, later
from game.site.tiled.reader import load_map
from game.systems.objectives.pay import compute_pay_multiplier
from game.ui.render.ui_painter import UiPainter
from game.ui.scenes.career.custom_difficulty_scene import CustomDifficultyScene
from game.ui.scenes.career.loadout_scene import LoadoutScene
from game.ui.scenes.play.play_scene import PlayScene
from game.ui.widgets.floor_plan import render_map_thumbnail
from game.ui.widgets.list_menu import ListMenu, MenuRow, cycle_option
from game.ui.window import Window

_MAX_THUMBNAIL_HEIGHT, _NON_THUMBNAIL_HEIGHT = 316, 404
_MAP_SIZE_LABELS = {"small": later("small"), "medium": later("medium"), "large": later("large")}


def _resolve_name(input_name: str, names: Collection[str], default: str) -> str:
    """Return the entry of `names` that matches `input_name` after normalization, or `default`.

    The preferences file may have been edited by hand, in any letter case.
    """
    if input_name in names:
        return input_name
    return next(
        (name for name in names if normalize_name(name) == normalize_name(input_name)), default
    )


def resolve_selection(window: Window) -> Preferences:
    """Return the preferences, with the default for a map or difficulty of a removed mod."""
    selection, rules = window.preferences.value, window.rules
    return selection.copy_with(
        map=_resolve_name(selection.map, rules.maps, Preferences().map),
        difficulty=_resolve_name(
            selection.difficulty, rules.table(Difficulty), DEFAULT_PLAY_DIFFICULTY
        ),
        custom=_resolve_name(selection.custom, window.career.profile.customs, ""),
    )


class ContractSetupScene(ListMenu):
    """Edits the contract preferences, then starts the contract in `play_scene_class`."""

    def __init__(self, window: Window, play_scene_class: type[PlayScene]) -> None:
        super().__init__(window, _("A new contract") if play_scene_class.can_pay else _("The lab"))
        self.play_scene_class = play_scene_class

    @property
    def selection(self) -> Preferences:
        """The preferences, with a map and a difficulty that exist."""
        return resolve_selection(self.window)

    def _update_preferences(self, **changes: object) -> None:
        """Store `changes` in the preferences."""
        self.window.preferences.update(lambda preferences: preferences.copy_with(**changes))

    def _accept_selection(self) -> None:
        """Close the menu and call `accept_settings`, or show why the settings are invalid."""
        setting_tokens = build_menu_arguments(self.selection, self.window.career.profile)
        try:
            settings = build_play_settings(self.window.rules, setting_tokens)
        except BadInput as error:
            self.window.notices.append(str(error))
            return
        self.window.pop_scene()
        self.accept_settings(settings, is_eligible_for_pay(setting_tokens))

    def accept_settings(self, settings: Settings, pays: bool) -> None:
        """Start the contract with the selected `settings`."""
        self.play_scene_class.start_contract(self.window, settings, pays)

    def _count_rooms(self, map_id: str) -> float:
        """Return the room count of `map_id`, or infinity if it fails to load, so it sorts last."""
        try:
            return len(
                {
                    shape.name
                    for shape in load_map(self.window.rules, map_id).shapes
                    if shape.kind == "room"
                }
            )
        except BadInput:
            return math.inf

    def _cycle_map(self, delta: int) -> None:
        """Select the map `delta` steps away, in order of room count."""
        map_ids = sorted(self.window.rules.maps, key=self._count_rooms)
        self._update_preferences(map=cycle_option(map_ids, self.selection.map, delta))

    def _cycle_difficulty(self, delta: int) -> None:
        """Select the difficulty `delta` steps away among the presets, then the custom ones."""
        presets = [("difficulty", key) for key in self.window.rules.table(Difficulty)]
        customs = [("custom", name) for name in self.window.career.profile.customs]
        selection = self.selection
        current = (
            ("custom", selection.custom)
            if selection.custom
            else ("difficulty", selection.difficulty)
        )
        key, value = cycle_option([*presets, *customs], current, delta)
        self._update_preferences(**{"custom": "", key: value})

    def build_accept_row(self, summary: str) -> MenuRow:
        """Return the row that accepts the selection, which `summary` describes."""
        return MenuRow(_("Start"), on_press=self._accept_selection, description=summary)

    def build_bots_row(self) -> MenuRow:
        """Return the row for the number of bots."""
        return MenuRow(
            _("Teammates"),
            str(self.selection.bots),
            on_adjust=lambda delta: self._update_preferences(
                bots=(self.selection.bots + delta) % MAX_PLAYERS
            ),
            description=_(
                "They search, call out what they find and take orders. If you die, you go on "
                "as one of them. Their sanity counts, and in a team the dark works faster."
            ),
        )

    def _build_map_row(self) -> MenuRow:
        """Return the map row. Its description is the error message if the map fails to load."""
        try:
            plan = load_map(self.window.rules, self.selection.map)
        except BadInput as error:
            return MenuRow(
                _("Place"), self.selection.map, on_adjust=self._cycle_map, description=str(error)
            )
        rooms = [shape for shape in plan.shapes if shape.kind == "room"]
        description = _(
            "Size: {size}\nRooms: {rooms}\nFloors: {floors}\n\n"
            "In a larger place the dark works more slowly, hunts last longer, and you earn more.",
            size=_(_MAP_SIZE_LABELS[plan.size]),
            rooms=len({room.name for room in rooms}),
            floors=len({room.floor for room in rooms}),
        )
        return MenuRow(_("Place"), _(plan.name), on_adjust=self._cycle_map, description=description)

    def _build_difficulty_row(self) -> MenuRow:
        """Return the difficulty row. Its description is the error message if it is invalid."""
        rules, selection = self.window.rules, self.selection
        try:
            settings = build_play_settings(
                rules, build_menu_arguments(selection, self.window.career.profile)
            )
        except BadInput as error:
            return MenuRow(
                _("Difficulty"), selection.custom, None, self._cycle_difficulty, str(error)
            )
        preset = rules.table(Difficulty)[settings.difficulty]
        pay_multiplier = compute_pay_multiplier(rules, preset, build_difficulty(rules, settings))
        summary = _("One of your own.") if selection.custom else _(preset.summary)
        description = f"{summary}\n\n{_('Pay × {factor:g}', factor=pay_multiplier)}"
        name = selection.custom or _(preset.name)
        return MenuRow(
            _("Difficulty"), name, on_adjust=self._cycle_difficulty, description=description
        )

    def compute_footer_height(self, painter: UiPainter, width: float) -> float:
        """Return the height to reserve for the map thumbnail."""
        return clamp(painter.height - _NON_THUMBNAIL_HEIGHT, 100, _MAX_THUMBNAIL_HEIGHT) + 12

    def draw_footer(self, painter: UiPainter, area: pygame.FRect) -> None:
        """Draw a thumbnail of the selected map at the bottom of `area`."""
        with suppress(BadInput):  # The map row shows the error message.
            size = max(area.w, 100), self.compute_footer_height(painter, area.w) - 12
            image = render_map_thumbnail(
                painter.art_library, self.window.rules, self.selection.map, painter.scale, size
            )
            painter.draw_surface(image, area.bottomleft, "bottomleft")

    def get_rows(self) -> list[MenuRow]:
        window, map_row, difficulty_row = (
            self.window,
            self._build_map_row(),
            self._build_difficulty_row(),
        )
        summary = f"{map_row.value}\n{difficulty_row.value}\n\n{difficulty_row.description}"
        is_first_contract = self.play_scene_class.can_pay and not window.career.profile.contracts
        if (
            is_first_contract
            and self.selection.difficulty == DEFAULT_PLAY_DIFFICULTY
            and not self.selection.custom
        ):
            advice = _("Hunts come within minutes. For more time to learn, choose Amateur.")
            summary = f"{map_row.value}\n{difficulty_row.value}\n\n{advice}"
        rows = [
            self.build_accept_row(summary),
            map_row,
            difficulty_row,
            self.build_bots_row(),
            MenuRow(
                _("Custom difficulty"),
                on_press=lambda: self.push_scene(CustomDifficultyScene(window, self.selection)),
                description=_("Change any setting, and keep it under a name."),
            ),
        ]
        if self.play_scene_class.can_pay:
            loadout_description = _(
                "Buy tools and better tiers. The free ones are enough to name any ghost."
            )
            rows.append(
                MenuRow(
                    _("Loadout"),
                    on_press=lambda: self.push_scene(LoadoutScene(window)),
                    description=loadout_description,
                )
            )
        return [*rows, MenuRow(_("Back"), on_press=self.go_back)]
