"""The fields behind the base game's lab paths."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from game.components.bots import Bot, BotBlackboard
from game.components.contract import ContractStatistics, Setup
from game.components.emf import ActivityGraph, EmfSource
from game.components.evidence import (
    EvidenceDefinition,
    UltravioletPrint,
    VisibleInDots,
    WitnessedEvidence,
)
from game.components.gear import Gear, Hands, Reading
from game.components.ghost import Ghost, GhostType, Manifesting
from game.components.hunt import HuntAppearance, Hunting
from game.components.investigator import Alive, Player, Unkillable
from game.components.light import Power, RoomLight, Switch
from game.components.reward import ObjectiveProgress, PhotoAlbum
from game.components.room import BlockedHidingArea, Door, SiteEntities, Temperature
from game.components.sanity import Sanity
from game.components.settings import CurrentWeather, Difficulty
from game.components.spatial import Facing, Name, Position
from game.engine import snapshot
from game.engine.mod import Mod
from game.engine.world import ROOT, Entity, World
from game.lab.explanations import explain_hunting, explain_pay, explain_sanity
from game.lab.grammar import ARGUMENTS, Argument
from game.lab.paths import PATHS, Field, list_paths, resolve_path, stat_field
from game.lab.setters import (
    change_ghost_type,
    set_age,
    set_imitated_type,
    set_sanity,
    set_setup_seconds,
    set_shy,
    set_team_sanity,
    set_temperature,
    set_unkillable,
    set_weather,
)
from game.systems.coop.leaving import get_leave_votes
from game.systems.evidence.journal import get_journal, get_seat_result, is_ghost_type_possible
from game.systems.evidence.stopwatch import get_stopwatch_seconds
from game.systems.gear.hands import get_gear_definition
from game.systems.ghost.decisions import ACTIVE_CHANCE, ACTIVITY
from game.systems.ghost.roaming import LONG_ROAM_CHANCE
from game.systems.hunt.attempt import HUNT_CHANCE, HUNT_THRESHOLD
from game.systems.hunt.lifecycle import HUNT_SECONDS
from game.systems.hunt.speed import HUNT_PACE, HUNT_SPEED
from game.systems.interactions.cube import CUBE_SIDE, in_cube
from game.systems.investigator.movement import WALK_SPEED
from game.systems.investigator.pings import list_active_pings
from game.systems.investigator.players import get_look
from game.systems.investigator.seats import get_seat_or_first
from game.systems.objectives.pay import compute_pay
from game.systems.queries import name_of, room_of
from game.systems.rooms.favorite import favorite_of, resolve_eligible_room, set_favorite_room
from game.systems.sanity.change import team_sanity
from game.systems.sanity.drain import DRAIN_RATE
from game.systems.sanity.monitor import get_displayed_sanity, get_displayed_team_sanity
from game.traits.ages import Ages
from game.traits.curses import Cursed
from game.traits.stalker import Stalker


def _build_component_field[C](component_type: type[C], get_value: Callable[[C], object]) -> Field:
    """Return a read-only field of `get_value` on the subject's component, or None without one."""

    def read_component(world: World, subject: Entity) -> object:
        """Return `get_value` of the component of `subject`, or None if it has none."""
        component = world.find(subject, component_type)
        return None if component is None else get_value(component)

    return Field(read_component)


def _build_singleton_field[C](component_type: type[C], get_value: Callable[[C], object]) -> Field:
    """Return a read-only field of `get_value` on a singleton, or None while that is absent."""
    field = _build_component_field(component_type, get_value)
    return Field(lambda world, _subject: field.get(world, ROOT))


def _build_presence_getter(component_type: type[Any]) -> Callable[[World, Entity], bool]:
    """Return a getter of whether the subject has a component of `component_type`."""
    return lambda world, subject: world.has(subject, component_type)


def _get_room_name(world: World, body: Entity) -> str | None:
    """Return the name of the room that `body` is in, or None outside every room."""
    room = room_of(world, body)
    return name_of(world, room) if room else None


def _build_held_item_field[C](component_type: type[C], get_value: Callable[[C], object]) -> Field:
    """Return a read-only field of `get_value` on a component of the subject's held item."""

    def read_held_item(world: World, investigator: Entity) -> object:
        """Return `get_value` for the item that `investigator` holds, or None for an empty hand."""
        item = world.get(investigator, Hands).held
        return get_value(world.get(item, component_type)) if item else None

    return Field(read_held_item)


def _get_target_name(world: World, ghost: Entity) -> str | None:
    """Return the name of the investigator that `ghost` stalks, or None."""
    trait = world.find(ghost, Stalker)
    return name_of(world, trait.target) if trait and trait.target else None


def _is_visible(world: World, ghost: Entity) -> bool:
    """Return whether `ghost` is in the visible phase of a hunt's blink."""
    appearance = world.find(ghost, HuntAppearance)
    return appearance is not None and appearance.visible


def _is_blinded(world: World, ghost: Entity) -> bool:
    """Return whether `ghost` is hunting and blinded."""
    hunt = world.find(ghost, Hunting)
    return hunt is not None and bool(hunt.blind)


def _get_monitor_activity(world: World, _ghost: Entity) -> int | None:
    """Return the latest value of the activity monitor, or None if it is broken."""
    is_working = world.given(Difficulty).activity_monitor
    return world.single(ActivityGraph).values[-1] if is_working else None


def _list_emf_levels(world: World) -> list[int]:
    """Return the level of each active EMF source."""
    return [source.level for _entity, source in world.each(EmfSource)]


def _build_position_fields(prefix: str) -> dict[str, Field]:
    """Return the fields `prefix.x`, `prefix.y` and `prefix.floor`."""
    return {
        f"{prefix}.x": _build_component_field(Position, lambda position: position.x),
        f"{prefix}.y": _build_component_field(Position, lambda position: position.y),
        f"{prefix}.floor": _build_component_field(Position, lambda position: position.floor),
    }


def _is_verdict_correct(world: World, subject: Entity) -> bool | None:
    """Return whether the seat of `subject` named the ghost, or None until the contract ends."""
    result = get_seat_result(world, get_seat_or_first(world, subject))
    return result.correct if result else None


def _list_possible_types(world: World, subject: Entity) -> list[str]:
    """Return the ids of the ghost types that the journal of `subject` does not rule out."""
    type_ids = world.table(GhostType)
    return [type_id for type_id in type_ids if is_ghost_type_possible(world, type_id, subject)]


# Each is a path of the local seat, and also a path of any investigator.
_CORRECT_FIELD = Field(_is_verdict_correct)
_PICK_FIELD = Field(lambda world, subject: get_journal(world, subject).pick)
_GHOSTS_FIELD = Field(_list_possible_types)
_PAY_FIELD = Field(
    lambda world, subject: compute_pay(world, get_seat_or_first(world, subject)).total,
    explain=explain_pay,
)

FIELDS = {
    "time": Field(lambda world, _ghost: world.time),
    "hash": Field(lambda world, _ghost: snapshot.compute_world_hash(world)),
    "interactions": _build_singleton_field(
        ContractStatistics, lambda statistics: statistics.interactions
    ),
    "manifestations": _build_singleton_field(
        ContractStatistics, lambda statistics: statistics.manifestations
    ),
    "hunts": _build_singleton_field(ContractStatistics, lambda statistics: statistics.hunts),
    "power": _build_singleton_field(Power, lambda power: power.on),
    "setup.left": Field(
        _build_singleton_field(Setup, lambda setup: setup.left).get, set_setup_seconds
    ),
    "result.correct": _CORRECT_FIELD,
    "journal.pick": _PICK_FIELD,
    "journal.ghosts": _GHOSTS_FIELD,
    "room.ROOM.lit": _build_component_field(RoomLight, lambda light: light.share),
    "room.ROOM.temperature": Field(
        _build_component_field(Temperature, lambda temperature: temperature.degrees).get,
        set_temperature,
    ),
    "door.DOOR.open": _build_component_field(Door, lambda door: door.openness),
    "door.DOOR.locked": _build_component_field(Door, lambda door: door.locked),
    "switch.SWITCH.on": _build_component_field(Switch, lambda switch: switch.on),
    **_build_position_fields("object.OBJECT"),
    "object.OBJECT.print": Field(_build_presence_getter(UltravioletPrint)),
    "WHO.sanity": Field(
        _build_component_field(Sanity, lambda sanity: sanity.value).get, set_sanity, explain_sanity
    ),
    "WHO.drain": stat_field(DRAIN_RATE),
    "WHO.speed": stat_field(WALK_SPEED),
    "WHO.reading": _build_held_item_field(Reading, lambda reading: reading.value),
    "WHO.holding": _build_held_item_field(Gear, lambda gear: gear.kind),
    "WHO.seen": Field(
        lambda world, investigator: list(world.get(investigator, WitnessedEvidence).times)
    ),
    "WHO.cursed": Field(_build_presence_getter(Cursed)),
    "WHO.alive": Field(_build_presence_getter(Alive)),
    "WHO.unkillable": Field(_build_presence_getter(Unkillable), set_unkillable),
    "WHO.room": Field(_get_room_name),
    "WHO.facing": _build_component_field(Facing, lambda facing: facing.degrees),
    **_build_position_fields("WHO"),
    "WHO.name": _build_component_field(Player, lambda player: player.name),
    "WHO.present": _build_component_field(Player, lambda player: player.is_present),
    "WHO.look": Field(get_look),
    "WHO.pick": _PICK_FIELD,
    "WHO.ghosts": _GHOSTS_FIELD,
    "WHO.correct": _CORRECT_FIELD,
    "WHO.pay": _PAY_FIELD,
    "WHO.voted": Field(lambda world, investigator: investigator in get_leave_votes(world).voted),
    "pings": Field(
        lambda world, _ghost: [name_of(world, ping.who) for ping in list_active_pings(world)]
    ),
    "WHO.job": _build_component_field(Bot, lambda bot: bot.job),
    "bots.room": _build_singleton_field(BotBlackboard, lambda blackboard: blackboard.room),
    "bots.guess": _build_singleton_field(BotBlackboard, lambda blackboard: blackboard.best_guess),
    "bots.found": _build_singleton_field(BotBlackboard, lambda blackboard: blackboard.found),
    "team.sanity": Field(
        lambda world, _ghost: team_sanity(world) if world.each(Alive) else None, set_team_sanity
    ),
    "monitor.team": Field(lambda world, _ghost: get_displayed_team_sanity(world)),
    "monitor.activity": Field(_get_monitor_activity),
    "monitor.WHO.sanity": Field(get_displayed_sanity),
    "ghost.type": Field(
        _build_component_field(Ghost, lambda ghost: ghost.type).get, change_ghost_type
    ),
    "ghost.evidence": _build_component_field(Ghost, lambda ghost: ghost.evidence),
    "ghost.room": Field(_get_room_name),
    "ghost.favorite": Field(
        lambda world, _ghost: name_of(world, favorite_of(world)),
        lambda world, _ghost, token: set_favorite_room(world, resolve_eligible_room(world, token)),
    ),
    **_build_position_fields("ghost"),
    "ghost.hunting": Field(_build_presence_getter(Hunting), explain=explain_hunting),
    "ghost.manifesting": Field(_build_presence_getter(Manifesting)),
    "ghost.threshold": stat_field(HUNT_THRESHOLD),
    "ghost.speed": stat_field(HUNT_SPEED),
    "ghost.pace": stat_field(HUNT_PACE),
    "ghost.name": _build_component_field(Ghost, lambda ghost: ghost.name),
    "ghost.shy": Field(_build_component_field(Ghost, lambda ghost: ghost.shy).get, set_shy),
    "ghost.acts_as": Field(
        _build_component_field(Ghost, lambda ghost: ghost.acts_as).get, set_imitated_type
    ),
    "ghost.manifestation": _build_component_field(
        Manifesting, lambda manifestation: manifestation.kind
    ),
    "ghost.visible": Field(_is_visible),
    "ghost.blind": Field(_is_blinded),
    "ghost.in_dots": Field(_build_presence_getter(VisibleInDots)),
    "ghost.age": Field(_build_component_field(Ages, lambda trait: trait.age).get, set_age),
    "ghost.target": Field(_get_target_name),
    "weather": Field(
        _build_singleton_field(CurrentWeather, lambda current: current.weather).get, set_weather
    ),
    "objectives": _build_singleton_field(ObjectiveProgress, lambda progress: progress.objectives),
    "feats": Field(lambda world, _ghost: list(world.single(ObjectiveProgress).achievement_counts)),
    "photos": Field(
        lambda world, _ghost: [
            f"{photo.kind}:{photo.stars}" for photo in world.single(PhotoAlbum).photos
        ]
    ),
    "possessions": Field(
        lambda world, _ghost: [
            name_of(world, entity)
            for entity, _gear in world.each(Gear)
            if get_gear_definition(world, entity).cursed
        ]
    ),
    "hiding.blocked": Field(
        lambda world, _ghost: [
            name_of(world, entity) for entity, _blocked in world.each(BlockedHidingArea)
        ]
    ),
    "result.pay": _PAY_FIELD,
    "ghost.hunt_seconds": stat_field(HUNT_SECONDS),
    **_build_position_fields("gear.GEAR"),
    "stopwatch": Field(get_stopwatch_seconds),
    "gear.GEAR.reading": _build_component_field(Reading, lambda reading: reading.value),
    "gear.GEAR.state": _build_component_field(Gear, lambda gear: gear.state),
    "ghost.activity": stat_field(ACTIVITY),
    "ghost.active_chance": stat_field(ACTIVE_CHANCE),
    "ghost.hunt_chance": stat_field(HUNT_CHANCE),
    "ghost.long_roam_chance": stat_field(LONG_ROAM_CHANCE),
    "ghost.cube": stat_field(CUBE_SIDE),
    "ghost.reach": Field(
        lambda world, ghost: [name_of(world, entity) for entity in in_cube(world, ghost)]
    ),
    "emf.count": Field(lambda world, _ghost: len(_list_emf_levels(world))),
    "emf.max": Field(lambda world, _ghost: max(_list_emf_levels(world), default=0)),
}


_PER_SEAT_PATHS = ("result.correct", "result.pay", "journal.pick", "journal.ghosts", "stopwatch")
_PATHS_BY_NAME_GETTER: dict[Callable[[World], Collection[str]], tuple[str, ...]] = {
    lambda world: world.table(EvidenceDefinition): ("ghost.evidence", "WHO.seen", "bots.found"),
    lambda world: world.table(GhostType): (
        "ghost.type",
        "ghost.acts_as",
        "journal.ghosts",
        "journal.pick",
        "WHO.pick",
        "WHO.ghosts",
        "bots.guess",
    ),
    lambda world: world.single(SiteEntities).rooms: ("WHO.room", "ghost.room", "ghost.favorite"),
    lambda world: [name.text for _entity, name in world.each(Name)]: ("ghost.reach",),
}


def setup(mod: Mod) -> None:
    """Register the PATH argument and every path in `FIELDS`."""
    mod.hook(ARGUMENTS, "PATH", Argument(resolve_path, list_paths))
    name_getters = {
        path: get_names for get_names, paths in _PATHS_BY_NAME_GETTER.items() for path in paths
    }
    for path, field in FIELDS.items():
        mod.hook(
            PATHS,
            path,
            replace(field, names=name_getters.get(path), is_per_seat=path in _PER_SEAT_PATHS),
        )
