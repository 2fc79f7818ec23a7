"""Compares the CPU time of a shared contract's frames with that of solo frames with bots."""

from time import process_time, thread_time

from game.career.active_contract import ActiveContract
from game.components.settings import MAX_PLAYERS
from game.lab.session import Session
from game.net.group import Group
from game.session.game_session import GameSession
from game.systems.investigator.actions import Action
from game.ui.frame_timer import FrameTimer
from game.ui.scenes.play.play_scene import PlayScene
from game.ui.scenes.shared_play.shared_play_scene import SharedPlayScene
from tools.coop_bench.staging import stage_contract

_SIZE = (1920, 1080)
_WARM_UP_FRAMES = 120


class FrameCostMeter:
    """Draws the contract of `group`, and a solo copy of it that gets the same keys, in turn."""

    def __init__(self, group: Group) -> None:
        assert group.session
        self._session = group.session
        self._solo_session = GameSession(group.rules)
        settings = self._session.contract.settings
        self._solo_session.start(settings.copy_with(players=MAX_PLAYERS, bots=MAX_PLAYERS - 1))
        stage_contract(Session.attach_to(self._solo_session), is_unkillable=True)
        self._shared_timer, self._solo_timer = (
            FrameTimer(group.rules, _SIZE) for _index in range(2)
        )
        window = self._shared_timer.window
        contract = ActiveContract(window.career, self._session, [], records_on_close=False)
        window.push_scene(SharedPlayScene(window, contract, group))
        window = self._solo_timer.window
        contract = ActiveContract(window.career, self._solo_session, [], records_on_close=False)
        window.push_scene(PlayScene(window, contract))
        self._frame_count, self._start_time, self._solo_seconds = 0, 0.0, 0.0

    @property
    def ratio(self) -> float:
        """The CPU time of everything but the solo frames, all threads included, over theirs."""
        return (process_time() - self._start_time) / max(self._solo_seconds, 1e-9) - 1

    def run_frame(self, actions: list[Action], frame_seconds: float) -> None:
        """Run a frame of both contracts. The shared one has received `actions` already."""
        self._frame_count += 1
        if self._frame_count == _WARM_UP_FRAMES:
            self._start_time, self._solo_seconds = process_time(), 0.0
        is_solo_first = self._frame_count % 2  # the first frame after a sleep finds cold caches
        if is_solo_first:
            self._run_solo_frame(actions, frame_seconds)
        self._shared_timer.window.run_frame([], frame_seconds, self._shared_timer.screen)
        if not is_solo_first:
            self._run_solo_frame(actions, frame_seconds)

    def _run_solo_frame(self, actions: list[Action], frame_seconds: float) -> None:
        """Submit `actions` to the solo contract, run its frame, and add up the CPU time."""
        start_time, seat = thread_time(), self._solo_session.local_seat
        for action in actions:
            self._solo_session.submit_action(action._replace(who=seat.investigator_name), seat)
        self._solo_timer.window.run_frame([], frame_seconds, self._solo_timer.screen)
        self._solo_seconds += thread_time() - start_time
