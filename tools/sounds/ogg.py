"""Writing Ogg Vorbis files."""

from io import BytesIO
from pathlib import Path

import numpy as np
import soundfile

from tools.sounds.timeline import SAMPLE_RATE, Signal

COMPRESSION_LEVEL = 0.4  # Vorbis quality 6


def write_ogg(path: Path, signal: Signal) -> bool:
    """Write `signal` to `path` unless it holds the same audio. Return whether it was written."""
    buffer = BytesIO()
    soundfile.write(buffer, signal, SAMPLE_RATE, format="OGG", compression_level=COMPRESSION_LEVEL)
    encoded = buffer.getvalue()
    # Each encoding gets a random serial number, so rewriting would dirty every file in git.
    if path.exists() and _has_same_audio(path.read_bytes(), encoded):
        return False
    path.write_bytes(encoded)
    return True


def _has_same_audio(*encoded_files: bytes) -> bool:
    """Return whether two `encoded_files` are both valid and decode to equal samples."""
    try:
        old_samples, new_samples = (
            soundfile.read(BytesIO(encoded))[0] for encoded in encoded_files
        )
    except soundfile.LibsndfileError:
        return False
    return np.array_equal(old_samples, new_samples)
