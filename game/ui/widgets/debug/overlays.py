"""The debug overlays that the function keys toggle."""

from collections.abc import Callable, Mapping, Sequence

import pygame

from game.contract.event_log import LogEntry
from game.contract.recording import Pose
from game.engine.text import later
from game.systems.queries import name_of, the_ghost
from game.ui.hud.text_panels import TextPanel, draw_text_panels
from game.ui.presentation.game_presenter import GamePresenter
from game.ui.render.ui_painter import UiPainter
from game.ui.render.world_view import WorldView
from game.ui.widgets.debug import map_overlays, panel_overlays
from game.ui.widgets.debug.entity_inspector import EntityInspector

OVERLAY_KEYS = {
    pygame.KSCAN_F2: ("ghost", later("Ghost: state, path, next decision")),
    pygame.KSCAN_F3: ("cube", later("Interaction cube and its reach")),
    pygame.KSCAN_F4: ("emf", later("EMF, prints, orbs and gear ranges")),
    pygame.KSCAN_F5: ("rooms", later("Rooms: favorite, light, temperature")),
    pygame.KSCAN_F6: ("sanity", later("True sanity and its drain")),
    pygame.KSCAN_F7: ("hunt", later("What is blocking a hunt")),
    pygame.KSCAN_F8: ("log", later("Event log")),
    pygame.KSCAN_F9: ("timing", later("Time per system")),
    pygame.KSCAN_F10: ("inspector", later("Inspector")),
}
INSPECTOR_KEYS = {
    pygame.KSCAN_LEFTBRACKET: (EntityInspector.select_adjacent, -1),
    pygame.KSCAN_RIGHTBRACKET: (EntityInspector.select_adjacent, 1),
    pygame.KSCAN_PAGEUP: (EntityInspector.select_adjacent_archetype, -1),
    pygame.KSCAN_PAGEDOWN: (EntityInspector.select_adjacent_archetype, 1),
}
_MAP_OVERLAYS = {
    "rooms": map_overlays.draw_rooms_overlay,
    "ghost": map_overlays.draw_ghost_overlay,
    "emf": map_overlays.draw_emf_overlay,
    # Last, because its labels are omitted where they overlap others.
    "cube": map_overlays.draw_cube_overlay,
}
_REFRESH_SECONDS = 0.1  # Values that change on every frame are unreadable.
_TIMING_SMOOTHING_FACTOR = 0.02


class DebugOverlays:
    """Tracks which overlays are enabled, starting with `enabled_names`, and draws them."""

    def __init__(self, view: WorldView, *enabled_names: str) -> None:
        self.enabled_names = set(enabled_names)
        self.inspector = EntityInspector(the_ghost(view.world))
        self._seconds_by_system: dict[str, float] = {}
        self._panels: list[TextPanel] = []
        self._seconds_until_refresh = 0.0

    def handle_key(self, view: WorldView, scancode: int) -> bool:
        """Toggle an overlay or move the inspector. Return whether `scancode` was handled."""
        if scancode in OVERLAY_KEYS:
            self.enabled_names ^= {OVERLAY_KEYS[scancode][0]}
        elif scancode in INSPECTOR_KEYS:
            select, direction = INSPECTOR_KEYS[scancode]
            select(self.inspector, view.world, direction)
            self.enabled_names.add("inspector")
        else:
            return False
        self.invalidate_panels()
        return True

    def invalidate_panels(self) -> None:
        """Make the next `draw_panels` rebuild the panels."""
        self._seconds_until_refresh = 0.0

    def record_system_time(self, system_name: str, elapsed_seconds: float) -> None:
        """Add `elapsed_seconds` to the exponential moving average of `system_name`."""
        average = self._seconds_by_system.get(system_name, elapsed_seconds)
        self._seconds_by_system[system_name] = (
            average + (elapsed_seconds - average) * _TIMING_SMOOTHING_FACTOR
        )

    def draw_map_overlays(self, painter: UiPainter, view: WorldView) -> None:
        """Draw the enabled overlays that appear at world positions."""
        for name, draw_overlay in _MAP_OVERLAYS.items():
            if name in self.enabled_names:
                draw_overlay(painter, view)
        if "inspector" in self.enabled_names:
            map_overlays.draw_entity_highlight(painter, view, self.inspector.entity)

    def draw_panels(
        self,
        painter: UiPainter,
        presenter: GamePresenter,
        events: Sequence[LogEntry],
        tracks: Mapping[str, Sequence[Pose]],
        dt: float,
    ) -> None:
        """Draw the enabled panels below the HUD's, rebuilding them every `_REFRESH_SECONDS`."""
        view = presenter.view
        self._seconds_until_refresh -= dt
        if self._seconds_until_refresh <= 0:
            self._seconds_until_refresh = _REFRESH_SECONDS
            world, track = view.world, tracks.get(name_of(view.world, view.viewer), ())
            builders: dict[str, Callable[[], TextPanel]] = {
                "sanity": lambda: panel_overlays.build_sanity_panel(world, view.viewer, track),
                "hunt": lambda: panel_overlays.build_hunt_panel(world),
                "ghost": lambda: panel_overlays.build_ghost_panel(world),
                "cube": lambda: panel_overlays.build_cube_panel(world),
                "inspector": lambda: self.inspector.build_panel(world),
                "log": lambda: panel_overlays.build_log_panel(events),
                "timing": lambda: panel_overlays.build_timing_panel(self._seconds_by_system),
            }
            self._panels = [
                build() for name, build in builders.items() if name in self.enabled_names
            ]
        draw_text_panels(painter, self._panels, *presenter.hud.column_bottoms)
