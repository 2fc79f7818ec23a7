"""The setters of the paths that `set` can change. Each raises `BadInput` for an invalid value."""

from game.components.contract import Setup
from game.components.ghost import Ghost, GhostType
from game.components.investigator import Alive, Unkillable
from game.components.room import Temperature
from game.components.sanity import FULL_SANITY, Sanity
from game.components.settings import CurrentWeather, WeatherDefinition
from game.engine.errors import BadInput
from game.engine.names import parse_integer, parse_number, resolve_name
from game.engine.text import _
from game.engine.world import Entity, World
from game.systems.ghost.identity import set_behavior_type, set_ghost_type
from game.systems.sanity.change import change_sanity
from game.traits.ages import Ages
from game.traits.imitates import Imitates


def set_setup_seconds(world: World, _ghost: Entity, token: str) -> None:
    """Set the remaining setup time to `token` seconds, from 0 to 86,400."""
    world.single(Setup).left = parse_number(token, 0, 86_400)


def set_temperature(world: World, room: Entity, token: str) -> None:
    """Set the temperature of `room` to `token` degrees Celsius, from -50 to 50."""
    world.get(room, Temperature).degrees = parse_number(token, -50, 50)


def set_sanity(world: World, investigator: Entity, token: str) -> None:
    """Set the sanity of `investigator` to `token`, and log the change with the cause "lab"."""
    target_sanity, sanity = parse_number(token, 0, FULL_SANITY), world.get(investigator, Sanity)
    change_sanity(world, investigator, target_sanity - sanity.value, "lab", respect_minimum=False)
    sanity.value = target_sanity  # removes the rounding error of the subtraction


def set_team_sanity(world: World, _ghost: Entity, token: str) -> None:
    """Set the sanity of every living investigator to `token`."""
    for investigator, _alive in world.each(Alive):
        set_sanity(world, investigator, token)


def _parse_boolean(token: str) -> bool:
    """Return the value of `token`, which must be `true` or `false`."""
    return resolve_name(token, ("true", "false"), _("value")) == "true"


def set_shy(world: World, ghost: Entity, token: str) -> None:
    """Set whether `ghost` is shy to the boolean `token`."""
    world.get(ghost, Ghost).shy = _parse_boolean(token)


def set_imitated_type(world: World, ghost: Entity, token: str) -> None:
    """Make `ghost`, which must have the `Imitates` trait, act as the type `token`."""
    if not world.has(ghost, Imitates):
        raise BadInput(_("this ghost copies no other; set ghost.type instead"))
    set_behavior_type(world, ghost, resolve_name(token, world.table(GhostType), _("ghost")))


def set_weather(world: World, _ghost: Entity, token: str) -> None:
    """Set the current weather to the id `token`."""
    world.single(CurrentWeather).weather = resolve_name(
        token, world.table(WeatherDefinition), _("weather")
    )


def set_age(world: World, ghost: Entity, token: str) -> None:
    """Set the age of `ghost`, which must have the `Ages` trait, to `token`."""
    if not (trait := world.find(ghost, Ages)):
        raise BadInput(_("this ghost does not age"))
    trait.age = parse_integer(token, 0, trait.oldest)


def set_unkillable(world: World, investigator: Entity, token: str) -> None:
    """Add or remove `Unkillable` on `investigator`, according to the boolean `token`."""
    if _parse_boolean(token):
        world.add(investigator, Unkillable())
    else:
        world.remove(investigator, Unkillable)


def change_ghost_type(world: World, ghost: Entity, token: str) -> None:
    """Change `ghost` to the type `token`."""
    set_ghost_type(world, ghost, resolve_name(token, world.table(GhostType), _("ghost")))
