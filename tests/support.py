"""Shared helpers for simulation tests: statistical assertions, map builders and lab queries."""

import math
from pathlib import Path

from game.components.ghost import GhostAiState
from game.components.hunt import Hunting
from game.components.spatial import Name
from game.systems.gear.readout import get_readout
from game.systems.ghost.walking import stop_walking
from game.systems.queries import the_ghost

TEST_MAP_PATH = Path(__file__).parent / "scenarios" / "proving.tmx"
START_INVESTIGATION_SCRIPT = "ghost freeze\ndoor front open\n"
TMX_PIXELS_PER_METRE = 32


def assert_chance(hit_count, trial_count, chance):
    """Assert that `hit_count` is within four standard deviations of its binomial mean.

    A `chance` of 0 or 1 allows no deviation.
    """
    assert trial_count > 0
    expected_count = trial_count * chance
    tolerance = 4 * math.sqrt(expected_count * (1 - chance))
    assert abs(hit_count - expected_count) <= tolerance, (
        f"expected {expected_count:.1f} +/- {tolerance:.1f} hits of {trial_count}, got {hit_count}"
    )


def assert_spans_range(values, low, high, margin_fraction=0.15):
    """Assert that `values` lie in `low` to `high`, and reach within `margin_fraction` of each."""
    margin = (high - low) * margin_fraction
    assert low - 1e-6 <= min(values) <= low + margin
    assert high - margin <= max(values) <= high + 1e-6


def get_xy(lab, path_prefix):
    """Return the x and y of the lab path `path_prefix`, such as `p1` or `object.cup`."""
    return lab[f"{path_prefix}.x"], lab[f"{path_prefix}.y"]


def get_named_entity(lab, name):
    """Return the entity called `name`."""
    return next(candidate for candidate, label in lab.world.each(Name) if label.text == name)


def spawn_object_at(lab, object_id, x, y, floor=0):
    """Spawn an `object_id` at `x`, `y` on `floor`, and return its name."""
    lab.run(f"spawn {object_id} {x} {y} {floor}")
    return lab.world.each(Name)[-1][1].text


def force_ghost_decision(lab):
    """Clear the ghost's path and decision timer, then step the tick in which it decides."""
    ghost = the_ghost(lab.world)
    stop_walking(lab.world, ghost)
    lab.world.get(ghost, GhostAiState).decision_timer = 0.0
    lab.run_ticks()


def build_tmx_object(
    object_type, x, y, width=0, height=0, name="", inner_xml="", attributes="", **properties
):
    """Return the XML of one Tiled object, from metres. With no width or `inner_xml`, a point."""
    type_names = {bool: "bool", int: "int", float: "float", str: "string"}
    properties_xml = "".join(
        f'<property name="{key}" type="{type_names[type(value)]}" '
        f'value="{str(value).lower() if isinstance(value, bool) else value}"/>'
        for key, value in properties.items()
    )
    inner_xml = inner_xml or ("" if width else "<point/>")
    return (
        f'<object id="ID" name="{name}" type="{object_type}" '
        f'x="{x * TMX_PIXELS_PER_METRE}" y="{y * TMX_PIXELS_PER_METRE}" '
        f'width="{width * TMX_PIXELS_PER_METRE}" height="{height * TMX_PIXELS_PER_METRE}" '
        f"{attributes}>"
        f"<properties>{properties_xml}</properties>{inner_xml}</object>"
    )


def assign_tmx_object_ids(text):
    """Return `text` with each `id="ID"` placeholder replaced by a unique number."""
    first, *rest = text.split('id="ID"')
    return first + "".join(f'id="{100 + index}"{part}' for index, part in enumerate(rest))


def write_test_map(output_directory, *shapes, size="small", layers="", replacement=("", "")):
    """Write a variant of the test map to `output_directory`, and return its path.

    `shapes` are added to floor 0 and `layers` to the map. `replacement` is an (old, new) text pair.
    """
    text = TEST_MAP_PATH.read_text(encoding="utf-8").replace('value="small"', f'value="{size}"')
    assert replacement[0] in text
    text = text.replace(*replacement).replace(
        "</objectgroup>", "".join(shapes) + "</objectgroup>", 1
    )
    path = output_directory / "map.tmx"
    path.write_text(
        assign_tmx_object_ids(text.replace("</map>", layers + "</map>")), encoding="utf-8"
    )
    return path


def write_single_room_map(output_directory, *shapes, size="small"):
    """Write a map whose empty room, Barn, spans (2, 2) to (42, 12), and return its path.

    The exit `front` is at (4, 12). `shapes` are added to the map.
    """
    objects = (
        build_tmx_object("room", 2, 2, 40, 10, "Barn"),
        build_tmx_object("door", 3.5, 11.75, 1, 0.5, "front", exit=True),
        build_tmx_object("breaker", 41.7, 11, name="fuses"),
        build_tmx_object("truck", 2.5, 15, 3, 5),
        *shapes,
    )
    path = output_directory / "barn.tmx"
    text = (
        '<map version="1.8" tiledversion="1.8.2" orientation="orthogonal" '
        'renderorder="right-down" width="46" height="24" tilewidth="32" tileheight="32" '
        'infinite="0" nextlayerid="2" nextobjectid="999">'
        f'<properties><property name="size" value="{size}"/></properties>'
        f'<objectgroup id="1" name="Plan">{"".join(objects)}</objectgroup></map>'
    )
    path.write_text(assign_tmx_object_ids(text), encoding="utf-8")
    return path


def give_item(lab, gear_id, tier=2, investigator_name="p1"):
    """Give a new `gear_id` of `tier` to `investigator_name`, and return the item's name."""
    lab.run(f"give {investigator_name} {gear_id} {tier}")
    return lab.world.each(Name)[-1][1].text


def place_item(lab, gear_id, tier, x, y, facing=0, script=""):
    """Give p1 a new item, run `script`, drop the item at `x`, `y`, and return its name."""
    radians = math.radians(facing)
    lab.run(f"tp p1 {x - 0.4 * math.cos(radians):.4f} {y - 0.4 * math.sin(radians):.4f}")
    name = give_item(lab, gear_id, tier)
    lab.run(f"face p1 {facing}\n{script}\npress p1 drop")
    return name


def get_item_readout(lab, name):
    """Return the readout of the item called `name`."""
    return get_readout(lab.world, get_named_entity(lab, name))


def list_emitted_sounds(lab):
    """Return the sound id of each noise event so far, in order."""
    return [event["sound"] for event in lab.events("noise")]


def find_active_hunt(lab):
    """Return the ghost's `Hunting` component, or None."""
    return lab.world.find(the_ghost(lab.world), Hunting)


def is_cursed_hunt(lab):
    """Return whether a cursed hunt has just begun, assuming Amateur and a small map.

    Such a hunt lasts 15 + 20 s, with 1 s of grace.
    """
    hunt = find_active_hunt(lab)
    return hunt is not None and 34.5 < hunt.left <= 35 and 0.5 < hunt.grace <= 1


def list_refusal_reasons(lab):
    """Return the reason of each `refused` event so far, in order."""
    return [event["why"] for event in lab.events("refused")]
