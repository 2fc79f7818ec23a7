"""The title screen, and the menus that it opens."""
