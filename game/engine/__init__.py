"""A deterministic entity-component-system (ECS) layer over esper, with no game rules.

An entity is an integer id, a component is a dataclass attached to an entity, and a system updates
components once per tick. A `World` holds all three for one contract. Mods register their types
through `Mod`, and the result is one immutable `Rules`.
"""
