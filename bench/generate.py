"""Writes long kernels, to show how compile time grows."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass

TENSORS = "abcdef"

# Each step reads {x}, the result of the one before, so that none is dead.
STEPS = [
    *([f"{op}({{z}}, {{x}}, {{y}}, n)"] for op in ("add", "sub", "mul", "div", "max")),
    *([f"{op}({{z}}, {{x}}, {{k}}, n)"] for op in ("adds", "muls", "mins")),
    *([f"{op}({{z}}, {{x}}, n)"] for op in ("abs", "relu", "sqrt", "exp", "ln")),
    ["duplicate(t, {k}, n)", "sub({z}, t, {x}, n)"],
    [
        "cast(halves, {x}, asc::RoundMode::CAST_RINT, n)",
        "cast({z}, halves, asc::RoundMode::CAST_NONE, n)",
    ],
    [
        "compare(bits, {x}, {y}, asc::CMPMODE::LT, n)",
        "select({z}, bits, {x}, {y}, asc::SelMode::VSEL_TENSOR_TENSOR_MODE, n)",
    ],
    ["reduce_sum(sum, {x}, t, n)", "muls({z}, {y}, sum.get_value(0), n)"],
]


# Around the statements that work on one tile.
LOAD_TILE = [
    "asc::LocalTensorAuto<float> tile(256);",
    "asc::data_copy(tile, asc::GlobalTensor(x), 256);",
]
STORE_TILE = "asc::data_copy(asc::GlobalTensor(z), tile, 256);"


def kernel(body: Iterable[str], helpers: str = "") -> str:
    """The source of a kernel of `x`, `z` and `n`, and of its launch."""
    return (
        f"#include <asc_builtins.h>\n{helpers}"
        "[[asc::kernel]] void generated(const float *x, float *z, int64_t n) {\n"
        + "".join(f"  {line}\n" for line in body)
        + "}\n"
        "void run(const float *x, float *z, int64_t n) {\n"
        "  asc::launch(generated, 1, x, z, n);\n"
        "}\n"
    )


def add_to_tile(addend: int) -> str:
    return f"asc::adds(tile, tile, {addend}.0f, 256);"


def vector_ops(ops: int) -> str:
    """A mix of ops on tiles of a run-time size."""
    choices = random.Random(1)
    calls: list[str] = []
    last = TENSORS[0]
    while len(calls) < ops:
        step = choices.choice([s for s in STEPS if len(calls) + len(s) <= ops])
        other, result = choices.sample([t for t in TENSORS if t != last], 2)
        scalar = f"{choices.uniform(0.5, 2):.3f}f"
        calls += [call.format(z=result, x=last, y=other, k=scalar) for call in step]
        last = result

    body = [
        "asc::GlobalTensor in(x, 6 * n);",
        "asc::GlobalTensor out(z, 6 * n);",
        *(f"asc::LocalTensorAuto<float> {name}(2048);" for name in TENSORS),
        "asc::LocalTensorAuto<float> t(2048), sum(8);",
        "asc::LocalTensorAuto<asc::half> halves(2048);",
        "asc::LocalTensorAuto<uint8_t> bits(256);",
        *(f"asc::data_copy({t}, in[{i} * n], n);" for i, t in enumerate(TENSORS)),
        *(f"asc::{call};" for call in calls),
        *(f"asc::data_copy(out[{i} * n], {t}, n);" for i, t in enumerate(TENSORS)),
    ]
    return kernel(body)


def tile_loops(loops: int) -> str:
    """Loops in a row, each of which copies tiles in, adds and copies them out."""
    return kernel(
        "for (int64_t i = 0; i < n; ++i) {"
        " asc::LocalTensorAuto<float> tile(256);"
        " asc::data_copy(tile, asc::GlobalTensor(x)[i * 256], 256);"
        f" {add_to_tile(loop)}"
        " asc::data_copy(asc::GlobalTensor(z)[i * 256], tile, 256); }"
        for loop in range(loops)
    )


def nested_templates(depth: int) -> str:
    """A template that has a branch, and then calls its next instance."""
    helper = (
        "template <int I> void steps(asc::LocalTensor<float> tile, int64_t n) {\n"
        "  if constexpr (I > 0) {\n"
        f"    if (n >= I) {add_to_tile(1)}\n"
        "    steps<I - 1>(tile, n);\n"
        "  }\n"
        "}\n"
    )
    return kernel([*LOAD_TILE, f"steps<{depth}>(tile, n);", STORE_TILE], helper)


def branches_in_a_row(count: int) -> str:
    branches = (f"if (x[{i}] > 0) {add_to_tile(i)}" for i in range(count))
    return kernel([*LOAD_TILE, *branches, STORE_TILE])


def scalar_branches(count: int) -> str:
    return kernel(f"if (x[{i}] > 0) z[{i}] = n;" for i in range(count))


def nested_branches(depth: int) -> str:
    opening = (f"if (x[{i}] > 0) {{ {add_to_tile(i)}" for i in range(depth))
    closing = (f"{add_to_tile(i)} }}" for i in range(depth))
    return kernel([*LOAD_TILE, *opening, *closing, STORE_TILE])


def early_returns(count: int) -> str:
    steps = (f"if (x[{i}] > 0) return; {add_to_tile(i)}" for i in range(count))
    return kernel([*LOAD_TILE, *steps, STORE_TILE])


def loop_exits(count: int) -> str:
    """One loop that is left in many places, in each of the three ways."""
    exits = ("continue", "break", "return")
    steps = (f"if (x[{i}] > i) {exits[i % 3]}; {add_to_tile(i)}" for i in range(count))
    loop = ["for (int64_t i = 0; i < n; ++i) {", *steps, "}"]
    return kernel([*LOAD_TILE, *loop, STORE_TILE])


def else_if_chain(count: int) -> str:
    arms = (f"if (x[{i}] > 0) {add_to_tile(i)} else" for i in range(count))
    return kernel([*LOAD_TILE, *arms, "{}", STORE_TILE])


def switch_cases(count: int) -> str:
    cases = (f"case {3 * i}: {add_to_tile(i)} break;" for i in range(count))
    return kernel([*LOAD_TILE, "switch (n) {", *cases, "}", STORE_TILE])


def live_tensors(count: int) -> str:
    """Tensors that are all filled before the first of them is copied out."""
    indices = range(count)
    return kernel(
        [
            *(f"asc::LocalTensorAuto<float> t{i}(8);" for i in indices),
            *(f"asc::duplicate(t{i}, {i}.0f, 8);" for i in indices),
            *(
                f"asc::data_copy(asc::GlobalTensor(z)[{8 * i}], t{i}, 8);"
                for i in indices
            ),
        ]
    )


def scalar_statements(count: int) -> str:
    """Loads, arithmetic and stores, in global memory and in a tile by turns."""
    forms = [
        "sum = sum * 0.5f + x[{i}];",
        "tile.set_value({lane}, sum);",
        "sum += tile.get_value((n + {i}) % 256);",
        "z[{i}] = sum;",
    ]
    statements = (forms[i % 4].format(i=i, lane=i % 256) for i in range(count))
    return kernel([*LOAD_TILE, "float sum = 0;", *statements])


@dataclass(frozen=True)
class Shape:
    """A way in which a kernel can be long."""

    name: str
    write: Callable[[int], str]
    # The larger of the two sizes that are compared.
    size: int
    flags: tuple[str, ...] = ()


SHAPES = [
    Shape("vector ops", vector_ops, 2000),
    Shape("tile loops in a row", tile_loops, 1000),
    Shape("nested templates", nested_templates, 900),
    Shape("branches in a row", branches_in_a_row, 4000),
    Shape("scalar branches in a row", scalar_branches, 8000),
    Shape("nested branches", nested_branches, 2000),
    Shape("early returns", early_returns, 2000),
    Shape("exits from a loop", loop_exits, 2000),
    Shape("arms of an else-if chain", else_if_chain, 2000),
    Shape("cases of a switch", switch_cases, 4000),
    Shape("live tensors", live_tensors, 2000),
    Shape(
        "scalar statements, checked",
        scalar_statements,
        3000,
        ("-fplugin-arg-asc-check",),
    ),
]
