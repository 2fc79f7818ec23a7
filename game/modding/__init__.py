"""Finds, imports and validates mods, and builds one immutable `Rules` from them."""
