"""A contract in progress: the tick loop, the seats, the action queue and the recorder."""
