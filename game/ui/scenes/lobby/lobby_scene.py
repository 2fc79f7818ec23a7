"""The lobby: where a group waits between contracts."""

from collections.abc import Callable
from functools import partial

import pygame

from game.components.settings import MAX_PLAYERS
from game.engine.geometry import clamp
from game.engine.text import _
from game.net.group import Group, GroupStatus
from game.net.messages import MAX_CHAT_LENGTH
from game.ui.render import theme
from game.ui.render.ui_painter import UiPainter
from game.ui.scenes.career.loadout_scene import LoadoutScene
from game.ui.scenes.lobby import seat_cards
from game.ui.scenes.lobby.code_header import CodeHeader
from game.ui.scenes.lobby.contract_choice import ContractChoice
from game.ui.scenes.lobby.figure import cycle_look
from game.ui.scenes.lobby.group_follower import GroupFollower
from game.ui.scenes.lobby.host_controls import HostControls
from game.ui.scenes.lobby.lobby_log import LobbyLog
from game.ui.scenes.lobby.offer_panel import draw_offer
from game.ui.widgets.chat import ChatEntry
from game.ui.widgets.dialog import Dialog
from game.ui.widgets.menu import Button, Menu, build_button_row, split_into_columns
from game.ui.widgets.on_screen_keyboard import OnScreenKeyboard
from game.ui.widgets.scroll_pane import PAGE_DELTA_BY_ACTION
from game.ui.widgets.title_background import draw_title_background
from game.ui.window import Window

_PANEL_SIZE, _GAP = (1180, 640), 10
_HEADER_HEIGHT, _ROW_HEIGHT, _BAR_HEIGHT = 64, 34, 42
_CHAT_INDEX = 1  # in `buttons`, for a host and a guest alike
_ARROW_SCANCODES = (pygame.KSCAN_LEFT, pygame.KSCAN_RIGHT)


class LobbyScene(Menu):
    """Shows `group`, and keeps it updated under any other scene. The group closes with the scene.

    `choice` is a host's first offer. `on_join_failed` is called once the player has read why the
    group could not be joined.
    """

    supports_text_scaling = has_text_box = has_button_rows = is_networked = True
    repeatable_keys = (pygame.KSCAN_BACKSPACE, *Menu.repeatable_keys)

    def __init__(
        self,
        window: Window,
        group: Group,
        is_online: bool = False,
        choice: ContractChoice | None = None,
        on_join_failed: Callable[[], None] | None = None,
    ) -> None:
        super().__init__(window)
        self.group, self._is_online = group, is_online
        self._follower = GroupFollower(self, group, on_join_failed)
        self._host_controls = (
            HostControls(window, group, is_online, choice) if group.is_host else None
        )
        self._header, self._log = CodeHeader(window, group), LobbyLog(group)
        self._chat_entry = ChatEntry(group.send_chat, MAX_CHAT_LENGTH)
        self._is_suspended_contract_stale = True
        self._elapsed_seconds = 0.0

    def close(self) -> None:
        """Leave the group."""
        self.group.close()

    def send_keepalives(self) -> None:
        self.group.send_keepalives()

    # Frames

    def update(self, dt: float) -> None:
        """Update the group, and play the night's ambience."""
        self.window.audio.update_ambience({"night": 1}, dt)
        self._elapsed_seconds += dt
        self._header.update(dt)
        self.update_covered(dt)
        is_top_scene = self.window.scenes[-1:] == [self]
        if is_top_scene and self._host_controls and self._is_suspended_contract_stale:
            self._is_suspended_contract_stale = False
            self._host_controls.refresh_suspended_contract()  # slow, so never during a contract

    def update_covered(self, dt: float) -> None:
        """Update the group, and follow it into a contract or to a new host."""
        group = self.group
        if not self._follower.update():
            return
        is_in_contract = self._follower.is_contract_shown
        has_role_changed = group.is_host != bool(self._host_controls)
        if has_role_changed:
            self._host_controls = (
                HostControls(self.window, group, self._is_online, None) if group.is_host else None
            )
        self._is_suspended_contract_stale |= has_role_changed or is_in_contract
        if is_in_contract or (has_role_changed and not self._is_chat_focused):
            self.focused_index = 0
        # A contract's scene shows the announcements itself.
        if self._log.collect_lines(not is_in_contract) and not is_in_contract:
            self.window.audio.play_sound("chat")

    # Input

    def handle_event(self, event: pygame.Event) -> None:
        """Send typed text to the chat line, wherever the focus is, and the rest to the menu."""
        text_field, is_chatting = self._chat_entry.text_field, self._is_chat_focused
        scancode = event.scancode if event.type == pygame.KEYDOWN else 0
        previous_text = text_field.text
        if (action := self.key_bindings.get_menu_action(scancode)) in PAGE_DELTA_BY_ACTION:
            self._log.scroll_lines(-2 * PAGE_DELTA_BY_ACTION[action])
        elif event.type == pygame.MOUSEWHEEL and self._log.rect.collidepoint(self.pointer_position):
            self._log.scroll_lines(event.y)
        elif event.type == pygame.MOUSEMOTION and is_chatting and previous_text:
            return  # Enter must send the message, not press the button under the pointer
        elif (
            self.group.status is GroupStatus.CONNECTING
            or scancode in _ARROW_SCANCODES
            or (scancode == pygame.KSCAN_SPACE and not is_chatting)
            or not self._chat_entry.consume_event(event)
        ):
            super().handle_event(event)
        elif is_chatting or text_field.text.strip() != previous_text.strip():
            self.focused_index = _CHAT_INDEX
        else:  # the space that pressed a button
            text_field.text = previous_text

    @property
    def _is_chat_focused(self) -> bool:
        """Whether the focus is on the chat line."""
        return self.focused_index == _CHAT_INDEX

    def go_back(self) -> None:
        """Discard the message being typed, if any. Otherwise leave."""
        if self._is_chat_focused and self._chat_entry.text_field.text:
            self._chat_entry.text_field.clear_text()
        else:
            self._request_leave()

    def _request_leave(self) -> None:
        """Leave the group, after a confirmation unless it is still connecting."""
        leave_group = partial(self.window.pop_scene, self)
        if self.group.status is GroupStatus.CONNECTING:
            leave_group()
            return
        text = _("You can return with the same code.")
        if len(self.group.state.members) == 1:
            text = _("You are its only player, so the code will stop working.")
        elif self.group.is_host:
            text = _("Another player becomes the host.")
        choices = (_("Leave the group"), leave_group), (_("Back"), None)
        self.push_scene(Dialog(self.window, _("Leave the group?"), text, *choices))

    def _press_chat_line(self) -> None:
        """Send the typed message, or open the on-screen keyboard for a gamepad."""
        entry = self._chat_entry
        if self.group.status is GroupStatus.RECONNECTING:  # the message would be lost
            self.window.audio.play_sound("refuse")
        elif self.key_bindings.is_gamepad_active:
            keyboard = OnScreenKeyboard(
                self.window,
                _("Chat"),
                entry.text_field,
                lambda _text: entry.submit_text(),
                _("Send"),
            )
            self.push_scene(keyboard)
        else:
            entry.submit_text()

    def _change_look(self) -> None:
        """Select the next look, for the group and in the preferences."""
        look = cycle_look(self.group.profile.look)
        self.window.update_preferences(look=look)
        self.group.update_profile(look=look)

    def _toggle_ready(self) -> None:
        """Set or clear this player's ready mark."""
        self.group.update_profile(is_ready=not self.group.profile.is_ready)

    # Drawing

    def draw(self, painter: UiPainter, dt: float) -> None:
        """Draw the lobby, or the progress of the connection until there is one to show."""
        draw_title_background(painter, self._elapsed_seconds)
        if self.group.status is GroupStatus.CONNECTING:
            self._draw_progress(painter)
        else:
            self._draw_lobby(painter)

    def _draw_progress(self, painter: UiPainter) -> None:
        """Draw an activity indicator and the Cancel button."""
        rect = painter.draw_panel(460, 200)
        painter.draw_text(
            _("Connecting"), (rect.centerx, rect.y + 24), 30, face="bold", anchor="midtop"
        )
        for index in range(5):
            is_lit = int(self._elapsed_seconds * 4) % 5 == index
            center = rect.centerx + 24 * (index - 2), rect.y + 94
            painter.draw_circle(center, 6, theme.ACCENT if is_lit else theme.BORDER)
        button_rect = pygame.FRect(rect.x + 30, rect.bottom - 72, rect.w - 60, 44)
        self.draw_buttons(painter, [Button(_("Cancel"), self._request_leave, button_rect)])

    def _draw_lobby(self, painter: UiPainter) -> None:
        """Draw the header, the seats, the offer beside the chat, and the bar of buttons."""
        panel_rect = painter.draw_panel(*_PANEL_SIZE, footer_height=38)
        area = panel_rect.inflate(-panel_rect.w * 0.04, -panel_rect.h * 0.055)
        card_height = clamp(area.h * 0.42 - 68, 126, 180)
        cards_rect = pygame.FRect(area.x, area.y + _HEADER_HEIGHT + 6, area.w, card_height)
        bar_rect = pygame.FRect(area.x, area.bottom - _BAR_HEIGHT, area.w, _BAR_HEIGHT)
        row_rect = pygame.FRect(area.x, bar_rect.y - _GAP - _ROW_HEIGHT, area.w, _ROW_HEIGHT)
        middle_rect = pygame.FRect(area.x, cards_rect.bottom + _GAP, area.w, 0)
        middle_rect.h = row_rect.y - 6 - middle_rect.y
        offer_rect, log_rect = split_into_columns(middle_rect, 2, _GAP)
        offer_row_rect, chat_rect = split_into_columns(row_rect, 2, _GAP)

        if offer := self.group.state.offer:
            draw_offer(painter, offer_rect, self.window.rules, offer, self._count_bots())
        self._log.draw(painter, log_rect)
        # The buttons that come and go are last, so that the focus stays on the others.
        buttons = build_button_row(bar_rect, *self._build_bar_items(), gap=_GAP)
        buttons.insert(
            _CHAT_INDEX, Button(_("Chat"), self._press_chat_line, chat_rect, is_self_drawn=True)
        )
        if self._host_controls:
            buttons += build_button_row(offer_row_rect, *self._host_controls.build_offer_items())
        else:
            painter.draw_text(
                self._get_waiting_text(),
                offer_row_rect.midleft,
                18,
                theme.COLD,
                anchor="midleft",
                max_width=offer_row_rect.w,
            )
        buttons += self._header.draw(painter, area)
        buttons += self._draw_seats(painter, cards_rect)
        self.draw_buttons(painter, buttons)
        is_gamepad_active = self.key_bindings.is_gamepad_active
        placeholder = _("Chat") if is_gamepad_active else _("Type to chat")
        self._chat_entry.draw(painter, chat_rect, placeholder, self._is_chat_focused)
        is_sending = self._is_chat_focused and not is_gamepad_active
        key_hints = (
            (self.key_bindings.get_label("choose"), _("Choose")),
            (self.key_bindings.get_label("accept"), _("Send") if is_sending else _("Accept")),
            (self.key_bindings.get_label("back"), _("Back")),
        )
        painter.draw_prompt(key_hints, (painter.width / 2, panel_rect.bottom + 8), "midtop")

    def _get_waiting_text(self) -> str:
        """Return what a guest is waiting for."""
        if self.group.status is GroupStatus.RECONNECTING:
            return _("The host is silent. Reconnecting...")
        if self.group.state.contract_id:
            return _("The group is on a contract.")
        if self.group.profile.is_ready:
            return _("Waiting for the host to start.")
        return _("The host picks the contract. Say when you are ready.")

    def _build_bar_items(self) -> list[tuple[str, Callable[[], object]]]:
        """Return the (label, callback) pairs of the bottom row."""
        loadout_item = _("Loadout"), lambda: self.push_scene(LoadoutScene(self.window))
        leave_item = _("Leave the group"), self._request_leave
        if controls := self._host_controls:
            access_item = controls.get_access_label(), controls.open_access_dialog
            return [(_("Start"), controls.request_start), loadout_item, access_item, leave_item]
        ready_label = _("I am not ready") if self.group.profile.is_ready else _("I am ready")
        return [(ready_label, self._toggle_ready), loadout_item, leave_item]

    def _count_bots(self) -> int:
        """Return the number of seats that bots would have in the contract on offer."""
        offer, player_count = self.group.state.offer, len(self.group.state.members)
        if not offer:
            return 0
        if offer.is_resumed:
            return max(0, offer.settings.players - player_count)
        return min(offer.settings.bots, MAX_PLAYERS - player_count)

    def _draw_seats(self, painter: UiPainter, area: pygame.FRect) -> list[Button]:
        """Draw a card for each seat in `area`, and return the buttons on the cards."""
        members, offer, buttons = self.group.state.members, self.group.state.offer, []
        for index, rect in enumerate(split_into_columns(area, MAX_PLAYERS, _GAP)):
            if index >= len(members) + self._count_bots():
                seat_cards.draw_empty_card(painter, rect, bool(offer and offer.is_resumed))
            elif index >= len(members):
                seat_cards.draw_bot_card(painter, rect, index + 1)
            else:
                member, button_rect = members[index], seat_cards.get_card_button_rect(rect)
                is_local = member.name == self.group.profile.name
                if is_local:  # show a change before the host has confirmed it
                    member = member.model_copy(update={"profile": self.group.profile})
                    buttons.append(Button(_("Outfit"), self._change_look, button_rect))
                elif self._host_controls:
                    request_kick = partial(self._host_controls.request_kick, member.name)
                    buttons.append(Button(_("Kick"), request_kick, button_rect))
                seat_cards.draw_member_card(painter, rect, member, index == 0, is_local)
        return buttons
