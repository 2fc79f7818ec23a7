"""The game's data types by topic: components, events and the schemas of the data files.

A `@component` holds mutable state on an entity, and is saved. One described as a singleton is on
`ROOT`, and a part is one that data files attach by name. An `Event` is an immutable message. A
`Data` subclass is a config (one TOML section) or an entry of a table.

Distances are in metres, angles in degrees, temperatures in degrees Celsius, and chances from 0 to
1. A field described as a time holds a value of `World.time`, in seconds.
"""
