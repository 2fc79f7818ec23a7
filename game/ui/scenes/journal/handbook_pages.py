"""Builds the handbook's pages from the values of the current contract, including mods' changes."""

from collections.abc import Iterator
from typing import NamedTuple

from game.components.cursed import CurseConfig
from game.components.emf import EmfConfig
from game.components.evidence import EvidenceConfig, EvidenceDefinition
from game.components.gear import Electronic, GearDefinition
from game.components.ghost import ManifestationConfig
from game.components.hunt import HuntConfig
from game.components.interaction import InteractionConfig
from game.components.light import LightConfig
from game.components.room import RoomConfig
from game.components.sanity import SanityConfig
from game.components.settings import Difficulty
from game.engine.parts import build_parts
from game.engine.text import _, format_number
from game.engine.world import World
from game.systems.queries import get_map_size, get_weather, is_solo
from game.ui.hud.tutorial_conditions import DEFAULT_HUNT_THRESHOLD


class HandbookPage(NamedTuple):
    """The translated text of one page, and the name of its illustration, if any."""

    title: str
    summary: str
    paragraphs: list[str]
    image_name: str = ""


def _build_sanity_page(world: World) -> HandbookPage:
    """Return the page on sanity drain and recovery."""
    sanity_config, difficulty, size_id = (
        world.given(SanityConfig),
        world.given(Difficulty),
        get_map_size(world),
    )
    drain_multiplier = (difficulty.drain + get_weather(world).drain) * (
        sanity_config.solo if is_solo(world) else 1
    )
    paragraphs = [
        _(
            "Here, once setup is over, darkness takes {points:.1f} points a minute. During setup "
            "nothing takes you under {floor:g}.",
            points=60 * sanity_config.drain[size_id][1] * drain_multiplier,
            floor=sanity_config.setup_floor,
        ),
        _(
            "A room's ceiling lights stop the loss, or only slow it in a large room. Lamps and "
            "flashlights do nothing. With more than {most} lights on, the breaker trips.",
            most=world.given(LightConfig).most_on[size_id],
        ),
        _(
            "Touching the ghost when it shows itself costs {touch:g}, and a teammate's death "
            "{death:g}. A dose of medication restores {dose:g}.",
            touch=world.given(ManifestationConfig).cost,
            death=sanity_config.death,
            dose=difficulty.medication,
        ),
        _("Read it on the truck's monitor."),
    ]
    return HandbookPage(_("Sanity"), _("The lower it is, the bolder the ghost."), paragraphs)


def _build_favorite_room_page(world: World) -> HandbookPage:
    """Return the page on finding the favorite room."""
    room_config = world.given(RoomConfig)
    change_chance = room_config.favorite_change[world.given(Difficulty).favorite_change]
    paragraphs = [
        _("The ghost wanders, but keeps going back. Look for thrown things and open doors."),
        _(
            "It cools the room that it is in. With the power on, the others warm to {heated:g} °C. "
            "Your breath shows under {breath:g} °C.",
            heated=room_config.heated,
            breath=world.given(EvidenceConfig).breath_under,
        ),
        _("Tonight it may move to another room.")
        if change_chance
        else _("Tonight it keeps to one room."),
    ]
    return HandbookPage(
        _("The favorite room"), _("Find it first: the evidence is there."), paragraphs
    )


def _build_evidence_page(world: World) -> HandbookPage:
    """Return the page on interactions and evidence."""
    emf_config = world.given(EmfConfig)
    paragraphs = [
        _(
            "The ghost touches things up to about {reach:g} m away, even through a wall. Each "
            "touch leaves EMF for {seconds:g} s. It throws nothing while its own room is lit.",
            reach=world.given(InteractionConfig).cube_side / 2,
            seconds=emf_config.seconds,
        ),
        _("Saying its name stirs it up. So does your falling sanity."),
        _(
            "There are {kinds} kinds of evidence, each with its tool. Tonight the ghost leaves "
            "{given}. Mark what you find, and rule out only what you have tested for long.",
            kinds=len(world.table(EvidenceDefinition)),
            given=world.given(Difficulty).evidence,
        ),
    ]
    return HandbookPage(
        _("Interactions and evidence"), _("What it does tells what it is."), paragraphs
    )


def _build_hunts_page(world: World) -> HandbookPage:
    """Return the page on hunts and hiding."""
    hunt_config, difficulty = world.given(HuntConfig), world.given(Difficulty)
    paragraphs = [
        _(
            "The exits lock for {seconds:g} s, and it is harmless for the first {grace:g} s. "
            "The next hunt is usually at least {cooldown:g} s later.",
            seconds=hunt_config.seconds[difficulty.hunt_duration][get_map_size(world)],
            grace=difficulty.grace,
            cooldown=hunt_config.cooldown,
        ),
        _(
            "Darkness does not hide you. Get behind a wall or a shut door, crouch behind "
            "furniture, or shut yourself in a closet."
        ),
        _(
            "It hears voices within {voices:g} m, and senses the electronics that you carry within "
            "{gear:g} m. Switch them off or drop them.",
            voices=hunt_config.hears_voices,
            gear=hunt_config.senses_electronics,
        ),
    ]
    summary = _(
        "Most ghosts hunt under {threshold:g} team sanity.", threshold=DEFAULT_HUNT_THRESHOLD
    )
    return HandbookPage(_("Hunts and hiding"), summary, paragraphs)


def _build_possessions_page(world: World) -> HandbookPage:
    """Return the page that lists the cursed possessions."""
    curse_config = world.given(CurseConfig)
    introduction = _(
        "Push one too far and a cursed hunt starts, at any sanity and with {grace:g} s of grace. "
        "From then on, hunts last {longer:g} s longer.",
        grace=curse_config.hunt_grace,
        longer=curse_config.hunt_longer,
    )
    definitions = (
        definition for definition in world.table(GearDefinition).values() if definition.cursed
    )
    descriptions = [
        _("{name}: {text}", name=_(definition.name), text=_(definition.hint))
        for definition in definitions
    ]
    return HandbookPage(
        _("Cursed possessions"),
        _("They lie on the site, and help at a price."),
        [introduction, *descriptions],
    )


def _build_gear_page(world: World, gear_id: str, definition: GearDefinition) -> HandbookPage:
    """Return the page of the gear `gear_id`: its use, range by tier, and price."""
    evidence = world.table(EvidenceDefinition).get(definition.evidence or "")
    parts_by_tier = [
        build_parts(world.rules, {**definition.parts, **tier}) for tier in definition.tiers
    ]
    ranges = [
        format_number(part.range)
        for parts in parts_by_tier
        for part in parts
        if hasattr(part, "range")
    ]
    paragraphs = [_(evidence.how) if evidence else _(definition.hint)]
    if len(ranges) == len(parts_by_tier):
        paragraphs.append(_("Range, by tier: {metres} m.", metres=" / ".join(ranges)))
    if any(isinstance(part, Electronic) and not part.placed for part in parts_by_tier[-1]):
        paragraphs.append(_("A hunting ghost senses it while you carry it switched on."))
    if definition.supplied:
        paragraphs.append(_("The truck always brings one."))
    else:
        paragraphs.append(_("Buy it for ${price}, under Loadout.", price=definition.price))
    summary = _("Finds: {evidence}", evidence=_(evidence.name)) if evidence else ""
    return HandbookPage(
        _(definition.name), summary, paragraphs, definition.art or f"gear/{gear_id}"
    )


def build_topic_pages(world: World) -> list[HandbookPage]:
    """Return the pages on the game's rules, in display order."""
    return [
        build_page(world)
        for build_page in (
            _build_sanity_page,
            _build_favorite_room_page,
            _build_evidence_page,
            _build_hunts_page,
            _build_possessions_page,
        )
    ]


def build_gear_pages(world: World) -> Iterator[HandbookPage]:
    """Return a page for each type of gear, except cursed possessions."""
    return (
        _build_gear_page(world, gear_id, definition)
        for gear_id, definition in world.table(GearDefinition).items()
        if not definition.cursed
    )
