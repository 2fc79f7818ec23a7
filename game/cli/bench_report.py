"""Formats the measurements of `coldspot bench` as text."""

from collections.abc import Iterator
from typing import Any

from game.engine.text import _

Measurements = dict[str, Any]


def format_report(measurements: Measurements) -> str:
    """Return the report: sections of rows, each with its ratio to the section's first row."""
    sections = (
        _format_frame_rows,
        _format_backend_rows,
        _format_tick_rows,
        _format_command_rows,
        _format_memory_rows,
    )
    return "\n\n".join(filter(None, ("\n".join(rows(measurements)) for rows in sections)))


def _format_row(label: str, elapsed_ms: float, baseline_ms: float) -> str:
    """Return `label`, `elapsed_ms`, and its ratio to `baseline_ms`."""
    return f"{label:<40}{elapsed_ms:9.3f} ms  {elapsed_ms / baseline_ms:5.2f} ×"


def _format_frame_rows(measurements: Measurements) -> Iterator[str]:
    """Yield the rows of the frames at the requested size, against two blits."""
    baseline_ms = measurements["floor_ms"]
    yield _("Renderer: {name}", name=measurements["renderer"])
    yield _format_row(_("Baseline: two full-screen blits"), baseline_ms, baseline_ms)
    for name, scene in {"": measurements, **measurements.get("scenes", {})}.items():
        for label, key in ((_("Frame, median"), "median"), (_("Frame, 99th percentile"), "p99")):
            yield _format_row(
                f"{name}: {label}" if name else label, scene["frame_ms"][key], scene["floor_ms"]
            )
    slowest_tick_ms = measurements["bots"]["slowest_tick_ms"]
    yield _format_row(_("Slowest tick with four bots"), slowest_tick_ms, baseline_ms)


def _format_backend_rows(measurements: Measurements) -> Iterator[str]:
    """Yield the rows that compare the backends at 4K, and the GPU at 4K and 1080p."""
    software_4k = measurements["screens"]["4k"]["software"]
    software_ms = software_4k["frame_ms"]["median"]
    if measurements["gpu"]:
        yield _("GPU: {name}", name=measurements["gpu"])
    else:
        yield _("No GPU was used ({cause})", cause=measurements["no_gpu_cause"])
    yield _format_row(_("Software frame at 4K"), software_ms, software_ms)
    yield _format_row(_("Building that frame's draw list"), software_4k["build_ms"], software_ms)
    if measurements["gpu"]:
        gpu_1080p, gpu_4k = (measurements["screens"][name]["gpu"] for name in ("1080p", "4k"))
        gpu_1080p_ms, gpu_4k_ms = gpu_1080p["frame_ms"]["median"], gpu_4k["frame_ms"]["median"]
        row = _format_row(_("GPU frame at 4K"), gpu_4k_ms, software_ms)
        yield f"{row}  " + _("{factor} times as fast", factor=f"{software_ms / gpu_4k_ms:.1f}")
        yield _format_row(_("Building and submitting that frame"), gpu_4k["submit_ms"], software_ms)
        yield ""
        yield _format_row(_("GPU frame at 1080p"), gpu_1080p_ms, gpu_1080p_ms)
        yield _format_row(_("GPU frame at 4K"), gpu_4k_ms, gpu_1080p_ms)


def _format_tick_rows(measurements: Measurements) -> Iterator[str]:
    """Yield the rows of the headless ticks, against the reference tick."""
    reference_ms, bots = measurements["reference_tick_ms"], measurements["bots"]
    yield _format_row(_("Reference: 30 bare processors"), reference_ms, reference_ms)
    yield _format_row(_("Tick with no window"), measurements["tick_ms"], reference_ms)
    yield _format_row(_("Tick with four bots"), bots["tick_ms"], bots["reference_tick_ms"])


def _format_command_rows(measurements: Measurements) -> Iterator[str]:
    """Yield the rows of start-up, commands and loading, against a bare import."""
    for label, key in (
        (_("Bare import of the dependencies"), "import_ms"),
        (_("Start to the menu"), "start_ms"),
        ("coldspot --help", "help_ms"),
        (_("coldspot run, of one start"), "run_ms"),
        (_("Loading the map"), "load_ms"),
    ):
        yield _format_row(label, measurements[key], measurements["import_ms"])


def _format_memory_rows(measurements: Measurements) -> Iterator[str]:
    """Yield the rows of peak memory, if the platform reports it."""
    if measurements["peak_mb"]:
        yield f"{_('Peak memory'):<40}{measurements['peak_mb']:9.0f} MB"
        for screen_name, screen in measurements["screens"].items():
            for renderer, frames in screen.items():
                label = f"{_('Peak memory')}: {screen_name.replace('k', 'K')}, {renderer}"
                yield f"{label:<40}{frames['peak_mb']:9.0f} MB"
