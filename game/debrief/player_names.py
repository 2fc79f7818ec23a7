"""Who had each seat of a recorded shared contract, at any time."""

import math
from dataclasses import replace

from game.components.investigator import LOOK_COUNT, MAX_NAME_LENGTH, Player
from game.components.spatial import Name
from game.contract.event_log import LogEntry
from game.contract.recording import Recording
from game.debrief.formatting import format_investigator_name, sanitize_text


class PlayerNames:
    """The players of `recording`, by investigator name. Malformed entries are skipped."""

    def __init__(self, recording: Recording) -> None:
        self._changes: dict[str, list[tuple[float, Player]]] = {}
        names = recording.get_initial_components(Name)
        for entity, fields in recording.get_initial_components(Player).items():
            entry = {"t": -math.inf, "who": names.get(entity, {}).get("text")}
            self._add_change(
                entry | fields | {"event": "player_seated", "player_name": fields.get("name")}
            )
        for entry in recording.events:
            self._add_change(entry)

    def _add_change(self, entry: LogEntry) -> None:
        """Record the log `entry` if it seats a player or a stand-in bot."""
        match entry:
            case {
                "event": "player_seated",
                "who": str(investigator_name),
                "player_name": str(name),
                "look": int(look),
            } if 1 <= look <= LOOK_COUNT:
                is_present = bool(entry.get("is_present", True))
                player = Player(sanitize_text(name, MAX_NAME_LENGTH), int(look), is_present)
                self._changes.setdefault(investigator_name, []).append((entry["t"], player))
            case {"event": "bot_seated", "who": str(investigator_name)} if (
                changes := self._changes.get(investigator_name)
            ):
                changes.append((entry["t"], replace(changes[-1][1], is_present=False)))

    def find_player(self, investigator_name: str, time: float = math.inf) -> Player | None:
        """Return the player of `investigator_name` at `time` seconds, by default the last one."""
        changes = reversed(self._changes.get(investigator_name, ()))
        return next((player for since, player in changes if since <= time), None)

    def get_label(self, investigator_name: str, time: float = math.inf) -> str:
        """Return the name of that player, or a translated call sign such as "No. 3"."""
        player = self.find_player(investigator_name, time)
        return player.name if player else format_investigator_name(investigator_name)
