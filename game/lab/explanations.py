"""The output of `explain` for the paths that are not stats."""

from game.components.hunt import Hunting
from game.components.sanity import Sanity
from game.engine.text import _, format_number
from game.engine.world import Entity, World
from game.systems.hunt.attempt import HUNT_CHANCE, list_hunt_blockers
from game.systems.investigator.seats import get_seat_or_first
from game.systems.objectives.pay import compute_pay


def explain_sanity(world: World, investigator: Entity) -> str:
    """Return the sanity of `investigator` as its initial value plus the total of each cause."""
    sanity = world.get(investigator, Sanity)
    initial_sanity = sanity.value - sum(sanity.by_cause.values())
    terms = (
        f" {'-+'[change > 0]} {format_number(abs(change), '.4g')} {_(cause)}"
        for cause, change in sanity.by_cause.items()
    )
    current_text, initial_text = (
        format_number(sanity.value, ".4g"),
        format_number(initial_sanity, ".4g"),
    )
    return f"{current_text} = {initial_text} {_('at the start')}{''.join(terms)}"


def explain_hunting(world: World, ghost: Entity) -> str:
    """Return the remaining hunt time of `ghost`, or else what blocks a hunt, or else its chance."""
    if hunt := world.find(ghost, Hunting):
        return _("hunting, {left:.1f} s left", left=hunt.left)
    if blockers := list_hunt_blockers(world, ghost):
        return _("blocked: {reasons}", reasons="; ".join(blockers))
    return _("can hunt: {chance:.0%} at each decision", chance=world.stat(HUNT_CHANCE, ghost))


def explain_pay(world: World, subject: Entity) -> str:
    """Return the pay so far of the seat of `subject`, as its items times its multipliers."""
    pay = compute_pay(world, get_seat_or_first(world, subject))
    terms = " + ".join(f"{amount} {label}" for label, amount in pay.lines if amount) or "0"
    factors = "".join(f" × {factor:g} {label}" for label, factor in pay.factors)
    return f"{pay.total} = ({terms}){factors}"
