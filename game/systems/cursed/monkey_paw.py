"""The monkey paw: recognizing and validating wishes. Their effects are in wishes.py."""

from collections.abc import Callable

from game.components.cursed import CurseConfig, Paw, WishDefinition, Wished
from game.components.gear import Gear, GearUsed, Hands
from game.components.investigator import Refused
from game.components.noise import Noise
from game.components.settings import CurrentWeather, Difficulty
from game.components.speech import Spoke
from game.engine.mod import Mod
from game.engine.names import resolve_name
from game.engine.rules import Hook
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.systems.cursed.curse import FATES, SPENT, may_use, pay_price
from game.systems.cursed.ouija import find_active_board
from game.systems.gear.readout import DIALS, Dial, Readout
from game.systems.investigator.actions import ACTIONS, Verb
from game.systems.investigator.speech import contains_phrase, find_best_phrase_match
from game.systems.queries import place_of

# Preconditions by fate id. Each returns the reason to refuse the wish to the given investigator, or
# None if it can be granted.
WISH_PRECONDITIONS: Hook[Callable[[World, Entity], str | None]] = Hook("impossible")
RANDOM_WISH_FATE = "anything"


def find_held_paw(world: World, investigator: Entity) -> Entity | None:
    """Return the monkey paw that `investigator` holds, or None."""
    held_item = world.get(investigator, Hands).held
    return held_item if held_item and world.has(held_item, Paw) else None


def get_wish_refusal(world: World, investigator: Entity, paw: Paw, wish_id: str) -> str | None:
    """Return the reason why `paw` cannot grant `wish_id` to `investigator`, or None if it can."""
    wishes = world.table(WishDefinition)
    granted_groups = [wishes[granted_id].group or granted_id for granted_id in paw.granted_wishes]
    if (wishes[wish_id].group or wish_id) in granted_groups or (
        wishes[wish_id].fate == RANDOM_WISH_FATE and paw.used_random_wish
    ):
        return later("That wish has been made.")
    precondition = world.rules.hooked(WISH_PRECONDITIONS).get(wishes[wish_id].fate)
    return precondition(world, investigator) if precondition else None


def _choose_random_wish(world: World, investigator: Entity, paw: Paw) -> str | None:
    """Return the id of a random wish that can be granted, or None.

    A group of wishes has the same probability as a single wish.
    """
    groups: dict[str, list[str]] = {}
    for wish_id, wish in world.table(WishDefinition).items():
        if wish.fate != RANDOM_WISH_FATE and not get_wish_refusal(
            world, investigator, paw, wish_id
        ):
            groups.setdefault(wish.group or wish_id, []).append(wish_id)
    rng = world.random("wishes")
    return rng.choice(rng.choice(list(groups.values()))) if groups else None


def _make_wish(world: World, investigator: Entity, input_name: str) -> None:
    """Grant the wish `input_name` with the paw that `investigator` holds, or emit `Refused`."""
    wishes = world.table(WishDefinition)
    wish_id, item = resolve_name(input_name, wishes, _("wish")), find_held_paw(world, investigator)
    if not item:
        world.emit(Refused(investigator, later("You are not holding the monkey paw.")))
        return
    paw = world.get(item, Paw)
    if not may_use(world, investigator, item):
        return
    if refusal_reason := get_wish_refusal(world, investigator, paw, wish_id):
        world.emit(Refused(investigator, refusal_reason))
        return
    if wishes[wish_id].fate == RANDOM_WISH_FATE:
        paw.used_random_wish, wish_id = (
            True,
            _choose_random_wish(world, investigator, paw) or wish_id,
        )
    paw.granted_wishes.append(wish_id)
    if len(paw.granted_wishes) >= world.given(Difficulty).wishes:
        world.get(item, Gear).state = SPENT
    if wishes[wish_id].weather:
        world.single(CurrentWeather).weather = world.random("wishes").choice(
            wishes[wish_id].weather
        )
    world.emit(Wished(investigator, wish_id))
    world.emit(Noise("paw_curl", place_of(world, investigator), investigator))
    world.rules.hooked(FATES)[wishes[wish_id].fate](world, investigator)
    pay_price(world, investigator, 0, "wish")


def _is_meant_as_wish(world: World, event: Spoke) -> bool:
    """Return False for a known phrase, or speech to an Ouija board, that has no wish word."""
    has_wish_word = any(
        contains_phrase(event.words, word) for word in world.given(CurseConfig).wish_words
    )
    return has_wish_word or not (event.topic or find_active_board(world, event.who))


def _on_spoke(world: World, event: Spoke) -> None:
    """Grant the wish that a paw's holder speaks, or refuse an unrecognized one."""
    if not (item := find_held_paw(world, event.who)):
        return
    if wish_id := find_best_phrase_match(event.words, world.table(WishDefinition)):
        _make_wish(world, event.who, wish_id)
    elif _is_meant_as_wish(world, event) and may_use(world, event.who, item):
        world.emit(Refused(event.who, later("The paw does not know that wish.")))


def _on_gear_used(world: World, event: GearUsed) -> None:
    """Tell the user of a paw that wishes must be spoken."""
    if world.has(event.item, Paw) and may_use(world, event.who, event.item):
        world.emit(Refused(event.who, later("Say your wish aloud.")))


def _get_readout(world: World, item: Entity) -> Readout:
    """Return the number of wishes that remain on the paw `item`, as a readout."""
    remaining_wishes = world.given(Difficulty).wishes - len(world.get(item, Paw).granted_wishes)
    return Readout(_("{count} left", count=remaining_wishes))


def setup(mod: Mod) -> None:
    """Register the wishes table, the paw part, its handlers and dial, and the `wish` action."""
    mod.table("wishes", WishDefinition)
    mod.parts(Paw)
    mod.on(Spoke, _on_spoke)
    mod.on(GearUsed, _on_gear_used)
    mod.hook(ACTIONS, "wish", Verb(_make_wish, takes=range(1, 2)))
    mod.hook(FATES, RANDOM_WISH_FATE, lambda _world, _investigator: None)
    mod.hook(DIALS, "paw", Dial(Paw, _get_readout))
