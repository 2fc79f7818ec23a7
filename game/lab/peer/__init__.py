"""Runs a script on one peer of a co-op contract, in real time."""
