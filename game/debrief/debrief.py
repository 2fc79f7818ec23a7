"""Derives the debrief's data from a recording, without simulating it."""

from bisect import bisect_right
from collections import Counter
from typing import NamedTuple

import numpy as np

from game.components.ghost import Ghost, GhostType
from game.components.room import FavoriteRoom, Room
from game.components.settings import Difficulty
from game.contract.recording import Recording
from game.contract.tracks import FloatArray, Track
from game.debrief.formatting import (
    OUTCOME_LABELS,
    format_name,
    format_sanity_cause,
    get_display_name,
)
from game.debrief.moments import Moment, build_moment
from game.debrief.player_names import PlayerNames
from game.engine.clock import TICKS_PER_SECOND
from game.engine.errors import BadInput
from game.engine.geometry import clamp
from game.engine.rules import Rules
from game.engine.text import _
from game.site.catalog import SiteConfig

_MAX_INVESTIGATORS = 8
_MAX_SANITY_POINTS = 1e6


class SanityCause(NamedTuple):
    """The cumulative sanity change from one cause, sampled at `times` in seconds."""

    name: str
    times: FloatArray
    totals: FloatArray  # negative for a loss

    def get_total_at(self, time: float) -> float:
        """Return the cumulative change at the last sample at or before `time`."""
        return float(self.totals[max(0, bisect_right(self.times, time) - 1)])


class Debrief:
    """The tracks, moments, hunts and sanity history of `recording`. Times are in seconds.

    `rules` supplies only display names and the room lookup tolerance. Raises `BadInput` if the
    recording has no ghost track.
    """

    def __init__(self, recording: Recording, rules: Rules) -> None:
        self.recording, self.plan = recording, recording.start.plan
        self.start_time = recording.first_tick / TICKS_PER_SECOND
        self.end_time = recording.last_tick / TICKS_PER_SECOND
        if "ghost" not in recording.tracks:
            raise BadInput(_("it holds no track of the ghost"))
        self.ghost_track = Track(recording.tracks["ghost"], self.start_time)
        investigator_names = [
            name for name, poses in recording.tracks.items() if poses[0].sanity is not None
        ]
        self.investigator_tracks = {
            name: Track(recording.tracks[name], self.start_time)
            for name in investigator_names[:_MAX_INVESTIGATORS]
        }
        self._ghost_rooms = self.ghost_track.find_room_names(
            self.plan, rules.figures[SiteConfig].snap
        )
        self.player_names = PlayerNames(recording)
        self.moments = self._read_moments(rules)
        self.tells = [moment for moment in self.moments if moment.category == "tell"]
        self.favorite_rooms = self._read_favorite_rooms()
        self.hunts = self._read_hunts()
        self.investigation_start_time = next(
            iter(self._get_event_times("investigation_began")), self.start_time
        )
        self.sanity_causes = {
            name: self._read_sanity_causes(name) for name in self.investigator_tracks
        }

        summary, initial_ghost = (
            recording.summary,
            next(iter(recording.get_initial_components(Ghost).values()), {}),
        )
        self.ghost_type = summary.ghost if summary else str(initial_ghost.get("type"))
        self.title = get_display_name(rules, GhostType, self.ghost_type)
        self.outcome = summary.outcome if summary else ""
        difficulty = get_display_name(rules, Difficulty, recording.start.settings.difficulty)
        outcome = _(OUTCOME_LABELS.get(self.outcome, ""))
        self.subtitle = " · ".join(filter(None, (format_name(self.plan.name), difficulty, outcome)))

    def clamp_time(self, time: float) -> float:
        """Return `time` limited to the span of the recording."""
        return clamp(time, self.start_time, self.end_time)

    def get_ghost_room(self, time: float) -> str:
        """Return the name of the room that the ghost was in at `time`."""
        return self._ghost_rooms[self.ghost_track.get_pose_index(time)]

    def get_favorite_room(self, time: float) -> str:
        """Return the name of the favorite room at `time`, or "" if it is unknown."""
        return next((room for since, room in reversed(self.favorite_rooms) if since <= time), "")

    def get_sanity(self, investigator_name: str, time: float) -> float:
        """Return the sanity of `investigator_name` at `time`."""
        track = self.investigator_tracks[investigator_name]
        if time < self.end_time or not self.recording.sanity:
            return float(track.sanity[track.get_pose_index(time)])
        # The last pose may precede the last sanity change, so sum the causes instead.
        return clamp(
            track.sanity[0]
            + sum(cause.totals[-1] for cause in self.sanity_causes[investigator_name]),
            0,
            100,
        )

    def compute_room_fractions(self) -> list[tuple[str, float]]:
        """Return each room and the fraction of the ghost's time spent in it, largest first.

        Time before `investigation_start_time` is not counted.
        """
        rooms = self._ghost_rooms[self.ghost_track.get_pose_index(self.investigation_start_time) :]
        return [
            (room, pose_count / len(rooms))
            for room, pose_count in Counter(rooms).most_common()
            if room
        ]

    def _get_event_times(self, event_name: str) -> list[float]:
        """Return the time of each recorded event called `event_name`."""
        return [
            self.clamp_time(entry["t"])
            for entry in self.recording.events
            if entry.get("event") == event_name
        ]

    def _read_moments(self, rules: Rules) -> list[Moment]:
        """Return the recording's moments in time order, each with its room."""
        moments, seen_evidence_texts = [], set()
        for entry in self.recording.events:
            moment = build_moment(rules, entry, self.player_names)
            if moment and moment.text not in seen_evidence_texts:
                if moment.category == "evidence":  # keep only the first sighting
                    seen_evidence_texts.add(moment.text)
                time = self.clamp_time(moment.time)
                room = entry.get("room") if moment.category == "tell" else None
                room = room if isinstance(room, str) else self.get_ghost_room(time)
                moments.append(moment._replace(time=time, room=format_name(room)))
        return sorted(moments, key=lambda moment: moment.time)

    def _read_favorite_rooms(self) -> list[tuple[float, str]]:
        """Return the start time and name of each successive favorite room."""
        room_names = {
            str(entity): room.get("name")
            for entity, room in self.recording.get_initial_components(Room).items()
        }
        initial_favorites = self.recording.get_initial_components(FavoriteRoom).values()
        history = [
            (self.start_time, room_names.get(str(favorite.get("room"))))
            for favorite in initial_favorites
        ]
        changes = (
            entry for entry in self.recording.events if entry.get("event") == "favorite_changed"
        )
        history += ((self.clamp_time(entry["t"]), entry.get("room")) for entry in changes)
        return [(time, room) for time, room in history if isinstance(room, str)]

    def _read_hunts(self) -> list[tuple[float, float]]:
        """Return the start and end time of each hunt.

        The recording may cut off the first or last.
        """
        start_times = [self.start_time] * bool(self.ghost_track.hunting[0]) + self._get_event_times(
            "hunt_started"
        )
        return list(
            zip(start_times, [*self._get_event_times("hunt_ended"), self.end_time], strict=False)
        )

    def _read_sanity_causes(self, investigator_name: str) -> list[SanityCause]:
        """Return the sanity changes of `investigator_name` by cause, largest loss first.

        Totals are relative to the start of the recording.
        """
        samples = [
            sample for sample in self.recording.sanity if sample.tick <= self.recording.last_tick
        ]
        times = np.array([sample.tick for sample in samples]) / TICKS_PER_SECOND
        rows = [sample.by_cause.get(investigator_name, {}) for sample in samples]
        causes = []
        for cause_id in rows[-1] if rows else ():
            totals = np.clip(
                [row.get(cause_id, 0.0) for row in rows], -_MAX_SANITY_POINTS, _MAX_SANITY_POINTS
            )
            if np.ptp(totals):
                causes.append(SanityCause(format_sanity_cause(cause_id), times, totals - totals[0]))
        return sorted(causes, key=lambda cause: cause.totals[-1])
