"""Checks that fusion changes no bit of what random kernels compute.

Each kernel is compiled with and without fusion, and both results are compared
with each other and with a scalar model. A failure is reduced and saved. Kernel
N is the same in every run, so `--seed N --count 1` repeats it.
"""

import argparse
import bisect
import functools
import re
import struct
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from generate import generate
from memory import Illegal

PREAMBLE = f"""\
#include "{Path(__file__).with_name("Talk.h")}"
using namespace asc;
inline int64_t least(int64_t a, int64_t b) {{ return a < b ? a : b; }}
using Kernel = void(void *, void *, void *, void *, int64_t, int64_t, int64_t);
"""
MODES = {"fused": "-Rpass=asc", "unfused": "-fplugin-arg-asc-no-fuse"}
TIMEOUT_SECONDS = 600


class Crash(Exception):
    """A compile or a run failed. The arguments are which, and its output."""


@dataclass
class Verdict:
    kind: str = ""  # Empty for a pass. Reduction keeps it the same.
    details: str = ""
    remarked: bool = False


def execute(stage, command, data=None):
    try:
        result = subprocess.run(
            command,
            input=data,
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise Crash(f"{stage} hangs", "") from None
    errors = result.stderr.decode(errors="replace")
    if result.returncode:
        raise Crash(f"{stage} fails", f"status {result.returncode}\n{errors[:3000]}")
    return result.stdout, errors


def translation_unit(kernels):
    """The source, and the line on which each kernel starts."""
    text, starts = PREAMBLE, []
    for index, kernel in enumerate(kernels):
        starts.append(text.count("\n") + 1)
        text += kernel.source().replace("void kernel(", f"void kernel{index}(")
    names = ", ".join(f"kernel{index}" for index in range(len(kernels)))
    return f"{text}extern Kernel *const kernels[] = {{{names}}};\n", starts


def encode_requests(kernels):
    return b"".join(
        struct.pack("4q", index, launch.blocks, len(launch.memory), launch.talks)
        + struct.pack("7q", *launch.arguments.values())
        + launch.memory
        for index, kernel in enumerate(kernels)
        for launch in kernel.launches
    )


def run(options, kernels):
    """Each mode's output, and the indices of the kernels that got a remark."""
    text, starts = translation_unit(kernels)
    requests, outputs, remarks = encode_requests(kernels), [], ""
    with tempfile.TemporaryDirectory(dir=options.output) as directory:
        source, program = Path(directory, "kernels.cpp"), Path(directory, "kernels")
        source.write_text(text)
        for mode, flag in options.modes.items():
            command = [options.compiler, "-O0", "-w", flag, *options.flag]
            command += [source, options.output / "Runner.o", "-o", program]
            remarks += execute(f"the {mode} compile", command)[1]
            device = "ascend" if flag.endswith("ascend") else "cpu"
            command = ["env", f"ASC_DEVICE={device}", program]
            outputs.append(execute(f"the {mode} run", command, requests)[0])
    lines = re.findall(r"kernels\.cpp:(\d+):\d+: remark", remarks)
    return outputs, {bisect.bisect(starts, int(line)) - 1 for line in lines}


def compare(launch, expected, fused, unfused):
    at = expected.first_difference(fused, unfused)
    if at is None:
        return None
    wrong_anyway = expected.first_difference(unfused, unfused) is not None
    kind = "the model disagrees" if wrong_anyway else "fusion changes the result"
    rows = {"fused": fused, "unfused": unfused, "model": expected.data}
    rows |= {"tags": expected.tags, "before": launch.memory}
    at &= -4
    details = [f"{launch.blocks} blocks, {launch.arguments}, from byte {at}:"]
    details += [f"{n:8}{data[at : at + 24].hex(' ', -4)}" for n, data in rows.items()]
    return Verdict(kind, "\n".join(details))


def isolate(judge, options, cases, crashed):
    """Judges `cases`, which crash together, in halves."""
    if len(cases) == 1:
        yield crashed
    else:
        yield from judge(options, cases[: len(cases) // 2])
        yield from judge(options, cases[len(cases) // 2 :])


def judge(options, cases):
    """Yields a verdict for each pair of a kernel and its expected results."""
    try:
        outputs, remarked = run(options, [kernel for kernel, _ in cases])
    except Crash as crash:
        yield from isolate(judge, options, cases, Verdict(*crash.args))
        return
    end = 0
    for index, (kernel, results) in enumerate(cases):
        verdict = None
        for launch, expected in zip(kernel.launches, results):
            start, end = end, end + len(launch.memory)
            memories = [output[start:end] for output in outputs]
            verdict = verdict or compare(launch, expected, *memories)
        yield replace(verdict or Verdict(), remarked=index in remarked)


def smaller(kernel):
    """The legal kernels with a statement less, shortest first, and their results."""
    cases = []
    for statement in kernel.body.walk():
        candidate = kernel.without([statement])
        try:
            cases.append((candidate, candidate.expect()))
        except Illegal:
            continue
    return sorted(cases, key=lambda case: len(case[0].source()))


def reduce(options, kernel, verdict, judge=judge):
    while cases := smaller(kernel):
        for (candidate, _), own in zip(cases, judge(options, cases)):
            if own.kind == verdict.kind:
                kernel, verdict = candidate, own
                break
        else:
            break
    return kernel, verdict


def report(options, kernel, verdict):
    comment = f"Kernel {kernel.seed}: {verdict.kind}\n{verdict.details}"
    text = "".join(f"// {line}\n" for line in comment.splitlines())
    text += translation_unit([kernel])[0]
    path = options.output / f"failure-{kernel.seed}.cpp"
    path.write_text(text)
    print(f"{text}Saved as {path}\n", flush=True)


def check_batch(options, seeds):
    return list(judge(options, [options.draw(seed) for seed in seeds]))


def parse_options(description=__doc__):
    parser = argparse.ArgumentParser(description=description)
    add = parser.add_argument
    add("compiler", help="the path of asc-clang++")
    add("output", type=Path, help="a directory for temporary files and failures")
    add("--seed", type=int, default=0, help="the number of the first kernel")
    add("--count", type=int, default=100, help="how many kernels to check")
    add("--jobs", type=int, default=1, help="how many processes to use")
    add("--batch", type=int, default=50, help="how many kernels share a file")
    add("--reduce", type=int, default=3, help="how many failures to reduce")
    add("--flag", action="append", default=[], help="a compiler flag: --flag=-O2")
    return parser.parse_args()


def main(description=__doc__, modes=MODES, draw=generate):
    options = parse_options(description)
    options.modes, options.draw = modes, draw
    options.output.mkdir(parents=True, exist_ok=True)
    runner = [Path(__file__).with_name("Runner.cpp"), "-o", options.output / "Runner.o"]
    subprocess.run([options.compiler, "-c", *runner], check=True)

    seeds = range(options.seed, options.seed + options.count)
    batches = [
        seeds[i : i + options.batch] for i in range(0, len(seeds), options.batch)
    ]
    start, done, remarked, failures = time.monotonic(), 0, 0, []
    with ProcessPoolExecutor(options.jobs) as pool:
        results = pool.map(functools.partial(check_batch, options), batches)
        for batch, verdicts in zip(batches, results):
            for seed, verdict in zip(batch, verdicts):
                remarked += verdict.remarked
                if verdict.kind:
                    failures.append((seed, verdict))
                    print(f"kernel {seed}: {verdict.kind}")
            done += len(batch)
            seconds = time.monotonic() - start
            print(f"{done} of {len(seeds)} after {seconds:.0f} s", flush=True)

    for index, (seed, verdict) in enumerate(failures):
        failure = options.draw(seed)[0], verdict
        if index < options.reduce:
            failure = reduce(options, *failure)
        report(options, *failure)
    print(f"{done} kernels, {remarked} with a remark, {len(failures)} failed")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
