"""Reads Tiled's TMX and JSON files into a `MapDefinition`."""
