"""An asyncio event loop on a daemon thread."""

import asyncio
import atexit
import threading
from collections.abc import Callable, Coroutine
from typing import Any

SHUTDOWN_TIMEOUT_SECONDS = 2.0


class BackgroundLoop:
    """Runs coroutines for another thread until `close`, or until the interpreter exits."""

    def __init__(self, thread_name: str) -> None:
        self._loop = asyncio.SelectorEventLoop()
        self._tasks: set[asyncio.Task[None]] = set()
        self._stop_requested = asyncio.Event()
        self._is_closed = False
        self._thread = threading.Thread(target=self._run_loop, name=thread_name, daemon=True)
        self._thread.start()
        atexit.register(self.close)  # a native thread must not call into a finalizing interpreter

    def _run_loop(self) -> None:
        """Run the event loop until it is stopped."""
        asyncio.run(self._wait_and_cancel_tasks(), loop_factory=lambda: self._loop)

    async def _wait_and_cancel_tasks(self) -> None:
        """Wait for `close`, then cancel each task once and wait for its cleanup."""
        await self._stop_requested.wait()
        for task in self._tasks:
            if not task.cancelling():
                task.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks)

    def call_soon[*Arguments](
        self, callback: Callable[[*Arguments], object], *arguments: *Arguments
    ) -> None:
        """Schedule `callback(*arguments)` on the loop's thread. Does nothing after `close`."""
        if not self._is_closed:
            self._loop.call_soon_threadsafe(callback, *arguments)

    def create_task(self, coroutine: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Start `coroutine`, and keep a reference until it ends. For the loop's thread only."""
        task = self._loop.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def run_coroutine[Result](self, coroutine: Coroutine[Any, Any, Result]) -> Result:
        """Run `coroutine` on the loop, and block until its result."""
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def close(self) -> None:
        """Cancel every task, and wait at most `SHUTDOWN_TIMEOUT_SECONDS` for the thread to end."""
        self.call_soon(self._stop_requested.set)
        self._is_closed = True
        atexit.unregister(self.close)
        self._thread.join(SHUTDOWN_TIMEOUT_SECONDS)
