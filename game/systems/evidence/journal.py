"""The journals: evidence marks, selected ghost types, and the verdicts that end a contract."""

from collections import Counter

from game.components.bots import Bot
from game.components.contract import ContractEnded, ContractResult, ContractStarted
from game.components.evidence import EvidenceDefinition, Ignition, Journal
from game.components.ghost import Ghost, GhostType
from game.components.investigator import Alive, Player, PlayerSeated, Refused
from game.components.settings import Difficulty
from game.components.spatial import Name, Position
from game.engine.mod import Mod
from game.engine.names import resolve_name
from game.engine.text import _, later
from game.engine.world import ROOT, Entity, World
from game.site.site import Site
from game.systems.investigator.actions import ACTIONS, Verb
from game.systems.investigator.players import find_seat_player, list_present_players, list_voters
from game.systems.queries import living, the_ghost

MARKS = frozendict({"found": True, "absent": False, "unknown": None})


def get_journal(world: World, investigator: Entity) -> Journal:
    """Return the journal of the `Player` of `investigator`, or else the team's journal."""
    return world.find(investigator, Journal) or world.single(Journal)


def _get_author(world: World, investigator: Entity) -> Entity:
    """Return the entity in whose journal `investigator` writes: `ROOT` for a bot, or itself."""
    return ROOT if world.has(investigator, Bot) else investigator


def merge_journal_marks(world: World) -> dict[str, bool]:
    """Return the marks of all journals. Evidence is found if any journal marks it as found."""
    marks: dict[str, bool] = {}
    for _entity, journal in world.each(Journal):
        for evidence_id, is_found in journal.marks.items():
            marks[evidence_id] = is_found or marks.get(evidence_id, False)
    return marks


def is_ghost_type_possible(world: World, ghost_type: str, investigator: Entity = ROOT) -> bool:
    """Return whether the marks in the journal of `investigator` are consistent with `ghost_type`.

    This allows for the evidence that the difficulty may hide.
    """
    marks, definition = get_journal(world, investigator).marks, world.table(GhostType)[ghost_type]
    return any(
        all(
            (evidence_id in visible_evidence) == is_found for evidence_id, is_found in marks.items()
        )
        for visible_evidence in definition.list_evidence_sets(world.given(Difficulty).evidence)
    )


def set_evidence_mark(
    world: World, investigator: Entity, evidence_id: str, is_found: bool | None
) -> None:
    """Mark `evidence_id` as found (True), absent (False) or unknown (None), for `investigator`.

    Clears the selected ghost type if the marks rule it out.
    """
    author = _get_author(world, investigator)
    journal = get_journal(world, author)
    if is_found is None:
        journal.marks.pop(evidence_id, None)
    else:
        journal.marks[evidence_id] = is_found
    if journal.pick and not is_ghost_type_possible(world, journal.pick, author):
        journal.pick = None


def _mark_evidence(world: World, investigator: Entity, evidence_name: str, mark_name: str) -> None:
    """Run the `mark` action: resolve `evidence_name` and `mark_name`, and set the mark."""
    evidence_id = resolve_name(evidence_name, world.table(EvidenceDefinition), _("evidence"))
    is_found = MARKS[resolve_name(mark_name, MARKS, _("mark"))]
    set_evidence_mark(world, investigator, evidence_id, is_found)


def _select_ghost_type(world: World, investigator: Entity, input_name: str | None = None) -> None:
    """Select the ghost type `input_name` in the journal, or clear the selection if it is None.

    Refuses a type that the marks rule out.
    """
    ghost_type = input_name and resolve_name(input_name, world.table(GhostType), _("ghost"))
    author = _get_author(world, investigator)
    if ghost_type and not is_ghost_type_possible(world, ghost_type, author):
        world.emit(Refused(investigator, later("Your marks rule that ghost out.")))
    else:
        get_journal(world, author).pick = ghost_type or None


def _build_result(world: World, verdict: str | None) -> ContractResult:
    """Return the result of the ghost type id `verdict`, or of no verdict for None."""
    return ContractResult(verdict, verdict == world.get(the_ghost(world), Ghost).type)


def submit_verdict(world: World, verdict: str | None) -> None:
    """End the contract with the team's ghost type id `verdict`, or None for no verdict."""
    result = _build_result(world, verdict)
    world.add(ROOT, result)
    world.emit(ContractEnded(verdict, world.get(the_ghost(world), Ghost).type, result.correct))


def submit_journals(world: World) -> None:
    """End the contract, with the pick in each `Player`'s journal as that player's verdict.

    The team's verdict is the most frequent pick of the present players, and the lowest seat wins a
    tie. If no player is present, it is the pick in the team's journal.
    """
    for investigator, (_player, journal) in world.query(Player, Journal):
        world.add(investigator, _build_result(world, journal.pick))
    journals = [get_journal(world, player) for player in list_present_players(world) or [ROOT]]
    pick_counts = Counter(journal.pick for journal in journals if journal.pick)
    submit_verdict(world, max(pick_counts, key=pick_counts.__getitem__, default=None))


def get_seat_result(world: World, seat: int) -> ContractResult | None:
    """Return the result of the seat number `seat`, or None if the contract is not over.

    A seat without a verdict of its own has the team's result.
    """
    investigator = find_seat_player(world, seat) or ROOT
    return world.find(investigator, ContractResult) or world.find(ROOT, ContractResult)


def can_end_contract(world: World, investigator: Entity) -> bool:
    """Return whether `investigator` may use `leave`.

    While a `Player` is present, only voters may. Otherwise the living may, or anyone if all are
    dead.
    """
    if voters := list_voters(world):
        return investigator in voters
    return world.has(investigator, Alive) or not living(world)


def _on_contract_started(world: World, _event: ContractStarted) -> None:
    """Create an empty journal and spawn the truck's ignition."""
    site = world.given(Site)
    world.add(ROOT, Journal())
    position = site.truck.get_position(*site.config.truck_ignition)
    world.spawn(Name("ignition"), Ignition(), Position(*position))


def _on_player_seated(world: World, event: PlayerSeated) -> None:
    """Give a new player an empty journal."""
    if event.is_new:
        world.add(event.who, Journal())


def setup(mod: Mod) -> None:
    """Register the evidence table, the `mark` and `pick` actions, and the journals' creation."""
    mod.table("evidence", EvidenceDefinition)
    mod.on(ContractStarted, _on_contract_started)
    mod.on(PlayerSeated, _on_player_seated)
    mod.hook(ACTIONS, "mark", Verb(_mark_evidence, takes=range(2, 3), when_dead=True))
    mod.hook(ACTIONS, "pick", Verb(_select_ghost_type, takes=range(2), when_dead=True))
