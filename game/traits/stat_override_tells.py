"""Tells for the stat overrides of `Bends`.

Each tell is credited to every ghost type that overrides the stat in the same direction.
"""

from collections.abc import Iterable
from dataclasses import replace

from game.components.evidence import EvidenceSeen, Footprint, UltravioletPrint
from game.components.ghost import Decided
from game.components.hunt import HuntCooldown, Hunting, HuntRolled
from game.components.sanity import SanityChanged
from game.components.spatial import Facing, Position
from game.components.speech import Spoke
from game.components.tells import TellCooldowns
from game.components.tools import Answered, PouredSalt, Smudged
from game.engine.mod import Mod
from game.engine.stats import Stat
from game.engine.text import later
from game.engine.world import Entity, World
from game.systems.evidence.dots import DOTS_CAMERA_SHY
from game.systems.evidence.prints import ODD_PRINT_CHANCE
from game.systems.gear.incense import INCENSE_BLOCK
from game.systems.gear.microphone import SCREAM_CHANCE
from game.systems.gear.salt import TREADS_SALT, is_in_salt
from game.systems.gear.spirit_box import BREATHING, BREATHING_CHANCE
from game.systems.ghost.manifestation import TOUCH_COST
from game.systems.hunt.appearance import HUNT_AUDIBLE_RANGE
from game.systems.hunt.attempt import list_hunt_blockers
from game.systems.hunt.senses import VOICE_RANGE, compute_sensed_distance
from game.systems.queries import living_on_site, the_ghost
from game.traits.bends import Bends
from game.traits.tells import show_tell, watch_hunts
from game.traits.witnesses import build_footstep_noise, is_moving, who_hears, who_sees

# The direction of an override relative to the stat's base value.
_INCREASED, _DECREASED = 1, -1


def _get_base_value(world: World, stat: Stat[Entity]) -> float:
    """Return the ghost's value of `stat` before any modifier."""
    return stat.base(world, the_ghost(world))


def _has_override(world: World, trait: Bends | None, stat: Stat[Entity], direction: int) -> bool:
    """Return whether `trait` moves `stat` from its base value in `direction` (1 or -1)."""
    override = trait.stats.get(stat.name) if trait else None
    return override is not None and (override - _get_base_value(world, stat)) * direction > 0


def _show_override_tell(
    world: World,
    stat: Stat[Entity],
    direction: int,
    text: str,
    witnesses: Iterable[Entity],
    *,
    tell_id: str,
    **values: float,
) -> None:
    """Call `show_tell` if the ghost overrides `stat` in `direction`."""
    trait = world.find(the_ghost(world), Bends)
    if trait and _has_override(world, trait, stat, direction):
        show_tell(
            world,
            trait,
            text,
            witnesses,
            lambda other: _has_override(world, other, stat, direction),
            tell_id=tell_id,
            **values,
        )


def _on_smudged(world: World, _event: Smudged) -> None:
    """Record the time at which incense reached the ghost."""
    world.single(TellCooldowns).smudged_at = world.time


def _get_seconds_since_incense(world: World) -> float | None:
    """Return the seconds since incense last reached the ghost, or None if it never has."""
    smudged_at = world.single(TellCooldowns).smudged_at
    return None if smudged_at is None else world.time - smudged_at


def _on_decided(world: World, _event: Decided) -> None:
    """Show a tell if incense is the only hunt blocker well after its base duration.

    The cutoff is midway between the base duration and this ghost's.
    """
    ghost = the_ghost(world)
    if (seconds := _get_seconds_since_incense(world)) is None:
        return
    block_seconds = world.stat(INCENSE_BLOCK, ghost)
    is_overdue = (block_seconds + _get_base_value(world, INCENSE_BLOCK)) / 2 <= seconds
    is_blocked = world.time < world.get(ghost, HuntCooldown).smudged_until
    if is_overdue and is_blocked and len(list_hunt_blockers(world, ghost)) == 1:
        text = later("Sanity was low, yet {seconds} s after incense it still could not hunt.")
        _show_override_tell(
            world,
            INCENSE_BLOCK,
            _INCREASED,
            text,
            living_on_site(world),
            tell_id="long_incense_block",
            seconds=round(seconds),
        )


def _on_hunt_rolled(world: World, _event: HuntRolled) -> None:
    """Show a tell if a hunt begins within the base duration of the incense block."""
    seconds = _get_seconds_since_incense(world)
    if seconds is not None and seconds < _get_base_value(world, INCENSE_BLOCK):
        text = later("It hunted only {seconds} s after incense.")
        _show_override_tell(
            world,
            INCENSE_BLOCK,
            _DECREASED,
            text,
            living_on_site(world),
            tell_id="short_incense_block",
            seconds=int(seconds),
        )


def _on_sanity_changed(world: World, event: SanityChanged) -> None:
    """Show a tell if touching a manifestation cost more sanity than the base value."""
    if event.cause == "manifestation" and -event.by > _get_base_value(world, TOUCH_COST):
        text = later("Its touch took {cost} sanity, more than is usual.")
        _show_override_tell(
            world,
            TOUCH_COST,
            _INCREASED,
            text,
            [event.who],
            tell_id="high_touch_cost",
            cost=-event.by,
        )


def _on_answered(world: World, event: Answered) -> None:
    """Show a tell for heavy breathing on the spirit box or a scream on the microphone."""
    if event.answer == BREATHING:
        text = later("It answered the spirit box with heavy breathing.")
        _show_override_tell(
            world, BREATHING_CHANCE, _INCREASED, text, [event.who], tell_id="spirit_box_breathing"
        )
    elif event.answer == "scream":
        text = later("It screamed on the parabolic microphone.")
        _show_override_tell(
            world, SCREAM_CHANCE, _INCREASED, text, [event.who], tell_id="microphone_scream"
        )


def _on_evidence_seen(world: World, event: EvidenceSeen) -> None:
    """Show a tell for a camera-only D.O.T.S. sighting or a hand print with an extra finger."""
    if event.evidence == "dots":
        text = later("Its D.O.T.S. shape showed on camera alone, with nobody in its room.")
        _show_override_tell(
            world, DOTS_CAMERA_SHY, _INCREASED, text, [event.who], tell_id="camera_only_dots"
        )
    elif event.evidence == "ultraviolet" and any(
        uv_print.is_variant and position.point == event.at and not world.has(surface, Footprint)
        for surface, (uv_print, position) in world.query(UltravioletPrint, Position)
    ):
        text = later("It left a print with a finger too many.")
        _show_override_tell(
            world, ODD_PRINT_CHANCE, _INCREASED, text, [event.who], tell_id="extra_finger_print"
        )


def _on_spoke(world: World, event: Spoke) -> None:
    """Show a tell if the hunting ghost misses a voice within the base hearing range."""
    for ghost, hunt in world.each(Hunting):
        distance = compute_sensed_distance(world, ghost, event.who)
        is_in_lost_range = (
            world.stat(VOICE_RANGE, ghost) < distance <= _get_base_value(world, VOICE_RANGE)
        )
        if is_in_lost_range and not (hunt.grace or hunt.blind or hunt.prey):
            text = later("As it hunted, it did not hear a voice {metres} m away.")
            _show_override_tell(
                world,
                VOICE_RANGE,
                _DECREASED,
                text,
                [event.who],
                tell_id="short_voice_range",
                metres=distance,
            )


def _show_quiet_footsteps_tell(world: World, ghost: Entity, trait: Bends) -> None:
    """Show a tell to those who would hear footsteps of the base range, but do not hear these."""
    if _has_override(world, trait, HUNT_AUDIBLE_RANGE, _DECREASED) and is_moving(world, ghost):
        actual_noise = build_footstep_noise(world, ghost)
        base_noise = replace(actual_noise, range=_get_base_value(world, HUNT_AUDIBLE_RANGE))
        listeners = set(who_hears(world, actual_noise))
        witnesses = (
            investigator
            for investigator in who_hears(world, base_noise)
            if investigator not in listeners
        )
        text = later("It hunted in silence, near enough for any other's steps to be heard.")
        _show_override_tell(
            world, HUNT_AUDIBLE_RANGE, _DECREASED, text, witnesses, tell_id="quiet_footsteps"
        )


def _show_untrodden_salt_tell(world: World, ghost: Entity, trait: Bends) -> None:
    """Show a tell if `ghost` stands in salt without marking it."""
    if _has_override(world, trait, TREADS_SALT, _DECREASED):
        for _salt, (salt, position, facing) in world.query(PouredSalt, Position, Facing):
            if not salt.trodden and is_in_salt(world, ghost, salt, position, facing):
                text = later("It crossed salt and left no mark.")
                _show_override_tell(
                    world,
                    TREADS_SALT,
                    _DECREASED,
                    text,
                    who_sees(world, position.point),
                    tell_id="untrodden_salt",
                )


def setup(mod: Mod) -> None:
    """Register the event handlers and hunt observers that show the tells."""
    mod.on(Decided, _on_decided)
    mod.on(HuntRolled, _on_hunt_rolled)
    mod.on(Smudged, _on_smudged)
    mod.on(SanityChanged, _on_sanity_changed)
    mod.on(Answered, _on_answered)
    mod.on(EvidenceSeen, _on_evidence_seen)
    mod.on(Spoke, _on_spoke)
    watch_hunts(mod, Bends, _show_quiet_footsteps_tell)
    watch_hunts(mod, Bends, _show_untrodden_salt_tell)
