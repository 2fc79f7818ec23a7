"""The `seat_player` action, which gives a person an investigator in a shared contract."""

from game.components.bots import Bot
from game.components.gear import WatchingCamera
from game.components.investigator import (
    LOOK_COUNT,
    MAX_NAME_LENGTH,
    Alive,
    Corpse,
    Investigator,
    Keys,
    Player,
    PlayerSeated,
    Roster,
    Seat,
)
from game.engine.errors import BadInput
from game.engine.mod import Mod
from game.engine.names import parse_integer
from game.engine.text import _
from game.engine.world import ROOT, Entity, World
from game.systems.gear.own_gear import bring_loadout
from game.systems.gear.stock import parse_loadout
from game.systems.investigator.actions import ACTIONS, Verb
from game.systems.investigator.team import build_corpse_sprite


def release_controls(world: World, investigator: Entity) -> None:
    """Clear the held keys and the watched camera of `investigator`, for a new controller."""
    world.get(investigator, Keys).held = []
    world.remove(investigator, WatchingCamera)


def _validate_player_name(world: World, investigator: Entity, name: str) -> None:
    """Raise `BadInput` if `name` is malformed, or belongs to a seat other than `investigator`."""
    if not (name.strip() and name.isprintable() and len(name) <= MAX_NAME_LENGTH):
        raise BadInput(_("a name needs 1 to {limit} printable characters", limit=MAX_NAME_LENGTH))
    if any(player.name == name and other != investigator for other, player in world.each(Player)):
        raise BadInput(_('"{name}" already has another seat', name=name))


def _seat_player(
    world: World, investigator: Entity, name: str, look_text: str, loadout: str = ""
) -> None:
    """Give `investigator` to the player `name`, who has the look `look_text` and brings `loadout`.

    Emits `PlayerSeated`, unless that player is already present. Raises `BadInput`, and changes
    nothing, if an argument is invalid.
    """
    _validate_player_name(world, investigator, name)
    look = parse_integer(look_text, 1, LOOK_COUNT)
    loadout_entries = parse_loadout(world.rules, loadout)
    previous = world.find(investigator, Player)
    is_new = previous is None or previous.name != name
    if is_new or world.has(investigator, Bot):
        world.emit(PlayerSeated(investigator, name, look, is_new))
    world.remove(investigator, Bot)
    release_controls(world, investigator)
    world.add(investigator, Player(name, look), Seat(world.get(investigator, Investigator).number))
    for _entity, (seat, role) in world.query(Seat, Investigator):
        seat.number = role.number  # undoes any swap from before the contract was shared
    for entity, corpse in world.each(Corpse):
        world.add(entity, build_corpse_sprite(world, corpse.investigator))
    if not world.has(ROOT, Roster):
        world.add(ROOT, Roster())
    if world.has(investigator, Alive):
        bring_loadout(world, investigator, name, loadout_entries)


def setup(mod: Mod) -> None:
    """Register the `seat_player` action."""
    mod.hook(
        ACTIONS,
        "seat_player",
        Verb(_seat_player, takes=range(2, 4), when_dead=True, is_host_only=True),
    )
