"""The menu that enables and disables installed mods."""

from functools import partial

from game.engine.errors import BadInput
from game.engine.text import _, get_language
from game.loading import get_mods_directory
from game.modding.discovery import ModPackage, find_mods
from game.ui.render import theme
from game.ui.widgets.list_menu import ListMenu, MenuRow
from game.ui.window import Window


class ModsScene(ListMenu):
    """Lists the installed mods, and reloads the rules when one is toggled."""

    def __init__(self, window: Window) -> None:
        super().__init__(window, _("Mods"))
        self.mod_packages, error_messages = find_mods(get_mods_directory())
        window.notices += error_messages
        # Change descriptions are translated at load time, so another language needs a reload.
        if window.rules_language != get_language():
            self._reload_rules()

    def get_rows(self) -> list[MenuRow]:
        rows = [
            MenuRow(
                f"{mod_package.name} {mod_package.manifest.version}",
                self._get_state_label(mod_package),
                partial(self._toggle_mod, mod_package),
                description=self._describe_mod(mod_package),
            )
            for mod_package in self.mod_packages
        ]
        install_hint = _("To add one, put its folder in {path}", path=get_mods_directory())
        if not rows:
            install_hint = f"{_('No mod is installed.')}\n\n{install_hint}"
        return [*rows, MenuRow(_("Back"), on_press=self.go_back, description=install_hint)]

    def _get_state_label(self, mod_package: ModPackage) -> str:
        """Return the label for a mod that is loaded, enabled but not loaded, or disabled."""
        if mod_package.name in self.window.rules.mods:
            return _("On")
        return _("Left out") if mod_package.name in self.window.preferences.value.mods else _("Off")

    def _describe_mod(self, mod_package: ModPackage) -> str:
        """Return the mod's description, whether it has code, its dependencies and 8 changes at
        most.
        """
        manifest, changes = (
            mod_package.manifest,
            self.window.rules.changes.get(mod_package.name, []),
        )
        code_text = (
            _("It has Python code.")
            if mod_package.has_code
            else _("It is data only, and runs no code.")
        )
        dependencies_text = (
            _("It needs: {names}.", names=", ".join(manifest.depends)) if manifest.depends else ""
        )
        return "\n".join(
            filter(None, (_(manifest.description), code_text, dependencies_text, *changes[:8]))
        )

    def _toggle_mod(self, mod_package: ModPackage) -> None:
        """Enable or disable `mod_package` in the preferences, and reload the rules."""
        preferences = self.window.preferences
        added_names = [mod_package.name] * (mod_package.name not in preferences.value.mods)
        preferences.update(
            lambda current: current.copy_with(
                mods=(*(name for name in current.mods if name != mod_package.name), *added_names)
            )
        )
        self._reload_rules()

    def _reload_rules(self) -> None:
        """Reload the rules, or keep the current ones and show a notice on `BadInput`."""
        try:
            self.window.set_rules(self.window.load_rules())
        except BadInput as error:
            self.window.notices.append(str(error))

    def get_footer(self) -> tuple[str, theme.Color]:
        """Return the warning that mods with code are not sandboxed."""
        warning = _(
            "A mod with Python code runs with all your rights on this computer, like any program. "
            "Switch on only those that you trust."
        )
        return warning, theme.DANGER
