"""Adds an evidence type, the gear that detects it, and its rendering."""

from dataclasses import dataclass

from game.api import (
    DIALS,
    LAYERS,
    Canvas,
    Dial,
    Entity,
    Gear,
    Interaction,
    Mod,
    Phase,
    Position,
    Reading,
    Readout,
    System,
    World,
    _,
    apart,
    count_down,
    gives,
    is_working,
    place_of,
    witness,
)

SLIME_EVIDENCE_ID = "ectoplasm:slime"
PUDDLE_LIFETIME_SECONDS = 60.0


@dataclass
class Puddle:
    """Ectoplasm that lasts `left` more seconds. `smelled` is set once a sniffer detects it."""

    left: float = PUDDLE_LIFETIME_SECONDS
    smelled: bool = False


@dataclass
class Nose:
    """The gear part that detects puddles within `range` metres."""

    range: float


def on_interaction(world: World, event: Interaction) -> None:
    """Spawn a puddle at the object, if the ghost gives this evidence."""
    if gives(world, SLIME_EVIDENCE_ID):
        world.spawn(Puddle(), Position(*place_of(world, event.object)))


class Drying(System):
    """Deletes each puddle when its lifetime expires."""

    phase = Phase.ROOMS
    period = 1.0

    def process(self, dt: float) -> None:
        for entity, puddle in self.world.each(Puddle):
            puddle.left = count_down(puddle.left, dt)
            if not puddle.left:
                self.world.delete(entity)


class Sniffing(System):
    """Sets each sniffer's reading from the nearest puddle, and records the evidence."""

    phase = Phase.SENSES
    period = 0.2
    derives = True  # also runs after a lab command, so a script sees the reading at once

    def process(self, dt: float) -> None:
        world = self.world
        for item, (nose, gear, reading) in world.query(Nose, Gear, Reading):
            reading.value = 0.0 if is_working(world, item) else None
            for _puddle, (puddle, position) in world.query(Puddle, Position):
                strength = 100 * (1 - apart(position, place_of(world, item)) / nose.range)
                if reading.value is not None and strength > 0:
                    reading.value, puddle.smelled = max(reading.value, strength), True
                    if gear.holder:
                        witness(world, gear.holder, SLIME_EVIDENCE_ID, position.point)


def build_readout(world: World, item: Entity) -> Readout:
    """Return the HUD readout for the sniffer `item`."""
    ppm = world.get(item, Reading).value or 0
    return Readout(_("{ppm:.0f} ppm", ppm=ppm), "good" if ppm else "plain", gauge=ppm / 20)


def draw_puddles(world: World, canvas: Canvas) -> None:
    """Draw the detected puddles that are visible, and a HUD panel with the detected count."""
    detected_positions = [
        position for _puddle, (puddle, position) in world.query(Puddle, Position) if puddle.smelled
    ]
    for position in detected_positions:
        if canvas.sees(position.point):
            canvas.sprite("ectoplasm:puddle", position.point, width=0.6)
    if detected_positions:
        canvas.panel(_("Ectoplasm"), [_("Puddles found: {count}", count=len(detected_positions))])


def setup(mod: Mod) -> None:
    """Register the part, the systems, the event handler, the readout and the render layer."""
    mod.parts(Nose)
    mod.systems(Drying, Sniffing)
    mod.on(Interaction, on_interaction)
    mod.hook(DIALS, "nose", Dial(Nose, build_readout))
    mod.hook(LAYERS, "puddles", draw_puddles)
