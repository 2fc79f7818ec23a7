"""The ghost's interactions with doors, switches, fixtures and props."""
