"""The dialogs that end a contract: after choosing to leave, and after dying."""

from collections.abc import Callable
from functools import partial

from game.components.evidence import Journal
from game.components.ghost import GhostType
from game.components.investigator import Alive
from game.engine.text import _
from game.engine.world import ROOT, Entity, World
from game.systems.evidence.journal import get_journal
from game.ui.widgets.dialog import Dialog
from game.ui.window import Window

Callback = Callable[[], None]


def _describe_verdict(world: World, investigator: Entity = ROOT) -> str:
    """Return a sentence that names the ghost that `investigator` picked, or says that none is."""
    if ghost_type_id := get_journal(world, investigator).pick:
        return _("Your verdict: {ghost}.", ghost=_(world.table(GhostType)[ghost_type_id].name))
    return _("You have not picked a ghost in the journal.")


def build_leave_dialog(
    window: Window, world: World, on_leave: Callback, on_open_journal: Callback
) -> Dialog:
    """Return the dialog that confirms leaving.

    With no ghost picked, the journal is listed first.
    """

    def confirm_leave() -> None:
        """Play the engine sound and call `on_leave`."""
        window.audio.play_sound("engine")
        on_leave()

    choices = [(_("Drive away"), confirm_leave), (_("Open the journal"), on_open_journal)]
    if not world.single(Journal).pick:
        choices.reverse()
    title = _("End the contract?")
    return Dialog(window, title, _describe_verdict(world), *choices, (_("Not yet"), None))


def build_death_dialog(
    window: Window,
    world: World,
    on_leave: Callback,
    open_journal_with_callback: Callable[[Callback], None],
) -> Dialog:
    """Return the dialog shown after the player dies.

    `open_journal_with_callback` must open the journal and call its argument when the journal
    closes.
    """
    choices = (
        (_("One last look at the journal"), partial(open_journal_with_callback, on_leave)),
        (_("See the result"), on_leave),
        (_("Walk on and watch"), None),
    )
    return Dialog(window, _("You died"), _describe_verdict(world), *choices)


def build_vote_dialog(
    window: Window,
    world: World,
    investigator: Entity,
    has_voted: bool,
    on_change_vote: Callback,
    on_open_journal: Callback,
) -> Dialog:
    """Return the dialog in which `investigator` votes to leave, or withdraws if `has_voted`.

    With no ghost picked, the journal is listed first.
    """
    vote_label = _("Withdraw my vote") if has_voted else _("Vote to leave")
    choices = [(vote_label, on_change_vote), (_("Open the journal"), on_open_journal)]
    if not get_journal(world, investigator).pick and not has_voted:
        choices.reverse()
    if world.has(investigator, Alive):
        title, rule = (
            _("End the contract?"),
            _("The truck leaves when every living player has voted."),
        )
    else:
        title, rule = (
            _("No player is left alive"),
            _("The contract ends when every player has voted."),
        )
    text = f"{_describe_verdict(world, investigator)}\n{rule}"
    return Dialog(window, title, text, *choices, (_("Back") if has_voted else _("Not yet"), None))


def build_spirit_dialog(window: Window, on_watch: Callback, on_open_journal: Callback) -> Dialog:
    """Return the dialog shown after a player dies while another lives."""
    text = _(
        "Your journal's verdict still counts. After this choice, {key} changes between your "
        "spirit and each living teammate.",
        key=window.key_bindings.get_label("swap"),
    )
    choices = (
        (_("Watch a teammate"), on_watch),
        (_("Open the journal"), on_open_journal),
        (_("Walk on as a spirit"), None),
    )
    return Dialog(window, _("You died"), text, *choices)
