"""Identifies the rules that a peer simulates, so that peers with different rules never connect."""

import hashlib
import os
import unicodedata
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from game.contract.recording import SIMULATION_VERSION
from game.engine.errors import BadInput, add_error_context
from game.engine.ids import BASE, get_id_owner
from game.engine.rules import Rules
from game.engine.text import _
from game.modding.discovery import NAME_PATTERN

MAX_MODS = 100
_MAX_VERSION_BYTES = 24
_DIGEST_BYTES = 8
# Lower-case names of what operating systems, editors and tools add, and of tests and documents.
_IGNORED_NAME_PATTERNS = (
    *(".*", "__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "*:zone.identifier"),
    *("*~", "~$*", "#*#", "*.bak", "*.orig", "*.rej", "*.swp", "*.tmp", "*.tiled-session"),
    *("__pycache__", "*.pyc", "*.egg-info", "*.scenario", "*.md"),
)

_Version = Annotated[str, Field(max_length=_MAX_VERSION_BYTES, pattern=r"^\PC*$")]
_Digest = Annotated[str, Field(pattern=rf"^[0-9a-f]{{{2 * _DIGEST_BYTES}}}$")]


class ModFingerprint(NamedTuple):
    """One loaded mod. `version` may be truncated, but `content_hash` covers all of it."""

    name: Annotated[str, Field(pattern=NAME_PATTERN)]
    version: _Version
    content_hash: _Digest


class Fingerprint(BaseModel):
    """The base game and the mods, in load order. A later release may add fields."""

    model_config = ConfigDict(frozen=True, extra="ignore", defer_build=True)

    game_version: _Version
    simulation_version: Annotated[int, Field(ge=1, le=1_000_000)]
    content_hash: _Digest
    mods: Annotated[tuple[ModFingerprint, ...], Field(max_length=MAX_MODS)] = ()


def compute_fingerprint(rules: Rules) -> Fingerprint:
    """Hash the files of `rules`. Raises `BadInput` for an unreadable file or over `MAX_MODS`."""
    mod_names = [name for name in rules.mods if name != BASE]
    if len(mod_names) > MAX_MODS:
        raise BadInput(_("Co-op works with at most {max} mods.", max=MAX_MODS))
    return Fingerprint(
        game_version=_truncate_version(rules.mods[BASE]),
        simulation_version=SIMULATION_VERSION,
        content_hash=_hash_base_game(rules),
        mods=tuple(
            ModFingerprint(
                name,
                _truncate_version(rules.mods[name]),
                _hash_files(rules.mods[name], _list_mod_files(rules, name)),
            )
            for name in mod_names
        ),
    )


def describe_differences(host: Fingerprint, guest: Fingerprint) -> list[str]:
    """Return a translated sentence for each difference, or [] if the peers can play together."""
    differences = [
        *_describe_game_differences(host, guest),
        *_describe_mod_differences(host.mods, guest.mods),
    ]
    if not differences and host.mods != guest.mods:
        return [_("The host and the guest load their mods in a different order.")]
    return differences


def _describe_game_differences(host: Fingerprint, guest: Fingerprint) -> Iterator[str]:
    """Yield a sentence if the base games of `host` and `guest` differ."""
    if host.game_version != guest.game_version:
        yield _(
            "The host has Coldspot {host}, and the guest has Coldspot {guest}.",
            host=host.game_version,
            guest=guest.game_version,
        )
    elif (
        host.simulation_version != guest.simulation_version
        or host.content_hash != guest.content_hash
    ):
        yield _(
            "The host and the guest have different builds of Coldspot {version}.",
            version=host.game_version,
        )


def _describe_mod_differences(
    host_mods: Iterable[ModFingerprint], guest_mods: Iterable[ModFingerprint]
) -> Iterator[str]:
    """Yield a sentence for each mod that differs, sorted by name."""
    host_by_name = {mod.name: mod for mod in host_mods}
    guest_by_name = {mod.name: mod for mod in guest_mods}
    for name in sorted(host_by_name | guest_by_name):
        host_mod, guest_mod = host_by_name.get(name), guest_by_name.get(name)
        if not guest_mod:
            yield _("The host has the mod {name}, and the guest does not.", name=name)
        elif not host_mod:
            yield _("The guest has the mod {name}, and the host does not.", name=name)
        elif host_mod.version != guest_mod.version:
            yield _(
                "The host has version {host} of the mod {name}, and the guest has {guest}.",
                name=name,
                host=host_mod.version,
                guest=guest_mod.version,
            )
        elif host_mod.content_hash != guest_mod.content_hash:
            yield _("The host and the guest have different files in the mod {name}.", name=name)


def _truncate_version(version: str) -> str:
    """Return the printable characters of `version` that fit in `_MAX_VERSION_BYTES`."""
    encoded = "".join(filter(str.isprintable, version)).encode()
    return encoded[:_MAX_VERSION_BYTES].decode(errors="ignore")


def _hash_base_game(rules: Rules) -> str:
    """Return a digest of the base game's data, and of the ids of its components.

    The code itself is left out, since an installer may compile or rewrite it.
    """
    component_ids = [key for key in rules.components if get_id_owner(key) == BASE]
    files = _list_files(rules.asset_directories[BASE] / "data")
    return _hash_files(
        " ".join([rules.mods[BASE], *sorted(component_ids)]),
        ((name, path) for name, path in files if path.suffix.lower() == ".toml"),
    )


def _list_mod_files(rules: Rules, name: str) -> Iterator[tuple[str, Path]]:
    """Yield the relative name and the path of each file of the mod `name`, if it has any."""
    if asset_directory := rules.asset_directories.get(name):
        # A mod may register a subdirectory for its assets.
        candidates = (asset_directory, *asset_directory.parents)
        mod_directories = (path for path in candidates if (path / "mod.toml").is_file())
        yield from _list_files(next(mod_directories, asset_directory))


def _list_files(
    directory: Path, prefix: str = "", ancestors: frozenset[Path] = frozenset()
) -> Iterator[tuple[str, Path]]:
    """Yield `prefix` plus the NFC relative name, and the path, of each file under `directory`.

    It skips `_IGNORED_NAME_PATTERNS`, virtual environments, and links to any of `ancestors`.
    """
    with add_error_context(directory):
        real_directory, paths = directory.resolve(), list(directory.iterdir())
    if real_directory in ancestors or directory / "pyvenv.cfg" in paths:
        return
    for path in paths:
        name = unicodedata.normalize("NFC", path.name)
        if any(fnmatchcase(name.lower(), pattern) for pattern in _IGNORED_NAME_PATTERNS):
            continue
        if path.is_file():
            yield prefix + name, path
        elif path.is_dir():
            yield from _list_files(path, f"{prefix}{name}/", ancestors | {real_directory})


def _hash_files(header: str, files: Iterable[tuple[str, Path]]) -> str:
    """Return a truncated digest of `header`, and of the name and content of each of `files`."""
    digest = hashlib.sha256(header.encode())
    for name, path in sorted(files):
        with add_error_context(path):
            content = path.read_bytes()
        if b"\0" not in content:  # a text file
            content = content.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        digest.update(b"\0%b\0%d\0" % (os.fsencode(name), len(content)))
        digest.update(content)
    return digest.digest()[:_DIGEST_BYTES].hex()
