"""String types for the ids of table entries. They are validated in data files and in saves."""

from typing import Annotated

from game.engine.ids import refers_to

EvidenceId = Annotated[str, refers_to("evidence")]
GearId = Annotated[str, refers_to("gear")]
GhostId = Annotated[str, refers_to("ghosts")]
InteractionId = Annotated[str, refers_to("interactions")]
ManifestationId = Annotated[str, refers_to("manifestations")]
ObjectId = Annotated[str, refers_to("objects")]
ObjectiveId = Annotated[str, refers_to("objectives")]
PhotoId = Annotated[str, refers_to("photos")]
WeatherId = Annotated[str, refers_to("weather")]
SoundId = Annotated[str, refers_to("sounds")]
