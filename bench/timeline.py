"""Tabulates the estimated cycles of the kernels in Timeline.cpp.

Usage: timeline.py PROGRAM TRACE
"""

import json
import os
import subprocess
import sys
from pathlib import Path

from measure import MeasurementError

# The most cycles that an automatic kernel may take, relative to one by hand.
TARGET = 1.05


def estimate(program: Path, trace: Path) -> list[list[str]]:
    """Runs the program, which leaves its trace in `trace`."""
    result = subprocess.run(
        [program],
        env={**os.environ, "ASC_TRACE": str(trace)},
        capture_output=True,
        text=True,
        check=False,
    )
    if result.returncode != 0 or "warning" in result.stderr:
        raise MeasurementError(f"{program} failed:\n{result.stderr}")
    cycles = [
        event["args"]["estimated cycles"]
        for event in json.loads(trace.read_bytes())["traceEvents"]
        if event.get("cat") == "launch"
    ]
    headings = ["Automatic", "By hand", "Barriers", "Automatic / by hand"]
    table = [["Workload", *headings, "Barriers / by hand", f"At most {TARGET}"]]
    for index, workload in enumerate(result.stdout.splitlines()):
        automatic, by_hand, barriers = forms = cycles[3 * index : 3 * index + 3]
        ratios = [f"{automatic / by_hand:.3f}", f"{barriers / by_hand:.2f}"]
        verdict = "yes" if automatic <= TARGET * by_hand else "no"
        table.append([workload, *map(str, forms), *ratios, verdict])
    return table


if __name__ == "__main__":
    for row in estimate(Path(sys.argv[1]), Path(sys.argv[2])):
        print(" | ".join(row))
