"""Times the frames of a hunt on one backend, in this process or in a new one."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, closing
from statistics import median, quantiles
from time import perf_counter
from typing import Any, NamedTuple

import pygame

from game.components.settings import WeatherDefinition
from game.contract.settings import parse_settings
from game.engine.rules import Rules
from game.lab.session import Session
from game.loading import ModSelection
from game.tooling.process_metrics import get_peak_megabytes
from game.tooling.stress_scenario import StressScenario, list_outdoor_rooms, place_all_gear
from game.tooling.tick_timer import measure_seconds
from game.ui.desktop.gpu_device import open_gpu
from game.ui.desktop.video import initialize_video
from game.ui.frame_timer import FrameTimer
from game.ui.render.backends.gpu import GpuUnavailableError

Measurements = dict[str, Any]

_GEAR_ROOM_COUNT = 3
_MAX_SECONDS = 40  # for the warm-up, and for the timed frames; an emulated GPU would take minutes
# Between GPU frames, the baseline would empty the CPU's caches, and more so at a larger size.
_GPU_BASELINE_INTERVAL = 50
_CHILD_PROGRAM = "from game.ui.frame_benchmark import run_child_job; run_child_job()"


class FrameJob(NamedTuple):
    """What to measure. `renderer` is "software", "gpu", or "auto" for a non-emulated GPU."""

    map_name: str
    size: tuple[int, int]
    renderer: str
    warm_up_frame_count: int
    frame_count: int
    includes_scenes: bool = False
    baseline_interval: int = 1  # in frames


def measure_job(rules: Rules, job: FrameJob) -> Measurements:
    """Return the frame times and the peak memory of `job`, and the name of its GPU if it has one.

    Raises `GpuUnavailableError` if it needs a GPU and none is acceptable.
    """
    with ExitStack() as cleanup:
        gpu, measurements = None, {}
        if job.renderer != "software":
            initialize_video()
            window = pygame.Window(size=(16, 16), hidden=True)
            cleanup.callback(window.destroy)
            gpu, measurements["gpu"] = open_gpu(window, False, job.renderer == "gpu")
            cleanup.enter_context(closing(gpu)).set_offscreen_target(job.size)
            job = job._replace(baseline_interval=_GPU_BASELINE_INTERVAL)
        timer = FrameTimer(rules, job.size, gpu)
        hunt_measurements = _measure_hunt(timer, job) | {"peak_mb": get_peak_megabytes()}
        if job.includes_scenes:
            hunt_measurements["scenes"] = {
                "gear": _measure_hunt(timer, job, with_gear=True),
                "bots": _measure_hunt(timer, job, "bots=3"),
            } | {
                weather_id: _measure_hunt(timer, job, f"weather={weather_id}", outdoors=True)
                for weather_id in rules.table(WeatherDefinition)
            }
        return measurements | hunt_measurements


def measure_job_in_child(
    mod_directories: list[str], job: FrameJob, video_driver: str | None
) -> Measurements:
    """Return `measure_job` of a new process, so that the peak memory is that of `job` alone.

    A GPU is opened through SDL's `video_driver`, or through its default one if that is None.
    """
    environment = os.environ | {"PYGAME_HIDE_SUPPORT_PROMPT": "1", "SDL_NO_SIGNAL_HANDLERS": "1"}
    if job.renderer != "software":
        environment.pop("SDL_VIDEODRIVER", None)
        environment |= {"SDL_VIDEODRIVER": video_driver} if video_driver else {}
    output = subprocess.check_output(
        [sys.executable, "-P", "-c", _CHILD_PROGRAM, json.dumps([mod_directories, job])],
        env=environment,
    )
    measurements: Measurements = json.loads(output.splitlines()[-1])
    if "error" in measurements:
        raise GpuUnavailableError(measurements["error"])
    return measurements


def run_child_job() -> None:
    """Print, as a last line of JSON, the measurements of the job in `sys.argv`, or its error."""
    mod_directories, (map_name, size, *fields) = json.loads(sys.argv[1])
    job = FrameJob(map_name, tuple(size), *fields)
    try:
        measurements = measure_job(ModSelection(mod_directories).load(), job)
    except (GpuUnavailableError, RuntimeError) as error:  # SDL's errors are runtime errors
        if job.renderer == "software":
            raise
        measurements = {"error": str(error)}
    print(f"\n{json.dumps(measurements)}")


def _measure_hunt(
    timer: FrameTimer,
    job: FrameJob,
    *arguments: str,
    with_gear: bool = False,
    outdoors: bool = False,
) -> Measurements:
    """Time frames while a hunted player tours the rooms, under the settings in `arguments`.

    `with_gear` places all gear in the first `_GEAR_ROOM_COUNT` rooms, and tours only those.
    `outdoors` tours the outdoor rooms.
    """
    session = Session(timer.window.rules)
    tokens = [*StressScenario.SETTINGS, f"map={job.map_name}", *arguments]
    session.start(parse_settings(session.rules, tokens))
    site = session.contract.site
    rooms = list_outdoor_rooms(site) if outdoors else site.favorite_candidates
    if with_gear:
        place_all_gear(session, rooms := rooms[:_GEAR_ROOM_COUNT])
    tour = StressScenario(session, rooms)
    with timer.play_session(session.game):
        _measure_frames(timer, tour, job.warm_up_frame_count, job.baseline_interval)
        return _measure_frames(timer, tour, job.frame_count, job.baseline_interval)


def _measure_frames(
    timer: FrameTimer, tour: StressScenario, frame_count: int, baseline_interval: int
) -> Measurements:
    """Time up to `frame_count` frames of `tour`, and the baseline every `baseline_interval`."""
    frame_times, baseline_seconds, deadline = [], [], perf_counter() + _MAX_SECONDS
    for index in range(frame_count):
        tour.update_scenario()
        frame_times.append(timer.measure_frame())
        if index % baseline_interval == 0:
            baseline_seconds.append(measure_seconds(timer.draw_baseline))
        if perf_counter() > deadline:
            break
    build_seconds, submit_seconds, frame_seconds = zip(*frame_times, strict=True)
    return {
        "frame_ms": {
            "median": 1000 * median(frame_seconds),
            "p99": 1000 * quantiles(frame_seconds, n=100, method="inclusive")[-1],
        },
        "floor_ms": 1000 * median(baseline_seconds),
        "build_ms": 1000 * median(build_seconds),
        "submit_ms": 1000 * median(submit_seconds),
        "frame_count": len(frame_times),
    }
