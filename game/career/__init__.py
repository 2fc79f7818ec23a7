"""The player's persistent data: profile, settings, suspended contracts and recordings."""
