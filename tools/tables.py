"""Generate the doc pages and tables that derive from game data: `python -m tools.tables`."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from game.base import load_rules
from game.components import tools
from game.components.cursed import CardDefinition, QuestionDefinition, WishDefinition
from game.components.evidence import EvidenceDefinition
from game.components.gear import Electronic, GearDefinition
from game.components.ghost import GhostType
from game.components.interaction import Touchable
from game.components.reward import Shutter
from game.engine.parts import Parts, build_parts
from game.engine.rules import Rules
from game.traits.queries import describe_ghost_tells

DOCS_DIRECTORY = Path(__file__).resolve().parents[1] / "docs"
GENERATED_NOTICE = "<!-- Written from assets/data by `python -m tools.tables`. Do not edit. -->"


def _format_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Return a Markdown table of `header` and `rows`."""
    lines = [f"| {' | '.join(row)} |" for row in (header, *rows)]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])


def build_ghosts_page(rules: Rules) -> list[str]:
    """Return the Markdown blocks of docs/ghosts.md."""
    ghosts, evidence_table = rules.table(GhostType), rules.table(EvidenceDefinition)

    def format_evidence_cell(ghost: GhostType, evidence_id: str) -> str:
        """Return the table cell that relates `ghost` to `evidence_id`."""
        if evidence_id in ghost.evidence:
            return "forced" if evidence_id in ghost.forced else "yes"
        return "false" if evidence_id in ghost.fakes else ""

    blocks = [
        "# Ghosts",
        "Each ghost type has three evidence types, of which the difficulty can hide some."
        " *Forced* evidence is hidden only if all three are."
        " *False* evidence is additional to the three and is never hidden.",
        _format_table(
            ["Ghost", "Id", *(definition.name for definition in evidence_table.values())],
            (
                [
                    f"[{ghost.name}](#{key})",
                    f"`{key}`",
                    *(format_evidence_cell(ghost, evidence_id) for evidence_id in evidence_table),
                ]
                for key, ghost in ghosts.items()
            ),
        ),
        "Each section lists the ghost's tells as the journal shows them."
        " A tell is an exception to the [standard rules](rules.md).",
    ]
    for ghost in ghosts.values():
        tells = "\n".join(f"- {tell}" for tell in describe_ghost_tells(rules, ghost))
        blocks += [f"## {ghost.name}", f"*{ghost.lore}*", tells]
    return blocks


def _format_coverage(range_metres: float, cone_degrees: float) -> str:
    """Describe an area as a circle (360 degrees), a line (0 degrees) or a cone."""
    shape = (
        "radius"
        if cone_degrees >= 360
        else f"by {cone_degrees:g}°"
        if cone_degrees
        else "in a line"
    )
    return f"{range_metres:g} m {shape}"


def _format_fuel(flame: tools.Flame) -> str:
    """Describe the burn time of `flame`."""
    if flame.fuel is None:
        return "unlimited burn time"
    if flame.portion:
        return f"{flame.fuel / flame.portion:g} matches of {flame.portion:g} s"
    return f"burns {flame.fuel:g} s"


# For each part type, a function that returns the phrases describing a part. Falsy ones are omitted.
_PART_FORMATTERS: dict[type, Callable[[Any], list[str]]] = {
    **dict.fromkeys((tools.Igniter, tools.Projector, tools.SoundSensor, Touchable), lambda _: []),
    Electronic: lambda part: ["electronic", part.placed and "works only while placed"],
    Shutter: lambda part: [f"{part.shots} shots", f"{part.delay:g} s between them"],
    tools.Beam: lambda part: [
        _format_coverage(part.range, part.cone),
        part.sweep and f"sweeps {part.sweep:g}° each way",
    ],
    tools.Book: lambda part: [
        f"{part.range:g} m",
        f"writing replaces {part.chance:.0%} of interactions",
    ],
    tools.Coverage: lambda part: [" or ".join(_format_coverage(*mode) for mode in part.modes)],
    tools.Crucifix: lambda part: [
        f"{part.range:g} m",
        f"hunts prevented: {part.charges}",
        part.holy and "or one cursed hunt",
    ],
    tools.EmfSensor: lambda part: [
        f"{part.range:g} m",
        part.needle and "analog display",
        part.locates and "shows direction and distance",
    ],
    tools.Flame: lambda part: [_format_fuel(part), part.rainproof and "rainproof"],
    tools.Glowstick: lambda part: [f"dims {part.seconds:g} s after a shake"],
    tools.Incense: lambda part: [
        f"{part.range:g} m",
        f"burns {part.seconds:g} s",
        part.pace < 1 and f"the blinded ghost keeps {part.pace:.0%} of its speed",
    ],
    tools.Lens: lambda part: [
        _format_coverage(part.range, part.cone),
        f"{part.grain:.0%} interference",
    ],
    tools.Medicine: lambda part: [
        f"takes effect over {part.seconds:g} s",
        part.free_sprint and "sprinting uses no stamina meanwhile",
    ],
    tools.Microphone: lambda part: [
        _format_coverage(part.range, part.cone),
        part.shows_loudness and "shows loudness",
        part.shows_direction and "shows direction",
        part.other_floors and "detects sounds on other floors",
    ],
    tools.MotionSensor: lambda part: [
        part.beeps and "beeps",
        "" if part.senses_people else "ghost only",
    ],
    tools.Salt: lambda part: [
        f"{part.charges} {'lines' if part.length else 'piles'}",
        part.pace < 1
        and f"a hunting ghost keeps {part.pace:.0%} of its speed for {part.seconds:g} s",
        part.pace < 1 and "a roaming ghost turns back",
    ],
    tools.Shelter: lambda part: [
        f"{part.protection:.0%} less sanity drain within {part.range:g} m"
    ],
    tools.SpiritBox: lambda part: [f"{part.range:g} m", f"{part.chance:.0%} of questions answered"],
    tools.Thermometer: lambda part: [
        f"reads every {part.period:g} s",
        f"up to {part.error:g} °C too warm",
    ],
    tools.Ultraviolet: lambda part: [f"charges a print in {part.charge_seconds:g} s"],
}


def _describe_tier(rules: Rules, definition: GearDefinition, tier: Parts) -> str:
    """Describe the parts of `definition` with the overrides of `tier`."""
    parts = build_parts(rules, {**definition.parts, **tier})
    parts.sort(key=lambda part: isinstance(part, Electronic))
    return "; ".join(
        phrase for part in parts for phrase in _PART_FORMATTERS[type(part)](part) if phrase
    )


def build_gear_page(rules: Rules) -> list[str]:
    """Return the Markdown blocks of docs/gear.md."""
    gear = {
        key: definition
        for key, definition in rules.table(GearDefinition).items()
        if not definition.cursed
    }
    tool_name_by_evidence = {definition.evidence: definition.name for definition in gear.values()}

    def format_stock(definition: GearDefinition) -> str:
        """Return the shelf quantity of `definition`, with "each" if it is per investigator."""
        return f"{definition.on_shelf}{' each' * definition.one_each}"

    return [
        "# Gear",
        "This page lists the tools, the evidence that they detect, and their values at each tier."
        " See also [cursed possessions](possessions.md).",
        "## Finding evidence",
        _format_table(
            ["Evidence", "Id", "Tool", "Method"],
            (
                [evidence.name, f"`{key}`", tool_name_by_evidence[key], evidence.how]
                for key, evidence in rules.table(EvidenceDefinition).items()
            ),
        ),
        "## The shelf",
        _format_table(
            ["Tool", "Id", "Stock", "Use"],
            (
                [definition.name, f"`{key}`", format_stock(definition), definition.hint]
                for key, definition in gear.items()
            ),
        ),
        "## Tiers",
        "The `tier` and `loadout` [settings](lab.md#settings) select the tiers on the shelf."
        ' A distance is a range, and "5 m by 40°" is a cone with that range and angle.'
        " A hunting ghost detects electronic gear that you carry while the gear is on.",
        _format_table(
            ["Tool", "Tier 1", "Tier 2", "Tier 3"],
            (
                [
                    definition.name,
                    *(_describe_tier(rules, definition, tier) for tier in definition.tiers),
                ]
                for definition in gear.values()
            ),
        ),
    ]


_REPLY_DESCRIPTIONS = {
    "room": "The ghost's current room",
    "close": "Yes if the ghost is in your room",
    "bone": "The room that contains the bone",
    "answers_everyone": "No if the ghost is shy",
    "headcount": "The number of living investigators in your room, plus the ghost if it is there",
}


def _describe_answer(question: QuestionDefinition) -> str:
    """Describe the answers that the Ouija board can give to `question`."""
    if question.bands:
        thresholds = zip(question.answers, question.bands, strict=False)
        return ", ".join(
            [
                *(f"{answer} at sanity {minimum:g} or more" for answer, minimum in thresholds),
                f"otherwise {question.answers[-1]}",
            ]
        )
    if any(question.years):
        return "{:g} to {:g}".format(*question.years)
    return _REPLY_DESCRIPTIONS.get(question.reply) or " / ".join(question.answers)


def build_possession_tables(rules: Rules) -> dict[str, str]:
    """Return the generated tables of docs/possessions.md, by marker name."""
    cards, wishes = rules.table(CardDefinition), rules.table(WishDefinition)
    total_weight = sum(card.weight for card in cards.values())
    cards_by_weight = sorted(cards.items(), key=lambda pair: -pair[1].weight)
    return {
        "cards": _format_table(
            ["Card", "Id", "Probability", "Effect"],
            (
                [card.name, f"`{key}`", f"{card.weight / total_weight:.0%}", card.text]
                for key, card in cards_by_weight
            ),
        ),
        "questions": _format_table(
            ["Question", "Sanity cost", "Answer"],
            (
                [question.text, f"{question.cost:g}", _describe_answer(question)]
                for question in rules.table(QuestionDefinition).values()
            ),
        ),
        "wishes": _format_table(
            ["Wish", "Id", "Benefit and cost"],
            ([wish.text, f"`{key}`", wish.summary] for key, wish in wishes.items()),
        ),
    }


def _insert_tables(page_path: Path, tables: dict[str, str]) -> str:
    """Return the text of `page_path` with each marked block replaced by `tables[NAME]`.

    A block lies between `<!-- NAME: ... -->` and `<!-- end -->`.
    """
    block_pattern = re.compile(r"(<!-- (\w+):[^>]*-->).*?(<!-- end -->)", re.DOTALL)
    return block_pattern.sub(
        lambda match: f"{match[1]}\n\n{tables[match[2]]}\n\n{match[3]}",
        page_path.read_text("utf-8"),
    )


def build_pages() -> dict[Path, str]:
    """Return the up-to-date text of each page that has generated content, by path."""
    rules = load_rules()
    blocks_by_file_name = {"ghosts.md": build_ghosts_page(rules), "gear.md": build_gear_page(rules)}
    generated_pages = {
        DOCS_DIRECTORY / file_name: "\n\n".join([GENERATED_NOTICE, *blocks]) + "\n"
        for file_name, blocks in blocks_by_file_name.items()
    }
    possessions_path = DOCS_DIRECTORY / "possessions.md"
    return generated_pages | {
        possessions_path: _insert_tables(possessions_path, build_possession_tables(rules))
    }


def main() -> None:
    """Write each page and print its path."""
    for path, text in build_pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
        print(path)


if __name__ == "__main__":
    main()
