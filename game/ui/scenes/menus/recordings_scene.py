"""The menu of stored recordings, each of which can be debriefed, replayed or kept."""

from collections.abc import Callable
from functools import partial

from game.career import recordings, suspended
from game.career.preferences import read_recording_limit
from game.career.recordings import RecordingFile
from game.components.ghost import GhostType
from game.components.settings import Difficulty
from game.contract.recording import Recording
from game.debrief.formatting import OUTCOME_LABELS, format_name, get_display_name, sanitize_text
from game.debrief.replay import validate_recorded_commands
from game.engine.clock import format_duration
from game.engine.errors import BadInput, add_error_context
from game.engine.text import _
from game.ui.render import theme
from game.ui.scenes.debrief.debrief_scene import DebriefScene, open_recording_scene
from game.ui.scenes.debrief.replay_scene import ReplayScene
from game.ui.widgets.dialog import Dialog
from game.ui.widgets.list_menu import ListMenu, MenuRow
from game.ui.window import Scene, Window

_MAX_LABEL_LENGTH = 34
ViewerFactory = Callable[[Window, Recording], Scene]


class RecordingsScene(ListMenu):
    """Lists the recordings, and opens a dialog of actions for the selected one."""

    def __init__(self, window: Window) -> None:
        super().__init__(window, _("Recordings"))
        self._retention_text = _describe_retention()
        self._refresh_entries()

    def _refresh_entries(self) -> None:
        """Read the list of recordings from disk and rebuild the rows."""
        self.entries = recordings.list_recordings()
        self._rows = list(map(self._build_row, self.entries))

    def get_footer(self) -> tuple[str, theme.Color]:
        return self._retention_text, theme.COLD

    def get_key_hints(self) -> list[tuple[str, str]]:
        accept_hint = _("Debrief, watch or keep") if self.entries else _("Accept")
        return [
            (self.key_bindings.get_label("choose"), _("Choose")),
            (self.key_bindings.get_label("accept"), accept_hint),
            (self.key_bindings.get_label("back"), _("Back")),
        ]

    def get_rows(self) -> list[MenuRow]:
        empty_list_text = (
            ""
            if self.entries
            else _("There are none yet. Every contract that you play is recorded.")
        )
        return [*self._rows, MenuRow(_("Back"), on_press=self.go_back, description=empty_list_text)]

    def _build_row(self, entry: RecordingFile) -> MenuRow:
        """Return the row that summarizes the recording `entry`."""
        rules, summary = self.window.rules, entry.summary
        date_text = f"{entry.modified_at:%Y-%m-%d %H:%M}"
        label, lines = entry.path.name, [_("Open it to see what it holds.")]
        if summary:
            # An unfinished contract can be resumed, so its ghost type stays hidden.
            is_finished = summary.outcome != "unfinished"
            ghost_label = (
                get_display_name(rules, GhostType, summary.ghost)
                if is_finished
                else _(OUTCOME_LABELS["unfinished"])
            )
            label = f"{ghost_label} · {format_name(summary.place)}"
            lines = [
                format_name(summary.place),
                get_display_name(rules, Difficulty, summary.difficulty),
                _("Time: {time}", time=format_duration(summary.seconds)),
                _(OUTCOME_LABELS[summary.outcome]),
            ]
        retention_text = (
            _("It is kept.")
            if entry.is_marked
            else _("Newer ones will replace it, unless you keep it.")
        )
        description = "\n".join([*lines, "", retention_text, "", sanitize_text(entry.path.name)])
        value = _("Kept · {date}", date=date_text) if entry.is_marked else date_text
        label = sanitize_text(label, _MAX_LABEL_LENGTH)
        return MenuRow(
            label,
            value,
            partial(self._open_actions_dialog, entry, label, date_text),
            description=description,
        )

    def _open_actions_dialog(self, entry: RecordingFile, label: str, date_text: str) -> None:
        """Open the dialog that offers to debrief, replay or keep `entry`."""
        choices = (
            (_("Debrief"), partial(self._open_viewer, entry, DebriefScene)),
            (_("Watch"), partial(self._open_viewer, entry, ReplayScene)),
            (
                _("Stop keeping it") if entry.is_marked else _("Keep it"),
                partial(self._toggle_kept, entry),
            ),
            (_("Back"), None),
        )
        self.push_scene(Dialog(self.window, _("Recording"), f"{label}\n{date_text}", *choices))

    def _open_viewer(self, entry: RecordingFile, viewer_factory: ViewerFactory) -> None:
        """Open `entry` in the scene that `viewer_factory` builds, or show the error as a notice."""

        def build_scene() -> Scene:
            """Load the recording and build its viewer. Raises `BadInput` if it is refused."""
            recording = Recording.read(entry.path)
            if _is_suspended(recording):
                raise BadInput(
                    _("This would give the ghost away. Finish or abandon the contract first.")
                )
            with add_error_context(entry.path):
                validate_recorded_commands(self.window.rules, recording)
                return viewer_factory(self.window, recording)

        open_recording_scene(self.window, build_scene)

    def _toggle_kept(self, entry: RecordingFile) -> None:
        """Toggle whether `entry` is exempt from the retention limit."""
        try:
            (recordings.unmark_recording if entry.is_marked else recordings.mark_recording)(
                entry.path
            )
        except BadInput as error:
            self.window.notices.append(str(error))
        self._refresh_entries()


def _describe_retention() -> str:
    """Return a sentence on the retention limit, or the error message if it is unreadable."""
    try:
        limit = read_recording_limit()
    except BadInput as error:
        return str(error)
    return _("The latest {count} stay, and all those that you keep.", count=limit)


def _is_suspended(recording: Recording) -> bool:
    """Return whether `recording` is of an unfinished contract that is still suspended."""
    if recording.summary and recording.summary.outcome != "unfinished":
        return False
    suspended_contracts = (
        suspended.load_suspended(name, [], read_only=True)
        for name in suspended.list_suspended_ids()
    )
    return any(
        contract and contract.recording.start.checksum == recording.start.checksum
        for contract in suspended_contracts
    )
