"""`coldspot bench`: measures each cost against a baseline that is timed alternately with it."""

import os
import re
from collections.abc import Callable, Sequence
from typing import Annotated, Any
lazy import json
lazy from functools import partial
lazy from statistics import median

import typer

from game.cli.options import ModsOption, RendererOption
from game.engine.errors import BadInput
from game.engine.text import _
lazy from game.cli.bench_report import format_report
lazy from game.contract.settings import parse_settings
lazy from game.engine.rules import Rules
lazy from game.lab.session import Session
lazy from game.loading import ModSelection
lazy from game.tooling.process_metrics import use_temporary_home
lazy from game.tooling.startup_timer import measure_startup_milliseconds
lazy from game.tooling.tick_timer import enter_site, measure_seconds, measure_tick_times
lazy from game.ui.frame_benchmark import FrameJob, measure_job, measure_job_in_child
lazy from game.ui.render.backends.gpu import GpuUnavailableError

Measurements = dict[str, Any]

_WARM_UP_FRAME_COUNT, _MEASURED_FRAME_COUNT = 120, 1500
_MAX_SIDE_PIXELS = 8192
_SCREEN_SIZES = {"1080p": (1920, 1080), "4k": (3840, 2160)}
_SCREEN_BASELINE_INTERVAL = 10  # in frames; it shortens the run


def run_benchmarks(
    map_name: Annotated[str, typer.Option("--map", help="An id or a path.")] = "house",
    size: Annotated[str, typer.Option(metavar="WxH")] = "1920x1080",
    scenes: Annotated[
        bool,
        typer.Option("--scenes", help="Also with all the gear, with bots, and in each weather."),
    ] = False,
    as_json: Annotated[bool, typer.Option("--json")] = False,
    mods: ModsOption = None,
    renderer: RendererOption = None,
) -> None:
    """Time frames, ticks and start-up, each against a baseline timed in the same run."""
    size_match = re.fullmatch(r"(\d{1,4})[xX×](\d{1,4})", size)
    if not size_match or not all(0 < int(side) <= _MAX_SIDE_PIXELS for side in size_match.groups()):
        raise BadInput(_("--size takes WxH, each from 1 to {most}", most=_MAX_SIDE_PIXELS))
    mod_selection = ModSelection(mods or [])
    rules = mod_selection.load()
    mod_directories = [str(package.path) for package in mod_selection.resolve_packages()]
    job = FrameJob(
        map_name,
        (int(size_match[1]), int(size_match[2])),
        "gpu" if renderer == "gpu" else "software",
        _WARM_UP_FRAME_COUNT,
        _MEASURED_FRAME_COUNT,
        scenes,
    )
    measure_in_child = partial(
        measure_job_in_child, mod_directories, video_driver=os.environ.get("SDL_VIDEODRIVER")
    )
    with use_temporary_home():
        measurements = _measure_ticks(rules, f"map={map_name}")
        try:
            frames = measure_in_child(job) if renderer == "gpu" else measure_job(rules, job)
        except GpuUnavailableError as error:
            raise BadInput(_("no GPU can be used: {cause}", cause=error)) from None
        measurements |= frames | {"renderer": job.renderer}
        measurements |= _measure_screens(job, frames, renderer or "auto", measure_in_child)
        measurements |= measure_startup_milliseconds(mod_directories)
    print(json.dumps(measurements) if as_json else format_report(measurements))


def _compute_median_ms(seconds: Sequence[float]) -> float:
    """Return the median of `seconds`, in milliseconds."""
    return 1000 * median(seconds)


def _measure_ticks(rules: Rules, map_argument: str) -> Measurements:
    """Time loading the map in `map_argument`, then ticks with one idle player and four bots."""
    with Session(rules) as session:
        load_seconds = measure_seconds(lambda: session.start(parse_settings(rules, [map_argument])))
        enter_site(session)
        idle_times = measure_tick_times(session)
        session.start(parse_settings(rules, [map_argument, "players=4", "bots=4"]))
        bot_times = measure_tick_times(session)
    idle_measurements, bot_measurements = (
        {
            "tick_ms": _compute_median_ms(times.mean_seconds),
            "reference_tick_ms": _compute_median_ms(times.reference_seconds),
            "slowest_tick_ms": 1000 * times.max_seconds,
        }
        for times in (idle_times, bot_times)
    )
    return idle_measurements | {"bots": bot_measurements, "load_ms": 1000 * load_seconds}


def _measure_screens(
    job: FrameJob,
    job_frames: Measurements,
    renderer: str,
    measure_in_child: Callable[[FrameJob], Measurements],
) -> Measurements:
    """Time the frames of `job` at each of `_SCREEN_SIZES`, in software and on the GPU.

    The GPU is left out if `renderer` is "software", or if none is acceptable for it. `job_frames`
    are the measurements of `job` itself, which are not repeated.
    """
    screens: Measurements = {name: {} for name in _SCREEN_SIZES}
    no_gpu_cause = "--renderer software" if renderer == "software" else None
    for name, size in _SCREEN_SIZES.items():
        for backend, choice in (("software", "software"), ("gpu", renderer)):
            if (size, backend) == (job.size, job.renderer):
                screens[name][backend] = {
                    key: value for key, value in job_frames.items() if key != "scenes"
                }
            elif backend == "software" or not no_gpu_cause:
                screen_job = job._replace(
                    size=size,
                    renderer=choice,
                    includes_scenes=False,
                    baseline_interval=_SCREEN_BASELINE_INTERVAL,
                )
                try:
                    screens[name][backend] = measure_in_child(screen_job)
                except GpuUnavailableError as error:
                    no_gpu_cause = str(error)
    gpu_name = None if no_gpu_cause else screens["4k"]["gpu"]["gpu"]
    return {"screens": screens, "gpu": gpu_name, "no_gpu_cause": no_gpu_cause}
