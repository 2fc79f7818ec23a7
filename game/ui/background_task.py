"""Runs one function on a daemon thread, so that a function that hangs cannot block the exit."""

from collections.abc import Callable
from contextvars import copy_context
from threading import Thread

_JOIN_SECONDS = 0.02  # on Windows, signal handlers run only between two waits


class BackgroundTask[T]:
    """Calls `function` on a new thread, with a copy of the caller's context variables."""

    def __init__(self, function: Callable[[], T]) -> None:
        self._function = function
        self._result: T
        self._error: BaseException | None = None
        self._thread = Thread(target=self._run_function, daemon=True, context=copy_context())
        self._thread.start()

    @property
    def is_done(self) -> bool:
        """Whether the function has returned or raised."""
        return not self._thread.is_alive()

    def wait_for_result(self) -> T:
        """Return the function's result once it has one, or raise its exception."""
        while not self.is_done:
            self._thread.join(_JOIN_SECONDS)
        if self._error:
            raise self._error
        return self._result

    def _run_function(self) -> None:
        """Call the function, and store its result or its exception."""
        try:
            self._result = self._function()
        except BaseException as error:
            self._error = error
