"""The methods that the `component` decorator shares between classes."""

from dataclasses import field

import pytest

from game.engine.component import component


@component("lamp")
class Lamp:
    color: str
    age: int = field(default=0, repr=False, compare=False)


@component("candle")
class Candle:
    color: str


def test_a_component_prints_and_compares_as_a_dataclass():
    assert repr(Lamp("red", 3)) == "Lamp(color='red')"
    assert Lamp("red", 1) == Lamp("red", 2) != Lamp("blue")
    assert Lamp("red") != Candle("red")
    with pytest.raises(TypeError, match="unhashable"):
        hash(Lamp("red"))
