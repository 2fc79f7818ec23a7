"""Jobs that choose the next evidence to search for, or stand by when there is none."""

from collections.abc import Iterator

from game.bots import deduction, inventory, positioning, room_inference
from game.bots.interface import Me
from game.bots.jobs import JOBS, Job
from game.bots.steps import build_go_step, build_wait_step
from game.bots.ways import WAYS, Task
from game.bots.ways.deployed import DEPLOYING_WAYS, find_deployed_item
from game.bots.ways.handheld import plan_sound_inspection
from game.components.bots import EvidenceSearch, Step
from game.components.evidence import EvidenceDefinition
from game.engine.mod import Mod

_PICKUP_PENALTY_SECONDS = 12.0  # delays a search whose tool lies on the floor


def _iterate_tasks(bot: Me) -> Iterator[tuple[Task, EvidenceSearch]]:
    """Yield the task and search config of each evidence worth testing in the suspected room.

    The way `measure` is always included, because the temperature confirms the room.
    """
    for evidence_id in bot.rules.table(EvidenceDefinition) if bot.blackboard.room else ():
        search, tool_id = (
            deduction.get_search_config(bot, evidence_id),
            deduction.find_evidence_tool(bot, evidence_id),
        )
        if (
            tool_id
            and bot.blackboard.room
            and (evidence_id in bot.blackboard.unresolved_evidence or search.way == "measure")
        ):
            yield Task(evidence_id, tool_id, bot.blackboard.room), search


def _plan_sound_trace(bot: Me) -> list[Step] | None:
    """Plan to inspect a recent sound with a carried tool, the shortest-lived trace first."""
    tasks = [
        pair
        for pair in _iterate_tasks(bot)
        if pair[1].fresh and pair[0].tool in bot.get_carried_tools()
    ]
    if any(job.startswith("vigil ") for job in bot.list_other_jobs()):
        return None
    for task, _search in sorted(tasks, key=lambda pair: pair[1].fresh):
        if plan := plan_sound_inspection(bot, task):
            bot.state.job = f"trace {task.evidence}"
            return plan
    return None


def _is_tool_ready(bot: Me, task: Task, search: EvidenceSearch) -> bool:
    """Return whether `task.tool` is carried, or is deployed in the room for a way that deploys."""
    deployed_item = search.way in DEPLOYING_WAYS and find_deployed_item(bot, task.tool, task.room)
    return bool(deployed_item) or task.tool in bot.get_carried_tools()


def _plan_evidence_search(bot: Me) -> list[Step] | None:
    """Plan the least recent search that no other bot has claimed, or fetch its tool."""
    claimed_evidence = {job.partition(" ")[2] for job in bot.list_other_jobs()}

    def compute_due_time(pair: tuple[Task, EvidenceSearch]) -> float:
        """Return the time of a task's last search, plus a penalty if its tool is not ready."""
        fetch_penalty = (
            _PICKUP_PENALTY_SECONDS
            if inventory.find_dropped_item(bot, pair[0].tool)
            else bot.config.truck_penalty
        )
        last_search_time = bot.blackboard.attempt_times.get(
            pair[0].evidence, bot.blackboard.room_selected_at - fetch_penalty / 2
        )
        return last_search_time + (0 if _is_tool_ready(bot, *pair) else fetch_penalty)

    for task, search in sorted(_iterate_tasks(bot), key=compute_due_time):
        if task.evidence in claimed_evidence:
            continue
        bot.state.job = f"{search.way} {task.evidence}"
        if _is_tool_ready(bot, task, search):
            if plan := bot.rules.hooked(WAYS)[search.way](bot, task):
                bot.blackboard.attempt_times[task.evidence] = bot.now
                return plan
        elif plan := _plan_tool_fetch(bot, task):
            return plan
    return None


def _plan_tool_fetch(bot: Me, task: Task) -> list[Step] | None:
    """Plan to obtain `task.tool`, unless it is deployed in the room or was used recently."""
    item = inventory.find_dropped_item(bot, task.tool)
    if item and item == find_deployed_item(bot, task.tool, task.room):
        return None
    if bot.now - bot.blackboard.attempt_times.get(task.evidence, -99) < 2 * _PICKUP_PENALTY_SECONDS:
        return None
    bot.state.job = f"fetch {task.evidence}"
    return inventory.plan_obtaining_tool(bot, task.tool)


def _plan_standby(bot: Me) -> list[Step] | None:
    """Plan to wait in the room nearest the suspected room, within hearing range."""
    if not (room_name := bot.blackboard.room):
        return [build_wait_step(1)]
    bot.state.idling = True
    is_in_nearest_neighbor = bot.state.room in room_inference.get_neighbors(bot.site, room_name)[:1]
    if is_in_nearest_neighbor and positioning.is_clear_of_passages(bot, bot.position):
        return [build_wait_step(2)]
    return [
        build_go_step(positioning.choose_position_outside(bot, room_name)),
        Step("face", room_inference.get_room_center(bot.site, room_name)),
        build_wait_step(1),
    ]


def setup(mod: Mod) -> None:
    """Register the table `searches` and the jobs `trace`, `evidence` and `stand_by`."""
    mod.table("searches", EvidenceSearch)
    mod.hook(JOBS, "trace", Job(50, _plan_sound_trace))
    mod.hook(JOBS, "evidence", Job(70, _plan_evidence_search))
    mod.hook(JOBS, "stand_by", Job(99, _plan_standby))
