"""Daily tasks when the system's date jumps."""

from datetime import timedelta
from itertools import product

import pytest

from game.base import load_rules
from game.career import tasks
from game.career.career import Career
from game.career.profile import Profile
from game.components.reward import DailyTaskDefinition
from tests.career.helpers import TEST_DATE


def open_career(day_offset):
    """Return the career as opened `day_offset` days after `TEST_DATE`."""
    return Career(load_rules(), [], lambda: TEST_DATE + timedelta(day_offset))


def get_new_tasks(day_offset):
    """Return the tasks that a new profile has `day_offset` days after `TEST_DATE`."""
    return tasks.select_daily_tasks(
        load_rules(), Profile(), TEST_DATE + timedelta(day_offset)
    ).tasks


def finish_tasks(profile):
    """Return `profile` with all its daily tasks completed and paid."""
    achievement_counts = {
        task.feat: 99 for task in load_rules().table(DailyTaskDefinition).values()
    }
    return tasks.advance_tasks(load_rules(), profile, achievement_counts)[0]


def test_one_start_with_the_clock_ahead_changes_nothing():
    open_career(400).update_profile(lambda profile: profile)
    assert [open_career(day).profile.tasks for day in (0, 1)] == [*map(get_new_tasks, (0, 1))]


@pytest.mark.parametrize("day_offset", [0, 1])
def test_tasks_finished_with_the_clock_ahead_do_not_block_the_real_date(day_offset):
    open_career(0).update_profile(finish_tasks)
    expected = [open_career(0).profile.tasks, get_new_tasks(1)][day_offset]
    open_career(400).update_profile(finish_tasks)
    assert open_career(day_offset).profile.tasks == expected


def test_setting_the_clock_back_brings_no_tasks_until_the_date_advances():
    open_career(400).update_profile(finish_tasks)
    completed_tasks = open_career(400).profile.tasks
    assert [open_career(day).profile.tasks for day in (5, 0, 0)] == [completed_tasks] * 3
    assert open_career(1).profile.tasks == get_new_tasks(1)


def test_no_order_of_dates_pays_a_date_twice():
    rules, offsets = load_rules(), (-1, 0, 1, 400)
    daily_pay = {
        (TEST_DATE + timedelta(day)).isoformat(): finish_tasks(
            Profile(tasks=get_new_tasks(day))
        ).money
        for day in offsets
    }
    for sequence in product(offsets, repeat=5):
        profile, paid_days = Profile(), set()
        for day in sequence:
            profile = finish_tasks(
                tasks.select_daily_tasks(rules, profile, TEST_DATE + timedelta(day))
            )
            paid_days.add(profile.day)
        assert profile.money == sum(daily_pay[day] for day in paid_days)


def test_the_history_is_bounded():
    profile = Profile()
    for day in range(tasks.MAX_TASK_HISTORY_DAYS + 5):
        profile = finish_tasks(
            tasks.select_daily_tasks(load_rules(), profile, TEST_DATE + timedelta(day))
        )
    assert len(profile.task_history) == tasks.MAX_TASK_HISTORY_DAYS
