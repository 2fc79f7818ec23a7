"""The evidence that a ghost produces, and the journal that records it."""
