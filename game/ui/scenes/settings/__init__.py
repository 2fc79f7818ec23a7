"""The settings and key binding screens."""
