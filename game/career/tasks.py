"""Selection and progress of the daily tasks."""

from collections.abc import Mapping
from datetime import date

from game.career.profile import Profile
from game.components.reward import CareerConfig, DailyTaskDefinition
from game.engine.rng import RandomState
from game.engine.rules import Rules

MAX_TASK_HISTORY_DAYS = 100


def select_daily_tasks(rules: Rules, profile: Profile, day: date) -> Profile:
    """Return `profile` with the tasks that apply when the local date is `day`.

    Progress is stored by date, so returning to a date does not pay its tasks again. Setting the
    clock back keeps tasks that have progress, but only until the date next advances.
    """
    today = day.isoformat()
    if today == profile.day:
        return profile.copy_with(clock_set_back_to="")
    if today not in profile.task_history and _is_clock_set_back(profile, today):
        return profile.copy_with(clock_set_back_to=today)
    history = dict(profile.task_history)
    progress = history.pop(today, None) or _sample_tasks(rules, day)
    if any(profile.tasks.values()):
        history[profile.day] = profile.tasks
    history = dict(list(history.items())[-MAX_TASK_HISTORY_DAYS:])
    return profile.copy_with(day=today, tasks=progress, task_history=history, clock_set_back_to="")


def _is_clock_set_back(profile: Profile, today: str) -> bool:
    """Return whether `today` would replace tasks with progress although no day has passed."""
    previous_day = next(reversed(profile.task_history), today)
    was_clock_ahead = previous_day < today < profile.day
    return (
        any(profile.tasks.values())
        and today <= (profile.clock_set_back_to or profile.day)
        and not was_clock_ahead
    )


def _sample_tasks(rules: Rules, day: date) -> dict[str, int]:
    """Return zero progress for each task of `day`. The date seeds the random selection."""
    candidates, rng = (
        list(rules.table(DailyTaskDefinition)),
        RandomState(day.toordinal()).get_stream("tasks"),
    )
    task_count = min(len(candidates), rules.figures[CareerConfig].daily_tasks)
    task_ids = [candidates.pop(rng.integer(0, len(candidates) - 1)) for _index in range(task_count)]
    return dict.fromkeys(task_ids, 0)


def advance_tasks(
    rules: Rules, profile: Profile, achievement_counts: Mapping[str, int]
) -> tuple[Profile, list[DailyTaskDefinition]]:
    """Add `achievement_counts` to the task progress of `profile`.

    Returns the new profile, which includes the money and XP of the newly completed tasks, and those
    tasks.
    """
    progress, completed_tasks = dict(profile.tasks), []
    for task_id, current_count in profile.tasks.items():
        if (task := rules.table(DailyTaskDefinition).get(task_id)) and current_count < task.count:
            progress[task_id] = min(
                task.count, current_count + achievement_counts.get(task.feat, 0)
            )
            completed_tasks += [task] * (progress[task_id] == task.count)
    pay = sum(task.pay for task in completed_tasks)
    return profile.copy_with(
        tasks=progress, money=profile.money + pay, xp=profile.xp + pay
    ), completed_tasks
