"""The base game, which is loaded as the first mod. `FEATURES` lists its modules."""

import pkgutil
from functools import cache
from importlib import import_module
from importlib.resources import files
from pathlib import Path

from game import __version__, components
from game.bots import team as bot_team
from game.debrief import quiz, report
from game.engine.component import find_components
from game.engine.ids import BASE
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.lab import arguments, commands, fields, network_fields
from game.modding.asset_paths import get_base_asset_directory
from game.modding.loader import ModSource, build_game_definition
from game.render_layers import alarms, asset_validation, evidence, ghost, possessions, tools
from game.render_layers import team as team_layers
from game.systems import difficulty_modifiers, hearing, setup_phase, weather, witness
from game.systems.coop import leaving, seating
from game.systems.cursed import (
    circle,
    curse,
    mirror,
    monkey_paw,
    music_box,
    ouija,
    revival,
    status_effects,
    tarot,
    voodoo,
    wishes,
)
from game.systems.emf import activity, sources
from game.systems.evidence import dots, journal, orbs, prints, stopwatch
from game.systems.gear import (
    beams,
    crucifix,
    electronics,
    emf_reader,
    flames,
    giving,
    hands,
    incense,
    medication,
    microphone,
    salt,
    sensors,
    spirit_box,
    stock,
    thermometer,
    ultraviolet,
    video_camera,
    writing_book,
)
from game.systems.ghost import decisions, identity, manifestation, roaming, walking
from game.systems.hunt import appearance, attempt, chase, hunt_interactions, lifecycle, speed
from game.systems.interactions import doors, electrical, fixtures, selection, throwing
from game.systems.investigator import (
    casualties,
    manual_interaction,
    movement,
    pings,
    seats,
    speech,
    team,
)
from game.systems.lights import flicker, wiring
from game.systems.objectives import feats, objective_tracking, pay, photos, subjects
from game.systems.rooms import favorite, layout, membership, temperature
from game.systems.sanity import drain, monitor
from game.traits import (
    ages,
    all_knowing,
    bends,
    blinks,
    bolder_in_the_dark,
    camera_shy,
    cold_blooded,
    curses,
    door_slam,
    dread_gaze,
    fears_flame,
    feeds_on_fear,
    feeds_on_gear,
    flees_incense,
    hates_talk,
    homebody,
    imitates,
    likes_company,
    manifests,
    pounces,
    power_surge,
    powered_dash,
    prefers,
    shifts_shape,
    snuffs_lights,
    stalker,
    stat_override_tells,
    sudden_hunt,
    teleports,
    tells,
    thrower,
    timid,
    twofold,
    visits,
)

# The order is significant: event handlers run, and stat modifiers apply, in this order.
FEATURES = (
    # The site
    (setup_phase, weather, layout, membership, wiring, flicker, temperature, favorite, hearing),
    # The investigators
    (team, seats, movement, manual_interaction, speech, drain, monitor, journal, stopwatch),
    # The ghost
    (identity, walking, decisions, roaming, manifestation),
    # The ghost's interactions, and the EMF and evidence that they leave
    (selection, doors, electrical, fixtures, throwing, sources, activity),
    (witness, prints, orbs, dots),
    # Hunts
    (attempt, lifecycle, chase, speed, hunt_interactions, appearance),
    # Traits that only set parameters
    (bends, prefers, manifests, blinks, homebody),
    # Traits with a power
    (power_surge, door_slam, thrower, teleports, visits, sudden_hunt, twofold, shifts_shape),
    # Traits that change a hunt
    (powered_dash, pounces, cold_blooded, feeds_on_gear, feeds_on_fear, all_knowing, stalker),
    # Traits that react to investigators and their gear
    (dread_gaze, bolder_in_the_dark, snuffs_lights, timid, likes_company, hates_talk),
    (flees_incense, fears_flame, curses, ages, imitates, camera_shy),
    # Tells, which reveal the ghost's type
    (tells, stat_override_tells),
    # Gear. It comes after the traits, so that incense and salt slow any speed.
    (stock, hands, electronics, beams),
    (emf_reader, thermometer, ultraviolet, video_camera, writing_book, spirit_box),
    (crucifix, flames, incense, salt, medication, microphone, sensors),
    # The cursed possessions
    (
        curse,
        revival,
        status_effects,
        tarot,
        ouija,
        mirror,
        music_box,
        circle,
        voodoo,
        monkey_paw,
        wishes,
    ),
    # Difficulty modifiers, objectives and pay
    (difficulty_modifiers, objective_tracking, feats, subjects, photos, pay),
    # Teamwork. A pending revival must apply before `leaving` counts the votes.
    (seating, casualties, leaving, giving, pings),
    # Bots
    (bot_team,),
    # Render layers
    (team_layers, tools, alarms, possessions, evidence, ghost, asset_validation),
    # The debrief and the quiz
    (report, quiz),
    # The scenario language
    (arguments, commands, fields, network_fields),
)


def setup(mod: Mod) -> None:
    """Register the base game's components, features, data, assets and maps."""
    for module_info in pkgutil.iter_modules(components.__path__):
        mod.components(*find_components(import_module(f"{components.__name__}.{module_info.name}")))
    for group in FEATURES:
        for feature in group:
            feature.setup(mod)
    assets = get_base_asset_directory()
    mod.data(assets / "data")
    mod.assets(assets)
    mod.maps(Path(str(files("game.maps"))))


def build_base_source() -> ModSource:
    """Return the base game as a `ModSource`, with the game's version."""
    return ModSource(BASE, __version__, setup)


@cache
def load_rules(*mods: ModSource) -> Rules:
    """Return the cached rules of the base game plus `mods`, which are defined in code.

    `game.loading` loads mods from directories.
    """
    return build_game_definition([build_base_source(), *mods])
