"""The statements of a kernel: each has its C++ text, and a model of its effect.

Integer expressions are strings that mean the same in C++ and in Python.
"""

import functools
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from formats import BITS, Format
from memory import Illegal, Memory, Tensor, Unknown, worst

BLOCK = 32
REPEAT = 256
UB_BYTES = 1 << 17
PIPE_BUFFERS = 64


@functools.cache
def compiled(expression):
    return compile(str(expression), "<kernel>", "eval")


class Scope(dict):
    """The kernel's variables, and the machine's state under names with a `$`."""

    def __missing__(self, name):
        raise Illegal

    def value(self, expression):
        return eval(compiled(expression), {}, self)

    def dubious(self, condition=True):
        """Marks what an unchecked kernel gets away with, and a checked one does not."""
        if condition and self["$checked"]:
            raise Illegal

    def garbage(self, otherwise):
        """What padding and scratch hold. The checker keeps it in the core."""
        return Unknown.UNWRITTEN if self["$checked"] else otherwise

    def owe(self, key, statement):
        """Makes `statement` illegal unless `key` is settled before the kernel ends."""
        self["$owed"][key] = statement

    def settle(self, key):
        self["$owed"].pop(key, None)


@dataclass(eq=False)
class Statement:
    text: str
    model: Callable

    def lines(self):
        return self.text.splitlines()

    def run(self, scope):
        scope["$ran"].add(self)
        try:
            self.model(scope)
        except Illegal as error:
            error.statement = self
            raise


@dataclass(eq=False)
class Block:
    """Runs `body` in a new scope for each dict of variables that `turns` gives."""

    head: str
    turns: Callable
    body: list

    def lines(self):
        inner = [f"  {line}" for s in self.body for line in s.lines()]
        return [f"{self.head} {{".lstrip(), *inner, "}"]

    def run(self, scope):
        try:
            for variables in self.turns(scope):
                scope["$ran"].add(self)
                inner = Scope(scope, **variables)
                for statement in self.body:
                    statement.run(inner)
        except Illegal as error:
            error.statement = error.statement or self
            raise

    def walk(self):
        for statement in self.body:
            yield statement
            if isinstance(statement, Block):
                yield from statement.walk()

    def without(self, unwanted):
        kept = [s for s in self.body if s not in unwanted]
        body = [s.without(unwanted) if isinstance(s, Block) else s for s in kept]
        return replace(self, body=body)


def scoped(body, head=""):
    return Block(head, lambda scope: [{}], body)


def branch(condition, body):
    return Block(f"if ({condition})", lambda s: [{}] * bool(s.value(condition)), body)


def either(condition, then, otherwise):
    """One of two simple statements, which stay or go together."""
    return Statement(
        f"if ({condition})\n  {then.text}\nelse\n  {otherwise.text}",
        lambda s: (then if s.value(condition) else otherwise).model(s),
    )


def loop(name, end, step, body):
    return Block(
        f"for (int64_t {name} = 0; {name} < {end}; {name} += {step})",
        lambda s: [{name: i} for i in range(0, s.value(end), s.value(step))],
        body,
    )


def define(name, text, value):
    return Statement(text, lambda scope: scope.update({name: value(scope)}))


def integer(name, expression, limit=None):
    bounds = [expression] if limit is None else [expression, limit]
    text = expression if limit is None else f"least({expression}, {limit})"
    return define(
        name, f"const int64_t {name} = {text};", lambda s: min(map(s.value, bounds))
    )


def quotient(name, dividend, divisor):
    text = f"const int64_t {name} = ({dividend}) / ({divisor});"
    return define(name, text, lambda s: s.value(dividend) // s.value(divisor))


@dataclass(frozen=True)
class View:
    """The variable `name`, of `declared` elements, as `fmt` from `offset` on."""

    name: str
    declared: Format
    fmt: Format
    offset: str = ""

    def __str__(self):
        cast = f".reinterpret_as<{self.fmt.name}>()" * (self.fmt is not self.declared)
        return self.name + cast + (f"[{self.offset}]" if self.offset else "")

    def get(self, scope, alignment=BLOCK):
        whole = scope[self.name]
        start = whole.start + scope.value(self.offset or 0) * self.fmt.size
        if whole.memory is not scope["$global"] and start % alignment:
            raise Illegal
        if start < whole.start:
            raise Illegal
        return Tensor(whole.memory, start, whole.end, self.fmt)


@dataclass(frozen=True)
class Scalar:
    """A literal, or without a `value` a variable."""

    text: str
    value: float | None = None

    def __str__(self):
        return self.text

    def get(self, scope):
        return scope[self.text] if self.value is None else self.value


# Memory.


def global_tensor(name, fmt, pointer):
    def value(scope):
        memory = scope["$global"]
        return Tensor(memory, scope[pointer], len(memory.data), fmt)

    text = f"const GlobalTensor {name}(static_cast<{fmt.name} *>({pointer}));"
    return define(name, text, value)


def own_share(pointers, size):
    """Moves the pointers to this block's `size` bytes of global memory."""
    step = f"get_block_idx() * ({size})"
    text = "\n".join(f"{p} = static_cast<char *>({p}) + {step};" for p in pointers)
    return define("$global", text, lambda scope: scope["$share"])


def automatic(name, fmt, count):
    size = count * fmt.size
    return define(
        name,
        f"const LocalTensorAuto<{fmt.name}> {name}({count});",
        lambda scope: Tensor(Memory(size, Unknown.UNWRITTEN), 0, size, fmt),
    )


def in_ub(scope, start, end, fmt):
    if end > UB_BYTES:
        raise Illegal
    return Tensor(scope["$ub"], start, end, fmt)


def raw(name, fmt, address, count):
    def value(scope):
        start = scope.value(address)
        return in_ub(scope, start, start + scope.value(count) * fmt.size, fmt)

    arguments = f"TPosition::VECCALC, {address}, {count}"
    return define(name, f"const LocalTensor<{fmt.name}> {name}({arguments});", value)


def pipe():
    return define("pipe", "TPipe pipe;", lambda scope: {"used": 0, "buffers": 0})


def carve(scope, fmt, count):
    start = scope["pipe"]["used"]
    scope["pipe"]["used"] += -(-scope.value(count) * fmt.size // BLOCK) * BLOCK
    scope["pipe"]["buffers"] += 1
    if scope["pipe"]["buffers"] > PIPE_BUFFERS:
        raise Illegal
    return in_ub(scope, start, scope["pipe"]["used"], fmt)


def buffer(name, fmt, count):
    text = (
        f"TBuf<> {name}Buf;\n"
        f"pipe.init_buffer({name}Buf, ({count}) * {fmt.size});\n"
        f"const auto {name} = {name}Buf.get<{fmt.name}>();"
    )
    return define(name, text, lambda scope: carve(scope, fmt, count))


def pooled(name, fmt, count, twin=None):
    """A buffer that fills a pool, which may have the bytes of the pool of `twin`."""
    size, shared = f"({count}) * {fmt.size}", f", {twin}Pool" if twin else ""
    text = (
        f"TBufPool<TPosition::VECCALC> {name}Pool;\n"
        f"pipe.init_buf_pool({name}Pool, {size}{shared});\n"
        f"TBuf<> {name}Buf;\n"
        f"{name}Pool.init_buffer({name}Buf, {size});\n"
        f"const auto {name} = {name}Buf.get<{fmt.name}>();"
    )

    def value(scope):
        if not twin:
            return carve(scope, fmt, count)
        start = scope[twin].start
        return in_ub(scope, start, start + scope.value(count) * fmt.size, fmt)

    return define(name, text, value)


@dataclass
class Queue:
    buffers: list
    depth: int
    cursor: int = 0
    taken: list = field(default_factory=list)
    waiting: list = field(default_factory=list)

    def alloc_tensor(self):
        for _ in self.buffers:
            tensor = self.buffers[self.cursor % len(self.buffers)]
            self.cursor += 1
            if tensor not in self.taken + self.waiting:
                self.taken.append(tensor)
                return tensor
        raise Illegal

    def free_tensor(self, tensor):
        if tensor not in self.taken:
            raise Illegal
        self.taken.remove(tensor)

    def enque(self, tensor):
        if len(self.waiting) == self.depth:
            raise Illegal
        self.free_tensor(tensor)
        self.waiting.append(tensor)

    def deque(self):
        if not self.waiting:
            raise Illegal
        self.taken.append(self.waiting.pop(0))
        return self.taken[-1]


def queue(name, position, depth, buffers, fmt, count):
    return define(
        name,
        f"TQue<TPosition::{position}, {depth}> {name};\n"
        f"pipe.init_buffer({name}, {buffers}, ({count}) * {fmt.size});",
        lambda s: Queue([carve(s, fmt, count) for _ in range(buffers)], depth),
    )


def take(name, method, view):
    text = f"const auto {view.name} = {name}.{method}<{view.fmt.name}>();"

    def value(scope):
        tensor = getattr(scope[name], method)()
        if scope["$checked"]:
            scope.owe(tensor, statement)
        return tensor

    statement = define(view.name, text, value)
    return statement


def give(name, method, view):
    def model(scope):
        getattr(scope[name], method)(scope[view.name])
        if method == "free_tensor":
            scope.settle(scope[view.name])
        if scope["$checked"]:
            del scope[view.name]

    return Statement(f"{name}.{method}({view.name});", model)


# Copies and scalars.


def move(scope, dst, src, count):
    to, source = dst.span(0, count), src.span(0, count)
    src.memory.use(source, b"r")
    dst.memory.use(to, b"w")
    tags = src.memory.tags[source]
    stays = dst.memory is not scope["$global"]
    if Unknown.UNWRITTEN in (tags[:1] if stays else tags):
        raise Illegal
    if dst.start != src.start and dst.overlaps(count, src, count):
        raise Illegal
    dst.memory.data[to], dst.memory.tags[to] = src.memory.data[source], tags


def copy(dst, src, count):
    def model(scope):
        elements = scope.value(count) & -(BLOCK // dst.fmt.size)
        scope.dubious(elements != scope.value(count))
        move(scope, dst.get(scope), src.get(scope), elements)

    return Statement(f"data_copy({dst}, {src}, {count});", model)


def copy_pad(dst, src, count, inward, padding=None):
    last = BLOCK // dst.fmt.size - 1

    def model(scope):
        to, source, elements = dst.get(scope), src.get(scope), scope.value(count)
        move(scope, to, source, elements)
        if inward and elements:
            dummy = worst([scope.garbage(Unknown.INEXACT), *source.read(0, 1)])
            to.write(
                elements,
                [padding.get(scope) if padding else dummy] * (-elements & last),
            )

    pad = f", {{true, 0, -({count}) & {last}, {padding}}}" if padding else ", {}"
    rows = f"{{1, ({count}) * {dst.fmt.size}}}"
    return Statement(f"data_copy_pad({dst}, {src}, {rows}{pad * inward});", model)


def get_value(name, view, index):
    def value(scope):
        [element] = view.get(scope).read(scope.value(index), 1)
        if element is Unknown.UNWRITTEN:
            raise Illegal
        return element

    return define(name, f"const auto {name} = {view}.get_value({index});", value)


def set_value(view, index, scalar):
    return Statement(
        f"{view}.set_value({index}, {scalar});",
        lambda s: view.get(s).write(s.value(index), [scalar.get(s)]),
    )


# Vector ops.


@dataclass
class Count:
    """The count form or, with `counter`, the same elements in counter mode."""

    count: str
    counter: str = ""

    def call(self, start):
        if not self.counter:
            return f"{start}, {self.count});"
        return (
            "set_mask_count();\n"
            f"set_vector_mask<half>({self.count}, MaskMode::COUNTER);\n"
            f"{start}, 0, 1, {self.counter}, false);\n"
            "set_mask_norm();\nreset_mask();"
        )

    def runs(self, scope, operand, fmt):
        """The first element and the length of each run that `operand` has."""
        return [(0, scope.value(self.count))]


@dataclass
class Repeats:
    """The mask form. Each operand has a block stride and a repeat stride."""

    mask: int
    times: str
    strides: list
    braces: bool = True

    def call(self, start):
        mask = self.mask.bit_length()
        if self.mask & (self.mask + 1):
            mask = f"LaneMask({self.mask % 2**64:#x}u, {self.mask >> 64:#x}u)"
        strides = ", ".join(str(s[i]) for i in (0, 1) for s in self.strides)
        strides = f"{{{strides}}}" if self.braces else strides
        return f"{start}, {mask}, {self.times}, {strides});"

    def runs(self, scope, operand, fmt):
        per_block = BLOCK // fmt.size
        block, step = self.strides[operand]
        runs = []
        for repeat in range(scope.value(self.times)):
            for lane in range(self.mask.bit_length()):
                if self.mask >> lane & 1:
                    at = (repeat * step + lane // per_block * block) * per_block
                    at += lane % per_block
                    if runs and sum(runs[-1]) == at:
                        runs[-1][1] += 1
                    else:
                        runs.append([at, 1])
        return runs


def gather(tensor, runs):
    values = [value for run in runs for value in tensor.read(*run)]
    # A tail of unwritten lanes is harmless as long as it stays in the core.
    if values and values[0] is Unknown.UNWRITTEN:
        raise Illegal
    return values


def reach(runs):
    return max(map(sum, runs), default=0)


def apply(function, columns):
    if any(Unknown in map(type, column) for column in columns):
        return [worst(row) or function(*row) for row in zip(*columns)]
    return list(map(function, *columns))


def compute(scope, dst, sources, extent, function, extra=()):
    """Writes `function` of the lanes of `sources` and of the `extra` columns."""
    to = dst.get(scope)
    runs = extent.runs(scope, 0, dst.fmt)
    lanes = sum(length for _, length in runs)
    columns, operand, racy = [], 0, False
    for source in sources:
        if isinstance(source, Scalar):
            columns.append([source.get(scope)] * lanes)
            continue
        operand += 1
        tensor, own = source.get(scope), extent.runs(scope, operand, source.fmt)
        columns.append(gather(tensor, own))
        in_place = (to.start, to.fmt.size, runs) == (tensor.start, tensor.fmt.size, own)
        if not in_place and to.overlaps(reach(runs), tensor, reach(own)):
            if to.fmt is not tensor.fmt and to.start != tensor.start:
                raise Illegal
            if to.fmt.size > tensor.fmt.size or not isinstance(extent, Count):
                raise Illegal
            racy = True
    columns += extra
    scope.dubious(racy)
    if racy:
        # The result depends on the order of the lanes, which the model lacks.
        values = [worst([Unknown.INEXACT, *(v for c in columns for v in c)])] * lanes
    else:
        values = apply(function or (lambda *_: Unknown.INEXACT), columns)
    for first, length in runs:
        to.write(first, values[:length])
        del values[:length]


def elementwise(name, dst, sources, extent, function, reads_dst=False, mode=None):
    def model(scope):
        runs = extent.runs(scope, 0, dst.fmt)
        old = [gather(dst.get(scope), runs)] if reads_dst else []
        compute(scope, dst, sources, extent, function, old)

    arguments = ", ".join(str(a) for a in (dst, *sources, mode) if a)
    return Statement(extent.call(f"asc::{name}({arguments}"), model)


def compare(dst, a, b, name, relation, count):
    def model(scope):
        lanes, to = scope.value(count), dst.get(scope)
        if lanes * a.fmt.size % REPEAT:
            raise Illegal
        columns = []
        for source in (a, b):
            value = source.get(scope)
            if isinstance(source, Scalar):
                columns.append([value] * lanes)
            elif to.overlaps(lanes // 8, value, lanes):
                raise Illegal
            else:
                columns.append(gather(value, [(0, lanes)]))
        bits = apply(relation, columns)
        groups = [bits[i : i + 8] for i in range(0, lanes, 8)]
        to.write(0, [worst(g) or sum(g[i] << i for i in range(8)) for g in groups])

    op = "compare_scalar" if isinstance(b, Scalar) else "compare"
    return Statement(f"{op}({dst}, {a}, {b}, CMPMODE::{name}, {count});", model)


def select(dst, selector, a, b, count, same_bits):
    def model(scope):
        lanes, bits = scope.value(count), selector.get(scope)
        period = REPEAT // dst.fmt.size if same_bits else max(lanes, 1)
        used = 16 if same_bits else -(-lanes // 8)
        if selector.fmt is not BITS or bits.overlaps(used, dst.get(scope), lanes):
            raise Illegal
        words = gather(bits, [(0, used)])
        picked = [(words[i % period // 8], i % 8) for i in range(lanes)]
        column = [w if type(w) is Unknown else w >> i & 1 for w, i in picked]
        compute(scope, dst, [a, b], Count(count), lambda x, y, c: (y, x)[c], [column])

    mode = "TENSOR_SCALAR_MODE" if isinstance(b, Scalar) else "TENSOR_TENSOR_MODE"
    mode = "CMPMASK_SPR" if same_bits else mode
    text = f"asc::select({dst}, {selector}, {a}, {b}, SelMode::VSEL_{mode}, {count});"
    return Statement(text, model)
