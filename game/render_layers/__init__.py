"""Layers drawn over the lit scene. Like mods, they draw through `Canvas`, without pygame."""
