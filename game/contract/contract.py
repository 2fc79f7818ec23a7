"""One investigation, from arrival to the verdict."""

from collections.abc import Callable

from game.components.contract import ContractResult, ContractStarted
from game.components.interaction import Touchable
from game.components.investigator import Refused
from game.components.light import Bulb
from game.components.settings import Settings
from game.components.spatial import Position
from game.contract.settings import build_difficulty
from game.engine import snapshot
from game.engine.errors import add_error_context
from game.engine.events import Event
from game.engine.memory import pause_gc
from game.engine.rules import Rules
from game.engine.text import later
from game.engine.world import ROOT, World
from game.site.plan import MapDefinition
from game.site.site import Site, get_site
from game.site.tiled.reader import load_map
from game.systems.investigator.actions import Action, perform_action
from game.systems.investigator.team import resolve_investigator


class Contract:
    """A running investigation: its `World`, with the settings and site that it started from."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.settings = world.given(Settings)
        self.site = world.given(Site)
        self._serializer = snapshot.WorldSerializer()
        # Cache the largest queries at load time, not during play.
        world.query(Position, Touchable)
        world.query(Bulb, Position)

    @classmethod
    @pause_gc()
    def start(cls, rules: Rules, settings: Settings, plan: MapDefinition | None = None) -> Contract:
        """Return a new contract at tick 0. `plan` defaults to the map that `settings` names."""
        plan = plan or load_map(rules, settings.map)
        with add_error_context(settings.map):
            resources = (settings, build_difficulty(rules, settings), get_site(plan, rules))
            world = World.create_empty(rules, resources, settings.seed)
            try:
                world.emit(ContractStarted())
                world.flush_events()
            except BaseException:
                world.close()
                raise
        return cls(world)

    @property
    def tick(self) -> int:
        """The number of ticks simulated so far."""
        return self.world.clock.tick

    @property
    def is_over(self) -> bool:
        """Whether the verdict has been given."""
        return self.world.has(ROOT, ContractResult)

    def step(self, profile_callback: Callable[[str, float], None] | None = None) -> list[Event]:
        """Run one tick and return its events, unless the contract is over. See `World.step`."""
        return [] if self.is_over else self.world.step(profile_callback)

    def perform_action(self, action: Action) -> list[Event]:
        """Perform `action` immediately, between ticks, and return the resulting events."""
        actor = resolve_investigator(self.world, action.who)
        if not self.is_over:
            perform_action(self.world, actor, action.name, action.mode, action.args)
        elif action.mode != "off":
            self.world.emit(Refused(actor, later("The contract is over.")))
        return self.world.flush_events()

    def compute_hash(self) -> str:
        """Return the hash of the whole state of the world."""
        return self._serializer.take_snapshot(self.world).compute_hash()

    def close(self) -> None:
        """Release the world's entities."""
        self.world.close()
