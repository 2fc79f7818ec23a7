"""The quiz's screens: a hunt, a question and an explanation for each round, then the score."""

from functools import partial

from game.career.active_contract import ActiveContract
from game.components.ghost import GhostType
from game.components.hunt import Hunting
from game.contract.settings import generate_seed
from game.debrief.formatting import get_display_name
from game.debrief.moments import build_tell_moment
from game.debrief.quiz import Quiz, QuizAnswer, QuizRound
from game.engine.errors import BadInput
from game.engine.text import _
from game.systems.ghost.walking import GHOST_SPEED
from game.traits.queries import describe_ghost_tells
from game.traits.witnesses import compute_default_hunt_speed, find_speed_witnesses
from game.ui.hud.text_panels import TextPanel, draw_text_panels
from game.ui.render.ui_painter import UiPainter
from game.ui.scenes.play.play_scene import PlayScene
from game.ui.widgets.dialog import Dialog
from game.ui.window import Window

_MAX_EXPLAINED_TELLS = 3
_SPEED_REFRESH_SECONDS = 0.2


def start_quiz(window: Window) -> None:
    """Start a quiz with a random seed."""
    _advance_quiz(window, Quiz(window.rules, generate_seed()))


def _advance_quiz(window: Window, quiz: Quiz) -> None:
    """Open the next round of `quiz`, or its score. A round that cannot start becomes a notice."""
    if quiz.is_finished:
        _show_score(window, quiz)
        return
    try:
        window.push_scene(QuizScene(window, quiz, quiz.start_next_round()))
    except BadInput as error:
        window.notices.append(str(error))


def _show_score(window: Window, quiz: Quiz) -> None:
    """Open a dialog with the score of `quiz` and the result of each round."""

    def format_answer(answer: QuizAnswer) -> str:
        """Return the line of the score dialog for `answer`."""
        ghost_name, guess_name = (
            get_display_name(quiz.rules, GhostType, type_id) for type_id in answer
        )
        if answer.chosen_type == answer.ghost_type:
            return _("{ghost}: right", ghost=ghost_name)
        return _("{ghost}: you said {said}", ghost=ghost_name, said=guess_name)

    title = _("Score: {score} of {rounds}", score=quiz.score, rounds=quiz.round_count)
    buttons = (_("Another quiz"), partial(start_quiz, window)), (_("Back"), None)
    window.push_scene(Dialog(window, title, "\n".join(map(format_answer, quiz.answers)), *buttons))


class QuizScene(PlayScene):
    """Plays the hunt of `quiz_round`, then asks for the ghost's type."""

    can_pay = shows_hints = False

    def __init__(self, window: Window, quiz: Quiz, quiz_round: QuizRound) -> None:
        # A round's recording would count towards the retention limit, and evict a real one.
        contract = ActiveContract(
            window.career, quiz_round.session.game, window.notices, records_on_close=False
        )
        super().__init__(window, contract)
        self.quiz, self.round = quiz, quiz_round
        self._candidate_type_ids: list[str] = []
        self._speed_lines: list[str] = []
        self._seconds_until_speed_refresh = 0.0

    def update(self, dt: float) -> None:
        """Advance the hunt and its speed readout by `dt` seconds, then ask once it ends."""
        if not self.round.remaining_seconds:
            self._open_question()
            return
        super().update(dt)
        world = self.session.world
        if self.round.reset_ghost_if_caught():
            self.presenter.hud.show_toast(_("Caught, and no harm done. Here it comes again."))
        self._seconds_until_speed_refresh -= dt
        for ghost, hunt in world.each(Hunting) if self._seconds_until_speed_refresh <= 0 else ():
            self._seconds_until_speed_refresh, self._speed_lines = (
                _SPEED_REFRESH_SECONDS,
                [_("It is still, or out of earshot.")],
            )
            if any(find_speed_witnesses(world, ghost)):
                self._speed_lines = [
                    _("Its speed: {speed:.1f} m/s", speed=world.stat(GHOST_SPEED, ghost)),
                    _(
                        "An ordinary ghost's: {speed:.1f} m/s",
                        speed=compute_default_hunt_speed(world, hunt),
                    ),
                ]

    def _open_question(self) -> None:
        """Open the dialog of candidate types. Without candidates, it offers only a repeat."""
        self._candidate_type_ids = self._candidate_type_ids or self.round.build_choices()
        repeat_button = _("See the hunt again"), self._repeat_round
        title, text = _("Which ghost was it?"), _("Only one of these hunts like that.")
        buttons = [
            (self._get_ghost_name(type_id), partial(self._submit_answer, type_id))
            for type_id in self._candidate_type_ids
        ]
        if not buttons:
            title = _("It gave nothing away")
            text = _("Stay where you can see it, with your flashlight on.")
        self.push_scene(Dialog(self.window, title, text, *buttons, repeat_button))

    def _get_ghost_name(self, type_id: str) -> str:
        """Return the translated name of the ghost type `type_id`."""
        return get_display_name(self.quiz.rules, GhostType, type_id)

    def _repeat_round(self) -> None:
        """Replace this scene with a new hunt of the same ghost type and seed."""
        self.window.pop_scene(self)
        self.window.push_scene(
            QuizScene(
                self.window,
                self.quiz,
                QuizRound(self.quiz.rules, self.round.ghost_type, self.round.seed),
            )
        )

    def _submit_answer(self, guess: str) -> None:
        """Record the ghost type `guess`, and open a dialog that explains the correct answer."""
        window, quiz, actual_type_id = self.window, self.quiz, self.round.ghost_type
        quiz.answers.append(QuizAnswer(actual_type_id, guess))
        window.audio.play_sound("verdict_right" if guess == actual_type_id else "verdict_wrong")
        tells = (
            build_tell_moment(quiz.rules, entry)
            for entry in self.round.tells[:_MAX_EXPLAINED_TELLS]
        )
        paragraphs = [f"{tell.text} {tell.explanation}" for tell in tells if tell]
        for type_id in dict.fromkeys((actual_type_id, guess)):
            traits = " ".join(
                describe_ghost_tells(quiz.rules, quiz.rules.table(GhostType)[type_id])
            )
            paragraphs.append(
                _("{ghost}: {traits}", ghost=self._get_ghost_name(type_id), traits=traits)
            )
        title = _("Right: {ghost}", ghost=self._get_ghost_name(actual_type_id))
        if guess != actual_type_id:
            title = _("No. The ghost: {ghost}", ghost=self._get_ghost_name(actual_type_id))

        def continue_quiz() -> None:
            """Replace this scene with the next round or the score."""
            window.pop_scene(self)
            _advance_quiz(window, quiz)

        continue_button = (
            (_("See the score") if quiz.is_finished else _("Next hunt")),
            continue_quiz,
        )
        stop_button = _("Stop the quiz"), partial(window.pop_scene, self)
        buttons = [continue_button] if quiz.is_finished else [continue_button, stop_button]
        self.push_scene(Dialog(window, title, "\n\n".join(paragraphs), *buttons))

    def draw(self, painter: UiPainter, dt: float) -> None:
        """Draw the hunt and, unless a dialog covers it, the advice, countdown and speeds."""
        super().draw(painter, dt)
        if self.window.scenes[-1] is self:
            quiz = self.quiz
            title = _(
                "Hunt {number} of {rounds}", number=len(quiz.answers) + 1, rounds=quiz.round_count
            )
            advice = _(
                "It cannot hurt you. Mind its speed, its blinking, and the salt at your feet."
            )
            countdown_text = _("{seconds:.0f} s left", seconds=self.round.remaining_seconds)
            panels = [TextPanel(title, [advice]), TextPanel(countdown_text, self._speed_lines)]
            draw_text_panels(painter, panels, *self.presenter.hud.column_bottoms)
