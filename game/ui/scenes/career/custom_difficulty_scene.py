"""The editor for custom difficulties, which the profile stores by name."""

from functools import partial

from game.career.contract_setup import build_play_settings, format_setting_arguments
from game.career.preferences import Preferences
from game.components.settings import RANDOM_WEATHER, Difficulty
from game.contract.settings import build_difficulty
from game.engine.errors import BadInput
from game.engine.text import _
from game.systems.objectives.pay import compute_pay_multiplier
from game.ui.scenes.career.difficulty_options import (
    DIFFICULTY_OPTIONS,
    build_value_labels,
    serialize_value,
)
from game.ui.widgets.dialog import Dialog
from game.ui.widgets.list_menu import ListMenu, MenuRow, cycle_option
from game.ui.widgets.on_screen_keyboard import OnScreenKeyboard
from game.ui.widgets.text_field import TextField
from game.ui.window import Window

_MAX_NAME_LENGTH = 24


class CustomDifficultyScene(ListMenu):
    """Edits the custom difficulty named by `selection`, or a new one based on its preset.

    `values` holds the preset id under "difficulty", and the serialized overrides by setting name.
    """

    def __init__(self, window: Window, selection: Preferences) -> None:
        super().__init__(window, _("Custom difficulty"))
        self.name = selection.custom
        self.values = dict(window.career.profile.customs.get(self.name, {}))
        try:
            self._saved_values = dict(self.values or self._reset_to_preset(selection.difficulty))
            self._resolve_difficulty()
        except BadInput as error:  # It refers to an id from a mod that is not loaded.
            window.notices.append(str(error))
            self._saved_values = dict(self._reset_to_preset(selection.difficulty))

    def _reset_to_preset(self, preset_id: str) -> dict[str, str]:
        """Replace `values` with `preset_id` and no overrides, and return them."""
        self.values = {"difficulty": preset_id}
        return self.values

    def _resolve_difficulty(self) -> tuple[Difficulty, Difficulty]:
        """Return the base preset and the effective difficulty. Raises `BadInput` if invalid."""
        rules = self.window.rules
        settings = build_play_settings(rules, format_setting_arguments(self.values))
        return rules.table(Difficulty)[settings.difficulty], build_difficulty(rules, settings)

    def get_status_text(self) -> str:
        """Return the pay multiplier of the edited difficulty as text."""
        return _(
            "Pay × {factor:g}",
            factor=compute_pay_multiplier(self.window.rules, *self._resolve_difficulty()),
        )

    def _cycle_preset(self, delta: int) -> None:
        """Reset to the preset `delta` steps away, discarding the overrides."""
        preset_ids = list(self.window.rules.table(Difficulty))
        current_preset_id = build_play_settings(
            self.window.rules, format_setting_arguments(self.values)
        ).difficulty
        self._reset_to_preset(cycle_option(preset_ids, current_preset_id, delta))

    def _cycle_value(self, setting_name: str, current_value: str, delta: int) -> None:
        """Set `setting_name` to the value `delta` steps from `current_value`."""
        self.values[setting_name] = cycle_option(
            list(build_value_labels(self.window.rules, setting_name)), current_value, delta
        )

    def get_rows(self) -> list[MenuRow]:
        preset, difficulty = self._resolve_difficulty()
        preset_description = _("Every setting goes back to this preset's.")
        save_description = _("It joins the list of difficulties, under a name that you type.")
        rows = [
            MenuRow(
                _("Save and use"), self.name, self._open_name_dialog, description=save_description
            ),
            MenuRow(_("Start from"), _(preset.name), None, self._cycle_preset, preset_description),
        ]
        for setting_name, option in DIFFICULTY_OPTIONS.items():
            current_value = self.values.get(
                setting_name, serialize_value(getattr(difficulty, setting_name, RANDOM_WEATHER))
            )
            value_label = build_value_labels(self.window.rules, setting_name).get(
                current_value, current_value
            )
            rows.append(
                MenuRow(
                    _(option.label),
                    value_label,
                    None,
                    partial(self._cycle_value, setting_name, current_value),
                    _(option.description),
                )
            )
        return rows + [MenuRow(_("Delete"), self.name, self._confirm_delete)] * bool(self.name)

    def go_back(self) -> None:
        """Close the editor, asking first if there are unsaved changes."""
        if self.values == self._saved_values:
            self.window.pop_scene()
            return
        choices = (
            (_("Save"), self._open_name_dialog),
            (_("Discard"), self.window.pop_scene),
            (_("Keep editing"), None),
        )
        self.push_scene(Dialog(self.window, _("Save your changes?"), "", *choices))

    def _open_name_dialog(self) -> None:
        """Open the dialog that asks for a name and saves the difficulty."""
        self.push_scene(
            OnScreenKeyboard(
                self.window,
                _("Type its name"),
                TextField(_MAX_NAME_LENGTH, self.name),
                lambda name: self.save_as(name.strip() or _("My difficulty")),
                _("Save"),
            )
        )

    def save_as(self, name: str, overwrite: bool = False) -> None:
        """Store the difficulty as `name`, select it, and close the editor.

        If another custom difficulty has that name, ask first unless `overwrite` is set.
        """
        career, values = self.window.career, dict(self.values)
        if name in career.profile.customs and name != self.name and not overwrite:
            choices = (_("Replace it"), partial(self.save_as, name, True)), (_("Back"), None)
            self.push_scene(Dialog(self.window, _("That name is taken"), name, *choices))
            return
        career.update_profile(
            lambda current: current.copy_with(customs=current.customs | {name: values})
        )
        self.window.preferences.update(lambda current: current.copy_with(custom=name))
        self.window.pop_scene()

    def _confirm_delete(self) -> None:
        """Ask for confirmation to delete this difficulty."""

        def delete_difficulty() -> None:
            """Remove the difficulty from the profile and close the editor."""
            self.window.career.update_profile(
                lambda profile: profile.copy_with(
                    customs={
                        name: values
                        for name, values in profile.customs.items()
                        if name != self.name
                    }
                )
            )
            self.window.pop_scene()

        choices = (_("Delete"), delete_difficulty), (_("Back"), None)
        self.push_scene(Dialog(self.window, _("Delete this difficulty?"), self.name, *choices))
