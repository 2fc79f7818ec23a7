"""Leaving the site: at once, or in a shared contract by a vote of the players."""

from typing import NamedTuple

from game.components.contract import ContractResult, LeaveVote, LeaveVoteChanged
from game.components.cursed import Revived
from game.components.evidence import Ignition
from game.components.investigator import Alive, BotSeated, Death, PlayerSeated, Refused
from game.engine.mod import Mod
from game.engine.system import Phase, System
from game.engine.text import _, later
from game.engine.world import ROOT, Entity, World
from game.systems.evidence.journal import can_end_contract, submit_journals
from game.systems.investigator.actions import ACTIONS, Verb
from game.systems.investigator.manual_interaction import HANDLES, Handle
from game.systems.investigator.players import is_shared, list_voters
from game.systems.queries import is_in_truck


class LeaveVotes(NamedTuple):
    """The investigators who have `voted` to leave, and the `voters` who all must."""

    voted: list[Entity]
    voters: list[Entity]


def get_leave_votes(world: World) -> LeaveVotes:
    """Return the state of the vote. Both lists are empty if no `Player` is present."""
    voters = list_voters(world)
    return LeaveVotes([voter for voter in voters if _has_valid_vote(world, voter)], voters)


def _can_vote_from_position(world: World, voter: Entity) -> bool:
    """Return whether `voter` is in the truck or dead."""
    return not world.has(voter, Alive) or is_in_truck(world, voter)


def _has_valid_vote(world: World, voter: Entity) -> bool:
    """Return whether `voter` has a `LeaveVote` that counts at their current position."""
    return world.has(voter, LeaveVote) and _can_vote_from_position(world, voter)


def _emit_vote_change(world: World, investigator: Entity) -> None:
    """Emit `LeaveVoteChanged` for the current vote of `investigator`."""
    voted, voters = get_leave_votes(world)
    world.emit(LeaveVoteChanged(investigator, investigator in voted, len(voted), len(voters)))


def _withdraw_vote(world: World, investigator: Entity) -> None:
    """Remove the vote of `investigator`, if there is one."""
    if world.has(investigator, LeaveVote):
        world.remove(investigator, LeaveVote)
        _emit_vote_change(world, investigator)


def _withdraw_stale_votes(world: World) -> None:
    """Withdraw the votes that do not count, or all if only players who voted are left.

    A death or a short outage thus never ends the contract for a player who has not chosen.
    """
    if world.has(ROOT, ContractResult):
        return
    voted, voters = get_leave_votes(world)
    for investigator, _vote in world.each(LeaveVote):
        if investigator not in voted or voted == voters:
            _withdraw_vote(world, investigator)


def _leave_site(world: World, investigator: Entity, _ignition: Entity | None = None) -> None:
    """Cast the vote of `investigator`, or end the contract if no `Player` is present."""
    if not can_end_contract(world, investigator):
        reason = (
            later("Only the players vote on leaving.")
            if world.has(investigator, Alive)
            else later("The dead cannot leave while a teammate lives.")
        )
        world.emit(Refused(investigator, reason))
    elif not list_voters(world):
        submit_journals(world)
    elif not _can_vote_from_position(world, investigator):
        world.emit(Refused(investigator, later("Get in the truck to vote on leaving.")))
    elif world.has(investigator, LeaveVote):
        world.emit(Refused(investigator, later("You have already voted to leave.")))
    else:
        world.add(investigator, LeaveVote())
        _emit_vote_change(world, investigator)
        voted, voters = get_leave_votes(world)
        if voted == voters:
            submit_journals(world)


def _stay_on_site(world: World, investigator: Entity) -> None:
    """Withdraw the vote of `investigator`, or emit `Refused` if there is none."""
    if not world.has(investigator, LeaveVote):
        world.emit(Refused(investigator, later("You have not voted to leave.")))
    _withdraw_vote(world, investigator)


class VoteWithdrawal(System):
    """Withdraws the vote of each living player who has left the truck."""

    phase = Phase.ROOMS
    period = 0.2
    derives = True

    def process(self, dt: float) -> None:
        if self.world.each(LeaveVote):
            _withdraw_stale_votes(self.world)


def _on_voters_changed(world: World, event: Death | Revived | PlayerSeated | BotSeated) -> None:
    """Withdraw the vote of the investigator in `event`, and any that became stale."""
    _withdraw_vote(world, event.who)
    _withdraw_stale_votes(world)


def _get_ignition_prompt(world: World, _ignition: Entity) -> str:
    """Return the translated prompt of the ignition."""
    return _("Vote to leave") if is_shared(world) else _("Drive away")


def setup(mod: Mod) -> None:
    """Register the `leave` and `stay` actions, the ignition's handle and the vote's handlers."""
    mod.systems(VoteWithdrawal)
    mod.on(Death, _on_voters_changed)
    mod.on(Revived, _on_voters_changed)
    mod.on(PlayerSeated, _on_voters_changed)
    mod.on(BotSeated, _on_voters_changed)
    mod.hook(ACTIONS, "leave", Verb(_leave_site, when_dead=True))
    mod.hook(ACTIONS, "stay", Verb(_stay_on_site, when_dead=True))
    mod.hook(
        HANDLES,
        "ignition",
        Handle(
            Ignition,
            _get_ignition_prompt,
            _leave_site,
            lambda world, investigator, _ignition: can_end_contract(world, investigator),
            for_the_dead=True,
        ),
    )
