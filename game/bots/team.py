"""The system that runs the bots, and the actions with which a player directs them."""

from game.bots import deduction, navigation, perception, room_inference, steps
from game.bots.interface import Me
from game.bots.jobs import JOBS, evidence, hiding, leaving, lights, orders, restocking, searching
from game.bots.steps import STEPS
from game.bots.ways import deployed, handheld, questioning
from game.components.bots import Bot, BotBlackboard, BotConfig
from game.components.contract import ContractResult, ContractStarted
from game.components.gear import GearDefinition
from game.components.investigator import Alive, BotSeated, Keys, Player, Refused
from game.components.settings import Difficulty, Settings
from game.components.spatial import Facing
from game.engine.clock import TICKS_PER_SECOND
from game.engine.errors import BadInput
from game.engine.mod import Mod
from game.engine.names import resolve_name
from game.engine.system import Phase, System
from game.engine.text import _, later
from game.engine.world import ROOT, Entity, World
from game.site.hierarchical_pathfinding import get_pathfinder
from game.site.site import Site
from game.systems.coop.seating import release_controls
from game.systems.investigator.actions import ACTIONS, Verb
from game.systems.investigator.players import is_shared
from game.systems.investigator.seats import move_seat
from game.systems.investigator.team import get_investigators_by_name, resolve_investigator
from game.systems.lights.power import get_breaker
from game.systems.queries import living, place_of

ALL_BOTS = "all"
_PERCEPTION_INTERVAL_TICKS = 8  # the bots are staggered across the interval


class Teammates(System):
    """Executes each bot's plan, and requests a new plan from `JOBS` when it is empty."""

    phase = Phase.INPUT

    def process(self, dt: float) -> None:
        """Update each living bot's perception and plan, and the team's conclusions each second."""
        world, tick = self.world, self.world.clock.tick
        if not (bots := world.each(Bot)):
            return
        has_planned = False
        for index, (entity, state) in enumerate(bots):
            if world.has(ROOT, ContractResult) or not world.has(entity, Alive):
                continue
            bot = Me(world, entity, state)
            if (tick + 2 * index) % _PERCEPTION_INTERVAL_TICKS == 0:
                perception.update_perception(world, bot, dt * _PERCEPTION_INTERVAL_TICKS)
            if not state.plan and not has_planned:  # one plan per tick, to bound the frame time
                has_planned = True
                _select_job(bot)
            _run_current_step(bot)
        if tick % TICKS_PER_SECOND == 1:
            self._update_team_conclusions(bots)

    def _update_team_conclusions(self, bots: list[tuple[Entity, Bot]]) -> None:
        """Update the suspected room and the deduction, or submit for a bot team that has died."""
        world = self.world
        bot = Me(world, *next((pair for pair in bots if world.has(pair[0], Alive)), bots[0]))
        if bot.is_alive:
            room_inference.update_suspected_room(bot, 1.0)
            if (
                bot.blackboard.journal_marks != bot.journal_marks
                or bot.blackboard.best_guess is None
            ):
                bot.blackboard.journal_marks = dict(bot.journal_marks)
                deduction.update_deduction(bot)
        elif not bot.has_human_teammates and not world.has(ROOT, ContractResult):
            leaving.submit_verdict(bot)


def _select_job(bot: Me) -> None:
    """Give `bot` the first non-empty plan that a job returns, in order of rank."""
    state = bot.state
    _reset_step_state(bot)
    if bot.blackboard.best_guess is None:
        deduction.update_deduction(bot)
    for job_name, job in sorted(bot.rules.hooked(JOBS).items(), key=lambda pair: pair[1].rank):
        state.job, state.idling = job_name, False
        if plan := job.plan(bot):
            state.plan = plan
            return


def _run_current_step(bot: Me) -> None:
    """Run the first step of the plan for one tick, and remove it once it completes."""
    state = bot.state
    if not state.plan:
        navigation.stop_moving(bot)
        return
    if state.step_began is None:
        state.step_began = bot.now
        if state.plan[0].at is None:
            navigation.stop_moving(bot)
    if bot.rules.hooked(STEPS)[state.plan[0].do](bot, state.plan[0]):
        del state.plan[0]
        _reset_step_state(bot)
        navigation.stop_moving(bot)


def _reset_step_state(bot: Me) -> None:
    """Clear the step timer and the navigation state of `bot`."""
    state = bot.state
    state.step_began, state.stumbles, state.path, state.whole_path = None, 0, [], False
    state.last_progress = None


def _add_bot(world: World, entity: Entity) -> None:
    """Put the investigator `entity` under bot control, creating the blackboard if needed."""
    difficulty = world.given(Difficulty)
    if not world.has(ROOT, BotBlackboard):
        breaker = get_breaker(world) if difficulty.breaker_on_map else None
        world.add(ROOT, BotBlackboard(is_power_on=difficulty.breaker == "on", breaker=breaker))
    world.add(entity, Bot(sanity=difficulty.sanity))


def _on_contract_started(world: World, _event: ContractStarted) -> None:
    """Put the last `Settings.bots` investigators under bot control."""
    for entity in list(get_investigators_by_name(world).values())[::-1][
        : world.given(Settings).bots
    ]:
        get_pathfinder(world.given(Site))  # build it at load time, not during play
        _add_bot(world, entity)


def _give_order(
    world: World, player: Entity, order_name: str, recipient_name: str = ALL_BOTS, tool_id: str = ""
) -> None:
    """Give the order `order_name` from `player` to the bot `recipient_name`, or to all bots.

    Only `place` takes `tool_id`. It goes to one bot, preferably one that carries that tool.
    """
    order = resolve_name(order_name, orders.ORDERS, _("order"))
    recipient_name = resolve_name(
        recipient_name, [ALL_BOTS, *get_investigators_by_name(world)], _("investigator")
    )
    if (order == orders.PLACE) != bool(tool_id):
        raise BadInput(_("name a tool with `place`, and with no other order"))
    tool_id = tool_id and resolve_name(tool_id, world.table(GearDefinition), _("item"))
    recipients = (
        living(world)
        if recipient_name == ALL_BOTS
        else [resolve_investigator(world, recipient_name)]
    )
    bots = [
        Me(world, recipient, state)
        for recipient in recipients
        if (state := world.find(recipient, Bot))
    ]
    bots = sorted(
        (bot for bot in bots if bot.is_alive),
        key=lambda bot: tool_id not in bot.get_carried_tools(),
    )
    if not bots:
        world.emit(Refused(player, later("No teammate is there to hear that.")))
    for bot in bots[:1] if tool_id else bots:
        state = bot.state
        state.order, state.ordered_by = "" if order == orders.SEARCH else order, player
        state.ordered_at, state.ordered_tool = place_of(world, player), tool_id
        state.ordered_facing = world.get(player, Facing).degrees
        if not bot.is_hunt_active:
            state.plan = []
        bot.call_out(order, tool_id)


def _swap_with_bot(world: World, player: Entity, teammate_name: str) -> None:
    """Move the player's control to the bot `teammate_name`, and make `player` a bot."""
    teammate = resolve_investigator(world, teammate_name)
    if is_shared(world):
        world.emit(Refused(player, later("Players cannot swap with bots in co-op.")))
    elif not world.has(teammate, Alive):
        world.emit(Refused(player, later("That teammate is dead.")))
    elif world.has(teammate, Bot) and not world.has(player, Bot):
        move_seat(world, player, teammate)
        world.remove(teammate, Bot)
        world.get(teammate, Keys).held = []
        _add_bot(world, player)


def _seat_bot(world: World, investigator: Entity) -> None:
    """Put `investigator` under bot control, unless it is a bot. Its `Player` becomes absent."""
    if world.has(investigator, Bot):
        return
    if player := world.find(investigator, Player):
        player.is_present = False
    release_controls(world, investigator)
    _add_bot(world, investigator)
    if world.has(investigator, Alive):  # so that it can hide at once during a hunt
        perception.update_perception(
            world, Me(world, investigator, world.get(investigator, Bot)), 0.0
        )
    world.emit(BotSeated(investigator, player.name if player else ""))


def setup(mod: Mod) -> None:
    """Register `[bots]`, the system, the actions `order`, `swap` and `seat_bot`, and all hooks."""
    mod.figures("bots", BotConfig)
    mod.systems(Teammates)
    mod.on(ContractStarted, _on_contract_started)
    mod.hook(ACTIONS, "order", Verb(_give_order, takes=range(1, 4)))
    mod.hook(ACTIONS, "swap", Verb(_swap_with_bot, takes=range(1, 2), when_dead=True))
    mod.hook(ACTIONS, "seat_bot", Verb(_seat_bot, when_dead=True, is_host_only=True))
    job_modules = hiding, orders, leaving, restocking, lights, searching, evidence
    for module in (perception, steps, *job_modules, handheld, questioning, deployed):
        module.setup(mod)
