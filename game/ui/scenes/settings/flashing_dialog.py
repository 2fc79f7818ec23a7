"""The photosensitivity warning, which offers to reduce flashing."""

from functools import partial

from game.engine.text import _, later
from game.ui.widgets.dialog import Dialog
from game.ui.window import Window

REDUCED_FLASHING_DESCRIPTION = later(
    "Lights dim instead of flickering, the ghost stays steady instead of blinking, and nothing "
    "flashes or shakes. You miss no clue."
)


def build_flashing_dialog(window: Window) -> Dialog:
    """Return the warning dialog. Both its initial focus and the back action reduce flashing."""
    store_choice = partial(window.update_preferences, calm_offered=True)
    dialog = Dialog(
        window,
        _("This game has flashing lights"),
        _("They can be reduced, now or later in Settings.")
        + "\n\n"
        + _(REDUCED_FLASHING_DESCRIPTION),
        (_("Keep the full effects"), partial(store_choice, calm=False)),
        (_("Reduce flashing"), partial(store_choice, calm=True)),
    )
    dialog.focused_index = 1
    return dialog
