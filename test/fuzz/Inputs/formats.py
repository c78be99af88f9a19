"""Writes good.cpp with the output `expected`, and bad.cpp for Clang's -verify."""

import os
import random
import re
from pathlib import Path

CASES = int(os.environ.get("ASC_TEST_CASES", "300"))
rng = random.Random(int(os.environ.get("ASC_TEST_SEED", "1")))

# What could confuse our parser, or the source that we emit for the device.
TEXTS = [*rb'a l d 0 { } " \ ??/ */ // \n %% R"( )"'.split(), b" ", b"\n", b"\r"]
TEXTS += ["数据".encode(), b"\xff", b"\x80", b"\x01"]
GOOD = [b"%" + it for it in b"d i u x X ld llu lx f F s p".split()]
BAD = [b"%" + it for it in b". n c e 5d .2f -s *d hhd zu llld lf ls lp l ll".split()]
BAD += [b"%", b"%\n", b"%\xff"]
# The C++ of a value, and what each conversion that takes it prints.
MINUS_TWO = {"d": b"-2", "i": b"-2", "u": b"%d" % (2**64 - 2)}
MINUS_TWO |= {"x": b"f" * 15 + b"e", "X": b"F" * 15 + b"E"}
MINUS_TWO["p"] = b"0x" + MINUS_TWO["x"]
VALUES = {
    "int8_t{-2}": MINUS_TWO,
    "int64_t{-2}": MINUS_TWO,
    "true": dict.fromkeys("diuxX", b"1") | {"p": b"0x1"},
    "2.5f": dict.fromkeys("fF", b"2.500000"),
    "asc::half{-0.25}": dict.fromkeys("fF", b"-0.250000"),
    '"%d%n"': {"s": b"%d%n"},
}
CONVERSION = re.compile(rb"%%|%l{0,2}[diuxX]|%[fFsp]|%")


def model(text, values):
    """What is printed, or None if the call is wrong."""
    printed, values = b"", list(values)
    while match := CONVERSION.search(text):
        printed += text[: match.start()]
        text = text[match.end() :]
        letter = chr(match[0][-1])
        if match[0] == b"%%":
            printed += b"%"
        elif values and letter in VALUES[values[0]]:
            printed += VALUES[values.pop(0)][letter]
        else:
            return None
    return None if values else printed + text


def make_call():
    text, values = b"", []
    for _ in range(rng.randrange(8)):
        piece = rng.choice(rng.choices([TEXTS, GOOD, BAD], [8, 6, 1])[0])
        text += piece
        if piece in GOOD:
            fitting = [it for it in VALUES if chr(piece[-1]) in VALUES[it]]
            values.append(rng.choice(fitting))
    if rng.random() < 0.2:
        # Only the run knows what `%p` makes of a string.
        choices = [it for it in VALUES if b"p" not in text or '"' not in it]
        at = rng.randrange(len(values) + 1)
        del values[at : at + rng.randrange(2)]
        if b"p" not in text or at >= len(values):
            values[at:at] = rng.choices(choices, k=rng.randrange(2))
    literal = '"' + "".join(f"\\{byte:03o}" for byte in text) + '"'
    return f"asc::printf({', '.join([literal, *values])});", model(text, values)


calls = [make_call() for _ in range(CASES)]
good = [(call, printed) for call, printed in calls if printed is not None]
bad = [call for call, printed in calls if printed is None]
assert good and bad

HEADER = "#include <asc_builtins.h>\n[[asc::kernel]] void print() {\n"
Path("good.cpp").write_text(
    HEADER
    + "".join(f"{call}\n" for call, _ in good)
    + "}\nint main() { asc::launch(print, 1); }\n"
)
Path("expected").write_bytes(b"".join(b"[AIV Block 0/1] " + it for _, it in good))
Path("bad.cpp").write_text(
    HEADER
    + "".join(f"{call} // expected-error {{{{'printf'}}}}\n" for call in bad)
    + "}\n"
)
