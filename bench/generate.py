"""Writes long kernels, to show how compile time grows."""

import random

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


def long_kernel(ops: int) -> str:
    """The source of a kernel of `ops` vector ops on tiles of a run-time size."""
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
    return (
        "#include <asc_builtins.h>\n"
        "[[asc::kernel]] void chain(const float *x, float *z, int64_t n) {\n"
        + "".join(f"  {line}\n" for line in body)
        + "}\n"
        "void run(const float *x, float *z, int64_t n) {\n"
        "  asc::launch(chain, 1, x, z, n);\n"
        "}\n"
    )
