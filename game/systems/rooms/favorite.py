"""The ghost's favorite room: its initial selection, and its change after a long roam."""

from game.components.contract import ContractStarted
from game.components.ghost import Arrived
from game.components.room import FavoriteChanged, FavoriteRoom, Room, RoomConfig, SiteEntities
from game.components.settings import Difficulty, Settings
from game.engine.errors import BadInput
from game.engine.geometry import Point
from game.engine.mod import Mod
from game.engine.names import resolve_name
from game.engine.stats import Stat
from game.engine.text import _, later
from game.engine.world import ROOT, Entity, World
from game.site.site import Site
from game.systems.queries import place_of, room_at, the_ghost
from game.systems.sanity.change import get_lost_sanity_fraction

LONG_ROAM_PURPOSE = "long_roam"

FAVORITE_CHANGE_CHANCE: Stat[Entity] = Stat(
    "favorite_change",
    lambda world, _ghost: world.given(RoomConfig).favorite_change[
        world.given(Difficulty).favorite_change
    ],
    later("difficulty"),
)


def favorite_of(world: World) -> Entity:
    """Return the ghost's favorite room."""
    return world.single(FavoriteRoom).room


def spot_in(world: World, room: Entity, stream_name: str = "spots") -> Point:
    """Return a random reachable position in `room`, from the random stream `stream_name`."""
    return (
        world.given(Site)
        .room_samplers[world.get(room, Room).name]
        .sample_point(world.random(stream_name))
    )


def resolve_eligible_room(world: World, input_name: str) -> Entity:
    """Return the room that `input_name` matches, for use as the favorite room.

    Raises `BadInput` if the room is unknown, barred or unreachable.
    """
    site = world.given(Site)
    name = resolve_name(input_name, site.rooms, _("room"))
    if name not in site.favorite_candidates:
        raise BadInput(_('"{room}" is barred or unreachable, so never the favorite', room=name))
    return world.single(SiteEntities).rooms[name]


def set_favorite_room(world: World, room: Entity) -> None:
    """Make `room` the favorite room, and emit `FavoriteChanged` if it was not already."""
    if room != favorite_of(world):
        world.single(FavoriteRoom).room = room
        world.emit(FavoriteChanged(room))


def _on_contract_started(world: World, _event: ContractStarted) -> None:
    """Set the favorite room from the settings, or to a random eligible room."""
    random_room_name = world.random("favorite").choice(world.given(Site).favorite_candidates)
    world.add(
        ROOT,
        FavoriteRoom(resolve_eligible_room(world, world.given(Settings).room or random_room_name)),
    )


def _on_arrived(world: World, event: Arrived) -> None:
    """After a long roam to an eligible room, possibly make that room the favorite.

    The probability is `FAVORITE_CHANGE_CHANCE` times the fraction of sanity lost.
    """
    if event.purpose != LONG_ROAM_PURPOSE:
        return
    ghost, rng = the_ghost(world), world.random("favorite")
    room = room_at(world, place_of(world, ghost))
    if (
        room is not None
        and world.get(room, Room).name in world.given(Site).favorite_candidates
        and rng.chance(world.stat(FAVORITE_CHANGE_CHANCE, ghost))
        and rng.chance(get_lost_sanity_fraction(world))
    ):
        set_favorite_room(world, room)


def setup(mod: Mod) -> None:
    """Register the handlers that select and change the favorite room."""
    mod.on(ContractStarted, _on_contract_started)
    mod.on(Arrived, _on_arrived)
