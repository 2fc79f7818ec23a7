"""The simulation rules.

Each module is one feature: its systems, its stats and a `setup` function that registers them.
"""
