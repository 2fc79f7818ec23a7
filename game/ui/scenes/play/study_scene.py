"""Study mode: an unpaid contract with a known ghost type, whose tells are listed and announced."""

from game.components.ghost import Ghost, GhostType
from game.contract.event_log import LogEntry
from game.debrief.moments import Moment, build_tell_moment
from game.engine.events import Event
from game.engine.text import _
from game.systems.queries import is_in_truck, the_ghost
from game.traits.queries import describe_ghost_tells
from game.ui.hud.hud import COMPACT_LAYOUT_HEIGHT
from game.ui.hud.text_panels import TextPanel, draw_text_panels
from game.ui.render.ui_painter import UiPainter
from game.ui.scenes.debrief import tell_callout
from game.ui.scenes.play.play_scene import PlayScene


class StudyScene(PlayScene):
    """Adds a panel of the ghost's tells, and shows a callout whenever one occurs."""

    can_pay = False
    pending_callouts: tuple[Moment, ...] = ()  # a queue, whose first item is on screen
    tell_count = 0
    _callout_elapsed_seconds = 0.0
    _tell_lines: list[str] | None = None

    def on_event(self, event: Event, entry: LogEntry) -> None:
        """Present `event`, and queue a callout if it is a tell."""
        super().on_event(event, entry)
        if tell := build_tell_moment(self.session.rules, entry):
            self.pending_callouts, self.tell_count = (
                (*self.pending_callouts, tell),
                self.tell_count + 1,
            )
            self.window.audio.play_sound("menu_accept")

    def on_language_changed(self) -> None:
        """Discard the tell descriptions in the previous language."""
        super().on_language_changed()
        self._tell_lines = None

    def update(self, dt: float) -> None:
        """Advance by `dt` seconds. A callout lasts half as long while others are queued."""
        self._callout_elapsed_seconds += dt * bool(self.pending_callouts)
        if self._callout_elapsed_seconds > tell_callout.CALLOUT_SECONDS / min(
            2, len(self.pending_callouts) or 1
        ):
            self.pending_callouts, self._callout_elapsed_seconds = self.pending_callouts[1:], 0.0
        super().update(dt)

    def draw(self, painter: UiPainter, dt: float) -> None:
        """Draw the contract and, unless a menu covers it, the tells panel and current callout."""
        super().draw(painter, dt)
        if self.window.scenes[-1] is not self:
            return
        world = self.session.world
        ghost_type = world.table(GhostType)[world.get(the_ghost(world), Ghost).type]
        self._tell_lines = self._tell_lines or [
            f"• {line}" for line in describe_ghost_tells(world.rules, ghost_type)
        ]
        count_text = _("Tells shown so far: {count}", count=self.tell_count)
        lines = [*self._tell_lines, "", count_text]
        title = _("Studying: {ghost}", ghost=_(ghost_type.name))
        if painter.height > COMPACT_LAYOUT_HEIGHT or not is_in_truck(
            world, self.presenter.view.viewer
        ):
            draw_text_panels(painter, [TextPanel(title, lines)], *self.presenter.hud.column_bottoms)
        if self.pending_callouts:
            tell_callout.draw_tell_callout(painter, self.pending_callouts[0])
