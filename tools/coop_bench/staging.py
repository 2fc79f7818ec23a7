"""Puts a short contract straight into its busiest part, with the lab's commands."""

from random import Random

from game.components.gear import GearDefinition
from game.components.ghost import GhostType
from game.components.room import Door
from game.components.settings import Settings
from game.contract.settings import parse_settings
from game.engine.rules import Rules
from game.lab.session import Session
from game.systems.investigator.team import get_investigators_by_name
from game.systems.queries import name_of


def build_settings(rules: Rules, index: int, map_name: str | None, bot_count: int) -> Settings:
    """Return the settings of contract number `index`, which rotate through ghosts and maps."""
    ghost_types, map_names = list(rules.table(GhostType)), list(rules.maps)
    tokens = [
        f"map={map_name or map_names[index % len(map_names)]}",
        f"ghost={ghost_types[index % len(ghost_types)]}",
        *(f"seed={index}", f"bots={bot_count}", "weather=random", "sanity=30", "setup=0"),
    ]
    return parse_settings(rules, tokens)


def stage_contract(lab: Session, is_unkillable: bool) -> None:
    """Put everyone in one room of the site, each with a lit flashlight and two random tools."""
    rng, site = Random(lab.contract.settings.seed), lab.contract.site
    gear_ids = list(lab.rules.table(GearDefinition))
    room = rng.choice(site.favorite_candidates)
    for door, _state in lab.world.each(Door):
        for state in ("open", rng.choice(("open", "shut"))):  # an open exit starts the contract
            lab.execute_tokens(("door", name_of(lab.world, door), state))
    for name in get_investigators_by_name(lab.world):
        lab.execute_tokens(("tp", name, room))
        lab.run(f"set {name}.unkillable {str(is_unkillable).lower()}")
        lab.run(f"give {name} flashlight\npress {name} use")
        for gear_id in rng.sample(gear_ids, 2):
            lab.run(f"give {name} {gear_id}")
