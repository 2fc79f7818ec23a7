"""The mixer, and the volume and panning of a contract's sounds."""
