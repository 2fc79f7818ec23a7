"""Time loading a new profile and one with 10,000 contracts: `python -m tools.profile_speed`."""

import os
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from game.base import load_rules
from game.career.career import Career
from game.components.ghost import GhostType
from game.testing import Lab

CONTRACT_COUNT, LOAD_COUNT = 10_000, 300


def load_career(home_directory: Path) -> Career:
    """Set `COLDSPOT_HOME` to `home_directory` and load the career stored there."""
    os.environ["COLDSPOT_HOME"] = str(home_directory)
    return Career(load_rules(), [])


def complete_contracts(career: Career) -> None:
    """Open and pay out `CONTRACT_COUNT` contracts, each through the profile file as in play."""
    with ExitStack() as stack:
        labs = [stack.enter_context(Lab(ghost=key)) for key in load_rules().table(GhostType)]
        for lab in labs:
            lab.run(f"verdict {lab['ghost.type']}")
        for lab in islice(cycle(labs), CONTRACT_COUNT):
            career.pay_out(career.issue_ticket(), lab.world)


def compare_load_times(new_directory: Path, veteran_directory: Path) -> None:
    """Create a profile in each directory, then print its size and median load time."""
    load_career(new_directory).update_profile(lambda profile: profile)
    complete_contracts(load_career(veteran_directory))
    samples_by_directory: dict[Path, list[float]] = {new_directory: [], veteran_directory: []}
    for home_directory in islice(cycle(samples_by_directory), 2 * LOAD_COUNT):
        start_time = perf_counter()
        load_career(home_directory)
        samples_by_directory[home_directory].append(perf_counter() - start_time)
    for home_directory, samples in samples_by_directory.items():
        contract_count, file_status = (
            load_career(home_directory).profile.contracts,
            (home_directory / "profile.json").stat(),
        )
        print(
            f"{contract_count} contracts: {file_status.st_size} bytes, "
            f"{median(samples) * 1000:.2f} ms"
        )


if __name__ == "__main__":
    with TemporaryDirectory() as temporary_directory:
        compare_load_times(Path(temporary_directory, "new"), Path(temporary_directory, "old"))
