"""A contract that a group plays together, and the menus that open over it."""
