"""Draws kernels that invite fusion, and then tries to make it wrong."""

import contextlib
import functools
import math
import random
import re
from dataclasses import dataclass, replace

import copies
import formats
import library
import reductions
import rows
import sharing
import statements as st
from formats import BFLOAT16, BITS, FLOAT, FLOATS, HALF, INT32, NUMBERS
from memory import Illegal, Memory, Unknown
from statements import BLOCK, REPEAT, Scalar, View

POINTERS = ("p0", "p1", "p2", "p3")
INTEGERS = ("size", "length", "flag")
TYPES = (FLOAT, FLOAT, FLOAT, HALF, HALF, INT32, BFLOAT16)
# So many blocks make a few tiles look like a large output, which gets
# non-temporal stores. All but the first are idle.
MANY_BLOCKS = 16384
# So many blocks do the same work, for their writes to meet.
TWINS = 48
# A block's global memory is a margin, and then room for each pointer. In bytes:
MARGIN = "4 * tile + 256"
ROOM = "(4 * (total + 3 * tile + 128) & -64)"


@dataclass
class Launch:
    arguments: dict  # A pointer is an offset into `memory`.
    memory: bytes
    blocks: int
    shares: int = 1  # So many blocks work, each on an equal part of `memory`.
    # Whether all blocks write the same bytes, which therefore none may read.
    twins: bool = False
    talks: bool = False  # Whether a second launch swaps the halves of `memory`.


@dataclass
class Kernel:
    seed: int
    body: st.Block
    launches: list
    checked: bool  # Whether it must also keep the rules of the checker.

    def source(self):
        return "\n".join(self.body.lines()) + "\n"

    def expect(self):
        """Global memory after each launch. Raises Illegal."""
        results, ran = [], set()
        for launch in self.launches:
            size = len(launch.memory) // launch.shares
            starts = range(0, len(launch.memory), size)
            shares = [Memory(launch.memory[at : at + size]) for at in starts]
            for share in shares:
                share.reserved = sharing.MAILBOX_BYTES * launch.talks
                share.uses = bytearray(size) if launch.twins else None
                state = {"$ub": Memory(st.UB_BYTES, Unknown.UNWRITTEN), "$ran": ran}
                state |= {"$checked": self.checked, "$owed": {}}
                state["$share" if launch.shares > 1 else "$global"] = share
                self.body.run(st.Scope(launch.arguments | state))
                for statement in state["$owed"].values():
                    raise Illegal(statement)
            results.append(Memory.join(shares))
        for statement in self.body.walk():
            if statement not in ran:
                # Nothing shows that it is legal, and the compiler may refuse it.
                raise Illegal(statement)
        return results

    def without(self, unwanted):
        """Also drops what names a variable that is gone, even if it never runs."""
        body = self.body.without(unwanted)
        gone = declared(self.body) - declared(body)
        orphans = [s for s in body.walk() if gone & words(s)]
        kernel = replace(self, body=body)
        return kernel.without(orphans) if orphans else kernel


def words(statement):
    text = statement.head if isinstance(statement, st.Block) else statement.text
    return set(re.findall(r"\w+", text))


def declared(body):
    pattern = r"(?:auto|int64_t|Tensor|TPipe|Talk|>) (?!shaped)(\w+)(?:[(;]| =)"
    return set(re.findall(pattern, "\n".join(body.lines())))


def draw_pool(fmt, calm):
    """Elements to fill inputs from: mostly moderate ones, with ties and extremes."""
    rng = random.Random(fmt.name)
    if fmt.digits:
        values = [rng.gauss(0, 4) for _ in range(400)]
        values += [rng.randint(-8, 8) / 2 for _ in range(100)]
        values += [-0.0, 1e-6, 1e-39]
        values += [] if calm else [math.inf, -math.inf, math.nan, 6e4, -3e38]
    else:
        values = [rng.randint(-9, 9) for _ in range(100)]
        values += [rng.getrandbits(rng.randint(8, 32)) for _ in range(100)]
    return [fmt.encode([fmt.round(value)]) for value in values]


POOLS = {(f, calm): draw_pool(f, calm) for f in set(TYPES) for calm in (False, True)}


class Generator:
    """Aims at legal code but need not hit it: `attempt` drops what is not.

    Other modules add steps, which are functions of a generator and a format.
    """

    checked = False

    def __init__(self, rng):
        self.rng = rng
        self.pick = rng.choice
        # Tame kernels matter too, since only they lose all their local stores.
        self.wildness = self.pick([0, 0, 0.05, 0.1, 0.2, 0.35])
        self.homes = self.pick(
            [["auto"], ["auto"], ["queue"], ["queue", "buffer"], ["buffer"], ["raw"]]
            + [["auto", "buffer", "queue"], ["buffer", "queue", "raw"]]
            + [["pool", "pool", "queue"]]
        )
        self.by_rows = self.chance(0.3)
        # One NaN or huge term hides the order of a sum.
        self.calm = self.chance(0.7 if self.by_rows else 0.5)
        self.tiles = self.pick([[128], [128, 256], [64, 128], [16, 48, 80, 144]])
        if self.by_rows:
            self.tiles = self.pick(rows.TILES)
        elif self.calm and self.chance(0.35):
            self.tiles = self.pick([[384], [208, 528], [1104]])
        self.constant_tile = self.chance(0.5)
        if self.constant_tile:
            self.tiles = [self.pick(self.tiles)]
        self.looped = self.chance(0.85)
        self.ragged = self.looped and self.chance(0.4)
        self.constant_total = self.chance(0.15) and self.draw_total(self.tiles[0], 3)
        self.wide = self.looped and not self.constant_total and self.chance(0.25)
        self.shares = 1 if self.wide else self.pick([1] * 14 + [2, 3])
        # The checker reports what these do.
        is_free = not self.checked and not self.wide and self.shares == 1
        self.twins = is_free and self.chance(0.25)
        self.talks = is_free and not self.twins and self.chance(0.2)
        if not self.checked and self.wide and not self.by_rows and self.chance(0.4):
            # Only a long loop streams.
            self.tiles = [self.pick([1104, 2064])]
        self.padded = self.chance(0.7 if self.ragged else 0.15)
        self.branching = self.ragged and self.chance(0.4)
        self.slack = 64 if self.wildness else 0
        self.fmt = self.pick([FLOAT, FLOAT, HALF] if self.calm else TYPES)
        # The count of the chain, and the values that it takes, if they are known.
        self.n, self.lengths = "n", [] if self.ragged else self.tiles
        self.restless = self.chance(0.3)
        self.names = 0
        self.raw_end = st.UB_BYTES // 2
        self.head, self.before, self.code, self.tail = [], [], [], []
        self.globals, self.lasting, self.pooled = [], [], []
        self.written, self.scalars, self.masks = [], [], []
        self.unread = set()
        self.depth = 0

    def chance(self, probability):
        return self.rng.random() < probability

    def wild(self, weight=1):
        return self.chance(self.wildness * weight)

    def name(self, prefix):
        self.names += 1
        return f"{prefix}{self.names}"

    def whole(self, lanes):
        """Whether the count is always a multiple of `lanes`."""
        return self.lengths and all(length % lanes == 0 for length in self.lengths)

    @contextlib.contextmanager
    def counting(self, n, lengths=()):
        """Draws with another count, and then forgets what only that has written."""
        outer, written, masks = (self.n, self.lengths), list(self.written), self.masks
        self.n, self.lengths, self.masks = n if n.isalnum() else f"({n})", lengths, []
        yield
        self.n, self.lengths = outer
        self.written = [view for view in self.written if view in written] or written
        self.masks = masks

    # Operands.

    def capacity(self):
        return f"tile + {self.slack}" if self.slack else "tile"

    def new_queue(self, position, fmt, least=1):
        name = self.name("q")
        depth, buffers = (self.rng.randint(least, 2) for _ in range(2))
        self.head.append(st.queue(name, position, depth, buffers, fmt, self.capacity()))
        return name

    def new_tensor(self, fmt, count=None, lasts=False):
        view = View(self.name("t"), fmt, fmt)
        home = self.pick(self.homes)
        most = count or max(self.tiles) + self.slack
        if home == "auto":
            lasts = lasts or self.chance(0.3)
            (self.head if lasts else self.code).append(
                st.automatic(view.name, fmt, most)
            )
            if not lasts:
                return view
        elif home == "raw":
            address = self.raw_end
            self.raw_end += -(-most * fmt.size // BLOCK) * BLOCK
            if not count and self.wild():
                # On top of an earlier raw tensor, or of the pipe's first buffers.
                address = self.pick(
                    [0, BLOCK, address - REPEAT, f"{address} - flag * {REPEAT}"]
                )
            self.head.append(st.raw(view.name, fmt, address, count or self.capacity()))
        elif home == "pool":
            twins = [v.name for v in self.pooled if v.fmt.size >= fmt.size]
            twin = self.pick(twins) if twins and not count and self.wild(2) else None
            self.head.append(st.pooled(view.name, fmt, count or self.capacity(), twin))
            self.pooled += [] if count else [view]
        else:
            self.head.append(st.buffer(view.name, fmt, count or self.capacity()))
        if not count:
            self.lasting.append(view)
            if fmt is not BITS and self.wild(2):
                self.before.append(self.prefill(view))
        return view

    def prefill(self, view):
        return self.duplicate(view, self.literal(view.fmt), st.Count(self.capacity()))

    def shifted(self, view):
        step = BLOCK // view.fmt.size
        offsets = ["", str(step), str(2 * step), f"flag * {step}"]
        return replace(view, offset=self.pick(offsets))

    def source(self, fmt):
        same = [view for view in self.written if view.fmt is fmt]
        if not same or self.wild(0.3):
            wide = [view for view in self.written if view.fmt.size >= fmt.size]
            view = replace(self.pick(wide or self.written), fmt=fmt, offset="")
        else:
            # Results that nothing has read come first, so that few ops are dead.
            fresh = [view for view in same if view in self.unread]
            view = fresh[-1] if fresh and self.chance(0.85) else self.pick(same)
        self.unread.discard(view)
        return self.shifted(view) if self.wild(0.5) else view

    def target(self, fmt):
        same = [view for view in self.written if view.fmt is fmt]
        if self.wild(0.5):
            view = replace(self.pick(self.written), fmt=fmt, offset="")
        elif same and self.chance(0.5):
            view = self.pick(same)
        else:
            view = self.new_tensor(fmt)
        return self.shifted(view) if self.wild(0.5) else view

    def wrote(self, view):
        # What is written to one view is no longer of another's type.
        others = [v for v in self.written if v.name != view.name or v.fmt is view.fmt]
        self.written = [v for v in others if v != view] + [view]
        self.unread.add(view)

    def literal(self, fmt):
        if not fmt.digits:
            value = self.pick([0, 1, -1, 3, -7, 1000])
            return Scalar(f"{fmt.name}({value})", value)
        value = self.pick([0.0, -0.0, 1.0, -1.0, 0.5, 3.0, -2.75, 0.10009765625])
        return Scalar(f"{fmt.name}({value}f)", value)

    def scalar(self, fmt):
        read = [scalar for scalar, own in self.scalars if own is fmt]
        return read[-1] if read and self.chance(0.7) else self.literal(fmt)

    def count(self):
        if not self.wild(0.6):
            return self.n
        changes = [">> 1", "& -16", "- 1", "- flag", "+ 16"]
        return self.pick(["tile", "16", *(f"{self.n} {c}" for c in changes)])

    def global_view(self, choices):
        view = self.pick(self.globals if self.wild(0.5) else choices)
        others = ["", "at + 1", "at + 16", "at + flag", "at + tile"]
        return replace(view, offset=self.pick(others) if self.wild(0.5) else "at")

    def extent(self, operands, braces=True):
        lanes = REPEAT // max(view.fmt.size for view in operands)
        strides = [(1, lanes * view.fmt.size // BLOCK) for view in operands]
        full, times = 2**lanes - 1, f"{self.n} >> {lanes.bit_length() - 1}"
        if self.wild(0.6):
            mask = self.pick(
                [full, full >> self.rng.randrange(lanes), self.rng.randint(1, full)]
            )
            if self.chance(0.5):
                index = self.rng.randrange(len(strides))
                step = strides[index][1]
                odd = [(1, step + 1), (2, 2 * step)] + [(1, 0), (0, step)] * index
                strides[index] = self.pick(odd)
            return st.Repeats(mask, self.pick([times, "1"]), strides, braces)
        if len(strides) == 3 and self.whole(lanes) and self.chance(0.12):
            # A source that stays on one block, as after brcb.
            strides[self.pick([1, 2])] = (0, 0)
            return st.Repeats(full, times, strides, braces)
        if self.whole(lanes) and self.chance(0.12):
            return st.Repeats(full, times, strides, braces)
        if braces and self.chance(0.05):
            dense = ", ".join(str(s[i]) for i in (0, 1) for s in strides)
            return st.Count(self.count(), f"{{{dense}}}")
        return st.Count(self.count())

    # Steps of the chain.

    def duplicate(self, dst, scalar, extent):
        return st.elementwise("duplicate", dst, [scalar], extent, lambda x: x)

    def emit(self, statement, dst):
        self.code.append(statement)
        self.wrote(dst)

    def arithmetic(self, fmt, dst=None, first=None, name=None):
        names = [n for n, op in formats.ELEMENTWISE.items() if fmt in op[0]]
        if not names:
            return self.local_copy(fmt, dst) if dst else self.cast(fmt)
        if self.calm:
            names = [n for n in names if n not in ("sqrt", "ln")]
        name = name or self.pick(names)
        _, kinds, value = formats.ELEMENTWISE[name]
        if "d" in kinds and dst:
            return self.arithmetic(fmt, dst, first)
        draw = {"t": self.source, "s": self.scalar}
        sources = [draw[kind](fmt) for kind in kinds if kind in draw]
        sources[0] = first or sources[0]
        dst = dst or (self.source(fmt) if "d" in kinds else self.target(fmt))
        extent = self.extent([dst, *(s for s in sources if isinstance(s, View))])
        function = value and (lambda *xs: fmt.round(value(fmt.round, *xs)))
        op = st.elementwise(name, dst, sources, extent, function, "d" in kinds)
        return self.emit(op, dst)

    def cast(self, fmt):
        to, modes = self.pick(list(formats.CASTS[fmt].items()))
        mode, src, dst = self.pick(modes), self.source(fmt), self.target(to)
        op = st.elementwise(
            "cast",
            dst,
            [src],
            self.extent([dst, src]),
            lambda x: to.convert(x, fmt, mode),
            mode=f"RoundMode::CAST_{mode}",
        )
        self.emit(op, dst)

    def fill(self, fmt):
        dst = self.target(fmt)
        self.emit(self.duplicate(dst, self.scalar(fmt), self.extent([dst], False)), dst)

    def local_copy(self, fmt, dst=None):
        src, dst = self.source(fmt), dst or self.target(fmt)
        self.emit(st.copy(dst, src, self.count()), dst)

    def where(self, fmt):
        if fmt not in FLOATS:
            return self.cast(fmt)
        lanes = REPEAT // fmt.size
        n, whole = self.n, self.whole(lanes)
        if not self.masks or self.chance(0.8):
            count = n if whole else self.pick([f"{n} & -{lanes}", f"tile & -{lanes}"])
            if not whole and self.slack and self.chance(0.7):
                count = f"({n} + {lanes - 1}) & -{lanes}"
            reuse = self.masks and self.chance(0.4)
            bits = self.pick(self.masks) if reuse else self.new_tensor(BITS, 160)
            name = self.pick(list(formats.RELATIONS))
            a, b = self.source(fmt), self.pick([self.source, self.scalar])(fmt)
            self.code.append(
                st.compare(bits, a, b, name, formats.RELATIONS[name], count)
            )
            self.masks.append(bits)
            if self.chance(0.4):
                self.arithmetic(fmt)
            if self.wild():
                out = replace(self.global_view(self.globals[2:]), fmt=BITS)
                self.code.append(st.copy_pad(out, bits, f"({count}) >> 3", False))
        if self.wild(0.5):
            fmt = self.pick(FLOATS)
        bits = self.pick(self.masks) if self.wild() else self.masks[-1]
        a, b = self.source(fmt), self.pick([self.source, self.scalar])(fmt)
        dst, same_bits = self.target(fmt), isinstance(b, View) and self.wild()
        return self.emit(st.select(dst, bits, a, b, self.count(), same_bits), dst)

    def read_scalar(self, view, index):
        name = self.name("s")
        self.code.append(st.get_value(name, view, index))
        self.scalars.append((Scalar(name), view.fmt))

    def scalar_access(self, fmt):
        view = self.source(fmt) if self.chance(0.7) else self.global_view(self.globals)
        index = self.pick(["0", f"{self.n} - 1", f"{self.n} >> 1"])
        if self.chance(0.5):
            self.read_scalar(view, index)
        else:
            self.code.append(st.set_value(view, index, self.scalar(view.fmt)))

    def nested(self, wrap, steps):
        outer = self.code, self.written, self.scalars, self.masks
        self.code = []
        self.written, self.scalars, self.masks = map(list, outer[1:])
        self.depth += 1
        steps()
        self.depth -= 1
        outer[0].append(wrap(self.code))
        self.code, self.written, self.scalars, self.masks = outer

    def control(self, fmt):
        dst = self.source(fmt)

        def steps():
            for _ in range(self.rng.randint(0, 2)):
                self.step()
            self.arithmetic(fmt, dst)

        condition = self.pick(["flag", "flag == 0", "at == 0", "at > 0", "n == tile"])
        turns = self.pick(["flag", "2", "flag + 1"])
        wraps = [
            lambda body: st.branch(condition, body),
            lambda body: st.loop(self.name("k"), turns, "1", body),
            st.scoped,
        ]
        self.nested(self.rng.choices(wraps, [3, 2, 1])[0], steps)

    def carry(self, view):
        """Reads what an earlier turn left in `view`."""
        dst = self.source(view.fmt)
        self.nested(
            lambda body: st.branch(self.pick(["at > 0", "at > tile"]), body),
            lambda: self.arithmetic(view.fmt, dst, view),
        )

    def accumulate(self, fmt):
        view = self.new_tensor(fmt)
        if view in self.lasting:
            self.carry(view)
        self.arithmetic(fmt, view)

    def step(self):
        odd = 6 * self.wildness
        weights = {
            self.arithmetic: 10,
            self.cast: 2.5,
            self.where: 2.5,
            self.fill: 0.7,
            self.local_copy: 0.7,
            self.scalar_access: odd,
            self.accumulate: odd,
            self.control: odd * (self.depth < 2),
            lambda _: self.load(): odd / 2 * (self.depth == 0),
            lambda _: self.store(): odd / 2 * (self.depth == 0),
        }
        others = {
            reductions.reduction: 1.5,
            reductions.accumulation: 0.7,
            reductions.short_chain: 0.7,
            library.math_call: 0.6,
            library.normalisation: 0.5 * (self.n == "n"),
            copies.disturbance: 4 * self.restless,
            copies.resident: 0.7 * (self.depth == 0),
            copies.delayed: 0.7 * (self.depth == 0 and self.looped),
            copies.crowd: 1.3 * (self.depth == 0 and max(self.tiles) <= 256),
            rows.in_passing: 0.3 * (self.depth == 0),
        }
        if not self.checked:
            has_pipe = {"queue", "buffer"} & set(self.homes)
            others[sharing.neighbours] = 2 * bool(has_pipe and self.depth == 0)
            others[sharing.talk] = 4 * self.talks
        weights |= {functools.partial(f, self): w for f, w in others.items()}
        [step] = self.rng.choices(list(weights), list(weights.values()))
        step((self.written[-1] if self.chance(0.8) else self.pick(self.written)).fmt)

    # Into and out of the core.

    def transfer(self, dst, src, count, inward):
        plain = st.copy(dst, src, count)
        padding = self.literal(dst.fmt) if inward and self.chance(0.2) else None
        padded = st.copy_pad(dst, src, count, inward, padding)
        if self.branching and self.chance(0.8):
            full = self.pick([f"({count}) == tile", f"(({count}) & 15) == 0"])
            return st.either(full, plain, padded)
        return plain if self.padded == self.wild(0.5) else padded

    def copy_out(self, out, src, count):
        if self.restless and self.chance(0.5):
            copies.disturbance(self, src.fmt, out)
        count = count or self.count()
        if src.fmt in NUMBERS and self.chance(0.08):
            name = self.pick(["add", "add", "max", "min"])
            self.code.append(copies.atomic(name, out, src, count))
        else:
            self.code.append(self.transfer(out, src, count, False))
        if self.restless and self.chance(0.2):
            copies.disturbance(self, src.fmt, out)
        if self.talks and self.chance(0.6):
            sharing.talk(self, src.fmt)

    def enqueue(self, queue, src, count):
        view = View(self.name("t"), src.fmt, src.fmt)
        return [
            st.take(queue, "alloc_tensor", view),
            self.transfer(view, src, count, True),
            st.give(queue, "enque", view),
        ]

    def load(self, src=None):
        """Returns what remains to be done before the tile can be used."""
        later, src = src is not None, self.global_view([src or self.globals[0]])
        if "queue" not in self.homes or self.chance(0.1):
            dst = self.new_tensor(src.fmt) if later else self.target(src.fmt)
            self.emit(self.transfer(dst, src, self.count(), True), dst)
            return []
        prefetch = self.looped and self.chance(0.35)
        queue = self.new_queue("VECIN", src.fmt, 1 + prefetch)
        if prefetch:
            first = self.enqueue(queue, replace(src, offset=""), "tile")
            self.before.append(st.branch("total > 0", first))
            ahead = self.enqueue(queue, replace(src, offset="at + tile"), "tile")
            self.code.append(st.branch("at + tile < total", ahead))
        else:
            self.code += self.enqueue(queue, src, self.count())
        view = View(self.name("t"), src.fmt, src.fmt)
        rest = [st.take(queue, "deque", view)]
        (rest if self.wild(0.5) else self.tail).append(
            st.give(queue, "free_tensor", view)
        )
        self.wrote(view)
        if not later:
            self.code += rest
        return rest

    def store(self, index=None, produce=None, count=None):
        """Copies out the last result, or the tensor that `produce` is given to fill."""
        fmt = self.written[-1].fmt
        index = index or self.pick([2, 3])
        out = replace(self.global_view([self.globals[index]]), fmt=fmt)
        if "queue" not in self.homes or self.chance(0.1):
            if produce:
                src = self.written[-1] if self.chance(0.4) else self.new_tensor(fmt)
                produce(src)
            else:
                src = self.source(fmt)
            self.copy_out(out, src, count)
            return
        queue = self.new_queue("VECOUT", fmt)
        filled, taken = (View(self.name("t"), fmt, fmt) for _ in range(2))
        self.code.append(st.take(queue, "alloc_tensor", filled))
        if self.wild(1.5):
            self.carry(filled)
        if produce:
            produce(filled)
        else:
            self.arithmetic(fmt, filled)
        self.code.append(st.give(queue, "enque", filled))
        if self.chance(0.7):
            self.code += self.tail
            self.tail = []
        self.code.append(st.take(queue, "deque", taken))
        self.copy_out(out, taken, count)
        self.code.append(st.give(queue, "free_tensor", taken))

    # The whole.

    def draw_body(self):
        types = [self.fmt, self.fmt if self.chance(0.8) else self.pick(TYPES)]
        types += [self.fmt, self.pick(TYPES)]
        self.globals = [View(f"g{i}", fmt, fmt) for i, fmt in enumerate(types)]
        pending = [self.load(src) for src in self.globals[: self.pick([1, 2, 2])]]
        self.code += [statement for rest in pending for statement in rest]
        if self.restless and self.chance(0.6):
            copies.disturbance(self, self.fmt, replace(self.globals[0], offset="at"))
        if self.talks and self.chance(0.6):
            sharing.talk(self, self.fmt)
        if self.by_rows:
            rows.to_output(self)
        else:
            for _ in range(self.rng.randint(0, 3 if self.calm else 6)):
                self.step()
            if self.calm:
                reductions.either_kind(self, self.written[-1].fmt)
            self.store(2)
        unread = [view for view in self.written if view in self.unread]
        if self.chance(0.7 if unread and not self.by_rows else 0.2):
            self.written.append(self.pick(unread or self.written))
            self.store(3)
        turn = [st.integer("n", "tile", "total - at" if self.ragged else None)]
        turn += self.code + self.tail
        after = []
        if self.lasting and self.wild(2):
            view = self.pick(self.lasting)
            out = replace(self.globals[3], fmt=view.fmt)
            after = [st.branch("total >= tile", [st.copy(out, view, "tile")])]
        total = st.integer("total", self.constant_total or "length")
        if self.wide:
            total.text = "const int64_t total = get_block_idx() ? 0 : length;"
        body = [
            st.integer("tile", self.tiles[0] if self.constant_tile else "size"),
            total,
            *[st.own_share(POINTERS, f"{MARGIN} + 4 * {ROOM}")] * (self.shares > 1),
            *(
                st.global_tensor(g.name, g.fmt, p)
                for g, p in zip(self.globals, POINTERS)
            ),
            *([st.pipe()] if {"queue", "buffer"} & set(self.homes) else []),
            *[sharing.mailbox(MARGIN)] * self.talks,
            *self.head,
            *self.before,
        ]
        if self.looped:
            return [*body, st.loop("at", "total", "tile", turn), *after]
        return [*body, st.integer("at", "0"), *turn, *after]

    def draw_total(self, tile, turns):
        cut = self.pick([1, 8, 16, self.rng.randrange(tile)]) if self.ragged else 0
        if cut and self.by_rows and self.chance(0.6):
            cut = tile // 4
        return max(tile * turns - cut % tile, 0)

    def draw_launch(self, turns, aliased, flag):
        tile = self.pick(self.tiles)
        total = self.constant_total or self.draw_total(tile, turns)
        sizes = st.Scope(tile=tile, total=total)
        margin, room = sizes.value(MARGIN), sizes.value(ROOM)
        memory, calm = b"", self.calm and self.chance(0.85)
        for _ in range(2 if self.talks else self.shares):
            memory += bytes(margin)
            for view in self.globals:
                pool = POOLS[view.fmt, calm]
                memory += b"".join(self.rng.choices(pool, k=room // view.fmt.size))
        offsets = [
            margin + index * room + view.fmt.size * self.pick([0, 0, 0, 1, 8])
            for index, view in enumerate(self.globals)
        ]
        for index in (1, 2, 3) if aliased and not self.twins else ():
            if self.chance((0.2, 0.9, 0.5)[index - 1]):
                shift = self.pick([0, 0, 1, 2, 8, 16, 32, tile // 2, tile - 1, tile])
                shift *= self.pick([-1, 1]) * self.globals[index].fmt.size
                offsets[index] = max(self.pick(offsets[:index]) + shift, 0)
        # The kernel may view an output as a wider type.
        offsets = [offset & -4 for offset in offsets]
        integers = (tile, total, flag)
        arguments = dict(zip(POINTERS + INTEGERS, (*offsets, *integers)))
        blocks = MANY_BLOCKS if self.wide else TWINS if self.twins else self.shares
        return Launch(arguments, memory, blocks, self.shares, self.twins, self.talks)


def attempt(seed, generator):
    pointers = ", ".join(f"void *{name}" for name in POINTERS)
    integers = ", ".join(f"int64_t {name}" for name in INTEGERS)
    head = f"[[asc::kernel]] void kernel({pointers}, {integers})"
    body = st.scoped(generator.draw_body(), head)
    plans = [(3, False), (2, True), (generator.pick([0, 1, 1, 4]), True)]
    flags = generator.rng.sample(range(3), 3)
    launches = [generator.draw_launch(*plan, flag) for plan, flag in zip(plans, flags)]
    kernel = Kernel(seed, body, launches, generator.checked)
    while True:
        try:
            expected = kernel.expect()
        except Illegal as error:
            kernel = kernel.without([error.statement])
        else:
            writes = expected[0].data != kernel.launches[0].memory
            return (kernel, expected) if writes else None


def generate(seed, kind=Generator):
    """A legal kernel that has an output, and what it leaves in memory."""
    rng = random.Random(seed)
    while not (result := attempt(seed, kind(rng))):
        pass
    return result
