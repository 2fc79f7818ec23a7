"""Builds a site's immutable rooms, walls, sight lines and navigation meshes from a map."""
