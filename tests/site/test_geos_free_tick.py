"""The simulation never calls GEOS, whose results differ between builds."""

from types import BuiltinFunctionType

import numpy as np
import pytest
import shapely

from game.base import load_rules
from game.bots.room_inference import get_neighbors
from game.site.site import get_site
from game.site.tiled.reader import load_map
from tools.contract_hashes import describe_contract


def test_bots_play_a_contract_with_a_hunt_while_every_shapely_call_fails(monkeypatch):
    rules = load_rules()
    plan = load_map(rules, "house").copy_with(name="not in the site cache")
    site = get_site(plan, rules)
    monkeypatch.setattr("game.contract.contract.load_map", lambda *_arguments: plan)

    def reject_call(*_arguments, **_options):
        """Fail the test, in place of a Shapely function."""
        pytest.fail("the simulation called shapely")

    for name, value in vars(shapely.lib).items():
        if isinstance(value, np.ufunc | BuiltinFunctionType):
            monkeypatch.setattr(shapely.lib, name, reject_call)
    monkeypatch.setattr(shapely.STRtree, "query", reject_call)
    with pytest.raises(pytest.fail.Exception):
        shapely.area(site.floors[0].spaces[0].polygon)

    assert "ticks=2700" in describe_contract(rules, "house", seed=0, seconds=90)
    assert all(get_neighbors(site, room) for room in site.room_samplers)
