"""Jobs that fetch from the truck: the initial tools, medication and incense."""

from game.bots import inventory, positioning
from game.bots.interface import Me
from game.bots.jobs import JOBS, Job
from game.bots.steps import build_go_step, build_wait_step
from game.components.bots import Step
from game.engine.mod import Mod

_MEDICATION_WAIT_SECONDS = 8


def plan_initial_loadout(bot: Me) -> list[Step] | None:
    """Plan to fetch the needed tools, if `bot` carries nothing and any are in stock."""
    if bot.get_carried_tools():
        return None
    plan = inventory.plan_truck_fetch(bot)
    return plan if plan[1:] else None


def _list_surplus_tools(bot: Me, part_name: str) -> list[str]:
    """Return the tools with `part_name` whose stock exceeds one per living human player."""
    player_count, stock = (
        sum(not teammate.bot_state for teammate in bot.list_teammates()),
        bot.get_truck_stock(),
    )
    return [
        tool_id
        for tool_id in bot.list_tools_with_part(part_name)
        if stock.get(tool_id, 0) > player_count
    ]


def _plan_medication(bot: Me) -> list[Step] | None:
    """Plan to fetch and take medication when estimated sanity is under `config.dose_under`."""
    if bot.state.sanity >= bot.config.dose_under or "dose" in bot.list_other_jobs():
        return None
    if not (medication_ids := _list_surplus_tools(bot, "medicine")):
        return None
    use_steps = [
        Step("select", what=medication_ids[0]),
        Step("press", what="use"),
        build_wait_step(_MEDICATION_WAIT_SECONDS),
    ]
    return [*inventory.plan_truck_fetch(bot, medication_ids[0]), *use_steps]


def _plan_incense_fetch(bot: Me) -> list[Step] | None:
    """After a hunt, plan to fetch incense and an igniter if `bot` carries no needed tool."""
    if not bot.blackboard.hunt_count or "guard" in bot.list_other_jobs():
        return None
    carried, incense_ids = bot.get_carried_tools(), _list_surplus_tools(bot, "incense")
    igniter_ids = [
        tool_id
        for tool_id in bot.list_tools_with_part("igniter")
        if tool_id in carried or bot.get_truck_stock().get(tool_id)
    ]
    essential_ids = set(carried) & {
        *inventory.list_needed_tools(bot),
        *bot.list_tools_with_part("incense"),
    }
    if essential_ids or not incense_ids or not igniter_ids:
        return None
    missing_ids = [
        tool_id for tool_id in (igniter_ids[0], incense_ids[0]) if tool_id not in carried
    ]
    fetch_steps = [Step("fetch", what=tool_id) for tool_id in missing_ids]
    return [
        build_go_step(positioning.get_truck_position(bot)),
        *inventory.plan_freeing_slots(bot, len(missing_ids), igniter_ids[0]),
        *fetch_steps,
    ]


def setup(mod: Mod) -> None:
    """Register the jobs `load`, `dose` and `guard`."""
    mod.hook(JOBS, "load", Job(40, plan_initial_loadout))
    mod.hook(JOBS, "dose", Job(53, _plan_medication))
    mod.hook(JOBS, "guard", Job(80, _plan_incense_fetch))
