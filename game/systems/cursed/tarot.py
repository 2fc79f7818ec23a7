"""The tarot deck, and the effect of each card."""

import math

from game.components.cursed import (
    CardDefinition,
    CardDrawn,
    CurseConfig,
    CurseEffects,
    Deck,
    WheelSpun,
)
from game.components.gear import Gear, GearUsed
from game.components.hunt import Hunting
from game.components.noise import Noise
from game.components.sanity import FULL_SANITY
from game.components.settings import Difficulty
from game.engine.mod import Mod
from game.engine.text import _
from game.engine.world import Entity, World
from game.systems.cursed.curse import FATES, boost_ghost_activity, cursed_hunt, may_use, pay_price
from game.systems.cursed.revival import find_dead_investigators, revive_investigator
from game.systems.gear.hands import use_up
from game.systems.gear.readout import DIALS, Dial, Readout
from game.systems.ghost.manifestation import end_manifestation, manifest
from game.systems.ghost.roaming import confine_ghost
from game.systems.interactions.selection import interact
from game.systems.investigator.team import kill
from game.systems.queries import place_of, the_ghost
from game.systems.sanity.change import change_sanity

NO_EFFECT_FATE, DEATH_FATE = "nothing", "die"


def draw_card(world: World, investigator: Entity, card_id: str | None = None) -> None:
    """Apply the card `card_id`, or a weighted random one, to `investigator`.

    During a hunt every card becomes the Fool, as does a lethal card if the ghost is friendly. The
    Fool is first displayed as another card.
    """
    cards, rng = world.table(CardDefinition), world.random("tarot")
    card_id = displayed_id = card_id or rng.weighted(
        {candidate_id: definition.weight for candidate_id, definition in cards.items()}
    )
    fool_id = next(
        candidate_id
        for candidate_id, definition in cards.items()
        if definition.fate == NO_EFFECT_FATE
    )
    if card_id == fool_id:
        displayed_id = rng.choice(
            [candidate_id for candidate_id in cards if candidate_id != fool_id]
        )
    elif world.each(Hunting) or (
        cards[card_id].fate == DEATH_FATE and world.given(Difficulty).friendly
    ):
        card_id = fool_id
    world.emit(CardDrawn(investigator, card_id, displayed_id))
    world.emit(Noise("card_burn", place_of(world, investigator), investigator))
    world.rules.hooked(FATES)[cards[card_id].fate](world, investigator)
    pay_price(world, investigator, 0, "tarot")


def _on_gear_used(world: World, event: GearUsed) -> None:
    """Draw one card from the used deck."""
    if (deck := world.find(event.item, Deck)) and may_use(world, event.who, event.item):
        deck.cards -= 1
        draw_card(world, event.who)


def _on_card_drawn(world: World, _event: CardDrawn) -> None:
    """Delete every deck that has no cards left."""
    for item, (deck, _gear) in world.query(Deck, Gear):
        if not deck.cards:
            use_up(world, item)


def _apply_tower_card(world: World, _investigator: Entity) -> None:
    """Boost ghost activity for `tower_seconds` and force an interaction."""
    boost_ghost_activity(world, world.given(CurseConfig).tower_seconds)
    interact(world, the_ghost(world))


def _apply_wheel_card(world: World, investigator: Entity) -> None:
    """Add or subtract `wheel` sanity for `investigator`, with equal probability."""
    sign = world.random("tarot").choice((1, -1))
    world.emit(WheelSpun(investigator, sign > 0))
    change_sanity(world, investigator, sign * world.given(CurseConfig).wheel, "tarot")


def _apply_hermit_card(world: World, _investigator: Entity) -> None:
    """End any manifestation, and confine the ghost to its favorite room for `hermit_seconds`."""
    end_manifestation(world, the_ghost(world))
    confine_ghost(world, the_ghost(world), world.given(CurseConfig).hermit_seconds)


def _apply_priestess_card(world: World, _investigator: Entity) -> None:
    """Revive the earliest casualty or, if nobody is dead, the next investigator to die."""
    if dead_investigators := find_dead_investigators(world):
        revive_investigator(world, dead_investigators[0])
    else:
        world.single(CurseEffects).has_pending_revival = True


def _get_readout(world: World, item: Entity) -> Readout:
    """Return the number of cards that remain in the deck `item`, as a readout."""
    return Readout(_("{count} left", count=world.get(item, Deck).cards))


def setup(mod: Mod) -> None:
    """Register the cards table, the deck part, its handlers and dial, and each card's effect."""
    mod.table("cards", CardDefinition)
    mod.parts(Deck)
    mod.on(GearUsed, _on_gear_used)
    mod.on(CardDrawn, _on_card_drawn)
    mod.hook(DIALS, "deck", Dial(Deck, _get_readout))
    mod.hook(FATES, NO_EFFECT_FATE, lambda _world, _investigator: None)
    mod.hook(FATES, DEATH_FATE, kill)
    mod.hook(FATES, "tower", _apply_tower_card)
    mod.hook(FATES, "wheel", _apply_wheel_card)
    mod.hook(FATES, "hermit", _apply_hermit_card)
    mod.hook(FATES, "priestess", _apply_priestess_card)
    mod.hook(
        FATES,
        "devil",
        lambda world, _investigator: manifest(world, the_ghost(world), max_distance=math.inf),
    )
    mod.hook(FATES, "cursed_hunt", lambda world, _investigator: cursed_hunt(world))
    mod.hook(
        FATES,
        "sun",
        lambda world, investigator: change_sanity(world, investigator, FULL_SANITY, "tarot"),
    )
    mod.hook(
        FATES,
        "moon",
        lambda world, investigator: change_sanity(world, investigator, -FULL_SANITY, "tarot"),
    )
