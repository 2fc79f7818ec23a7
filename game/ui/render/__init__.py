"""Draws a world: the camera, lighting, sprites and their caches, and UI primitives."""
