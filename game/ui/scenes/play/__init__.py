"""A contract in progress, and the menus that open over it."""
