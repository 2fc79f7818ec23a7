"""Gear: inventory handling and the behavior of each tool."""
