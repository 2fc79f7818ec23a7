"""The job that ends a contract. Bots submit a verdict only on a team with no human player."""

from game.bots import positioning
from game.bots.interface import Me
from game.bots.jobs import JOBS, Job, orders
from game.bots.steps import STEPS, build_go_step, get_step_seconds
from game.components.bots import Step
from game.engine.mod import Mod

_BOARDING_TIMEOUT_SECONDS = 60.0


def is_investigation_finished(bot: Me) -> bool:
    """Return whether the bots are confident, or a team of only bots has reached its timeout."""
    start_time, timeout_seconds = (
        bot.blackboard.start_time or 0.0,
        bot.config.patience[bot.site.plan.size],
    )
    return bot.blackboard.is_confident or (
        not bot.has_human_teammates and bot.now - start_time > timeout_seconds
    )


def submit_verdict(bot: Me) -> None:
    """Mark the found evidence and the likeliest ghost type in the journal, and leave."""
    for evidence_id in bot.blackboard.found:
        bot.press_key("mark", evidence_id, "found")
    bot.press_key("pick", *filter(None, [bot.blackboard.best_guess]))
    bot.press_key("leave")


def _plan_departure(bot: Me) -> list[Step] | None:
    """Once the investigation is finished, plan to drive away, or to follow a human player."""
    if not is_investigation_finished(bot):
        return None
    if not bot.has_human_teammates:
        return [
            build_go_step(positioning.get_truck_position(bot)),
            Step("drive_away", seconds=_BOARDING_TIMEOUT_SECONDS),
        ]
    player_positions = [
        teammate.position for teammate in bot.list_teammates() if not teammate.bot_state
    ]
    if bot.is_contract_shared:
        player_positions.sort(
            key=lambda position: bot.pathfinder.estimate_distance(bot.position, position)
        )
    return orders.plan_following(bot, player_positions[0]) if player_positions else None


def _run_drive_away_step(bot: Me, step: Step) -> bool:
    """Submit the verdict once everyone is in the truck, or after `step.seconds`."""
    is_everyone_aboard = all(
        bot.site.truck.contains_point(teammate.position) for teammate in bot.list_teammates()
    )
    if bot.has_human_teammates or not is_investigation_finished(bot):
        return True
    if is_everyone_aboard or get_step_seconds(bot) >= step.seconds:
        submit_verdict(bot)
    return False


def setup(mod: Mod) -> None:
    """Register the job `leave` and its step."""
    mod.hook(JOBS, "leave", Job(30, _plan_departure))
    mod.hook(STEPS, "drive_away", _run_drive_away_step)
