"""The `camera_shy` trait: the ghost disappears when photographed."""

from game.components.hunt import HuntAppearance
from game.components.reward import Photographed
from game.engine.component import component
from game.engine.mod import Mod
from game.engine.rules import Rules
from game.engine.text import _, later
from game.engine.world import World
from game.systems.ghost.manifestation import end_manifestation
from game.traits.tells import show_tell


@component("camera_shy")
class CameraShy:
    """Ends a manifestation on a photo, and omits the ghost from the image."""

    hides_for: float  # seconds of invisibility after a photo during a hunt

    def tell(self, _rules: Rules) -> str:
        """Return the trait's journal description."""
        return _("A photo makes it vanish, and it is missing from the picture.")


def _on_photographed(world: World, event: Photographed) -> None:
    """End the photographed ghost's manifestation, or hide it for `hides_for` in a hunt."""
    if event.kind == "ghost" and (trait := world.find(event.subject, CameraShy)):
        end_manifestation(world, event.subject)
        show_tell(
            world, trait, later("A photo made it vanish."), [event.who], tell_id="vanished_on_photo"
        )
        if appearance := world.find(event.subject, HuntAppearance):
            appearance.visible, appearance.blink_timer, appearance.hidden_seconds = (
                False,
                trait.hides_for,
                1.0,
            )


def setup(mod: Mod) -> None:
    """Register `CameraShy` and its photo handler."""
    mod.parts(CameraShy)
    mod.on(Photographed, _on_photographed)
