"""The menu that starts the quiz or the study of one ghost type."""

from functools import partial

from game.career.contract_setup import build_play_settings
from game.components.evidence import EvidenceDefinition
from game.components.ghost import GhostType
from game.debrief.formatting import get_display_name
from game.debrief.quiz import QuizConfig
from game.engine.text import _
from game.traits.queries import describe_ghost_tells
from game.ui.scenes.play.quiz_scene import start_quiz
from game.ui.scenes.play.study_scene import StudyScene
from game.ui.widgets.list_menu import ListMenu, MenuRow
from game.ui.window import Window


class PracticeScene(ListMenu):
    """Lists the quiz, then one row per ghost type."""

    def __init__(self, window: Window) -> None:
        super().__init__(window, _("Practice"))
        description = _(
            "{rounds} short hunts by a hidden ghost, with no evidence. It cannot hurt you.\n\n"
            "Watch how it moves and blinks, then name it. Each answer is explained.",
            rounds=window.rules.figures[QuizConfig].rounds,
        )
        self._rows = [
            MenuRow(
                _("Quiz: name the hunter"), "", partial(start_quiz, window), description=description
            ),
            *(self._build_study_row(*entry) for entry in window.rules.table(GhostType).items()),
            MenuRow(_("Back"), on_press=self.go_back),
        ]

    def _build_study_row(self, ghost_type_id: str, ghost_type: GhostType) -> MenuRow:
        """Return the row that describes `ghost_type` and starts a study contract on it."""
        window = self.window

        def start_study() -> None:
            """Open an unpaid contract with this ghost type."""
            StudyScene.start_contract(
                window, build_play_settings(window.rules, [f"ghost={ghost_type_id}"])
            )

        evidence = ", ".join(
            get_display_name(window.rules, EvidenceDefinition, evidence_id)
            for evidence_id in ghost_type.evidence
        )
        tells = "\n".join(f"• {line}" for line in describe_ghost_tells(window.rules, ghost_type))
        description = "\n\n".join((_(ghost_type.lore), evidence, tells))
        return MenuRow(
            _(ghost_type.name), _("Study it"), start_study, description=description.strip()
        )

    def get_status_text(self) -> str:
        return _("Nothing to earn, nothing to lose")

    def get_key_hints(self) -> list[tuple[str, str]]:
        return [
            (self.key_bindings.get_label("choose"), _("Choose")),
            (self.key_bindings.get_label("accept"), _("Start")),
            (self.key_bindings.get_label("back"), _("Back")),
        ]

    def get_rows(self) -> list[MenuRow]:
        return self._rows
