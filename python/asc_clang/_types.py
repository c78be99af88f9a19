"""The C++ types of a kernel's signature, and the bytes of their scalars."""

import math
import numbers
import operator
import re
import struct
from dataclasses import dataclass
from typing import Any

import numpy as np

# NumPy's name for each of C++'s scalars. Of those that share one, the last is
# what a define gets.
DTYPES = {
    "bool": "bool",
    "char": "int8",
    "signed char": "int8",
    "char8_t": "uint8",
    "unsigned char": "uint8",
    "short": "int16",
    "char16_t": "uint16",
    "unsigned short": "uint16",
    "wchar_t": "int32",
    "int": "int32",
    "char32_t": "uint32",
    "unsigned int": "uint32",
    "long long": "int64",
    "long": "int64",
    "unsigned long long": "uint64",
    "unsigned long": "uint64",
    "__fp16": "float16",
    "_Float16": "float16",
    "__bf16": "bfloat16",
    "float": "float32",
    "double": "float64",
}
POINTER_BYTES = 8


@dataclass(frozen=True)
class Value:
    """A parameter or a field. The signature's format is in docs/design.md."""

    name: str
    type: str
    # From the start of the enclosing struct.
    offset: int
    size: int
    # Empty unless it is an array. The members below then describe an element.
    shape: tuple[int, ...]
    # Of a scalar or of what a pointer points to; None if any will do.
    dtype: str | None
    is_pointer: bool
    is_const: bool
    fields: "tuple[Value, ...] | None"
    # Which `fields` does not list.
    has_bit_fields: bool
    # What the kernel reads a pointer's memory as.
    structs: "tuple[Value, ...]"

    @staticmethod
    def parse(entry: dict[str, Any], base: int = 0) -> "Value":
        element, shape = _split_array(entry["type"])
        offset = entry.get("offset", 0)
        is_pointer = "pointee" in entry
        scalar = _split_array(entry["pointee"])[0] if is_pointer else element
        dtype = DTYPES.get(entry.get("underlying", scalar))
        # GM_ADDR is a pointer to bytes.
        if is_pointer and scalar in ("char", "unsigned char", "std::byte"):
            dtype = None
        fields = None
        if "fields" in entry:
            fields = tuple(Value.parse(it, offset) for it in _flatten(entry["fields"]))
        return Value(
            entry.get("name", ""),
            entry["type"],
            offset - base,
            entry["size"],
            shape,
            dtype,
            is_pointer,
            entry.get("const", False),
            fields,
            _has_bit_fields(entry),
            tuple(map(Value.parse, entry.get("structs", ()))),
        )

    def overlaps(self, other: "Value") -> bool:
        return -self.size < self.offset - other.offset < other.size


def _split_array(spelling: str) -> tuple[str, tuple[int, ...]]:
    # After a parenthesis, the extents are those of a pointee.
    match = re.fullmatch(r"(.*[^)\]])((?:\[\d+\])+)", spelling)
    if not match:
        return spelling, ()
    return match[1], tuple(map(int, re.findall(r"\d+", match[2])))


def _has_bit_fields(entry: dict[str, Any]) -> bool:
    """Counts those of anonymous members too, which cannot be given as bytes."""
    unnamed = (it for it in entry.get("fields", ()) if not it["name"])
    return entry.get("bitFields", False) or any(map(_has_bit_fields, unnamed))


def _flatten(fields: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """As in C++, the members of an anonymous struct or union are its parent's."""
    members = []
    for field in fields:
        if not field["name"]:
            members += _flatten(field["fields"])
        elif field["size"] and (field.get("fields") != [] or "bitFields" in field):
            members.append(field)
    return members


def to_integer(value: Any, dtype: str, what: str) -> int:
    if isinstance(value, np.bool_):
        value = bool(value)
    try:
        number = operator.index(value)
    except TypeError:
        kind = type(value).__name__
        raise TypeError(f"{what} must be an integer, not {kind}") from None
    low, high = (0, 1) if dtype == "bool" else _get_range(dtype)
    if not low <= number <= high:
        raise ValueError(f"{what} is {number}, but must be in [{low}, {high}]")
    return number


def _get_range(dtype: str) -> tuple[int, int]:
    limits = np.iinfo(dtype)
    return limits.min, limits.max


def _pack_bfloat16(number: float) -> bytes:
    # Through a float, it would round twice.
    if math.isfinite(number):
        last_place = 2.0 ** (max(math.frexp(number)[1], -125) - 8)
        number = math.copysign(round(number / last_place) * last_place, number)
    return struct.pack("<f", number)[2:]


def pack_scalar(value: Any, dtype: str, what: str) -> bytes:
    if "float" not in dtype:
        return np.array(to_integer(value, dtype, what), dtype).tobytes()
    # ml_dtypes does not register its scalars as numbers.
    if not isinstance(value, numbers.Real) and type(value).__name__ != "bfloat16":
        raise TypeError(f"{what} must be a real number, not {type(value).__name__}")
    try:
        if dtype == "bfloat16":
            return _pack_bfloat16(float(value))
        return struct.pack("<" + np.dtype(dtype).char, float(value))
    except OverflowError:
        raise ValueError(f"{what} is {value}, which {dtype} cannot hold") from None
