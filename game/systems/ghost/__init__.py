"""The ghost's creation, movement and behavior between hunts."""
