"""Choosing the map for a contract that repeats an earlier one."""

import os

from game.contract.contract import Contract
from game.engine.rules import Rules
from game.site.plan import MapDefinition


def find_fallback_plan(rules: Rules, contract: Contract) -> MapDefinition | None:
    """Return the plan embedded in `contract` if its map file cannot be found, and otherwise None.

    A save keeps no absolute map path, so a loaded contract may know only the file's name.
    """
    map_name = contract.settings.map
    is_available = map_name in rules.maps or os.path.isfile(map_name)  # noqa: PTH113
    return None if is_available else contract.site.plan
