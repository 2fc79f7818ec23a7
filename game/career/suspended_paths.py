"""Locates the files of suspended contracts. The title screen imports it before the rules."""

from contextlib import suppress
from pathlib import Path

from game.storage.user_directories import get_user_data_directory


def get_suspended_path(ticket_id: str) -> Path:
    """Return the path of the suspended contract's file for `ticket_id`."""
    return get_user_data_directory() / "suspended" / f"{ticket_id}.json"


def list_suspended_ids() -> list[str]:
    """Return the ticket ids of the suspended contracts, newest first, even with only a backup."""
    modification_times: dict[str, float] = {}
    with suppress(OSError):
        for path in (get_user_data_directory() / "suspended").glob("[!.]*.json"):
            ticket_id = path.name.removesuffix(".json").removesuffix(".spare")
            modification_times[ticket_id] = max(
                modification_times.get(ticket_id, 0), path.stat().st_mtime
            )
    return sorted(modification_times, key=modification_times.__getitem__, reverse=True)
