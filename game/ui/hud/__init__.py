"""The heads-up display: text and panels drawn over the world view."""
