"""The menu that replaces the pause menu in a shared contract, which it does not pause."""

from collections.abc import Callable
from functools import partial

import pygame

from game.engine.text import _
from game.engine.world import Entity
from game.net.group import Group
from game.net.join_code import format_code
from game.net.messages import Member
from game.net.shared_session import SharedSession
from game.systems.evidence.journal import can_end_contract
from game.systems.investigator.team import resolve_investigator
from game.systems.queries import is_in_truck
from game.ui.input.clipboard import write_clipboard
from game.ui.render import theme
from game.ui.render.plain_text import elide_text, limit_combining_marks
from game.ui.render.post_process import is_hunted
from game.ui.render.ui_painter import UiPainter
from game.ui.scenes.play.pause_scene import MenuItem, PauseScene
from game.ui.scenes.shared_play.shared_play_input import SharedPlayInput
from game.ui.widgets.dialog import Dialog
from game.ui.window import Window

_ROW_HEIGHT = 28


class GroupMenuScene(PauseScene):
    """Adds the players, the join code, the vote and the host's commands of `group`.

    `on_suspend` and `on_abandon` both leave the group. The first keeps this player's copy.
    """

    is_shared = True

    def __init__(
        self,
        window: Window,
        group: Group,
        session: SharedSession,
        play_input: SharedPlayInput,
        get_summary: Callable[[], str],
        on_abandon: Callable[[], None],
        on_leave: Callable[[], None],
    ) -> None:
        super().__init__(window, get_summary, on_abandon, None)
        self._session, self._group, self._play_input = session, group, play_input
        self._on_leave, self._has_copied_code = on_leave, False

    @property
    def _investigator(self) -> Entity:
        """The investigator of the local seat."""
        return resolve_investigator(self._session.world, self._session.local_seat.investigator_name)

    def get_title(self) -> tuple[str, theme.Color]:
        """Return a title that says that the contract is running, or that a hunt is."""
        if is_hunted(self._session.world, self._investigator):
            return _("HUNT!"), theme.DANGER
        return _("The game goes on"), theme.TEXT

    def _build_items(self) -> list[MenuItem]:
        """Return the buttons that apply to this player."""
        world, group, investigator = self._session.world, self._group, self._investigator
        items: list[MenuItem] = [(_("Back to the game"), self.go_back)]
        if can_end_contract(world, investigator) and (
            self._play_input.spectator.is_dead or is_in_truck(world, investigator)
        ):
            label = _("Withdraw my vote") if self._play_input.has_voted else _("Vote to leave")
            items.append((label, self._open_vote))
        items += [
            (_("Copied") if self._has_copied_code else _("Copy the code"), self._copy_code),
            self._build_settings_item(),
        ]
        if group.is_host and len(group.state.members) > 1:
            items.append((_("Kick a player"), self._open_kick_dialog))
        if group.is_host and not group.is_lab:
            text = _("Everyone returns to the lobby. Any of you can host this contract again.")
            items.append(
                self._build_confirmed_item(_("Suspend for everyone"), text, group.suspend_contract)
            )
        leave_text = _("A bot takes your seat, and the others play on. Join again to get it back.")
        abandon_text = _("You leave the group and will not be paid. The others play on.")
        return [
            *items,
            self._build_confirmed_item(_("Leave the group"), leave_text, self._on_leave),
            self._build_confirmed_item(_("Abandon the contract"), abandon_text, self.on_abandon),
            self._build_confirmed_item(_("Quit the game"), leave_text, self.window.request_quit),
        ]

    def _build_confirmed_item(
        self, label: str, text: str, on_confirm: Callable[[], None]
    ) -> MenuItem:
        """Return a button `label` that explains itself with `text` before it calls `on_confirm`."""
        return label, self._build_confirmation_opener(
            _("{action}?", action=label), on_confirm, text
        )

    def _open_vote(self) -> None:
        """Replace this menu with the dialog of the vote to leave."""
        self.window.pop_scene()
        self._play_input.open_leave_menu()

    def _copy_code(self) -> None:
        """Put the join code on the clipboard."""
        self._has_copied_code = write_clipboard(format_code(self._group.code), self.window.notices)

    def _open_kick_dialog(self) -> None:
        """Ask which guest to kick, with the focus on the choice that cancels."""
        choices = [
            (limit_combining_marks(member.name), partial(self._group.kick_guest, member.name))
            for member in self._group.state.members[1:]
        ]
        text = _("A bot takes their seat.")
        dialog = Dialog(self.window, _("Kick a player"), text, *choices, (_("Cancel"), None))
        dialog.focused_index = len(choices)
        self.push_scene(dialog)

    def draw_side_column(self, painter: UiPainter, area: pygame.FRect) -> float:
        """Draw the code and the players above the key table, and return the bottom y."""
        code = (
            _("hidden")
            if self.window.preferences.value.hides_code
            else format_code(self._group.code)
        )
        painter.draw_text(_("Players"), area.topleft, 18, theme.ACCENT, "bold")
        painter.draw_text(
            _("Code: {code}", code=code), area.topright, 18, theme.MUTED, anchor="topright"
        )
        y = area.y + _ROW_HEIGHT
        for index, member in enumerate(self._group.state.members):
            status = _describe_member(member, is_host=not index)
            left = painter.draw_text(status, (area.right, y), 18, theme.MUTED, anchor="topright").x
            name = elide_text(painter, member.name, left - area.x - 12, 18, "bold")
            painter.draw_text(name, (area.x, y), 18, theme.LOOK_COLORS[member.profile.look], "bold")
            y += _ROW_HEIGHT
        return super().draw_side_column(painter, area.move_to(y=y + 14))


def _describe_member(member: Member, is_host: bool) -> str:
    """Return the role or the connection quality of `member`."""
    if is_host:
        return _("Host")
    return _("{milliseconds} ms", milliseconds=member.ping_ms) if member.is_connected else _("Away")
