"""Resumes a suspended contract from the title screen."""

from functools import partial

from game.career import suspended
from game.career.active_contract import ActiveContract
from game.engine.text import _
from game.ui.scenes.lobby.play_together_scene import PlayTogetherScene
from game.ui.scenes.play.play_scene import PlayScene
from game.ui.widgets.dialog import Dialog
from game.ui.window import Window


def resume_latest_contract(window: Window, includes_shared: bool = True) -> None:
    """Push the latest suspended contract that can be continued, under its pause menu.

    A shared one opens the co-op menu instead, or is skipped unless `includes_shared`.
    """
    window.progress_label = _("Continuing the contract")
    host_shared = partial(_offer_shared_contract, window) if includes_shared else None
    if contract := ActiveContract.resume_latest(
        window.career, window.rules, window.notices, host_shared
    ):
        window.push_scene(scene := PlayScene(window, contract))
        scene.open_pause_menu()


def _offer_shared_contract(window: Window, contract: suspended.SuspendedContract) -> None:
    """Open the co-op menu for `contract`. If a solo contract is suspended too, ask first."""

    def open_menu() -> None:
        """Push the co-op menu."""
        window.push_scene(PlayTogetherScene(window, contract))

    other_contracts = (
        suspended.load_suspended(ticket_id, [], read_only=True)
        for ticket_id in suspended.list_suspended_ids()
        if ticket_id != contract.ticket.id
    )
    if not any(other and not other.ticket.is_shared for other in other_contracts):
        open_menu()
        return
    choices = (
        (_("The shared contract"), open_menu),
        (_("The one you played alone"), partial(resume_latest_contract, window, False)),
        (_("Back"), None),
    )
    window.push_scene(Dialog(window, _("Continue which contract?"), "", *choices))
