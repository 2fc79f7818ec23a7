"""Tool displays. Each tool registers a `Dial` that returns a `Readout`, which the HUD draws."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from game.components.gear import Electronic, Reading
from game.engine.errors import build_return_type_error
from game.engine.geometry import Point, compute_heading
from game.engine.ids import get_id_owner
from game.engine.rules import Hook
from game.engine.text import _
from game.engine.world import Entity, World
from game.systems.queries import place_of


class Readout(NamedTuple):
    """The content of a tool's display: text, color tone, and an optional gauge and arrow."""

    text: str
    tone: Literal["plain", "dim", "good", "cold", "alarm"] = "plain"
    gauge: float | None = None  # from 0 to 5
    needle: bool = False  # draw the gauge as a needle instead of lamps
    toward: int | None = None  # heading of a direction arrow, in degrees


class Dial(NamedTuple):
    """A display provider: `read(world, item)` returns the `Readout` of an item with `component`."""

    component: type[Any]
    read: Callable[[World, Entity], Readout]
    when_off: bool = False  # call `read` while the tool is off too, to display a setting


DIALS: Hook[Dial] = Hook("dials", calls={"read": ("world", "item")})


def get_readout(world: World, item: Entity) -> Readout:
    """Return the display content of `item`, from the first dial that matches one of its components.

    An item that is off shows its power state instead, unless the dial has `when_off`. An item with
    no dial shows its raw `Reading`.
    """
    electronic, dials = world.find(item, Electronic), world.rules.hooked(DIALS)
    dial_name = next((name for name in dials if world.has(item, dials[name].component)), None)
    if dial_name and dials[dial_name].when_off:
        return _read_dial(world, item, dial_name)
    if electronic and electronic.placed and not electronic.on:
        return Readout(_("Set it down"), "dim")
    if electronic and not electronic.on and not electronic.in_hand:
        return Readout(_("Off"), "dim")
    if dial_name:
        return _read_dial(world, item, dial_name)
    value = world.get(item, Reading).value
    return Readout(f"{value:g}" if value is not None else _("On") if electronic else "")


def _read_dial(world: World, item: Entity, dial_name: str) -> Readout:
    """Call the dial `dial_name` on `item`.

    Raise an error naming its mod if it returns no `Readout`.
    """
    read_callback = world.rules.hooked(DIALS)[dial_name].read
    if not isinstance(result := read_callback(world, item), Readout):
        raise build_return_type_error(get_id_owner(dial_name), read_callback, "Readout", result)
    return result


def compute_arrow_heading(world: World, item: Entity, source: Point) -> int:
    """Return the heading from `item` to `source`, rounded to a multiple of 15 degrees."""
    position = place_of(world, item)
    return round(compute_heading(source.x - position.x, source.y - position.y) / 15) * 15 % 360
