"""Tabulates the times of the matrix products in Matmul.cpp."""

import os
from pathlib import Path

from measure import time_benchmarks

PEER = "OpenBLAS"
# OpenBLAS takes slow kernels on a CPU that is newer than it is. So these are
# tried too, if the CPU has the flag.
CORE_TYPES = {"Haswell": "avx2", "SkylakeX": "avx512vl"}


def choose_peer_kernels(program: Path) -> str:
    """Leaves OpenBLAS's fastest kernels in the environment, and names them."""
    flags = Path("/proc/cpuinfo").read_text().split()

    def use(core_type: str) -> None:
        os.environ.pop("OPENBLAS_CORETYPE", None)
        if core_type in CORE_TYPES:
            os.environ["OPENBLAS_CORETYPE"] = core_type

    def time(core_type: str) -> float:
        use(core_type)
        return sum(time_benchmarks(program, PEER, 3, 1).values())

    usable = [name for name, flag in CORE_TYPES.items() if flag in flags]
    best = min(["default", *usable], key=time)
    use(best)
    return best


def compare(program: Path, repetitions: int) -> list[list[str]]:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    kernels = choose_peer_kernels(program)
    timings = time_benchmarks(program, ".", repetitions, 1)
    table = [["m, n, k", "Inputs", "Contender", "Time", "GOP/s", "Relative to sgemm"]]
    for name, seconds in sorted(timings.items()):
        m, n, k, inputs, contender = name.split("/")
        table.append(
            [
                f"{m}, {n}, {k}",
                inputs,
                f"{PEER}, {kernels} kernels" if contender == PEER else contender,
                f"{seconds * 1e3:.2f} ms",
                f"{2e-9 * int(m) * int(n) * int(k) / seconds:.1f}",
                f"{seconds / timings[f'{m}/{n}/{k}/float/{PEER}']:.2f}",
            ]
        )
    return table
