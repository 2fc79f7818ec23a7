"""The lab and its console."""
