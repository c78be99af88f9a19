"""Steps that would make it wrong to put off a copy in, or to do a copy out early."""

from dataclasses import replace

import statements as st
from formats import ELEMENTWISE, NUMBERS
from memory import Illegal, Unknown, worst
from statements import Scalar

# Statements.


def through_pointer(view, index):
    """An element of the global tensor `gN`, by way of the argument `pN`."""
    pointer = f"static_cast<{view.fmt.name} *>(p{view.name[1:]})"
    return f"{pointer}[{view.offset or 0} + ({index})]"


def pointer_store(view, index, scalar):
    text = f"{through_pointer(view, index)} = {scalar};"
    return replace(st.set_value(view, index, scalar), text=text)


def pointer_load(name, view, index):
    text = f"const auto {name} = {through_pointer(view, index)};"
    return replace(st.get_value(name, view, index), text=text)


def atomic(name, dst, src, count):
    fmt, value = dst.fmt, ELEMENTWISE[name][2]

    def model(scope):
        to, elements = dst.get(scope), scope.value(count)
        columns = [tensor.read(0, elements) for tensor in (to, src.get(scope))]
        if worst(columns[1]) is Unknown.UNWRITTEN:
            raise Illegal
        to.write(0, st.apply(lambda *xs: fmt.round(value(fmt.round, *xs)), columns))

    copy = st.copy_pad(dst, src, count, False).text
    text = f"set_atomic_{name}<{fmt.name}>();\n{copy}\nset_atomic_none();"
    return st.Statement(text, model)


# Steps.


def disturbance(gen, fmt, place=None):
    """Reads or writes global memory that a tile came from or will go to."""
    place = place or gen.global_view(gen.globals[:3])
    index = gen.pick(["0", "n - 1", "n >> 1"])
    kind = gen.pick(["store", "store", "load", "copy out", "copy in"])
    witness = replace(gen.globals[3], fmt=place.fmt, offset="at + tile")
    if kind == "store":
        store = gen.pick([st.set_value, pointer_store])
        gen.code.append(store(place, index, gen.scalar(place.fmt)))
    elif kind == "load":
        name = gen.name("s")
        gen.code.append(gen.pick([st.get_value, pointer_load])(name, place, index))
        gen.scalars.append((Scalar(name), place.fmt))
        if gen.chance(0.7):
            gen.code.append(st.set_value(witness, "0", Scalar(name)))
    else:
        count = gen.pick(["n", "n", "16", "n >> 1"])
        view = gen.new_tensor(place.fmt)
        if kind == "copy in":
            gen.code.append(gen.transfer(view, place, count, True))
            place = witness
        elif gen.chance(0.5):
            gen.code.append(gen.prefill(view))
        else:
            view = replace(gen.source(fmt), fmt=place.fmt)
        gen.code.append(gen.transfer(place, view, count, False))


def input_as(gen, fmt, offset):
    same = [view for view in gen.globals[:3] if view.fmt is fmt]
    return replace(gen.pick(same or gen.globals[:2]), offset=offset)


def resident(gen, fmt):
    """Copies in once what every turn reads, as a kernel does with its weights."""
    src = input_as(gen, fmt, "")
    view = gen.new_tensor(src.fmt, lasts=True)
    copy = st.copy(view, src, "tile")
    if gen.chance(0.6):
        gen.before.append(copy)
    else:
        gen.code.append(st.branch(gen.pick(["at == 0", "at != tile"]), [copy]))
    if src.fmt is fmt:
        gen.arithmetic(fmt, first=view, name=mixer(gen, fmt))
    else:
        gen.wrote(view)


def delayed(gen, fmt):
    """Copies in what the next turn reads."""
    src = input_as(gen, fmt, gen.pick(["at", "at + tile"]))
    view = gen.new_tensor(src.fmt, lasts=True)
    gen.before.append(st.copy(view, replace(src, offset=""), "tile"))
    if src.fmt is fmt:
        gen.arithmetic(fmt, first=view, name=mixer(gen, fmt))
    else:
        gen.wrote(view)
    gen.pick([gen.code, gen.tail]).append(st.copy(view, src, "tile"))


def crowd(gen, fmt):
    """Has many copies in outstanding before it reads the first."""
    views = []
    for index in range(gen.rng.randint(9, 12)):
        src = replace(input_as(gen, fmt, f"at + {index}"), fmt=fmt)
        views.append(gen.new_tensor(fmt))
        gen.code.append(gen.transfer(views[-1], src, "n", True))
    # Without something in between, all would fuse.
    disturbance(gen, fmt)
    gen.rng.shuffle(views)
    total = gen.source(fmt)
    for view in views:
        gen.unread.add(total)
        gen.arithmetic(fmt, total, view, mixer(gen, fmt))


def mixer(gen, fmt):
    """An op whose result shows both its sources, if `fmt` has one."""
    return gen.pick(["add", "sub"]) if fmt in NUMBERS else None
