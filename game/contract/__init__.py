"""Builds a contract from rules, a map and a seed, and steps, saves and records it."""
