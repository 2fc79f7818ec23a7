"""What one peer measures while it plays."""

import math
from collections import Counter
from hashlib import sha256
from pathlib import Path
from typing import Any

from game.engine.geometry import Point
from game.net.shared_session import SharedSession
from game.systems.investigator.movement import get_input_direction
from game.systems.investigator.team import resolve_investigator
from game.systems.queries import place_of

_STILL_METRES = 1e-4


def read_interface_bytes() -> tuple[int, int]:
    """Return the bytes that this machine has received and sent, headers included. Linux only."""
    lines = Path("/proc/net/dev").read_text().splitlines()[2:] if Path("/proc/net").exists() else []
    rows = [line.split() for line in lines if line.split()[0] != "lo:"]
    return sum(int(row[1]) for row in rows), sum(int(row[9]) for row in rows)


class Measurements:
    """Collects the response to movement keys, the corrections, and each contract's last hash."""

    def __init__(self) -> None:
        self.response_frames: Counter[int] = Counter()
        self.corrections: list[float] = []
        self.waiting_frame_count = 0
        self.final_hashes: list[str] = []
        self._position = Point(0, 0, 0)
        self._is_still, self._held_keys = False, set[str]()
        self._frames_since_key: int | None = None

    def record_frame(self, session: SharedSession, held_keys: set[str]) -> None:
        """Record the frame that has just run with `held_keys` down.

        A response is counted for each movement key that is pressed at rest and not into a wall.
        """
        world = session.world
        with session.use_predicted_pose():
            position = place_of(
                world, resolve_investigator(world, session.local_seat.investigator_name)
            )
        has_moved = math.dist(position[:2], self._position[:2]) > _STILL_METRES
        is_walking = any(get_input_direction(list(held_keys)))
        if held_keys != self._held_keys:
            self._held_keys = held_keys
            self._frames_since_key = 0 if is_walking and self._is_still else None
        if self._frames_since_key is not None:
            self._frames_since_key += 1
            if has_moved:
                self.response_frames[self._frames_since_key] += 1
                self._frames_since_key = None
        self._position, self._is_still = position, not (has_moved or is_walking)
        self.corrections.append(session.predictor.correction_metres)
        self.waiting_frame_count += session.is_waiting

    def build_summary(self) -> dict[str, Any]:
        """Return the results as JSON data."""
        corrections = sorted(self.corrections) or [0.0]
        return {
            "contracts": len(self.final_hashes),
            "digest_of_final_hashes": sha256("".join(self.final_hashes).encode()).hexdigest()[:16],
            "frames": len(self.corrections),
            "waiting_frames": self.waiting_frame_count,
            "key_presses_by_frames_to_move": dict(sorted(self.response_frames.items())),
            "correction_p99_metres": round(corrections[int(0.99 * len(corrections))], 3),
            "frames_corrected_under_10_cm": round(
                sum(value < 0.1 for value in corrections) / len(corrections), 4
            ),
        }
