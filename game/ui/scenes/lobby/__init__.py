"""The co-op menus: hosting, joining, and the lobby."""
