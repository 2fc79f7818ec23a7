"""The public API for mods. It only re-exports names, and does not import pygame."""

from game.bots.interface import Me
from game.bots.jobs import JOBS, Job
from game.bots.steps import STEPS
from game.bots.ways import WAYS, Task
from game.components.bots import Bot, CalledOut, Step
from game.components.contract import ContractEnded, ContractStarted, LeaveVoteChanged, Setup
from game.components.cursed import CardDrawn, PossessionUsed
from game.components.emf import EmfSource
from game.components.evidence import EvidenceSeen
from game.components.gear import (
    Electronic,
    Gear,
    GearAdjusted,
    GearBrought,
    GearGiven,
    GearUsed,
    Hands,
    Reading,
)
from game.components.ghost import (
    Decided,
    Ghost,
    GhostType,
    Manifested,
    Manifesting,
    PowerTried,
    TraitsChanged,
)
from game.components.hunt import HuntEnded, Hunting, HuntStarted
from game.components.interaction import Interaction
from game.components.investigator import (
    Alive,
    BotSeated,
    Death,
    Investigator,
    Keys,
    Legs,
    Pinged,
    Player,
    PlayerSeated,
    Refused,
)
from game.components.light import Power, RoomLight, Switched
from game.components.noise import Noise
from game.components.reward import Photographed
from game.components.room import DoorMoved, FavoriteChanged, InRoom, Room, Temperature
from game.components.sanity import Sanity, SanityChanged
from game.components.settings import Difficulty
from game.components.spatial import Facing, Name, Position, Sprite, Thing
from game.components.speech import Spoke
from game.components.tells import TellShown
from game.components.tools import SaltTrodden, Smudged
from game.engine.clock import count_down
from game.engine.component import component
from game.engine.errors import BadInput
from game.engine.events import Event
from game.engine.geometry import Point
from game.engine.ids import refers_to
from game.engine.mod import Mod
from game.engine.rules import Data, Hook, Rules
from game.engine.stats import Stat, constant, figure
from game.engine.system import Phase, System
from game.engine.text import _, counted, later
from game.engine.world import ROOT, Entity, World
from game.lab.grammar import add_commands, command
from game.lab.paths import PATHS, Field, stat_field
from game.lab.session import Session
from game.modding.loader import ModSource
from game.render_layers.canvas import LAYERS, Canvas
from game.site.site import Site
from game.systems.coop.leaving import get_leave_votes
from game.systems.cursed.curse import FATES, cursed_hunt, may_use, pay_price
from game.systems.emf.sources import leave_emf
from game.systems.evidence.journal import get_journal, get_seat_result
from game.systems.gear.giving import find_give_recipient
from game.systems.gear.hands import use_up
from game.systems.gear.readout import DIALS, Dial, Readout
from game.systems.gear_state import is_working
from game.systems.ghost.decisions import ACTIVITY, DEEDS, URGES
from game.systems.ghost.manifestation import manifest
from game.systems.ghost.walking import teleport, walk_to
from game.systems.hearing import make_noise
from game.systems.hunt.attempt import (
    HINDRANCES,
    HUNT_CHANCE,
    HUNT_THRESHOLD,
    WARDS,
    Ward,
    attempt_hunt,
)
from game.systems.hunt.lifecycle import HUNT_COOLDOWN, HUNT_SECONDS
from game.systems.hunt.speed import HUNT_PACE, HUNT_SPEED
from game.systems.interactions.cube import CUBE_SIDE, in_cube
from game.systems.interactions.selection import EFFECTS, Effect, interact
from game.systems.investigator.actions import ACTIONS, Verb
from game.systems.investigator.manual_interaction import HANDLES, Handle
from game.systems.investigator.movement import WALK_SPEED, is_walking
from game.systems.investigator.pings import list_active_pings
from game.systems.investigator.players import (
    get_display_name,
    get_look,
    is_shared,
    list_present_players,
)
from game.systems.investigator.seats import get_seat
from game.systems.investigator.team import kill
from game.systems.lights.power import is_lit
from game.systems.objectives.objective_tracking import ALLOWED, achieve
from game.systems.objectives.subjects import SUBJECTS, Subject
from game.systems.queries import (
    apart,
    company_of,
    gives,
    living,
    living_near,
    living_on_site,
    name_of,
    place_of,
    room_at,
    room_of,
    the_ghost,
)
from game.systems.rooms.favorite import favorite_of, spot_in
from game.systems.sanity.change import change_sanity, team_sanity
from game.systems.sanity.drain import DRAIN_RATE
from game.systems.sight import in_sight
from game.systems.witness import witness
from game.traits.bends import let_ghosts_bend
from game.traits.queries import field_of
from game.traits.tells import show_tell, watch_hunts
from game.traits.witnesses import who_hears, who_sees

__all__ = [
    "ACTIONS",
    "ACTIVITY",
    "ALLOWED",
    "CUBE_SIDE",
    "DEEDS",
    "DIALS",
    "DRAIN_RATE",
    "EFFECTS",
    "FATES",
    "HANDLES",
    "HINDRANCES",
    "HUNT_CHANCE",
    "HUNT_COOLDOWN",
    "HUNT_PACE",
    "HUNT_SECONDS",
    "HUNT_SPEED",
    "HUNT_THRESHOLD",
    "JOBS",
    "LAYERS",
    "PATHS",
    "ROOT",
    "STEPS",
    "SUBJECTS",
    "URGES",
    "WALK_SPEED",
    "WARDS",
    "WAYS",
    "Alive",
    "BadInput",
    "Bot",
    "BotSeated",
    "CalledOut",
    "Canvas",
    "CardDrawn",
    "ContractEnded",
    "ContractStarted",
    "Data",
    "Death",
    "Decided",
    "Dial",
    "Difficulty",
    "DoorMoved",
    "Effect",
    "Electronic",
    "EmfSource",
    "Entity",
    "Event",
    "EvidenceSeen",
    "Facing",
    "FavoriteChanged",
    "Field",
    "Gear",
    "GearAdjusted",
    "GearBrought",
    "GearGiven",
    "GearUsed",
    "Ghost",
    "GhostType",
    "Handle",
    "Hands",
    "Hook",
    "HuntEnded",
    "HuntStarted",
    "Hunting",
    "InRoom",
    "Interaction",
    "Investigator",
    "Job",
    "Keys",
    "LeaveVoteChanged",
    "Legs",
    "Manifested",
    "Manifesting",
    "Me",
    "Mod",
    "ModSource",
    "Name",
    "Noise",
    "Phase",
    "Photographed",
    "Pinged",
    "Player",
    "PlayerSeated",
    "Point",
    "Position",
    "PossessionUsed",
    "Power",
    "PowerTried",
    "Reading",
    "Readout",
    "Refused",
    "Room",
    "RoomLight",
    "Rules",
    "SaltTrodden",
    "Sanity",
    "SanityChanged",
    "Session",
    "Setup",
    "Site",
    "Smudged",
    "Spoke",
    "Sprite",
    "Stat",
    "Step",
    "Subject",
    "Switched",
    "System",
    "Task",
    "TellShown",
    "Temperature",
    "Thing",
    "TraitsChanged",
    "Verb",
    "Ward",
    "World",
    "_",
    "achieve",
    "add_commands",
    "apart",
    "attempt_hunt",
    "change_sanity",
    "command",
    "company_of",
    "component",
    "constant",
    "count_down",
    "counted",
    "cursed_hunt",
    "favorite_of",
    "field_of",
    "figure",
    "find_give_recipient",
    "get_display_name",
    "get_journal",
    "get_leave_votes",
    "get_look",
    "get_seat",
    "get_seat_result",
    "gives",
    "in_cube",
    "in_sight",
    "interact",
    "is_lit",
    "is_shared",
    "is_walking",
    "is_working",
    "kill",
    "later",
    "leave_emf",
    "let_ghosts_bend",
    "list_active_pings",
    "list_present_players",
    "living",
    "living_near",
    "living_on_site",
    "make_noise",
    "manifest",
    "may_use",
    "name_of",
    "pay_price",
    "place_of",
    "refers_to",
    "room_at",
    "room_of",
    "show_tell",
    "spot_in",
    "stat_field",
    "team_sanity",
    "teleport",
    "the_ghost",
    "use_up",
    "walk_to",
    "watch_hunts",
    "who_hears",
    "who_sees",
    "witness",
]
