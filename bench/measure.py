"""Takes timings. All are medians in seconds, of wall-clock time unless said."""

import json
import os
import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

SECONDS_PER_UNIT = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}


class MeasurementError(Exception):
    """A program failed, or gave a wrong result."""


def run(command: Sequence[str | Path], threads: int | None = None) -> str:
    """Returns the output. Without `threads`, the runtime picks their number."""
    environment = {k: v for k, v in os.environ.items() if k != "ASC_THREADS"}
    if threads is not None:
        environment["ASC_THREADS"] = str(threads)
    result = subprocess.run(
        command, env=environment, capture_output=True, text=True, check=False
    )
    if result.returncode != 0:
        raise MeasurementError(f"{command[0]} failed:\n{result.stderr}")
    return result.stdout


def time_benchmarks(
    program: Path, pattern: str, repetitions: int, threads: int | None
) -> dict[str, float]:
    """Times the matching benchmarks in one process, in a shuffled order."""
    output = run(
        [
            program,
            f"--benchmark_filter={pattern}",
            f"--benchmark_repetitions={repetitions}",
            "--benchmark_enable_random_interleaving=true",
            "--benchmark_min_time=0.03",
            "--benchmark_format=json",
        ],
        threads,
    )
    if not output:
        raise MeasurementError(f"no benchmark matches '{pattern}'")
    samples: dict[str, list[float]] = defaultdict(list)
    for entry in json.loads(output)["benchmarks"]:
        name = entry["run_name"].removesuffix("/real_time")
        if entry.get("error_occurred"):
            raise MeasurementError(f"{name}: {entry['error_message']}")
        if entry["run_type"] == "iteration":
            unit = SECONDS_PER_UNIT[entry["time_unit"]]
            samples[name].append(entry["real_time"] * unit)
    return {name: statistics.median(times) for name, times in samples.items()}


def time_command(command: Sequence[str | Path]) -> float:
    start = time.perf_counter()
    run(command)
    return time.perf_counter() - start


def time_and_memory(command: Sequence[str | Path]) -> tuple[float, int]:
    """Returns the processor time, and the peak resident memory in bytes."""
    process = os.posix_spawn(command[0], tuple(command), os.environ)
    _, status, usage = os.wait4(process, 0)
    if status != 0:
        raise MeasurementError(f"{command[0]} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024


def take_turns(
    timers: Mapping[str, Callable[[], float]], rounds: int
) -> dict[str, float]:
    """Alternates between the timers, so that drift reaches all of them alike."""
    samples: dict[str, list[float]] = {name: [] for name in timers}
    order = list(timers)
    for _ in range(rounds):
        for name in order:
            samples[name].append(timers[name]())
        order.reverse()
    return {name: statistics.median(times) for name, times in samples.items()}
