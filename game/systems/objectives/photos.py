"""The photo camera. It selects the best subject near its aim, and uses no film if there is none."""

from game.components.contract import ContractStarted
from game.components.gear import GearUsed
from game.components.investigator import Refused
from game.components.noise import Noise
from game.components.reward import (
    PayConfig,
    Photo,
    PhotoAlbum,
    PhotoDefinition,
    Photographed,
    Shutter,
)
from game.components.spatial import Facing
from game.engine.mod import Mod
from game.engine.text import counted, later
from game.engine.world import ROOT, Entity, World
from game.systems.gear.readout import DIALS, Dial, Readout
from game.systems.hunt.chase import attract_hunting_ghost
from game.systems.hunt.senses import ELECTRONICS_RANGE
from game.systems.objectives.subjects import SUBJECTS
from game.systems.queries import apart, place_of
from game.systems.sight import compute_aim_offset, is_surface_in_sight

_OMNIDIRECTIONAL_RADIUS = 0.6  # metres within which a subject is in frame whatever the aim


def get_photo_pay(world: World, photo: Photo) -> int:
    """Return the pay for `photo`, by its subject type and star rating."""
    return world.table(PhotoDefinition)[photo.kind].pay[photo.stars - 1]


def find_best_photo(world: World, investigator: Entity) -> Photo | None:
    """Return the highest-paying new photo that `investigator` can take, or None.

    Ties go to the subject nearest the aim direction, then to the first one listed.
    """
    camera_position = place_of(world, investigator)
    aim_degrees = world.get(investigator, Facing).degrees
    album, definitions = world.single(PhotoAlbum).photos, world.table(PhotoDefinition)
    candidates: list[tuple[int, float, int, Photo]] = []
    providers = world.rules.hooked(SUBJECTS).values()
    for subject in (*provider(world, investigator) for provider in providers):
        distance = apart(camera_position, subject.at)
        aim_offset = compute_aim_offset(camera_position, aim_degrees, subject.at)
        definition = definitions[subject.kind]
        stars = sum(distance < max_distance for max_distance in definition.within)
        is_framed = (
            aim_offset <= world.given(PayConfig).photo_cone / 2
            or distance <= _OMNIDIRECTIONAL_RADIUS
        )
        is_duplicate = any(
            previous_photo.kind == subject.kind
            and (definition.once or previous_photo.subject == subject.entity)
            for previous_photo in album
        )
        if (
            stars
            and is_framed
            and not is_duplicate
            and is_surface_in_sight(world, camera_position, subject.at)
        ):
            photo = Photo(
                subject.kind, subject.entity, stars, subject.at, camera_position, world.time
            )
            candidates.append((-get_photo_pay(world, photo), aim_offset, len(candidates), photo))
    return min(candidates)[-1] if candidates else None


def _on_gear_used(world: World, event: GearUsed) -> None:
    """Take the best available photo with the used camera, or emit `Refused` with the reason.

    The flash attracts a hunting ghost in range.
    """
    if not (shutter := world.find(event.item, Shutter)):
        return
    album, photo = world.single(PhotoAlbum).photos, find_best_photo(world, event.who)
    if not shutter.shots:
        refusal_reason = later("This camera is out of film.")
    elif len(album) >= world.given(PayConfig).photos:
        refusal_reason = later("The journal has no room for more photos.")
    elif world.time < shutter.ready_at - 1e-6:
        refusal_reason = later("The flash is still charging.")
    elif photo is None:
        refusal_reason = later("Nothing new here is worth a photo.")
    else:
        shutter.shots, shutter.ready_at = shutter.shots - 1, world.time + shutter.delay
        album.append(photo)
        world.emit(Photographed(event.who, photo.subject, photo.kind, photo.stars))
        world.emit(Noise("shutter", photo.taken_from, event.who))
        attract_hunting_ghost(world, event.who, ELECTRONICS_RANGE)
        return
    world.emit(Refused(event.who, refusal_reason))


def _get_readout(world: World, item: Entity) -> Readout:
    """Return the remaining shots of the camera `item`, as a readout."""
    return Readout(counted("{count} left", "{count} left", world.get(item, Shutter).shots))


def setup(mod: Mod) -> None:
    """Register the photo table, the shutter part, its handlers and its dial."""
    mod.table("photos", PhotoDefinition)
    mod.parts(Shutter)
    mod.on(ContractStarted, lambda world, _event: world.add(ROOT, PhotoAlbum()))
    mod.on(GearUsed, _on_gear_used)
    mod.hook(DIALS, "shutter", Dial(Shutter, _get_readout))
