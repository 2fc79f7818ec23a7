"""Drawing without a window, for `shot` and `coldspot check`."""
