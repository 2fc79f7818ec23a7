"""The night vision camera, viewed while held or from the screens in the truck."""

from game.components.contract import ContractStarted
from game.components.evidence import CameraDesk, Orb
from game.components.gear import Gear, Hands, Reading, WatchingCamera
from game.components.investigator import Alive, Keys, Refused
from game.components.spatial import Name, Position
from game.components.tools import Lens
from game.engine.geometry import Point
from game.engine.mod import Mod
from game.engine.system import Phase, System
from game.engine.text import _, later
from game.engine.world import Entity, World
from game.site.site import Site
from game.systems.gear.beams import is_in_tool_cone
from game.systems.gear.readout import DIALS, Dial, Readout
from game.systems.gear_state import is_working
from game.systems.investigator.actions import ACTIONS, Verb
from game.systems.investigator.manual_interaction import HANDLES, Handle
from game.systems.investigator.movement import get_input_direction
from game.systems.queries import is_in_truck, living, place_of, room_at
from game.systems.sight import in_sight
from game.systems.witness import witness


def find_placed_cameras(world: World) -> list[Entity]:
    """Return the working video cameras that are placed in a room."""
    return [
        item
        for item, (_lens, position) in world.query(Lens, Position)
        if is_working(world, item) and room_at(world, position.point)
    ]


def find_viewed_camera(world: World, investigator: Entity) -> Entity | None:
    """Return the camera that `investigator` watches from the truck or holds, or None."""
    if watching := world.find(investigator, WatchingCamera):
        return watching.camera
    held_item = world.get(investigator, Hands).held
    return (
        held_item
        if held_item and world.has(held_item, Lens) and is_working(world, held_item)
        else None
    )


def is_in_frame(world: World, camera: Entity, position: Point) -> bool:
    """Return whether `position` is in the view cone of `camera` and in its line of sight."""
    lens = world.get(camera, Lens)
    is_in_cone = is_in_tool_cone(world, camera, position, lens.range, lens.cone)
    return is_in_cone and in_sight(world, place_of(world, camera), position)


def is_visible_on_camera(world: World, investigator: Entity, position: Point) -> bool:
    """Return whether `position` is in the frame of the camera that `investigator` is viewing."""
    camera = find_viewed_camera(world, investigator)
    return camera is not None and is_in_frame(world, camera, position)


class Filming(System):
    """Sets each camera's reading to the number of orbs in frame, and shows them to its viewers.

    It also ends remote viewing when the viewer moves, dies or leaves the truck, or when the camera
    is no longer placed and working.
    """

    phase = Phase.SENSES
    period = 0.1
    derives = True

    def process(self, dt: float) -> None:
        world = self.world
        for investigator, watching in world.each(WatchingCamera):
            is_seated = is_in_truck(world, investigator) and not any(
                get_input_direction(world.get(investigator, Keys).held)
            )
            if not (
                is_seated
                and world.has(investigator, Alive)
                and watching.camera in find_placed_cameras(world)
            ):
                world.remove(investigator, WatchingCamera)
        for camera, (_lens, reading) in world.query(Lens, Reading):
            reading.value = None
            if is_working(world, camera):
                orb_positions = [
                    position.point for _entity, (_orb, position) in world.query(Orb, Position)
                ]
                orb_positions = [
                    position for position in orb_positions if is_in_frame(world, camera, position)
                ]
                reading.value = len(orb_positions)
                for investigator in living(world) if orb_positions else ():
                    if find_viewed_camera(world, investigator) == camera:
                        witness(world, investigator, "orbs", orb_positions[0])


def _watch_next_camera(world: World, investigator: Entity, *_desk: Entity) -> None:
    """Switch `investigator` to the next placed camera, or stop watching after the last one."""
    cameras, watching = find_placed_cameras(world), world.find(investigator, WatchingCamera)
    if not is_in_truck(world, investigator):
        world.emit(Refused(investigator, later("The screens are in the truck.")))
    elif not cameras:
        world.emit(
            Refused(investigator, later("Switch a video camera on and set it down inside first."))
        )
    elif next_cameras := [camera for camera in cameras if not watching or camera > watching.camera]:
        world.add(investigator, WatchingCamera(next_cameras[0]))
    else:
        world.remove(investigator, WatchingCamera)


def _on_contract_started(world: World, _event: ContractStarted) -> None:
    """Spawn the camera desk in the truck."""
    site = world.given(Site)
    left, top, _right, bottom = site.config.truck_desk
    world.spawn(
        Name("desk"),
        CameraDesk(),
        Position(*site.truck.get_position(left + 0.08, (top + bottom) / 2)),
    )


def _get_readout(world: World, item: Entity) -> Readout:
    """Return whether the held camera `item` has an orb in frame, as a readout."""
    has_orb_in_view = world.get(item, Reading).value and world.get(item, Gear).holder
    return Readout(_("An orb!"), "good") if has_orb_in_view else Readout(_("Filming"))


def setup(mod: Mod) -> None:
    """Register the lens part, its system and dial, the camera desk and the `watch` action."""
    mod.parts(Lens)
    mod.systems(Filming)
    mod.on(ContractStarted, _on_contract_started)
    mod.hook(ACTIONS, "watch", Verb(_watch_next_camera))
    mod.hook(
        HANDLES,
        "desk",
        Handle(CameraDesk, lambda _world, _desk: _("Watch the cameras"), _watch_next_camera),
    )
    mod.hook(DIALS, "camera", Dial(Lens, _get_readout))
