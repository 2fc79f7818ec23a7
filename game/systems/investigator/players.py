"""Read-only queries about the players of a shared contract."""

from game.components.investigator import LOOK_COUNT, Alive, Investigator, Player
from game.engine.world import Entity, World
from game.systems.queries import name_of


def is_shared(world: World) -> bool:
    """Return whether any investigator has a `Player`, present or not."""
    return bool(world.each(Player))


def list_present_players(world: World) -> list[Entity]:
    """Return the investigators, alive or dead, whose `Player` is present."""
    return [investigator for investigator, player in world.each(Player) if player.is_present]


def list_voters(world: World) -> list[Entity]:
    """Return who votes on leaving: the present players who are alive, or all if none is."""
    players = list_present_players(world)
    return [player for player in players if world.has(player, Alive)] or players


def find_seat_player(world: World, seat: int) -> Entity | None:
    """Return the investigator of the seat number `seat` if it has a `Player`, or None."""
    rows = world.query(Player, Investigator)
    return next((entity for entity, (_player, role) in rows if role.number == seat), None)


def get_look(world: World, investigator: Entity) -> int:
    """Return the look of `investigator`, from 1 to `LOOK_COUNT`.

    Without a `Player` it is the investigator's number. If a player has that look, it is one that
    no other investigator has.
    """
    if player := world.find(investigator, Player):
        return player.look
    number = world.get(investigator, Investigator).number
    player_looks = {player.look for _entity, player in world.each(Player)}
    if number not in player_looks:
        return number
    default_looks = {
        role.number for entity, role in world.each(Investigator) if not world.has(entity, Player)
    }
    free_looks = sorted(set(range(1, LOOK_COUNT + 1)) - player_looks - default_looks)
    return free_looks[sorted(default_looks & player_looks).index(number)]


def get_display_name(world: World, entity: Entity) -> str:
    """Return the name of the `Player` of `entity`, or else the entity's name, such as `p2`.

    The result is untrusted text: do not translate it or use it as a format string.
    """
    player = world.find(entity, Player)
    return player.name if player else name_of(world, entity)
