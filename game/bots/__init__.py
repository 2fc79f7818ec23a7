"""Computer-controlled teammates.

Only the modules `interface`, `perception` and `team` access the world. The others decide from what
a `Me` exposes.
"""
