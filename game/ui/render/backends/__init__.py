"""The backends that composite a `DrawList`: on the GPU, or in software."""
