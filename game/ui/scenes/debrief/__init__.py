"""The debrief and the replay viewer."""
