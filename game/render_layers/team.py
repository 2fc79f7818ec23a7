"""The render layer for bots' player numbers, jobs and paths."""

from itertools import pairwise

from game.components.bots import Bot
from game.components.investigator import Alive, Investigator
from game.engine.mod import Mod
from game.engine.world import World
from game.render_layers.canvas import LAYERS, Canvas
from game.systems.investigator.players import is_shared

_LABEL_COLOR, _PATH_COLOR = (165, 173, 194), (130, 220, 150)
_LABEL_OFFSET = 0.55


def _draw_bot_labels(world: World, canvas: Canvas) -> None:
    """Label each visible living bot with its number, and add its job and path if `sees_all`.

    In a shared contract the HUD's name tags replace the numbers.
    """
    for entity, (bot, investigator, _alive) in world.query(Bot, Investigator, Alive):
        position = canvas.pose(entity)[0]
        if canvas.sees(position) and (canvas.sees_all or not is_shared(world)):
            text = (
                f"p{investigator.number} {bot.job}" if canvas.sees_all else str(investigator.number)
            )
            canvas.label(
                position._replace(x=position.x + _LABEL_OFFSET, y=position.y - _LABEL_OFFSET / 3),
                text,
                _LABEL_COLOR,
            )
        for start, end in pairwise((position, *bot.path)) if canvas.sees_all else ():
            canvas.line(start, end, _PATH_COLOR)


def setup(mod: Mod) -> None:
    """Register the `team` layer."""
    mod.hook(LAYERS, "team", _draw_bot_labels)
