"""What only the host does in the lobby: choose and start contracts, admit and kick players."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from game.career import suspended
from game.career.contract_setup import build_menu_arguments
from game.contract.settings import format_settings
from game.engine.errors import BadInput
from game.engine.text import _
from game.net.group import Group
from game.ui.scenes.career.contract_setup_scene import resolve_selection
from game.ui.scenes.lobby.contract_choice import ContractChoice
from game.ui.scenes.lobby.offer_setup_scene import OfferSetupScene
from game.ui.widgets.dialog import Dialog
from game.ui.window import Window


def build_remembered_choice(window: Window) -> ContractChoice:
    """Return the contract in the preferences, or the default one if that is invalid."""
    try:
        tokens = build_menu_arguments(resolve_selection(window), window.career.profile)
        return ContractChoice.from_tokens(window.rules, tokens)
    except BadInput:  # a custom difficulty that needs a mod which is not loaded
        return ContractChoice.from_tokens(window.rules, [])


def _build_inherited_choice(window: Window, group: Group) -> ContractChoice:
    """Return the previous host's offer if this peer can start it, or else the remembered one."""
    offer = group.state.offer
    # An unpaid offer has settings that only its host knew.
    if offer and offer.pays and not offer.is_resumed and offer.settings.map in window.rules.maps:
        with suppress(BadInput):
            tokens = format_settings(offer.settings)
            return (
                ContractChoice.from_tokens(window.rules, tokens)
                ._replace(pays=True)
                .build_next_choice()
            )
    return build_remembered_choice(window)


class HostControls:
    """Offers `choice` to `group`, which this peer hosts. It defaults to the current offer."""

    def __init__(
        self, window: Window, group: Group, is_online: bool, choice: ContractChoice | None
    ) -> None:
        self._window, self._group, self._is_online = window, group, is_online
        self._is_open = False
        group.transport.set_open(False)  # it may be open from an earlier time as the host
        self._choice = choice or _build_inherited_choice(window, group)
        self._offer_choice(self._choice)
        self._latest_suspended: suspended.SuspendedContract | None = None

    def refresh_suspended_contract(self) -> None:
        """Look for a suspended shared contract to continue. A lab group continues none.

        One that this group has just suspended becomes the offer.
        """
        if self._group.is_lab:
            return
        latest = self._latest_suspended = suspended.find_latest_shared(self._window.notices)
        session = self._group.latest_session
        if latest and session and session.is_suspended and latest.ticket.id == session.contract_id:
            self._offer_choice(self._choice._replace(suspended_contract=latest))

    def _offer_choice(self, choice: ContractChoice) -> None:
        """Make `choice` the next contract, and show it to the group."""
        self._choice = choice = choice._replace(pays=choice.pays and not self._group.is_lab)
        self._group.set_offer(choice.build_offer())

    def build_offer_items(self) -> list[tuple[str, Callable[[], object]]]:
        """Return the (label, callback) pairs of the buttons that change the offer."""
        window, choice = self._window, self._choice
        items: list[tuple[str, Callable[[], object]]] = [
            (
                _("Change contract"),
                lambda: window.push_scene(OfferSetupScene(window, self._offer_choice)),
            )
        ]
        if self._latest_suspended or choice.suspended_contract:
            other = None if choice.suspended_contract else self._latest_suspended
            items.append(
                (
                    _("Continue the last one") if other else _("A new contract"),
                    partial(self._offer_choice, choice._replace(suspended_contract=other)),
                )
            )
        return items

    def request_start(self) -> None:
        """Start the contract, after a confirmation if a guest is not ready."""
        names = [
            member.name for member in self._group.state.members[1:] if not member.profile.is_ready
        ]
        if not names:
            self._start_contract()
            return
        choices = (_("Start anyway"), self._start_contract), (_("Back"), None)
        self._window.push_scene(
            Dialog(self._window, _("Not everyone is ready"), "\n".join(names), *choices)
        )

    def _start_contract(self) -> None:
        """Start the contract on offer, or show why it cannot start."""
        if self._group.state.contract_id:
            return
        self._window.progress_label = _("Starting the contract")
        try:
            self._choice.start_contract(self._group)
        except BadInput as error:
            dialog = Dialog(self._window, _("It cannot start"), str(error), (_("Back"), None))
            self._window.push_scene(dialog)
        else:
            self._offer_choice(self._choice.build_next_choice())

    def request_kick(self, name: str) -> None:
        """Ask for confirmation to remove the player `name` from the group."""
        choices = (_("Kick"), partial(self._group.kick_guest, name)), (_("Back"), None)
        dialog = Dialog(self._window, _("Kick this player?"), name, *choices)
        dialog.focused_index = 1
        self._window.push_scene(dialog)

    def get_access_label(self) -> str:
        """Return the label that says who can join."""
        if self._group.state.is_locked:
            return _("Access: nobody")
        return _("Access: this network") if self._is_open else _("Access: by code")

    def open_access_dialog(self) -> None:
        """Ask who may join from now on."""
        choices = [
            (_("Anyone with the code"), partial(self._set_access, False, False)),
            (_("Nobody else"), partial(self._set_access, True, False)),
        ]
        if not self._is_online:
            choices.append(
                (_("Anyone on this network, with no code"), partial(self._set_access, False, True))
            )
        text = _("This also applies during a contract.")
        self._window.push_scene(
            Dialog(self._window, _("Who can join?"), text, *choices, (_("Back"), None))
        )

    def _set_access(self, is_locked: bool, is_open: bool) -> None:
        """Refuse newcomers if `is_locked`. Announce the code on the network if `is_open`."""
        self._is_open = is_open
        self._group.set_locked(is_locked)
        self._group.transport.set_open(is_open)
