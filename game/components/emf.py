"""EMF sources, and the truck's activity graph."""

from game.engine.component import component
from game.engine.geometry import Point
from game.engine.rules import Data


class EmfConfig(Data):
    """The `[emf]` section."""

    seconds: float  # the lifetime of a source
    background: int  # the level that a reader shows with no source in range
    strongest: int  # the level that counts as evidence
    strongest_chance: float  # that a ghost with that evidence leaves the strongest level
    activity_error: int  # the most by which a source's activity is below its level
    activity_top: int  # the maximum of the activity graph
    activity_seconds: int  # the length of the activity graph


@component("emf_source")
class EmfSource:
    """A temporary EMF emitter that the ghost left, on an entity of its own."""

    level: int
    left: float  # remaining seconds
    activity: int  # its contribution to the activity graph
    photo: Point  # where it can be photographed
    of_interaction: bool  # whether an interaction with an object caused it


@component("activity_graph")
class ActivityGraph:
    """A singleton with the recent values of the truck's activity monitor."""

    values: list[int]  # one per second, newest last
