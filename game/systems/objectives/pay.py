"""The itemized pay that a contract has earned so far."""

from typing import NamedTuple

from game.components.reward import (
    CareerConfig,
    DailyTaskDefinition,
    ObjectiveDefinition,
    ObjectiveProgress,
    PayConfig,
    PhotoAlbum,
)
from game.components.settings import Difficulty, Settings
from game.engine.geometry import clamp
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.text import _
from game.engine.world import World
from game.systems.evidence.journal import get_seat_result
from game.systems.investigator.casualties import has_seat_died, is_seat_alive
from game.systems.investigator.seats import FIRST_SEAT
from game.systems.objectives.objective_tracking import BONE
from game.systems.objectives.photos import get_photo_pay
from game.systems.queries import get_map_size, get_weather


class Pay(NamedTuple):
    """Itemized pay: labeled amounts in `lines`, and labeled multipliers in `factors`."""

    lines: list[tuple[str, int]]
    factors: list[tuple[str, float]]

    @property
    def total(self) -> int:
        """The sum of `lines` multiplied by every factor, rounded half up."""
        total = float(sum(amount for _label, amount in self.lines))
        for _label, factor in self.factors:
            total *= factor
        return int(total + 0.5)


def _compute_custom_multiplier(config: PayConfig, difficulty: Difficulty) -> float:
    """Return 1 plus the bonus of each setting in `difficulty`, unclamped."""
    values = difficulty.model_dump()
    choice_bonuses = (
        bonuses.get(str(values[key]).lower(), 0.0) for key, bonuses in config.per_choice.items()
    )
    unit_bonuses = (
        (min(values[key], max_value) - baseline) * bonus_per_unit
        for key, (baseline, bonus_per_unit, max_value) in config.per_unit.items()
    )
    return 1 + sum(choice_bonuses) + sum(unit_bonuses)


def compute_pay_multiplier(rules: Rules, preset: Difficulty, difficulty: Difficulty) -> float:
    """Return the pay multiplier of `difficulty`, which is `preset` with any overrides.

    It is 0 if a setting in `unpaid_with` is enabled, and `preset.pay` if nothing is overridden.
    Otherwise it is computed from the settings and clamped to `highest_multiplier`.
    """
    config: PayConfig = rules.figures[PayConfig]
    if any(getattr(difficulty, key) for key in config.unpaid_with):
        return 0.0
    if difficulty == preset:
        return preset.pay
    return round(
        clamp(_compute_custom_multiplier(config, difficulty), 0, config.highest_multiplier), 2
    )


def has_seat_survived(world: World, seat: int = FIRST_SEAT) -> bool:
    """Return whether `seat` is alive, and has no death charged to it."""
    return is_seat_alive(world, seat) and not has_seat_died(world, seat)


def compute_pay(world: World, seat: int = FIRST_SEAT) -> Pay:
    """Return the pay of `seat`. Seats differ only in their verdict and their survival."""
    config, progress, size = (
        world.given(PayConfig),
        world.single(ObjectiveProgress),
        get_map_size(world),
    )
    result, photos = get_seat_result(world, seat), world.single(PhotoAlbum).photos
    is_correct = bool(result and result.correct)
    met_objectives = [
        objective_id
        for objective_id in progress.objectives
        if objective_id in progress.achievement_counts
    ]
    type_pay = is_correct * config.right_type[size]
    objective_pay = sum(
        world.table(ObjectiveDefinition)[objective_id].pay for objective_id in met_objectives
    )
    has_perfect_album = len(photos) == config.photos and all(photo.stars == 3 for photo in photos)
    is_perfect = (
        is_correct
        and met_objectives == progress.objectives
        and BONE in progress.achievement_counts
        and has_perfect_album
    )
    lines = [
        (_("The right ghost"), type_pay),
        (
            _("Objectives, {met} of {all}", met=len(met_objectives), all=len(progress.objectives)),
            objective_pay,
        ),
        (
            _("Right, and alive to tell"),
            (type_pay + objective_pay) * (is_correct and has_seat_survived(world, seat)),
        ),
        (_("The bone"), config.bone[size] * (BONE in progress.achievement_counts)),
        (
            _("Photos: {count}", count=len(photos)),
            sum(get_photo_pay(world, photo) for photo in photos),
        ),
        *[(_("A perfect contract"), config.perfect)] * is_perfect,
    ]
    difficulty, weather = world.given(Difficulty), get_weather(world)
    preset = world.table(Difficulty)[world.given(Settings).difficulty]
    difficulty_label = _(preset.name) if difficulty == preset else _("Custom difficulty")
    factors = [(difficulty_label, compute_pay_multiplier(world.rules, preset, difficulty))]
    factors += [(_(weather.name), weather.pay)] * (weather.pay != 1)
    factors += [(_("Death"), config.death)] * has_seat_died(world, seat)
    return Pay(lines, factors)


def setup(mod: Mod) -> None:
    """Register the pay and career configs and the tasks table."""
    mod.figures("pay", PayConfig)
    mod.figures("career", CareerConfig)
    mod.table("tasks", DailyTaskDefinition)
