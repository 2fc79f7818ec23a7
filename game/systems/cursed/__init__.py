"""The cursed possessions. Each is a gear item that is built from parts."""
