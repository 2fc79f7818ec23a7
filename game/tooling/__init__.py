"""Development tools behind the command line: benchmarks, the mod checker, the balance runner."""
