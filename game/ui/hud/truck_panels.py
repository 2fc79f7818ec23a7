"""The text panels shown in the truck: briefing, objectives and placed sensors' readings."""

from game.components.gear import Electronic
from game.components.ghost import Ghost
from game.components.light import Breaker
from game.components.reward import ObjectiveDefinition, ObjectiveProgress
from game.components.settings import Difficulty
from game.components.tools import Coverage
from game.engine.text import _
from game.engine.world import World
from game.systems.gear.hands import get_gear_definition
from game.systems.gear.readout import get_readout
from game.systems.gear.video_camera import find_placed_cameras
from game.systems.queries import get_weather, name_of, place_of, room_at, the_ghost
from game.ui.hud.text_panels import TextPanel


def get_briefing_lines(world: World) -> list[str]:
    """Return the translated briefing, limited to what the difficulty reveals."""
    ghost, difficulty = world.get(the_ghost(world), Ghost), world.given(Difficulty)
    lines = [_("The ghost's name is {name}.", name=ghost.name)]
    if difficulty.tells_shyness:
        lines.append(
            _("It answers only people who are alone.") if ghost.shy else _("It answers anyone.")
        )
    if difficulty.breaker_on_map:
        rooms = (
            room_at(world, place_of(world, breaker)) for breaker, _breaker in world.each(Breaker)
        )
        lines += [_("Breaker: {room}.", room=_(name_of(world, room))) for room in rooms if room]
    return [*lines, _("Weather: {weather}.", weather=_(get_weather(world).name))]


def _get_objective_lines(world: World) -> list[str]:
    """Return one translated line per objective, marking those that are complete."""
    progress, definitions = world.single(ObjectiveProgress), world.table(ObjectiveDefinition)
    return [
        _("Done: {text}", text=_(definitions[objective_id].text))
        if objective_id in progress.achievement_counts
        else f"• {_(definitions[objective_id].text)}"
        for objective_id in progress.objectives
    ]


def build_truck_panels(world: World) -> list[TextPanel]:
    """Return the briefing, objective and sensor panels, omitting any that is empty."""
    sensors = [
        item for item, (_coverage, electronic) in world.query(Coverage, Electronic) if electronic.on
    ]
    lines = []
    for item in [*sensors, *find_placed_cameras(world)]:
        room = room_at(world, place_of(world, item))
        room_name = _(name_of(world, room)) if room else ""
        label = f"{_(get_gear_definition(world, item).name)}, {room_name}"
        lines.append(_("{name}: {text}", name=label, text=get_readout(world, item).text))
    panels = [
        TextPanel(_("Briefing"), get_briefing_lines(world)),
        TextPanel(_("Objectives"), _get_objective_lines(world)),
        TextPanel(_("Inside"), lines),
    ]
    return [panel for panel in panels if panel.lines]
