"""Development scripts that generate assets and docs, and run benchmarks. They are not installed."""
