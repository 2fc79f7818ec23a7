"""The menu for hosting a group, joining one, and choosing a name and a look."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import pygame

from game.career.suspended import SuspendedContract
from game.components.investigator import LOOK_COUNT
from game.engine.errors import BadInput
from game.engine.text import _
from game.net.announcement import FoundGame
from game.net.join_code import Invitation
from game.net.launching import HostOptions, JoinOptions
from game.net.messages import MAX_NAME_LENGTH, clean_name
from game.ui.network_backend import GameLister
from game.ui.render import theme
from game.ui.render.plain_text import elide_text
from game.ui.render.ui_painter import UiPainter
from game.ui.scenes.lobby.figure import cycle_look, draw_figure
from game.ui.scenes.lobby.host_controls import build_remembered_choice
from game.ui.scenes.lobby.join_code_dialog import JoinCodeDialog, JoinCodeField
from game.ui.scenes.lobby.lobby_scene import LobbyScene
from game.ui.scenes.lobby.opening import (
    create_guest_lobby,
    create_host_lobby,
    get_unavailable_message,
)
from game.ui.widgets.dialog import Dialog
from game.ui.widgets.list_menu import ListMenu, MenuRow
from game.ui.widgets.on_screen_keyboard import OnScreenKeyboard
from game.ui.widgets.text_field import TextField
from game.ui.window import Window


class PlayTogetherScene(ListMenu):
    """Lists the ways to host and join, and the games on the local network.

    A group that is hosted from here is first offered `suspended_contract`, if any.
    """

    def __init__(self, window: Window, suspended_contract: SuspendedContract | None = None) -> None:
        super().__init__(window, _("Play together"))
        self._suspended_contract = suspended_contract
        self._code_field = JoinCodeField()
        self._game_lister: GameLister | None = None
        self._games: list[FoundGame] = []

    def close(self) -> None:
        """Stop looking for games."""
        if self._game_lister:
            self._game_lister.close()
            self._game_lister = None

    def update(self, dt: float) -> None:
        """Refresh the list of games, and keep the focus on the row that has it."""
        self.window.audio.update_ambience({"night": 1}, dt)
        if not (backend := self.window.network_backend):
            return
        self._game_lister = self._game_lister or backend.create_game_lister()
        if (games := self._game_lister.list_games()) != self._games:
            focused_key = list(self._build_rows_by_key())[self.focused_index]
            self._games = games
            keys = list(self._build_rows_by_key())
            if focused_key not in keys:  # only the placeholder may pass the focus to a game
                focused_key = games[0].endpoint_id if focused_key == "searching" else "join"
            self.focused_index = keys.index(focused_key)

    # The player

    @property
    def _player_name(self) -> str:
        """The name in the preferences, or an empty string if that is missing or invalid."""
        try:
            return clean_name(self.window.preferences.value.player_name)
        except BadInput:
            return ""

    @property
    def _look(self) -> int:
        """The look in the preferences, within the range of looks."""
        return min(self.window.preferences.value.look, LOOK_COUNT)

    def _open_name_dialog(self, on_named: Callable[[], None] | None = None) -> None:
        """Ask for the player's name, store it, then call `on_named`. A blank one is ignored."""

        def store_name(text: str) -> None:
            """Store `text` if it is a valid name, and continue."""
            with suppress(BadInput):
                self.window.update_preferences(player_name=clean_name(text))
            if on_named:
                on_named()

        text_field = TextField(MAX_NAME_LENGTH, self._player_name)
        self.push_scene(OnScreenKeyboard(self.window, _("Your name"), text_field, store_name))

    # Hosting and joining

    def _open_lobby(self, create_lobby: Callable[[], LobbyScene]) -> None:
        """Push the scene that `create_lobby` returns, after asking for a name if there is none."""

        def push_lobby() -> None:
            """Push the lobby, or a message that says why the network cannot be used."""
            try:
                self.push_scene(create_lobby())
            except BadInput as error:
                self.push_scene(
                    Dialog(self.window, _("It cannot start"), str(error), (_("Back"), None))
                )
            else:
                self._suspended_contract = None  # the group may play it further
                self.close()

        if self._player_name:
            push_lobby()
        else:
            self._open_name_dialog(push_lobby)

    def _host_group(self, is_online: bool) -> None:
        """Open the lobby of a new group."""
        window, options = self.window, HostOptions(is_online=is_online)
        choice = build_remembered_choice(window)._replace(
            suspended_contract=self._suspended_contract
        )
        self._open_lobby(partial(create_host_lobby, window, options, choice))

    def _join_group(
        self, is_online: bool, on_join_failed: Callable[[], None] | None, invitation: Invitation
    ) -> None:
        """Start to join the group of `invitation`."""
        options = JoinOptions(is_online=is_online, invitation=invitation)
        self._open_lobby(partial(create_guest_lobby, self.window, options, on_join_failed))

    def _open_code_dialog(self, is_online: bool) -> None:
        """Ask for a join code. If joining fails, the dialog opens again with the same text."""
        on_join = partial(self._join_group, is_online, partial(self._open_code_dialog, is_online))
        title = _("Join online") if is_online else _("Join on the local network")
        self.push_scene(JoinCodeDialog(self.window, title, self._code_field, on_join))

    # Rows

    def get_rows(self) -> list[MenuRow]:
        return list(self._build_rows_by_key().values())

    def _build_rows_by_key(self) -> dict[str, MenuRow]:
        """Return the rows, each under a key that is stable when games appear and disappear."""
        if not self.window.network_backend:
            message = get_unavailable_message()
            return {"back": MenuRow(_("Back"), on_press=self.go_back, description=message)}
        local_text = _(
            "For players on the same home network or the same private network (VPN). "
            "No server is contacted."
        )
        code_text = _("Type or paste the code that the host gives you.")
        online_text = self._describe_online_mode()
        searching_row = MenuRow(
            _("Looking for games on this network..."),
            description=_("A game that someone hosts on this network appears here."),
        )
        game_rows = {game.endpoint_id: self._build_game_row(game) for game in self._games}
        return {
            "host": MenuRow(
                _("Host on the local network"),
                on_press=partial(self._host_group, False),
                description=local_text,
            ),
            "host online": MenuRow(
                _("Host online"), on_press=partial(self._host_group, True), description=online_text
            ),
            "join": MenuRow(
                _("Join on the local network"),
                on_press=partial(self._open_code_dialog, False),
                description=f"{code_text}\n\n{local_text}",
            ),
            "join online": MenuRow(
                _("Join online"),
                on_press=partial(self._open_code_dialog, True),
                description=online_text,
            ),
            **(game_rows or {"searching": searching_row}),
            "name": MenuRow(
                _("Your name"),
                self._player_name,
                self._open_name_dialog,
                description=_("The other players see it in the lobby and above your head."),
            ),
            "look": MenuRow(
                _("Outfit"),
                str(self._look),
                on_adjust=lambda delta: self.window.update_preferences(
                    look=cycle_look(self._look, delta)
                ),
                description=_("How your investigator looks to everyone."),
            ),
            "back": MenuRow(_("Back"), on_press=self.go_back),
        }

    def _describe_online_mode(self) -> str:
        """Return the text that says whose servers online play uses."""
        if self.window.preferences.value.relay_url:
            return _(
                "For players anywhere. The public servers of n0, the makers of iroh, find the "
                "host, and the relay in your settings file helps to connect. They see your IP "
                "address, but cannot read the game."
            )
        return _(
            "For players anywhere. The public servers of n0, the makers of iroh, find the host, "
            "and relay the game if they must. They see your IP address, but cannot read the game. "
            "They are free, with no promise of uptime."
        )

    def _build_game_row(self, game: FoundGame) -> MenuRow:
        """Return the row that joins `game`, or asks for its code if it is private."""
        label = _("{name}'s game", name=game.name)
        if game.code:
            join_game = partial(self._join_group, False, None, Invitation(game.code, None))
            description = _("A game on this network. Anyone here can join it.")
            return MenuRow(label, _("Join now"), join_game, description=description)
        description = _("A game on this network. Ask its host for the code.")
        return MenuRow(
            label,
            _("Needs the code"),
            partial(self._open_code_dialog, False),
            None,
            description,
        )

    # Drawing

    def get_status_text(self) -> str:
        return _("Host to continue the shared contract") if self._suspended_contract else ""

    def draw_row(self, painter: UiPainter, index: int, rect: pygame.FRect, row: MenuRow) -> None:
        """Draw `row`, with any name in it elided to fit."""
        value = elide_text(painter, row.value, rect.w * 0.6, 18, "bold")
        label_width = rect.w - 48 - painter.measure_text(value, 18, "bold")[0]
        label = elide_text(painter, row.label, label_width, 18, "bold")
        super().draw_row(painter, index, rect, row._replace(label=label, value=value))

    def compute_footer_height(self, painter: UiPainter, width: float) -> float:
        """Return the height to reserve for the player's figure and name."""
        return min(painter.height * 0.75 - 250, 290)

    def draw_footer(self, painter: UiPainter, area: pygame.FRect) -> None:
        """Draw the player's figure and name at the bottom of `area`."""
        size = self.compute_footer_height(painter, area.w) - 34
        draw_figure(painter, self._look, (area.centerx, area.bottom - 30 - size / 2), size)
        name = elide_text(painter, self._player_name, area.w, 22, "bold")
        painter.draw_text(
            name, area.midbottom, 22, theme.LOOK_COLORS[self._look], "bold", "midbottom"
        )
