"""The dialog in which a join code is typed or pasted."""

from collections.abc import Callable

from game.engine.errors import BadInput
from game.engine.text import _
from game.net.join_code import CODE_ALPHABET, MAX_INVITATION_LENGTH, Invitation, parse_invitation
from game.ui.render import theme
from game.ui.scenes.lobby.code_header import MASK_CHARACTER
from game.ui.widgets.on_screen_keyboard import ButtonItems, OnScreenKeyboard
from game.ui.widgets.text_field import TextField
from game.ui.window import Window


class JoinCodeField(TextField):
    """The text of an invitation."""

    def __init__(self) -> None:
        super().__init__(MAX_INVITATION_LENGTH + 1)  # so that the parser reports a longer text

    def paste_clipboard(self) -> None:
        """Replace the text with the clipboard's, or append an address to a text that ends in @."""
        previous_text = self.text
        self.text = previous_text if previous_text.endswith("@") else ""
        super().paste_clipboard()
        self.text = self.text or previous_text


class JoinCodeDialog(OnScreenKeyboard):
    """Edits `text_field` until it holds a valid invitation, which it passes to `on_join`."""

    key_rows = (CODE_ALPHABET[:10] + "-.:", CODE_ALPHABET[10:23], CODE_ALPHABET[23:] + "@[]%")
    font_face = "mono"

    def __init__(
        self,
        window: Window,
        title: str,
        text_field: JoinCodeField,
        on_join: Callable[[Invitation], object],
    ) -> None:
        super().__init__(
            window, title, text_field, lambda text: on_join(parse_invitation(text)), _("Join")
        )
        self._invalid_text: str | None = None  # the text that `_error_message` is about
        self._error_message = ""

    @property
    def _is_hidden(self) -> bool:
        """Whether the code is masked, for streaming."""
        return self.window.preferences.value.hides_code

    def get_displayed_text(self) -> str:
        text = self.text_field.text
        return MASK_CHARACTER * len(text) if self._is_hidden else text.upper()

    def get_note(self) -> tuple[str, theme.Color]:
        if self.text_field.text == self._invalid_text:
            return self._error_message, theme.DANGER
        return _(
            "The host's lobby shows a code such as 7QX2M-K94TD. "
            "If it finds nobody, add the address that is shown there: CODE@ADDRESS:PORT."
        ), theme.MUTED

    def build_editing_items(self) -> ButtonItems:
        return [
            (_("Paste"), self.text_field.paste_clipboard),
            (_("Erase"), self.text_field.delete_last_character),
            (_("Erase all"), self.text_field.clear_text),
            (
                _("Show") if self._is_hidden else _("Hide"),
                lambda: self.window.update_preferences(hides_code=not self._is_hidden),
            ),
        ]

    def submit_text(self) -> None:
        """Submit the text if it is a valid invitation. Otherwise show why it is not."""
        try:
            parse_invitation(self.text_field.text)
        except BadInput as error:
            self._invalid_text, self._error_message = self.text_field.text, str(error)
            self.window.audio.play_sound("refuse")
        else:
            super().submit_text()
