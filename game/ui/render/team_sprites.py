"""Keeps the sprites of the team, and of the tree canopies above the viewer, up to date."""

from collections.abc import Callable

import pygame

from game.components.investigator import Investigator
from game.engine.geometry import Point
from game.engine.world import Entity, World
from game.site.catalog import ObjectDefinition
from game.site.plan import Shape
from game.site.site import Site
from game.ui.render import surfaces
from game.ui.render.art_library import ArtLibrary, cache_surfaces_per_library
from game.ui.render.investigator_sprites import update_investigator_sprite
from game.ui.render.pose_interpolator import PoseInterpolator
from game.ui.render.sprite_store import SpriteLayer, SpriteStore
from game.ui.render.static_geometry import SpatialIndex


@cache_surfaces_per_library(8)
def _render_tree_canopy(art_library: ArtLibrary, tree: Shape, scale: int) -> pygame.Surface:
    """Render a translucent copy of `tree`, to draw over investigators who walk under it."""
    size = surfaces.to_pixel_size(tree.size, scale)
    return surfaces.copy_with_opacity(
        art_library.get_sprite(f"objects/{tree.kind}", size, tree.angle, tree.mirrored), 0.55
    )


class TeamSprites:
    """Sets the sprites of the investigators and tree canopies of the site of `world`."""

    def __init__(self, art_library: ArtLibrary, world: World) -> None:
        self._art_library = art_library
        site, object_definitions = world.given(Site), world.table(ObjectDefinition)
        trees = (
            shape
            for floor_geometry in site.floors.values()
            for shape in floor_geometry.objects
            if object_definitions[shape.kind].height > site.config.storey
        )
        self._tree_index = SpatialIndex(
            ((index, tree), [(tree.x, tree.y)], max(tree.size)) for index, tree in enumerate(trees)
        )

    def update_investigators(
        self,
        sprite_store: SpriteStore,
        world: World,
        interpolator: PoseInterpolator,
        is_shown: Callable[[Entity], bool],
    ) -> dict[Entity, Point]:
        """Set a sprite for only the investigators that `is_shown`, and return their positions."""
        positions = {}
        for investigator, _component in world.each(Investigator):
            if is_shown(investigator):
                positions[investigator] = update_investigator_sprite(
                    self._art_library, sprite_store, world, investigator, interpolator
                )
            else:
                sprite_store.remove_sprite(investigator)
        return positions

    def update_canopies(self, sprite_store: SpriteStore, eye: Point) -> None:
        """Add the sprite of each tree canopy above `eye`."""
        for index, tree in self._tree_index.find_overlapping((*eye[:2], *eye[:2])):
            if abs(tree.x - eye.x) < tree.size[0] and abs(tree.y - eye.y) < tree.size[1]:
                sprite_store.set_sprite(
                    ("crown", index),
                    SpriteLayer.OVERHEAD,
                    _render_tree_canopy(self._art_library, tree, sprite_store.scale),
                    *tree.point,
                )
