"""Default settings, in a module that the title screen can import before the rules."""

DEFAULT_PLAY_DIFFICULTY = "quick"
