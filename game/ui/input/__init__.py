"""Key bindings, and the translation of keyboard and gamepad events into actions."""
