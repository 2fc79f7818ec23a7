"""Ghost traits, one per module.

A trait is a component whose fields are set in TOML. Its `tell` method returns its translated
description for the journal.
"""
