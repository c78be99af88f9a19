"""Calls of `asc::adv`. The model knows what they write, but not its value."""

from dataclasses import replace

import statements as st
from formats import BITS, FLOATS
from memory import Illegal, Unknown, worst

FUNCTIONS = ("tanh", "cosh", "log", "erf", "floor", "frac")

# Statements.


def call(text, dst, src, rows, width, scratch, gamma=None):
    """Each row of `dst` depends on that of `src`, and on `gamma`."""

    def model(scope):
        to, source = dst.get(scope), src.get(scope)
        height, columns = scope.value(rows), scope.value(width)
        size = height * columns
        if size <= 0 or (to.start != source.start and to.overlaps(size, source, size)):
            raise Illegal
        values, weights = st.gather(source, [(0, size)]), []
        if gamma:
            weights = st.gather(gamma.get(scope), [(0, columns)])
            if to.overlaps(size, gamma.get(scope), columns):
                raise Illegal
        if scratch:
            work = scratch.get(scope)
            length = work.end - work.start
            operands = [(to, size), (source, size)]
            operands += [(gamma.get(scope), columns)] if gamma else []
            if any(work.overlaps(length, *operand) for operand in operands):
                raise Illegal
            work.memory.tags[work.span(0, length)] = bytes([Unknown.UNWRITTEN]) * length
        floor = worst([Unknown.INEXACT, *weights])
        starts = range(0, size, columns)
        results = [worst([floor, *values[at : at + columns]]) for at in starts]
        to.write(0, [result for result in results for _ in range(columns)])

    return st.Statement(text, model)


def last(scratch):
    return f", {scratch}" if scratch else ""


def function(name, dst, src, count, scratch):
    text = f"adv::{name}({dst}, {src}, {count}{last(scratch)});"
    return call(text, dst, src, count, "1", scratch)


def softmax(dst, src, rows, width, scratch):
    text = (
        f"{{\n  LocalTensor<{src.fmt.name}> shaped = {src};\n"
        f"  shaped.set_shape_info(ShapeInfo({{int64_t({rows}), int64_t({width})}}));\n"
        f"  adv::softmax({dst}, shaped, adv::SoftmaxTiling(){last(scratch)});\n}}"
    )
    return call(text, dst, src, rows, width, scratch)


def rmsnorm(dst, src, gamma, rows, width, padding, scratch):
    text = (
        f"{{\n  const uint32_t m = {rows}, h = {width}, used = h - {padding};\n"
        "  const adv::RmsNormTiling tiling{1, m, h, used, 1.0f / used, h, 1, 8, m};\n"
        f"  adv::rmsnorm({dst}, {src}, {gamma}, {src.fmt.name}(0.001f), "
        f"tiling{last(scratch)});\n}}"
    )
    return call(text, dst, src, rows, width, scratch, gamma)


# Steps.


def draw_scratch(gen, size):
    # What a call finds for itself may hold tensors that have their own address.
    if "raw" in gen.homes or gen.chance(0.5):
        return gen.new_tensor(BITS, size)
    return None


def math_call(gen, fmt):
    if fmt not in FLOATS:
        return gen.cast(fmt)
    src, dst = gen.source(fmt), gen.target(fmt)
    scratch = draw_scratch(gen, gen.pick([2048, 4096]))
    return gen.emit(function(gen.pick(FUNCTIONS), dst, src, gen.count(), scratch), dst)


def normalise(gen, dst, src, width):
    """Softmax or RMSNorm over the whole rows that the tile has."""
    rows, scratch = gen.name("rows"), draw_scratch(gen, 8 * max(gen.tiles) + 512)
    gen.code.append(st.quotient(rows, "n", width))
    if gen.chance(0.5):
        op = softmax(dst, src, rows, width, scratch)
    else:
        gamma = gen.new_tensor(src.fmt, lasts=True)
        weights = replace(gen.globals[1], fmt=src.fmt)
        gen.before.append(st.copy(gamma, weights, width))
        op = rmsnorm(dst, src, gamma, rows, width, gen.pick([0, 0, 3]), scratch)
    gen.emit(st.branch(f"{rows} > 0", [op]) if gen.ragged else op, dst)


def normalisation(gen, fmt):
    if fmt not in FLOATS:
        return gen.cast(fmt)
    src = gen.source(fmt)
    dst = src if gen.ragged else gen.target(fmt)
    return normalise(gen, dst, src, gen.pick(["16", "tile"]))
