"""The effect and the penalty of each monkey paw wish."""

import math

from game.components.cursed import (
    CurseConfig,
    CurseEffects,
    Dazed,
    Dimmed,
    Dulled,
    Exposed,
    PendingCursedHunt,
    SealedDoor,
)
from game.components.evidence import EvidenceDefinition
from game.components.ghost import Ghost, GhostAiState, GhostType
from game.components.hunt import Hunting
from game.components.light import Power
from game.components.room import BlockedHidingArea, Door, SiteEntities
from game.components.sanity import Sanity
from game.components.spatial import Position
from game.engine.mod import Mod
from game.engine.text import later
from game.engine.world import Entity, World
from game.site.site import Site
from game.systems.cursed.curse import FATES, boost_ghost_activity, cursed_hunt
from game.systems.cursed.monkey_paw import WISH_PRECONDITIONS
from game.systems.cursed.revival import find_dead_investigators, revive_investigator
from game.systems.cursed.status_effects import seal_doors
from game.systems.cursed.summoning import summon_ghost
from game.systems.evidence.journal import get_journal, set_evidence_mark
from game.systems.ghost.manifestation import end_manifestation
from game.systems.ghost.manifestation_effects import burst_bulbs
from game.systems.ghost.roaming import confine_ghost
from game.systems.ghost.walking import teleport
from game.systems.hunt.lifecycle import end_hunt
from game.systems.investigator.team import kill
from game.systems.lights.power import set_power
from game.systems.queries import name_of, place_of, room_at, room_of, the_ghost
from game.systems.rooms.doors import find_room_doors, get_doorway
from game.systems.rooms.favorite import favorite_of, set_favorite_room, spot_in
from game.systems.sanity.change import change_sanity


def _find_exit_doors(world: World) -> list[Entity]:
    """Return the site's exit doors."""
    return [door for door, _state in world.each(Door) if get_doorway(world, door).exit]


def _grant_see_wish(world: World, investigator: Entity) -> None:
    """Summon the ghost, schedule a cursed hunt, and dim the wisher's vision until it ends."""
    seconds = world.given(CurseConfig).summoned_seconds
    summon_ghost(world, the_ghost(world), investigator, seconds)
    world.spawn(PendingCursedHunt(seconds))
    world.add(investigator, Dimmed())


def _grant_activity_wish(world: World, _investigator: Entity) -> None:
    """Boost ghost activity and seal the exits for `activity_seconds`, and break the breaker."""
    seconds = world.given(CurseConfig).activity_seconds
    boost_ghost_activity(world, seconds)
    set_power(world, False)
    world.single(Power).broken = True
    seal_doors(world, _find_exit_doors(world), seconds)


def _grant_trap_wish(world: World, investigator: Entity) -> None:
    """Confine the ghost and seal the wisher's room for `trap_seconds`, then start a cursed hunt.

    With probability `trap_late_chance`, the doors stay sealed through the hunt's grace period.
    """
    ghost, config = the_ghost(world), world.given(CurseConfig)
    if world.has(ghost, Hunting):
        end_hunt(world, ghost)
    end_manifestation(world, ghost)
    confine_ghost(world, ghost, config.trap_seconds)
    world.get(ghost, GhostAiState).decision_timer = config.trap_seconds + config.hunt_grace
    opens_late = world.random("wishes").chance(config.trap_late_chance)
    seal_doors(
        world,
        find_room_doors(world, room_of(world, investigator)),
        config.trap_seconds + opens_late * config.hunt_grace,
    )
    world.spawn(PendingCursedHunt(config.trap_seconds))


def _grant_sanity_wish(world: World, _investigator: Entity) -> None:
    """Set everyone's sanity to `wished_sanity`, increase the drain, and move the favorite room."""
    for teammate, sanity in world.each(Sanity):
        change_sanity(
            world, teammate, world.given(CurseConfig).wished_sanity - sanity.value, "wish"
        )
    world.single(CurseEffects).faster_drain = True
    rooms = (
        world.single(SiteEntities).rooms[name] for name in world.given(Site).favorite_candidates
    )
    if other_rooms := [room for room in rooms if room != favorite_of(world)]:
        set_favorite_room(world, world.random("wishes").choice(other_rooms))


def _grant_safety_wish(world: World, investigator: Entity) -> None:
    """Unblock the nearest hiding area, burst its room's bulbs, and make the wisher `Exposed`.

    If no hiding area is blocked, the bulbs in the wisher's room burst.
    """
    position, room = place_of(world, investigator), room_of(world, investigator)
    blockers = [
        (
            blocker_position.floor != position.floor,
            math.dist(blocker_position.point[:2], position[:2]),
            blocker,
        )
        for blocker, (_blocked, blocker_position) in world.query(BlockedHidingArea, Position)
    ]
    if blockers:
        room = room_at(world, place_of(world, min(blockers)[2]))
        world.delete(min(blockers)[2])
    if room:
        burst_bulbs(world, room)
    world.add(investigator, Exposed())


def _grant_leave_wish(world: World, investigator: Entity) -> None:
    """Unlock the exits, and daze and slow the wisher for `daze_seconds`."""
    for door in _find_exit_doors(world):
        world.remove(door, SealedDoor)
        world.get(door, Door).locked = False
    seconds = world.given(CurseConfig).daze_seconds
    world.add(investigator, Dazed(seconds, seconds, slows_movement=True))


def _grant_life_wish(world: World, investigator: Entity) -> None:
    """Revive the earliest casualty, and kill the wisher with probability `life_price_chance`."""
    revive_investigator(world, find_dead_investigators(world)[0])
    if world.random("wishes").chance(world.given(CurseConfig).life_price_chance):
        kill(world, investigator)


def _grant_knowledge_wish(world: World, investigator: Entity) -> None:
    """Mark one evidence that the ghost lacks as absent, dull the wisher, and start a cursed hunt.

    If possible, the ghost first moves to the farthest of three random points in the wisher's room.
    """
    ghost, marks = the_ghost(world), get_journal(world, investigator).marks
    identity = world.get(ghost, Ghost)
    protected_evidence = (*identity.fakes, *world.table(GhostType)[identity.type].evidence)
    if absent_evidence := [
        evidence_id
        for evidence_id in world.table(EvidenceDefinition)
        if evidence_id not in protected_evidence and marks.get(evidence_id, True)
    ]:
        set_evidence_mark(
            world, investigator, world.random("wishes").choice(absent_evidence), False
        )
    world.add(investigator, Dulled())
    room = room_of(world, investigator)
    if (
        room
        and name_of(world, room) in world.given(Site).room_samplers
        and not world.has(ghost, Hunting)
    ):
        candidates = [spot_in(world, room) for _attempt in range(3)]
        teleport(
            world,
            ghost,
            max(
                candidates,
                key=lambda position: math.dist(position[:2], place_of(world, investigator)[:2]),
            ),
        )
    cursed_hunt(world)


def _grant_weather_wish(world: World, investigator: Entity) -> None:
    """Charge `weather_cost` sanity and daze the wisher. The paw itself changes the weather."""
    config = world.given(CurseConfig)
    change_sanity(world, investigator, -config.weather_cost, "wish")
    world.add(investigator, Dazed(config.daze_seconds, config.daze_seconds))


def _get_life_refusal(world: World, _investigator: Entity) -> str | None:
    """Return the reason to refuse the life wish if nobody is dead, or None."""
    return None if find_dead_investigators(world) else later("Nobody is dead.")


def _get_weather_refusal(world: World, investigator: Entity) -> str | None:
    """Return the reason to refuse a weather wish if sanity is below its cost, or None."""
    can_afford = world.get(investigator, Sanity).value >= world.given(CurseConfig).weather_cost
    return None if can_afford else later("You have too little sanity to pay for that.")


def setup(mod: Mod) -> None:
    """Register the effect of each wish, and the preconditions of those that have one."""
    mod.hook(FATES, "see", _grant_see_wish)
    mod.hook(FATES, "activity", _grant_activity_wish)
    mod.hook(FATES, "trap", _grant_trap_wish)
    mod.hook(FATES, "sanity", _grant_sanity_wish)
    mod.hook(FATES, "safety", _grant_safety_wish)
    mod.hook(FATES, "leave", _grant_leave_wish)
    mod.hook(FATES, "life", _grant_life_wish)
    mod.hook(FATES, "knowledge", _grant_knowledge_wish)
    mod.hook(FATES, "weather", _grant_weather_wish)
    mod.hook(WISH_PRECONDITIONS, "life", _get_life_refusal)
    mod.hook(WISH_PRECONDITIONS, "weather", _get_weather_refusal)
