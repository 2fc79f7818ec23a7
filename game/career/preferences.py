"""The user's settings, stored in `settings.json`."""

import os
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from game.career.migrations import migrate_settings_v1_to_v2
from game.contract.defaults import DEFAULT_PLAY_DIFFICULTY
from game.engine.errors import BadInput
from game.engine.text import _
from game.storage.document_store import DocumentStore, find_quarantined_files, get_backup_path
from game.storage.documents import Document
from game.storage.user_directories import get_user_data_directory

TEXT_SIZE_PERCENTAGES, BRIGHTNESS_PERCENTAGES = (100, 110, 120, 130), range(70, 201, 10)
MAX_SCANCODE = 511

RendererChoice = Literal["auto", "gpu", "software"]
RenderScale = Literal["auto", 100, 50, 33, 25]  # a percentage of the window's width and height

_Volume = Annotated[int, Field(ge=0, le=100)]
_Pixels = Annotated[int, Field(ge=1, le=100_000)]
_Scancodes = Annotated[
    tuple[Annotated[int, Field(ge=1, le=MAX_SCANCODE)], ...], Field(max_length=2)
]


class Preferences(Document):
    """The contents of `settings.json`. Volumes, `text_size` and `brightness` are percentages."""

    MAX_MEGABYTES = 1
    MIGRATIONS = (migrate_settings_v1_to_v2,)

    format: str = "coldspot-settings"
    version: int = 2
    mods: tuple[str, ...] = ()  # The names of the enabled mods.
    map: str = "house"
    difficulty: str = DEFAULT_PLAY_DIFFICULTY
    bots: Annotated[int, Field(ge=0, le=3)] = 0
    custom: str = ""  # The name of a custom difficulty, which overrides `difficulty`.
    # The maximum number of unmarked recordings to keep.
    recordings: Annotated[int, Field(ge=1, le=10_000)] = 50
    language: str = ""  # Empty selects the system language.
    keys: dict[str, _Scancodes] = {}  # Scancodes by binding name, for non-default bindings only.
    calm: bool = False  # The "reduce flashing" setting.
    calm_offered: bool = False
    text_size: Annotated[int, Field(ge=TEXT_SIZE_PERCENTAGES[0], le=TEXT_SIZE_PERCENTAGES[-1])] = (
        100
    )
    brightness: Annotated[
        int, Field(ge=BRIGHTNESS_PERCENTAGES[0], le=BRIGHTNESS_PERCENTAGES[-1])
    ] = 100
    full_screen: bool = False
    window: tuple[_Pixels, _Pixels] = (1280, 720)
    renderer: RendererChoice = "auto"
    render_scale: RenderScale = "auto"  # Applies to the software backend only.
    volume: _Volume = 100
    effects: _Volume = 100
    ambience: _Volume = 100
    mono: bool = False
    captions: bool = True
    hints: Literal["guided", "brief", "off"] = "guided"
    player_name: str = ""  # The name shown in co-op. Empty until the player chooses one.
    look: Annotated[int, Field(ge=1)] = 1  # The investigator's appearance in co-op.
    hides_code: bool = False  # Whether the join code is masked on screen.
    relay_url: str = ""  # The relay server for online co-op. Empty selects iroh's public relays.


def _get_settings_path() -> Path:
    """Return the path of `settings.json` in the user data directory."""
    return get_user_data_directory() / "settings.json"


def open_preferences(notices: list[str]) -> DocumentStore[Preferences]:
    """Return a writable store of the settings. File errors are appended to `notices`."""
    return DocumentStore(_get_settings_path(), Preferences, notices)


def read_preferences(notices: list[str]) -> Preferences:
    """Return the settings without modifying any file. Read errors are appended to `notices`."""
    return DocumentStore(_get_settings_path(), Preferences, notices, read_only=True).value


def read_recording_limit() -> int:
    """Return the `recordings` setting as it is on disk. Raises `BadInput` if it is unknown.

    Neither the default nor the backup is a safe substitute, because the settings file may have been
    edited to a higher limit. For the same reason, the limit is unknown while a quarantined settings
    file exists.
    """
    path = _get_settings_path()
    backup_path = get_backup_path(path)
    if quarantined := find_quarantined_files(path):
        raise BadInput(
            _("No recording is deleted until you remove {name}.", name=quarantined[0].name)
        )
    if not os.path.lexists(path) and not os.path.lexists(backup_path):
        return Preferences().recordings
    try:
        return Preferences.read(path).recordings
    except BadInput:
        raise BadInput(
            _("No recording is deleted while {name} cannot be read.", name=path.name)
        ) from None
