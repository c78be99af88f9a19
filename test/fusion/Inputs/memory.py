"""The model's memory: bytes, and for each a tag that says how sure it is."""

import math
from enum import IntEnum

from formats import BFLOAT16, COMPUTED_NAN, FLOAT, HALF


class Illegal(Exception):
    """The kernel breaks a rule, so it proves nothing."""

    def __init__(self, statement=None):
        self.statement = statement


class Unknown(IntEnum):
    """Stands for a value, and tags its bytes. The greatest source wins."""

    # The model cannot tell it, but fusion must not change it.
    INEXACT = 1
    # It may depend on the bits of a moved NaN, or on scratch.
    ANY = 2
    UNWRITTEN = 3


def numbered(first):
    formats = enumerate((HALF, BFLOAT16, FLOAT))
    return {f: bytes(first + 4 * i + b for b in range(f.size)) for i, f in formats}


# Tags that hold only while the element is whole and is read as its own type.
NAN_TAGS = numbered(16)
MAYBE_NAN_TAGS = numbered(32)


def worst(values):
    """The least known of `values`, or None if all are known."""
    return max((v for v in values if type(v) is Unknown), default=None)


def interpret(value, tags, fmt):
    if not any(tags) or tags == NAN_TAGS.get(fmt):
        return value
    if max(tags) == Unknown.INEXACT or tags == MAYBE_NAN_TAGS.get(fmt):
        return Unknown.INEXACT
    return Unknown.UNWRITTEN if Unknown.UNWRITTEN in tags else Unknown.ANY


def tags_of(value, fmt):
    if value is Unknown.INEXACT and fmt.digits:
        return MAYBE_NAN_TAGS[fmt]
    if type(value) is Unknown:
        return bytes([value]) * fmt.size
    is_moved_nan = math.isnan(value) and value is not COMPUTED_NAN
    return NAN_TAGS[fmt] if is_moved_nan else bytes(fmt.size)


class Memory:
    def __init__(self, data, tag=0):
        self.data = bytearray(data)
        self.tags = bytearray([tag]) * len(self.data)
        self.reserved = 0  # So many bytes at the start are not the kernel's.
        self.uses = None  # Whether each byte is read or written, if only one is legal.

    def use(self, span, how):
        if span.start < self.reserved:
            raise Illegal
        if self.uses is not None:
            if self.uses[span].strip(b"\0" + how):
                raise Illegal
            self.uses[span] = how * (span.stop - span.start)

    @classmethod
    def join(cls, parts):
        whole = cls(b"".join(part.data for part in parts))
        whole.tags[:] = b"".join(part.tags for part in parts)
        return whole

    def first_difference(self, fused, unfused):
        """The first offset at which two results differ from this or each other."""
        if fused == unfused == self.data:
            return None
        whole = {t: f for d in (NAN_TAGS, MAYBE_NAN_TAGS) for f, t in d.items()}
        starts = {tags[0]: tags for tags in whole}
        for at, tag in enumerate(self.tags):
            if tag <= Unknown.INEXACT:
                if fused[at] != unfused[at] or (not tag and fused[at] != self.data[at]):
                    return at
            elif tag in starts and self.tags.startswith(starts[tag], at):
                fmt = whole[starts[tag]]
                a, b = fused[at : at + fmt.size], unfused[at : at + fmt.size]
                is_number = not math.isnan(*fmt.decode(a))
                if a != b or (is_number and starts[tag] == NAN_TAGS[fmt]):
                    return at
        return None


class Tensor:
    """The bytes of `memory` from `start` to `end`, as elements of `fmt`."""

    def __init__(self, memory, start, end, fmt):
        self.memory, self.start, self.end, self.fmt = memory, start, end, fmt

    def span(self, first, count):
        start = self.start + first * self.fmt.size
        end = start + count * self.fmt.size
        if not self.start <= start <= end <= self.end:
            raise Illegal
        return slice(start, end)

    def read(self, first, count):
        span, size = self.span(first, count), self.fmt.size
        self.memory.use(span, b"r")
        values, tags = self.fmt.decode(self.memory.data[span]), self.memory.tags[span]
        if not any(tags):
            return values
        return [
            interpret(value, tags[i * size : (i + 1) * size], self.fmt)
            for i, value in enumerate(values)
        ]

    def write(self, first, values):
        span = self.span(first, len(values))
        self.memory.use(span, b"w")
        self.memory.data[span] = self.fmt.encode(values)
        if Unknown in map(type, values) or any(map(math.isnan, values)):
            self.memory.tags[span] = b"".join(tags_of(v, self.fmt) for v in values)
        else:
            self.memory.tags[span] = bytes(span.stop - span.start)

    def overlaps(self, count, other, other_count):
        a, b = self.span(0, count), other.span(0, other_count)
        return self.memory is other.memory and a.start < b.stop and b.start < a.stop
