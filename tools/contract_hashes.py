"""Print hashes of geometry and of bot contracts, to compare installations with `diff`.

python -m tools.contract_hashes [MAP]... [--seeds COUNT] [--first-seed SEED] [--seconds SECONDS]
"""

import argparse
from contextlib import closing

from game.base import load_rules
from game.components.settings import MAX_PLAYERS, Settings
from game.contract.contract import Contract
from game.engine.clock import TICKS_PER_SECOND
from game.engine.rules import Rules
from game.engine.snapshot import hash_bytes
from game.site.site import Site
from game.systems.hunt.lifecycle import start_hunt
from game.systems.queries import the_ghost
from game.tooling.bot_trial import MAX_TRIAL_SECONDS

_HUNT_TICK = 45 * TICKS_PER_SECOND  # by then the bots have entered the site
_HASH_INTERVAL_TICKS = 10 * TICKS_PER_SECOND


def compute_site_digest(site: Site) -> str:
    """Hash the meshes of `site`, and the walls, doorways and room centers derived from its plan."""
    floor_geometry = [(floor.walls, floor.doorways) for floor in site.floors.values()]
    room_centers = [site.get_room_center(room) for room in site.rooms.values()]
    return hash_bytes(repr((site.geometry.digest, floor_geometry, room_centers)).encode())


def describe_contract(rules: Rules, map_name: str, seed: int, seconds: int) -> str:
    """Simulate a bot contract for at most `seconds`, with a forced hunt.

    Return a line of hashes.
    """
    settings = Settings(map=map_name, seed=seed, players=MAX_PLAYERS, bots=MAX_PLAYERS)
    with closing(Contract.start(rules, settings)) as contract:
        state_hashes = []
        while not contract.is_over and contract.tick < seconds * TICKS_PER_SECOND:
            if contract.tick == _HUNT_TICK:
                start_hunt(contract.world, the_ghost(contract.world))
            if contract.tick % _HASH_INTERVAL_TICKS == 0:
                state_hashes.append(contract.compute_hash())
            contract.step()
        state_digest = hash_bytes("".join([*state_hashes, contract.compute_hash()]).encode())
        return (
            f"{map_name} seed={seed} geometry={compute_site_digest(contract.site)} "
            f"ticks={contract.tick} state={state_digest}"
        )


def main() -> None:
    """Parse the command line and print one line per map and seed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="*", metavar="MAP", help="by default, every built-in map")
    parser.add_argument("--seeds", type=int, default=20, help="how many seeds for each map")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument(
        "--seconds", type=int, default=MAX_TRIAL_SECONDS, help="by default, whole contracts"
    )
    options = parser.parse_args()
    rules = load_rules()
    for map_name in options.maps or sorted(rules.maps):
        for seed in range(options.first_seed, options.first_seed + options.seeds):
            print(describe_contract(rules, map_name, seed, options.seconds), flush=True)


if __name__ == "__main__":
    main()
