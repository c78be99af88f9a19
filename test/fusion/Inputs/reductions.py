"""Reductions and lane-by-lane accumulation, with what leads to and from them."""

import functools
from dataclasses import replace

import statements as st
from formats import ELEMENTWISE, FLOATS, INT16, INT32, NUMBERS, maximum, minimum
from memory import Illegal, Tensor, Unknown, worst
from statements import REPEAT

# Statements.


def tree_sum(values, fmt):
    while len(values) > 1:
        pairs = [fmt.round(a + b) for a, b in zip(values[::2], values[1::2])]
        values = pairs + values[2 * len(pairs) :]
    return values[0]


def ordered_sum(values, fmt):
    lanes = REPEAT // fmt.size
    sums = [tree_sum(values[i : i + lanes], fmt) for i in range(0, len(values), lanes)]
    return functools.reduce(lambda a, b: fmt.round(a + b), sums)


def extreme(name, values):
    """The greatest or least value, and its lowest index."""
    best = functools.reduce(maximum if name == "max" else minimum, values)
    # As text, NaN equals itself and -0 differs from +0.
    return best, list(map(repr, values)).index(repr(best))


def reduce(name, dst, src, scratch, count, with_index=False):
    fmt = src.fmt

    def model(scope):
        source, work = src.get(scope), scratch.get(scope)
        values = st.gather(source, [(0, scope.value(count))])
        used = -(-len(values) * fmt.size // REPEAT) * (1 if name == "sum" else 2)
        if with_index and used > 2:  # The first round's blocks, and the second's pair.
            used += -used % (32 // fmt.size) + 2
        ahead = work.start > source.start and work.overlaps(used, source, len(values))
        if not values or ahead:
            raise Illegal
        result = index = worst(values)
        if result is None and name == "sum":
            result = ordered_sum(values, fmt)
        elif result is None:
            result, index = extreme(name, values)
        work.write(0, [scope.garbage(Unknown.ANY)] * used)
        to = dst.get(scope, fmt.size * (1 + with_index))
        to.write(0, [result])
        if with_index:
            bits = INT16 if fmt.size == 2 else INT32
            Tensor(to.memory, to.start, to.end, bits).write(1, [index])

    arguments = f"{dst}, {src}, {scratch}, {count}" + ", true" * with_index
    return st.Statement(f"reduce_{name}({arguments});", model)


def accumulate(name, acc, src, extent):
    """Folds each repeat of `src` into the one repeat of `acc`."""
    fmt, value = acc.fmt, ELEMENTWISE[name][2]
    lanes = REPEAT // fmt.size

    def fold(a, b):
        return fmt.round(value(fmt.round, a, b))

    def model(scope):
        to, source = acc.get(scope), src.get(scope)
        runs = extent.runs(scope, 1, fmt)
        if to.overlaps(min(lanes, st.reach(runs)), source, st.reach(runs)):
            raise Illegal
        for first, length in runs:
            for at in range(first, first + length, lanes):
                size = min(lanes, first + length - at)
                columns = [source.read(at, size), st.gather(to, [(at % lanes, size)])]
                to.write(at % lanes, st.apply(fold, columns))

    return st.Statement(extent.call(f"asc::{name}({acc}, {src}, {acc}"), model)


# Steps.


def any_count(gen):
    """Often the chain's own count, else one that need not fill a block."""
    if gen.chance(0.55):
        return gen.n, gen.lengths
    counts = [f"({gen.n} >> 1) + 1", f"{gen.n} - ({gen.n} >> 3)", f"{gen.n} - flag"]
    if gen.lengths:
        cut = gen.rng.randrange(min(gen.lengths))
        counts += [str(cut + 1), f"{gen.n} - {cut}", f"{gen.n} - 1"]
    return gen.pick(counts), []


def produce(gen, fmt):
    """Draws up to three producers, and returns the last result."""
    for _ in range(gen.pick([0, 1, 1, 1, 2, 3])):
        gen.pick([gen.arithmetic] * 7 + [gen.where])(fmt)
    return gen.source(fmt)


def draw_reduce(gen, src, count, dst=None):
    """Returns where the result is, and how many elements it has."""
    fmt, name = src.fmt, gen.pick(["sum", "sum", "sum", "max", "min"])
    with_index = name != "sum" and not dst and gen.chance(0.5)

    def place(on_chain):
        if gen.chance(on_chain):
            return gen.pick([src, gen.pick(gen.written)])
        return gen.new_tensor(fmt, 64)

    dst = dst or replace(place(0.2), fmt=fmt)
    scratch = dst if not dst.offset and gen.chance(0.1) else place(0.25)
    scratch = replace(scratch, fmt=fmt)
    gen.code.append(reduce(name, dst, src, scratch, count, with_index))
    return dst, 1 + with_index


def publish(gen, view, count):
    """Copies a few elements to a place that other results seldom overwrite."""
    offset = f"at + {gen.pick(['', 'tile + '])}{gen.rng.randrange(14)}"
    out = replace(gen.globals[3], fmt=view.fmt, offset=offset)
    gen.code.append(st.copy_pad(out, view, count, False))


def consume(gen, result, size):
    """Lets a reduction's result decide what the kernel writes."""
    fmt = result.fmt
    if size > 1 or gen.chance(0.2):
        publish(gen, result, str(size))
    if gen.chance(0.5):
        with gen.counting("1"):
            usual = ["muls", "adds", "abs", "sqrt", "reciprocal"]
            names = usual[: gen.rng.randint(2, 5)] if gen.chance(0.6) else [None] * 2
            for name in names:
                dst = result if gen.chance(0.7) else gen.new_tensor(fmt, 16)
                gen.arithmetic(fmt, dst, result, name)
                result = dst
    gen.read_scalar(result, "0")
    scalar, src, dst = gen.scalars[-1][0], gen.source(fmt), gen.target(fmt)
    name = gen.pick(["muls", "adds"])
    value = ELEMENTWISE[name][2]
    op = st.elementwise(
        name,
        dst,
        [src, scalar],
        st.Count(gen.count()),
        lambda *xs: fmt.round(value(fmt.round, *xs)),
    )
    gen.emit(op, dst)


def reduction(gen, fmt):
    if fmt not in FLOATS:
        return gen.cast(fmt)
    with gen.counting(*any_count(gen)):
        src = produce(gen, fmt)
        results = [draw_reduce(gen, src, gen.count())]
        if gen.chance(0.15):
            results.append(draw_reduce(gen, gen.source(fmt), gen.count()))
    for result in results:
        consume(gen, *result)


def accumulation(gen, fmt):
    if fmt not in NUMBERS:
        return gen.cast(fmt)
    lanes, name = REPEAT // fmt.size, gen.pick(["add", "add", "max", "min"])
    # One that lasts goes on over all rows and turns.
    lasts, early = gen.chance(0.2), gen.chance(0.6)
    acc = gen.new_tensor(fmt, lanes, lasts)
    start = gen.duplicate(acc, gen.literal(fmt), st.Count(str(lanes)))
    if lasts or early:
        (gen.before if lasts else gen.code).append(start)
    masked = gen.chance(0.7 if gen.whole(lanes) else 0.15)
    with gen.counting(*((gen.n, gen.lengths) if masked else any_count(gen))):
        src = produce(gen, fmt)
        if not (lasts or early):
            gen.code.append(start)
        extent = st.Count(gen.count(), "{1, 1, 1, 0, 8, 0}")
        if masked:
            mask = 2 ** (gen.rng.randint(1, lanes) if gen.chance(0.2) else lanes) - 1
            times = f"({gen.count()}) >> {lanes.bit_length() - 1}"
            extent = st.Repeats(mask, times, [(1, 0), (1, 8), (1, 0)])
        gen.code.append(accumulate(name, acc, src, extent))
    if fmt not in FLOATS or gen.chance(0.25):
        publish(gen, acc, str(lanes))
    if fmt in FLOATS:
        dst = acc if gen.chance(0.4) else None
        consume(gen, *draw_reduce(gen, acc, str(lanes), dst))


def either_kind(gen, fmt):
    gen.pick([reduction, reduction, accumulation])(gen, fmt)


def short_chain(gen, fmt):
    """A chain in UB whose count does not fill its last block."""
    dst = gen.source(fmt)
    with gen.counting(gen.pick(["1", "1", "2", "7", "9", "15", "flag", "flag + 1"])):
        for _ in range(gen.rng.randint(1, 3)):
            gen.pick([gen.arithmetic] * 4 + [gen.cast])(fmt)
        gen.arithmetic(fmt, dst)
