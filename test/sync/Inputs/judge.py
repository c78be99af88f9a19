"""Has the checker judge the sync that the compiler inserts in random kernels.

Each kernel must run without a report, and leave what a scalar model does. Then
it runs again without each of its inserted syncs in turn. One that the checker
does not miss in any of three launches counts as surplus. A failure is reduced
and saved. Kernel N is the same in every run, so `--seed N --count 1` repeats it.

PYTHONPATH must have test/fusion/Inputs, whose generator this extends.
"""

import functools
import io
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import fuzz
from generate import generate
from hazards import Hazards

KINDS = ("barrier", "flag", "carried flag", "guard", "clean")
SYNC_CALLS = ("set_flag", "wait_flag", "barrier", "scalar_barrier", "clean")
WRAPS = "-Wl," + ",".join(f"--wrap=asc_rt_check_{call}" for call in SYNC_CALLS)


@dataclass
class Verdict(fuzz.Verdict):
    # The inserted syncs that ran, and those that nothing missed, by kind.
    ran: Counter = field(default_factory=Counter)
    surplus: Counter = field(default_factory=Counter)


def classify(function):
    """The kind of each sync that is inserted in the IR of a kernel, by its number."""
    ops = {}
    pattern = r"asc\.(\w+) .*asc\.inserted = (\d+).*\n(?=(.*))"
    for name, number, after in re.findall(pattern, function):
        # A guard goes on to empty the range of addresses that it has waited for.
        empties = f"constant {2**63 - 1} " in after
        ops.setdefault(int(number), []).append("guard" if empties else name)

    def kind(names):
        if "data_cache_clean_and_invalid" in names:
            return "clean"
        if names.count("set_flag") > 1:
            return "carried flag"
        if "guard" in names:
            return "guard"
        return "flag" if "set_flag" in names else "barrier"

    return {number: kind(names) for number, names in ops.items()}


def run(options, kernels):
    """The output, the report of each launch, and each kernel's kinds of sync."""
    with tempfile.TemporaryDirectory(dir=options.output) as directory:
        source, program = Path(directory, "kernels.cpp"), Path(directory, "kernels")
        source.write_text(fuzz.translation_unit(kernels)[0])
        command = [options.compiler, "-O0", "-w", "-fplugin-arg-asc-check", WRAPS]
        command += [f"-fplugin-arg-asc-save={directory}", *options.flag]
        command += [source, options.output / "Mutator.o", "-o", program]
        fuzz.execute("the compile", command)
        requests = fuzz.encode_requests(kernels)
        output, errors = fuzz.execute("the run", [program], requests)
        functions = Path(directory, "kernels.opt.mlir").read_text().split("func.func")
    kinds = {int(re.search(r"kernel(\d+)", f)[1]): classify(f) for f in functions[1:]}
    # Some kernels read that on purpose, as it needs sync from one turn to the next.
    errors = re.sub(r"[^\n\f]*warning: .* held before 'alloc_tensor'.*\n", "", errors)
    return io.BytesIO(output), iter(errors.split("\f")[1::2]), kinds


def judge_kernel(kernel, results, output, reports, kinds):
    failures, numbers = [], set()
    for launch, expected in zip(kernel.launches, results):
        memory, line = output.read(len(launch.memory)), output.readline()
        where = f"{launch.blocks} blocks, {launch.arguments}"
        if report := next(reports):
            kind = re.search(r"AscSanitizer: (.*?) in kernel|$", report)[1]
            failures.append(Verdict(kind or "a fault", f"{where}\n{report}"))
            continue
        if (at := expected.first_difference(memory, memory)) is not None:
            failures.append(Verdict("the model disagrees", f"{where}, byte {at}"))
        numbers |= set(map(int, line.split()))
    if failures:
        return failures[0]
    ran = {abs(number) for number in numbers}
    return Verdict(
        ran=Counter(kinds[number] for number in ran),
        surplus=Counter(kinds[number] for number in ran - numbers),
    )


def judge(options, cases):
    """Yields a verdict for each pair of a kernel and its expected results."""
    try:
        output, reports, kinds = run(options, [kernel for kernel, _ in cases])
    except fuzz.Crash as crash:
        yield from fuzz.isolate(judge, options, cases, Verdict(*crash.args))
        return
    for index, case in enumerate(cases):
        yield judge_kernel(*case, output, reports, kinds[index])


def check_batch(options, seeds):
    return list(judge(options, [generate(seed, Hazards) for seed in seeds]))


def print_surplus(verdicts):
    ran = sum((verdict.ran for verdict in verdicts), Counter())
    surplus = sum((verdict.surplus for verdict in verdicts), Counter())
    rows = [(kind, ran[kind], surplus[kind]) for kind in KINDS]
    for kind, whole, part in [*rows, ("all", ran.total(), surplus.total())]:
        print(f"{kind}: {whole} ran, {part} surplus ({part / max(whole, 1):.1%})")


def main():
    options = fuzz.parse_options(__doc__)
    options.output.mkdir(parents=True, exist_ok=True)
    os.environ["ASC_THREADS"] = "1"
    mutator = Path(__file__).with_name("Mutator.cpp")
    command = [options.compiler, "-c", mutator, "-o", options.output / "Mutator.o"]
    subprocess.run(command, check=True)

    seeds = range(options.seed, options.seed + options.count)
    batches = [
        seeds[i : i + options.batch] for i in range(0, len(seeds), options.batch)
    ]
    start, verdicts = time.monotonic(), {}
    with ProcessPoolExecutor(options.jobs) as pool:
        results = pool.map(functools.partial(check_batch, options), batches)
        for batch, own in zip(batches, results):
            for seed, verdict in zip(batch, own):
                verdicts[seed] = verdict
                if verdict.kind:
                    print(f"kernel {seed}: {verdict.kind}")
            seconds = time.monotonic() - start
            print(f"{len(verdicts)} of {len(seeds)} after {seconds:.0f} s", flush=True)

    failures = {seed: verdict for seed, verdict in verdicts.items() if verdict.kind}
    for index, (seed, verdict) in enumerate(failures.items()):
        failure = generate(seed, Hazards)[0], verdict
        if index < options.reduce:
            failure = fuzz.reduce(options, *failure, judge)
        fuzz.report(options, *failure)
    print_surplus(verdicts.values())
    print(f"{len(verdicts)} kernels, {len(failures)} failed")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
