"""Switches, power and bulbs."""
