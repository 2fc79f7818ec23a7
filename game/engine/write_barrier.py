"""Logs assignments to a class's instances, so that a cache need not examine every instance."""

from collections import deque
from itertools import islice
from typing import Any

MAX_LOGGED_WRITES = 4096

_logs_by_type: dict[type, WriteLog] = {}


class WriteLog:
    """The latest assignments to the instances of one class, in all worlds.

    Reading does not consume it: each reader remembers the `write_count` of its previous read.
    """

    def __init__(self) -> None:
        self.write_count = 0
        self._instance_ids: deque[int] = deque(maxlen=MAX_LOGGED_WRITES)

    def get_written_ids(self, previous_write_count: int) -> set[int] | None:
        """Return the `id` of each instance written since `previous_write_count`.

        Returns None if the log has dropped any of those writes.
        """
        new_write_count = self.write_count - previous_write_count
        if new_write_count > MAX_LOGGED_WRITES:
            return None
        return set(islice(reversed(self._instance_ids), new_write_count))


def install_write_barrier(instance_type: Any) -> None:
    """Give `instance_type` a `__setattr__` that appends to a new `WriteLog`."""
    log = _logs_by_type[instance_type] = WriteLog()
    append_id, set_attribute = log._instance_ids.append, instance_type.__setattr__

    def log_and_set_attribute(instance: object, name: str, value: object) -> None:
        """Log the write to `instance`, then set its attribute `name` to `value`."""
        log.write_count += 1
        append_id(id(instance))
        set_attribute(instance, name, value)

    instance_type.__setattr__ = log_and_set_attribute


def find_write_log(instance_type: type) -> WriteLog | None:
    """Return the log of exactly `instance_type`, or None if it has no write barrier of its own."""
    return _logs_by_type.get(instance_type)
