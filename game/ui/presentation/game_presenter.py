"""Combines the world view, the HUD and the audio of one contract."""

from collections.abc import Callable
from functools import partial

from game.components.reward import PhotoAlbum, Photographed
from game.engine.events import Event
from game.engine.world import World
from game.systems.investigator.team import get_investigators_by_name
from game.ui.audio.mixer import AudioMixer
from game.ui.audio.spatial_audio import SpatialAudio
from game.ui.hud.hud import Hud
from game.ui.input.key_bindings import KeyBindings
from game.ui.render.accessibility_settings import AccessibilitySettings
from game.ui.render.art_library import ArtLibrary
from game.ui.render.photo_images import PhotoImages
from game.ui.render.ui_painter import UiPainter
from game.ui.render.world_view import WorldView


class GamePresenter:
    """Presents a world from one investigator's viewpoint."""

    def __init__(
        self,
        world: World,
        audio: AudioMixer,
        art_library: ArtLibrary,
        key_bindings: KeyBindings,
        get_accessibility: Callable[[], AccessibilitySettings],
        investigator_name: str | None = None,
    ) -> None:
        """Present `world` as `investigator_name`, or else the first investigator, perceives it.

        `get_accessibility` returns the current settings, which may change during a contract.
        """
        team = get_investigators_by_name(world)
        self._create_view = partial(
            WorldView, art_library=art_library, get_accessibility=get_accessibility
        )
        self.view = self._create_view(world, team[investigator_name or next(iter(team))])
        self.hud, self.photo_images = Hud(key_bindings), PhotoImages()
        self.spatial_audio = SpatialAudio(audio, self.hud.captions)

    def set_viewpoint(
        self, world: World, investigator_name: str, resets_view: bool = False
    ) -> None:
        """Present `world` as `investigator_name` perceives it, after a load, a rewind or a
        takeover.

        A different `world`, or `resets_view`, recreates the view and clears the captions.
        """
        if resets_view or world is not self.view.world:
            previous_view, self.view = (
                self.view,
                self._create_view(world, get_investigators_by_name(world)[investigator_name]),
            )
            self.view.sees_all, self.view.camera = previous_view.sees_all, previous_view.camera
            self.hud.captions.clear()
        self.view.viewer = get_investigators_by_name(world)[investigator_name]

    def handle_event(self, event: Event) -> None:
        """Pass `event` to the view, the HUD and the audio, and render the image of a new photo."""
        if isinstance(event, Photographed):
            self.photo_images.get_image(
                self.view, len(self.view.world.single(PhotoAlbum).photos) - 1
            )
        self.view.handle_event(event)
        self.hud.handle_event(self.view, event)
        self.spatial_audio.handle_event(self.view.world, self.view.viewer, event)

    def draw(
        self,
        painter: UiPainter,
        dt: float,
        shows_hud: bool = True,
        draw_overlays: Callable[[UiPainter, WorldView], None] | None = None,
    ) -> None:
        """Draw the world and, if `shows_hud`, call `draw_overlays` and draw the HUD over it."""
        self.view.draw(painter.draw_list, dt)
        if shows_hud:
            if draw_overlays:
                draw_overlays(painter, self.view)
            self.hud.draw(painter, self.view, dt)
