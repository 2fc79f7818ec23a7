"""Plans that obtain a tool, from the truck or from where a bot put it down."""

from game.bots import deduction, positioning
from game.bots.interface import Me
from game.bots.steps import build_go_step, build_wait_step
from game.components.bots import Step
from game.components.gear import GearDefinition
from game.engine.world import Entity

_FETCH_SECONDS_PER_TOOL = 0.4


def list_flashlights(bot: Me) -> list[str]:
    """Return the ids of the tools that are flashlights."""
    return [
        tool_id
        for tool_id, definition in bot.rules.table(GearDefinition).items()
        if definition.flashlight
    ]


def list_needed_tools(bot: Me) -> list[str]:
    """Return the ids of the thermometers, then of the tools for evidence still worth testing."""
    way_by_evidence = {
        evidence_id: deduction.get_search_config(bot, evidence_id).way
        for evidence_id in bot.blackboard.unresolved_evidence
    }
    tool_ids = [
        *bot.list_tools_with_part("thermometer"),
        *(deduction.find_evidence_tool(bot, evidence_id) for evidence_id in way_by_evidence),
    ]
    tool_ids += bot.list_tools_with_part("lens") * ("watch" in way_by_evidence.values())
    return list(dict.fromkeys(filter(None, tool_ids)))


def find_dropped_item(bot: Me, tool_id: str) -> Entity | None:
    """Return an item of `tool_id` that a bot put down on the site, or None."""
    return next(
        (item for item in bot.blackboard.dropped_gear if bot.get_tool_id(item) == tool_id), None
    )


def is_claimed(bot: Me, tool_id: str) -> bool:
    """Return whether another bot carries `tool_id` or plans to fetch it."""
    return any(
        tool_id in teammate.tool_ids
        or any(step.do == "fetch" and step.what == tool_id for step in teammate.bot_state.plan)
        for teammate in bot.list_teammates()
        if teammate.bot_state and teammate.investigator != bot.investigator
    )


def plan_freeing_slots(bot: Me, slot_count: int = 1, kept_tool_id: str = "") -> list[Step]:
    """Return the steps that drop the least needed tools until `slot_count` slots are free.

    `kept_tool_id` ranks just below flashlights.
    """
    priority_order = [*list_flashlights(bot), kept_tool_id, *list_needed_tools(bot)]
    drop_order = sorted(
        bot.get_carried_tools(),
        key=lambda tool_id: -priority_order.index(tool_id) if tool_id in priority_order else -99,
    )
    dropped_ids = drop_order[: max(0, slot_count - bot.hands.slots.count(None))]
    return [
        step for tool_id in dropped_ids for step in (Step("select", what=tool_id), Step("drop"))
    ]


def plan_truck_fetch(bot: Me, *required_ids: str) -> list[Step]:
    """Return the steps that fetch `required_ids` from the truck, with other needed tools."""
    stock, carried, needed_ids = (
        bot.get_truck_stock(),
        bot.get_carried_tools(),
        [*list_flashlights(bot), *list_needed_tools(bot)],
    )
    unneeded_ids = [tool_id for tool_id in carried if tool_id not in needed_ids]
    available_slots = bot.hands.slots.count(None) + len(unneeded_ids)
    extra_ids = [
        tool_id
        for tool_id in needed_ids
        if stock.get(tool_id) and tool_id not in (*carried, *required_ids)
        if tool_id in list_flashlights(bot)
        or not (is_claimed(bot, tool_id) or find_dropped_item(bot, tool_id))
    ]
    fetched_ids = [*required_ids, *extra_ids][: max(available_slots, len(required_ids))]
    fetch_steps = (
        step
        for tool_id in fetched_ids
        for step in (build_wait_step(_FETCH_SECONDS_PER_TOOL), Step("fetch", what=tool_id))
    )
    return [
        build_go_step(positioning.get_truck_position(bot)),
        *plan_freeing_slots(bot, len(fetched_ids)),
        *fetch_steps,
    ]


def plan_obtaining_tool(bot: Me, tool_id: str) -> list[Step] | None:
    """Return the steps that obtain `tool_id`: [] if it is carried, None if it is unavailable."""
    if tool_id in bot.get_carried_tools():
        return []
    if item := find_dropped_item(bot, tool_id):
        return [
            Step("reach", bot.blackboard.dropped_gear[item]),
            *plan_freeing_slots(bot),
            Step("take", thing=item),
        ]
    if bot.get_truck_stock().get(tool_id) and not is_claimed(bot, tool_id):
        return plan_truck_fetch(bot, tool_id)
    return None
