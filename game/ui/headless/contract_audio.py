"""Plays the sound of a contract without a window."""

import os

import pygame

from game.career.preferences import Preferences
from game.contract.event_log import LogEntry
from game.engine.events import Event
from game.engine.rules import Rules
from game.engine.world import Entity, World
from game.session.game_session import GameSession
from game.session.listener import SessionListener
from game.systems.investigator.team import resolve_investigator
from game.ui.audio.mixer import AudioMixer, open_audio
from game.ui.audio.spatial_audio import SpatialAudio
from game.ui.hud.captions import Captions


class ContractAudio(SessionListener):
    """Opens the audio device, and plays what the local seat of a session hears."""

    _session: GameSession

    def __init__(self, rules: Rules, preferences: Preferences) -> None:
        os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
        open_audio()
        mixer = AudioMixer(rules)
        mixer.apply_preferences(preferences)
        self._spatial_audio = SpatialAudio(mixer, Captions())

    def attach_to(self, session: GameSession) -> None:
        """Play the events of `session`. Call it before `update`."""
        self._session = session
        session.listeners.append(self)

    def on_event(self, event: Event, entry: LogEntry) -> None:
        """Play the sound of `event`, if the local seat hears one."""
        self._spatial_audio.handle_event(*self._get_viewpoint(), event)

    def update(self, dt: float) -> None:
        """Advance the ambient loops, footsteps and periodic sounds by `dt` seconds."""
        self._spatial_audio.update(*self._get_viewpoint(), dt)
        self._spatial_audio.captions.clear()  # they expire only when drawn

    def close(self) -> None:
        """Close the audio device."""
        pygame.mixer.quit()

    def _get_viewpoint(self) -> tuple[World, Entity]:
        """Return the world, and the investigator of the local seat."""
        world = self._session.world
        return world, resolve_investigator(world, self._session.local_seat.investigator_name)
