"""Size-limited reads and atomic writes."""

import errno
import os
import stat
from pathlib import Path
from typing import BinaryIO

from game.engine.errors import BadInput
from game.engine.text import _

MEGABYTE = 1_000_000
ENCODING = "utf-8-sig"  # also accepts the byte-order mark that Windows editors write


def check_size(byte_count: int, max_megabytes: int) -> None:
    """Raise `BadInput` if `byte_count` exceeds `max_megabytes`."""
    if byte_count > max_megabytes * MEGABYTE:
        raise BadInput(_("larger than the limit of {limit} MB", limit=max_megabytes))


def read_stream(stream: BinaryIO, max_megabytes: int) -> str:
    """Return the content of `stream` as UTF-8 text. Raises `BadInput` past `max_megabytes`."""
    content = stream.read(max_megabytes * MEGABYTE + 1)
    check_size(len(content), max_megabytes)
    return content.decode(ENCODING)


def read_text(path: Path, max_megabytes: int) -> str:
    """Return the content of `path` as UTF-8 text. Raises `BadInput` past `max_megabytes`."""
    with path.open("rb") as stream:
        return read_stream(stream, max_megabytes)


def resolve_links(path: Path) -> Path:
    """Return the path of the file that `path` names after following symbolic links.

    Raises `FileNotFoundError` if `path` links into a missing directory, such as an unmounted
    drive, which a caller must not create.
    """
    if not path.is_symlink():
        return path
    target = Path(os.path.realpath(path))
    if not target.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))
    return target


def write_atomically(path: Path, content: bytes) -> None:
    """Write `content` atomically: after any interruption, `path` holds the old or new content.

    A symbolic link is written through, and an existing file keeps its permissions.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        _replace_file(resolve_links(path), content)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _replace_file(target: Path, content: bytes) -> None:
    """Write `content` to a temporary file, flush it to disk, and rename it to `target`."""
    permissions = _get_permissions(target)
    temporary_path = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with temporary_path.open("wb") as stream:
            if permissions is not None:
                temporary_path.chmod(permissions)
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        temporary_path.replace(target)
    finally:
        temporary_path.unlink(missing_ok=True)


def _get_permissions(target: Path) -> int | None:
    """Return the permission bits of the regular file `target`, or None if it does not exist."""
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(mode):
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
    if not stat.S_ISREG(mode):  # a rename would replace the device or pipe itself
        raise OSError(errno.EINVAL, _("not a regular file"))
    return stat.S_IMODE(mode)
