"""Hunts: the start conditions, the chase, the kill and the end."""
