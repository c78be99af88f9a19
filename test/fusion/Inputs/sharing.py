"""Steps that share bytes: among buffers, among blocks, and with another launch."""

from dataclasses import replace

import copies
import statements as st
from formats import NUMBERS
from statements import View

# The start of global memory, through which two launches talk. See Talk.h.
MAILBOX_BYTES = 256

# Statements.


def spanning(view, first, last):
    """Another name for `first`, under which the model lets it run to `last`'s end."""
    return st.define(
        view.name,
        f"const auto {view.name} = {first.name};\n(void){last.name};",
        lambda s: st.in_ub(s, s[first.name].start, s[last.name].end, view.fmt),
    )


def mailbox(margin):
    return st.define(
        "talk",
        f"Talk talk(p0, {margin});",
        lambda scope: scope["$global"],
    )


def handshake(how):
    """Waits while the other launch swaps the two halves of global memory."""

    def model(scope):
        memory = scope["talk"]
        half = len(memory.data) // 2
        ours, theirs = slice(MAILBOX_BYTES, half), slice(half + MAILBOX_BYTES, None)
        for layer in (memory.data, memory.tags):
            layer[ours], layer[theirs] = layer[theirs], layer[ours]

    return st.Statement(f"talk.{how}();", model)


# Steps.


def talk(gen, fmt):
    # An automatic tensor would move the buffers that raw tensors lie on.
    ways = ["byStore"] + ["byCopy", "byAtomic"] * ("raw" not in gen.homes)
    gen.code.append(handshake(gen.pick(ways)))


def neighbours(gen, fmt):
    """Writes buffers that lie end to end, and reads across them; or the reverse."""
    if fmt not in NUMBERS:
        return
    # `size` equals `tile`, but the compiler cannot see what it overruns.
    views = [View(gen.name("t"), fmt, fmt) for _ in range(gen.pick([2, 2, 3]))]
    whole = View(gen.name("t"), fmt, fmt)
    gen.head += [st.buffer(view.name, fmt, "tile") for view in views]
    gen.head.append(spanning(whole, views[0], views[-1]))
    gen.before.append(
        gen.duplicate(whole, gen.literal(fmt), st.Count(f"size * {len(views)}"))
    )
    mixer, last = copies.mixer(gen, fmt), replace(whole, offset="size")
    if gen.chance(0.3):
        gen.arithmetic(fmt, views[1])
        gen.read_scalar(views[0], "0")
        gen.arithmetic(fmt, last)
        gen.arithmetic(fmt, first=views[1], name=mixer)
        return
    for view in views:
        gen.arithmetic(fmt, view)
    gen.written = [view for view in gen.written if view not in views] or views
    reader = gen.pick(["copy", "op", "op", "scalar"])
    if reader == "copy":
        out = replace(gen.globals[3], fmt=fmt, offset="at")
        gen.code.append(st.copy(out, whole, "size * 2"))
    elif reader == "scalar":
        gen.read_scalar(whole, gen.pick(["size", "size + n - 1"]))
        gen.arithmetic(fmt, name="adds" if fmt.digits else mixer)
    else:
        start = gen.pick([last, replace(whole, offset="size - 16")])
        gen.arithmetic(fmt, first=start, name=mixer)
