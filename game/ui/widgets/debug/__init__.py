"""Debug overlays and panels, shared by the lab and the replay viewer."""
