"""The co-op benchmark: each machine runs one peer, which plays with random input."""
