"""Combines the view, the HUD and the sound of one contract."""
