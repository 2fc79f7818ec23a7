"""The `bends` trait: per-type stat overrides, such as `bends.stats = { cooldown = 20 }`."""

from typing import Annotated, NamedTuple

from game.engine.component import component
from game.engine.ids import refers_to
from game.engine.mod import Mod
from game.engine.rules import Hook, Rules
from game.engine.stats import Stat
from game.engine.text import _, later
from game.engine.world import Entity
from game.systems.cursed import music_box, summoning
from game.systems.evidence import dots, prints
from game.systems.gear import crucifix, incense, microphone, salt, spirit_box, writing_book
from game.systems.ghost import manifestation, roaming
from game.systems.hunt import appearance, attempt, lifecycle, senses
from game.systems.interactions import throwing
from game.systems.lights import flicker
from game.systems.rooms import favorite
from game.traits.queries import field_of


class OverridableStat(NamedTuple):
    """A stat that ghost data may override, with its journal description."""

    stat: Stat[Entity]
    description: str  # untranslated, with a {value} field


OVERRIDABLE_STATS: Hook[OverridableStat] = Hook("bendable")


@component("bends")
class Bends:
    """Maps stat ids to this ghost's values for them."""

    stats: dict[Annotated[str, refers_to("bendable")], float]

    def tell(self, rules: Rules) -> str:
        """Return the journal description of every override in `stats`."""
        overridable_stats = rules.hooked(OVERRIDABLE_STATS)
        return " ".join(
            _(overridable_stats[name].description, value=value)
            for name, value in self.stats.items()
        )


def let_ghosts_bend(mod: Mod, stat: Stat[Entity], tell: str, multiplies: bool = False) -> None:
    """Allow ghost data to override `stat` by name under `traits.bends.stats`.

    `tell` is the untranslated journal description, with a `{value}` field. The override replaces
    the stat's value, or multiplies it if `multiplies` is true.
    """
    mod.hook(OVERRIDABLE_STATS, stat.name, OverridableStat(stat, tell))
    stat_id = mod.id(stat.name)
    get_override = field_of(Bends, lambda trait: trait.stats.get(stat_id))
    (mod.multiply if multiplies else mod.replace)(stat, later("its type"), get_override)


_STAT_DESCRIPTIONS = frozendict(
    {
        incense.INCENSE_BLOCK: later("Incense stops it hunting for {value:g} s."),
        incense.INCENSE_BLIND: later("Incense blinds it for {value:g} s."),
        crucifix.CRUCIFIX_FACTOR: later("A crucifix stops it from {value:g} times as far."),
        salt.TREADS_SALT: later("It never marks salt, and salt never slows it."),
        throwing.THROWS_AT_PEOPLE: later("It never throws at anyone."),
        music_box.LURE_RANGE: later("A music box lures it only from {value:g} m."),
        summoning.SUMMONED_SHADOW_CHANCE: later(
            "Summoned, it is a shadow {value:.0%} of the time."
        ),
        lifecycle.HUNT_COOLDOWN: later("It can hunt again after {value:g} s."),
        attempt.HUNT_CHANCE: later(
            "It hunts at {value:.1%} of its decisions, at any sanity low enough."
        ),
        senses.VOICE_RANGE: later("In a hunt it hears voices only within {value:g} m."),
        senses.ELECTRONICS_RANGE: later("It senses electronics only within {value:g} m."),
        appearance.HUNT_AUDIBLE_RANGE: later("Its hunts can be heard only within {value:g} m."),
        flicker.DISTURBANCE_RANGE: later("It disturbs lights and electronics from {value:g} m."),
        manifestation.TOUCH_COST: later("Touching it when it shows itself costs {value:g} sanity."),
        microphone.MIN_WHISPER_INTERVAL: later(
            "It whispers more often: as soon as every {value:g} s."
        ),
        microphone.SCREAM_CHANCE: later(
            "On the parabolic microphone it screams {value:.0%} of the time."
        ),
        spirit_box.BREATHING_CHANCE: later(
            "Up close, {value:.0%} of its answers are heavy breathing."
        ),
        writing_book.WRITING_FACTOR: later("It is {value:g} times as likely to write."),
        prints.ODD_PRINT_CHANCE: later("{value:.0%} of its prints have a finger too many."),
        dots.DOTS_CHANCE: later("{value:.0%} of its roams are a D.O.T.S. walk."),
        dots.DOTS_AT_HOME_CHANCE: later("So are {value:.0%} of its walks home."),
        dots.DOTS_DISTANCE: later("That walk is only {value:g} m long."),
        dots.DOTS_CAMERA_SHY: later("It shows only on a video camera, with nobody in its room."),
        roaming.LONG_ROAM_CHANCE: later("{value:.0%} of its roams from home are long."),
        favorite.FAVORITE_CHANGE_CHANCE: later(
            "Its chance of moving to a new room is {value:.0%}."
        ),
    }
)


def setup(mod: Mod) -> None:
    """Register `Bends` and the base game's overridable stats."""
    mod.parts(Bends)
    for stat, description in _STAT_DESCRIPTIONS.items():
        let_ghosts_bend(mod, stat, description)
    description = later("Only {value:.0%} of its touches leave a print.")
    let_ghosts_bend(mod, prints.PRINT_CHANCE, description, multiplies=True)
