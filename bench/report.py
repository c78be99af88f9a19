"""Prints the benchmarks' results as Markdown tables. bench/run calls this."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from measure import MeasurementError, take_turns, time_benchmarks, time_command

ROOT = Path(__file__).resolve().parent.parent

# The first row holds the headings.
Table = list[list[str]]


@dataclass(frozen=True)
class Setup:
    build: Path
    clang: Path
    repetitions: int


def format_time(seconds: float) -> str:
    for unit, scale in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= scale:
            return f"{seconds / scale:.4g} {unit}"
    return f"{seconds / 1e-9:.4g} ns"


def format_count(count: int) -> str:
    return f"{count >> 20} M" if count >= 1 << 20 else f"{count >> 10} K"


def is_peer(contender: str) -> bool:
    return not contender.startswith("asc")


def throughput(setup: Setup) -> Table:
    """Time relative to the fastest peer, on one thread"""
    program = setup.build / "bench/throughput"
    rows: dict[tuple[str, int], dict[str, float]] = defaultdict(dict)
    for name, seconds in time_benchmarks(program, ".", setup.repetitions, 1).items():
        workload, count, contender = name.split("/")
        rows[workload, int(count)][contender] = seconds

    contenders = sorted(
        {name for times in rows.values() for name in times},
        key=lambda name: (is_peer(name), name),
    )
    table = [["Workload", "Elements", "Fastest peer", *contenders]]
    for (workload, elements), times in sorted(rows.items()):
        best = min(seconds for name, seconds in times.items() if is_peer(name))
        ratios = [f"{times[c] / best:.2f}" if c in times else "" for c in contenders]
        table.append([workload, format_count(elements), format_time(best), *ratios])
    return table


def scaling(setup: Setup) -> Table:
    """A compute-bound kernel of 48 blocks"""

    # The runtime reads ASC_THREADS once, so each sample takes a process.
    def sample(threads: int) -> float:
        program = setup.build / "bench/launch"
        return time_benchmarks(program, "computeBound", 1, threads)["computeBound"]

    timers = {str(threads): partial(sample, threads) for threads in (1, 2)}
    times = take_turns(timers, setup.repetitions)
    return [["Threads", "Time", "Speed-up"]] + [
        [threads, format_time(seconds), f"{times['1'] / seconds:.2f}"]
        for threads, seconds in times.items()
    ]


def launch(setup: Setup) -> Table:
    """An empty launch, with the default number of threads"""
    program = setup.build / "bench/launch"
    times = time_benchmarks(program, "emptyLaunch", setup.repetitions, None)
    return [["Blocks", "Time"]] + [
        [name.removeprefix("emptyLaunch/"), format_time(seconds)]
        for name, seconds in sorted(times.items())
    ]


def compile_time(setup: Setup) -> Table:
    """Compile time at -O2"""
    output = setup.build / "bench/timed.o"
    plain = [str(setup.clang), "-O2", "-c", f"-I{setup.build}/include", f"-o{output}"]
    loaded = [*plain, f"-fplugin={setup.build}/lib/libasc_plugin.so"]
    table = [["Source", "Without the plugin", "With it", "Ratio"]]

    # Short compiles need more samples to show a difference of a few percent.
    for source, rounds in (("Empty.cpp", 15), ("NoKernels.cpp", 2)):
        path = ROOT / "bench/Inputs" / source
        timers = {
            "plain": partial(time_command, [*plain, path]),
            "loaded": partial(time_command, [*loaded, path]),
        }
        times = take_turns(timers, rounds * setup.repetitions)
        ratio = times["loaded"] / times["plain"]
        table.append([source, *map(format_time, times.values()), f"{ratio:.3f}"])

    timer = partial(time_command, [*loaded, ROOT / "examples/where.cpp"])
    seconds = take_turns({"where": timer}, setup.repetitions)["where"]
    return [*table, ["where.cpp", "", format_time(seconds), ""]]


MEASUREMENTS: dict[str, Callable[[Setup], Table]] = {
    "throughput": throughput,
    "scaling": scaling,
    "launch": launch,
    "compile": compile_time,
}


def print_table(table: Table) -> None:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in [table[0], ["-" * width for width in widths], *table[1:]]:
        cells = (cell.ljust(width) for cell, width in zip(row, widths, strict=True))
        print("|", " | ".join(cells), "|")


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--clang", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument(
        "--repetitions", type=int, default=9, metavar="N", help="samples per median"
    )
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(MEASUREMENTS)}")
    arguments = parser.parse_args()
    if arguments.repetitions < 1:
        parser.error("--repetitions must be at least 1")
    for name in arguments.names:
        if name not in MEASUREMENTS:
            parser.error(f"unknown measurement '{name}'")

    setup = Setup(arguments.build, arguments.clang, arguments.repetitions)
    for name in arguments.names or MEASUREMENTS:
        measurement = MEASUREMENTS[name]
        print(f"\n{measurement.__doc__}:\n", flush=True)
        try:
            print_table(measurement(setup))
        except MeasurementError as error:
            sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
