"""A seeded random-input (monkey) tester for every scene: `python -m tools.monkey --help`."""
