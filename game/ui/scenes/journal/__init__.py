"""The chapters of the in-game journal."""
