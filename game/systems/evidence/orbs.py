"""The `orbs` evidence."""

from game.components.evidence import EvidenceConfig, Orb
from game.components.spatial import Name, Position
from game.engine.clock import count_down
from game.engine.geometry import Point, compute_direction
from game.engine.mod import Mod
from game.engine.system import Phase, System
from game.systems.queries import gives, room_at
from game.systems.rooms.favorite import favorite_of, spot_in


class OrbDrift(System):
    """Moves a single orb within the favorite room, while the ghost has that evidence.

    The orb jumps to a random point in the room when its timer expires or it would leave the room.
    """

    phase = Phase.ROOMS
    period = 0.1
    derives = True

    def process(self, dt: float) -> None:
        world = self.world
        if not gives(world, "orbs"):
            for entity, _orb in world.each(Orb):
                world.delete(entity)
            return
        if not world.each(Orb):
            world.spawn(Name("orb"), Orb(), Position(0, 0))
        config, favorite_room = world.given(EvidenceConfig), favorite_of(world)
        for _entity, (orb, position) in world.query(Orb, Position):
            dx, dy = (axis * config.orb_speed * dt for axis in compute_direction(orb.degrees))
            next_position = Point(position.x + dx, position.y + dy, position.floor)
            orb.jump_timer = count_down(orb.jump_timer, dt)
            if not orb.jump_timer or room_at(world, next_position) != favorite_room:
                next_position = spot_in(world, favorite_room, "orbs")
                orb.degrees, orb.jump_timer = world.random("orbs").uniform(0, 360), config.orb_hop
            position.move_to(next_position)


def setup(mod: Mod) -> None:
    """Register the orb system."""
    mod.systems(OrbDrift)
