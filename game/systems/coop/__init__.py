"""The rules of shared contracts: seating players, and leaving by a vote."""
