"""Displays a recording without simulating it, by moving bodies along their recorded tracks."""

from bisect import bisect_right

from game.components.hunt import HuntAppearance, Hunting
from game.components.investigator import Alive, Player
from game.components.room import Door, Occupant, SiteEntities
from game.components.sanity import Sanity
from game.components.settings import Settings
from game.components.spatial import Facing, Name, Position
from game.contract.contract import Contract
from game.contract.recording import Recording
from game.contract.tracks import Track
from game.debrief.player_names import PlayerNames
from game.engine.clock import TICKS_PER_SECOND
from game.engine.geometry import clamp
from game.engine.rules import Rules
from game.engine.world import Entity
from game.site.catalog import ObjectDefinition
from game.site.plan_validation import AREA_KINDS, MARKER_KINDS


class TrackPlayback:
    """A new contract on the map of `recording`, whose bodies and doors follow the recorded data.

    It ignores shapes that `rules` does not define, so it works for a recording from other rules.
    """

    def __init__(self, rules: Rules, recording: Recording) -> None:
        self.recording = recording
        initial_save, known_shape_types = (
            recording.start,
            {*AREA_KINDS, *MARKER_KINDS, *rules.table(ObjectDefinition)},
        )
        shapes = tuple(
            shape for shape in initial_save.plan.shapes if shape.kind in known_shape_types
        )
        settings = Settings(players=initial_save.settings.players, seed=initial_save.settings.seed)
        self.contract = Contract.start(
            rules, settings, initial_save.plan.model_copy(update={"shapes": shapes})
        )
        self._door_events = [
            entry for entry in recording.events if entry.get("event") == "door_moved"
        ]
        names = recording.get_initial_components(Name)
        self._initial_openness = {
            str(names.get(door, {}).get("text")): fields.get("openness")
            for door, fields in recording.get_initial_components(Door).items()
        }
        start_time = recording.first_tick / TICKS_PER_SECOND
        self._tracks = {name: Track(poses, start_time) for name, poses in recording.tracks.items()}
        self._player_names = PlayerNames(recording)
        self.seek(recording.first_tick)

    @property
    def tick(self) -> int:
        """The displayed tick."""
        return self.contract.tick

    def seek(self, tick: int) -> None:
        """Set the bodies, players and doors to their state at `tick`, clamped to the recording."""
        world, recording = self.contract.world, self.recording
        world.clock.tick = min(max(tick, recording.first_tick), recording.last_tick)
        current_time = round(self.tick / TICKS_PER_SECOND, 3)
        for body, (name, _occupant) in world.query(Name, Occupant):
            player = self._player_names.find_player(name.text, current_time)
            if player and world.has(body, Sanity):
                world.add(body, player)
            else:
                world.remove(body, Player)
            if track := self._tracks.get(name.text):
                self._apply_pose(body, track)
        past_events = self._door_events[
            : bisect_right(self._door_events, current_time, key=lambda entry: entry["t"])
        ]
        latest_openness = {str(entry.get("door")): entry.get("openness") for entry in past_events}
        openness = self._initial_openness | latest_openness
        for door_name, door in world.single(SiteEntities).doors.items():
            value = openness.get(door_name)
            world.get(door, Door).openness = (
                clamp(value, 0, 1) if isinstance(value, int | float) else 0.0
            )
        world.flush_events()

    def _apply_pose(self, body: Entity, track: Track) -> None:
        """Set the position, facing, sanity and state of `body` from `track` at the current time."""
        world = self.contract.world
        pose, (point, degrees) = track.get_pose(world.time), track.interpolate(world.time)
        position = world.get(body, Position)
        position.x, position.y = point.x, point.y
        position.floor = point.floor if point.floor in self.contract.site.floors else position.floor
        world.get(body, Facing).degrees = degrees % 360
        if sanity := world.find(body, Sanity):
            sanity.value = pose.sanity or 0.0
            self._set_components_present(body, pose.state != "dead", Alive())
        else:
            self._set_components_present(
                body, pose.state == "hunting", Hunting(1, 0), HuntAppearance(visible=True)
            )

    def _set_components_present(self, body: Entity, is_present: bool, *components: object) -> None:
        """Add `components` to `body` or remove them. Nothing is added if it has the first one."""
        world = self.contract.world
        if not is_present:
            world.remove(body, *map(type, components))
        elif not world.has(body, type(components[0])):
            world.add(body, *components)
