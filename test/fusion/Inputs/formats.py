"""Element types and their arithmetic, which shares nothing with the product."""

import math
import operator
import struct
from dataclasses import dataclass

ROUNDINGS = {
    "NONE": round,
    "RINT": round,
    "FLOOR": math.floor,
    "CEIL": math.ceil,
    "ROUND": lambda x: math.trunc(x + math.copysign(0.5, x)),
    "TRUNC": math.trunc,
    "ODD": lambda x: x if x == math.floor(x) else math.floor(x) | 1,
}

# Stands for the NaN that arithmetic gives. Any other NaN has only been moved.
COMPUTED_NAN = float("nan")


@dataclass(frozen=True, eq=False)
class Format:
    name: str
    size: int
    code: str  # For `struct`.
    digits: int = 0  # Zero for an integer.
    max_exponent: int = 0

    def decode(self, data):
        if self is BFLOAT16:
            wide = bytearray(2 * len(data))
            wide[2::4], wide[3::4] = data[0::2], data[1::2]
            return FLOAT.decode(wide)
        return list(struct.unpack(f"<{len(data) // self.size}{self.code}", data))

    def encode(self, values):
        """The bytes of `values`, which the format must hold exactly."""
        data = struct.pack(f"<{len(values)}{self.code}", *values)
        if self is BFLOAT16:
            data = b"".join(data[i + 2 : i + 4] for i in range(0, len(data), 4))
        if COMPUTED_NAN not in values:
            return data
        nan, size = b"\xff" * (self.size - 1) + b"\x7f", self.size
        return b"".join(
            nan if value is COMPUTED_NAN else data[i * size : (i + 1) * size]
            for i, value in enumerate(values)
        )

    def round(self, value, mode="RINT"):
        """The result of arithmetic: floats round and integers wrap."""
        if not self.digits:
            top = 1 << (8 * self.size - 1)
            return (value + top) % (2 * top) - top
        if mode == "RINT" and self is not BFLOAT16 and abs(value) < 65504:
            return struct.unpack(self.code, struct.pack(self.code, value))[0]
        if not math.isfinite(value):
            return COMPUTED_NAN if math.isnan(value) else value
        place = max(math.frexp(value)[1], 3 - self.max_exponent) - self.digits
        result = math.ldexp(ROUNDINGS[mode](math.ldexp(value, -place)), place)
        if math.frexp(result)[1] > self.max_exponent:
            result = math.inf
            if mode in ("TRUNC", "ODD", "CEIL" if value < 0 else "FLOOR"):
                result = math.ldexp(1 - 2.0**-self.digits, self.max_exponent)
        return math.copysign(result, value)

    def convert(self, value, source, mode):
        """The result of a cast: integers clamp, and take NaN as 0."""
        if self is source and math.isfinite(value):
            return float(ROUNDINGS[mode](value))
        if self.digits:
            return self.round(value, mode)
        top = 1 << (8 * self.size - 1)
        if math.isnan(value):
            return 0
        return int(ROUNDINGS[mode](min(max(value, -top), top - 1)))


HALF = Format("half", 2, "e", 11, 16)
BFLOAT16 = Format("bfloat16", 2, "f", 8, 128)
FLOAT = Format("float", 4, "f", 24, 128)
INT16 = Format("int16_t", 2, "h")
INT32 = Format("int32_t", 4, "i")
BITS = Format("uint8_t", 1, "B")


def maximum(a, b):
    if math.isnan(a) or math.isnan(b):
        return math.nan
    return max(a, b, key=lambda x: (x, math.copysign(1, x)))


def minimum(a, b):
    return -maximum(-a, -b)


def divide(a, b):
    return a / b if b else a * math.copysign(math.inf, b)


def estimate(a, bits, exact):
    """`exact` amid the numbers that share `bits` leading bits with `a`, to 9 bits."""
    if not a or not math.isfinite(a) or math.isnan(exact(a)):
        return exact(a)
    fraction, exponent = math.frexp(a)
    middle = math.trunc(fraction * 2**bits) + math.copysign(0.5, a)
    fraction, exponent = math.frexp(exact(math.ldexp(middle, exponent - bits)))
    return math.ldexp(round(fraction * 512), exponent - 9)


def root(a):
    return math.nan if a < 0 else math.sqrt(a)


FLOATS = (HALF, FLOAT)
NUMBERS = (*FLOATS, INT16, INT32)

# Name: the types, the sources (tensor, scalar, or what dst held), and the value
# before rounding, given the rounding function. It is None for an inexact op.
ELEMENTWISE = {
    "add": (NUMBERS, "tt", lambda r, a, b: a + b),
    "sub": (NUMBERS, "tt", lambda r, a, b: a - b),
    "mul": (NUMBERS, "tt", lambda r, a, b: a * b),
    "div": (FLOATS, "tt", lambda r, a, b: divide(a, b)),
    "max": (NUMBERS, "tt", lambda r, a, b: maximum(a, b)),
    "min": (NUMBERS, "tt", lambda r, a, b: minimum(a, b)),
    "add_relu": (FLOATS, "tt", lambda r, a, b: maximum(r(a + b), 0)),
    "bitwise_and": ((INT16,), "tt", lambda r, a, b: a & b),
    "bitwise_or": ((INT16,), "tt", lambda r, a, b: a | b),
    "fused_mul_add": (FLOATS, "ttd", lambda r, a, b, d: r(a * d) + b),
    "mul_add_dst": (FLOATS, "ttd", lambda r, a, b, d: r(a * b) + d),
    "axpy": (FLOATS, "tsd", lambda r, a, b, d: r(a * b) + d),
    "adds": (NUMBERS, "ts", lambda r, a, b: a + b),
    "muls": (NUMBERS, "ts", lambda r, a, b: a * b),
    "maxs": (NUMBERS, "ts", lambda r, a, b: maximum(a, b)),
    "mins": (NUMBERS, "ts", lambda r, a, b: minimum(a, b)),
    "leaky_relu": (
        FLOATS,
        "ts",
        lambda r, a, b: a * b if math.copysign(1, a) < 0 else a,
    ),
    "abs": (FLOATS, "t", lambda r, a: abs(a)),
    "relu": ((*FLOATS, INT32), "t", lambda r, a: maximum(a, 0)),
    "sqrt": (FLOATS, "t", lambda r, a: root(a)),
    "reciprocal": (FLOATS, "t", lambda r, a: estimate(a, 9, lambda x: divide(1, x))),
    "rsqrt": (FLOATS, "t", lambda r, a: estimate(a, 8, lambda x: divide(1, root(x)))),
    "bitwise_not": ((INT16,), "t", lambda r, a: ~a),
    "exp": (FLOATS, "t", None),
    "ln": (FLOATS, "t", None),
}

ROUNDED = ("RINT", "FLOOR", "CEIL", "ROUND", "TRUNC")

# From: to: the rounding modes.
CASTS = {
    FLOAT: {HALF: tuple(ROUNDINGS), BFLOAT16: ROUNDED, INT32: ROUNDED, FLOAT: ROUNDED},
    HALF: {FLOAT: ("NONE",), INT16: ROUNDED, INT32: ROUNDED},
    BFLOAT16: {FLOAT: ("NONE",), INT32: ROUNDED},
    INT16: {HALF: ROUNDED, FLOAT: ("NONE",)},
    INT32: {FLOAT: ROUNDED},
}

RELATIONS = {
    "LT": operator.lt,
    "GT": operator.gt,
    "EQ": operator.eq,
    "LE": operator.le,
    "GE": operator.ge,
    "NE": lambda a, b: a < b or a > b,
}
