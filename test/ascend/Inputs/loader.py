"""Reads an emitted source as the vendor's build and loader would see it.

That build ignores KERNEL_TASK_TYPE_DEFAULT. The loader takes a kernel's cores from
its symbols, and from the record in the section `.ascend.meta.<symbol>`.
"""

import re
from dataclasses import dataclass

TYPE_TAG, RATIO_TAG = 1, 3
MIXED_TYPES = (4, 5)
SUFFIXES = {"cube": "_mix_aic", "vec": "_mix_aiv"}
ONE_KIND_TYPES = {"cube": 2, "vec": 3}
ENTRY = re.compile(
    r"__global__ __aicore__ void (\w+)\(.*?^}$", re.DOTALL | re.MULTILINE
)
RECORD = re.compile(r'section\("\.ascend\.meta\.(\w+)"\)\)\) = \{(.*)\};')


class LoadError(Exception):
    """The loader would refuse the kernel, or the card would hang."""


@dataclass
class Kernel:
    symbol: str
    # What `aclrtBinaryGetFunction` knows it by.
    name: str
    task_type: str


def preprocess(source: str, core: str) -> str:
    """Decides the conditions on the kind of core and on who starts the kernel."""
    known = {
        "__DAV_C220_CUBE__": core == "cube",
        "ASC_EMIT_FOR_LOADER": "#define ASC_EMIT_FOR_LOADER\n" in source,
    }
    # None stands for a condition that is left to the compiler.
    conditions: list[bool | None] = []
    lines = []
    for line in source.split("\n"):
        if line.startswith("#if"):
            conditions.append(known.get(line.removeprefix("#ifdef ")))
        is_ours = line.startswith(("#if", "#else", "#endif")) and (
            conditions[-1] is not None
        )
        if line == "#else" and is_ours:
            conditions[-1] = not conditions[-1]
        lines.append("" if is_ours or False in conditions else line)
        if line == "#endif":
            conditions.pop()
    return "\n".join(lines)


def find_record(source: str, symbol: str) -> dict[int, tuple[int, ...]]:
    """The values of a symbol's record by their tags, in words of 16 bits."""
    text = dict(RECORD.findall(source)).get(symbol, "")
    words = [int(word) for word in re.findall(r"\d+", text)]
    record = {}
    while words:
        tag, length, *words = words
        record[tag], words = tuple(words[: length // 2]), words[length // 2 :]
    return record


def load_mixed(source: str, symbol: str) -> Kernel:
    cube, vector = (
        find_record(preprocess(source, core), symbol + suffix)
        for core, suffix in SUFFIXES.items()
    )
    if cube != vector:
        raise LoadError(f"the halves of '{symbol}' have different records")
    ratio = cube.get(RATIO_TAG, (1, 2))
    return Kernel(symbol, symbol, f"MIX_AIC_{ratio[0]}_{ratio[1]}")


def load_one_kind(source: str, symbol: str, body: str, core: str) -> Kernel:
    record = find_record(source, symbol)
    kind = record.get(TYPE_TAG, (ONE_KIND_TYPES[core],))[0]
    name = symbol.removesuffix(SUFFIXES[core])
    ratio = (1, 0) if core == "cube" else (0, 1)
    if kind in MIXED_TYPES:
        if name == symbol or record.get(RATIO_TAG) != ratio:
            raise LoadError(f"'{symbol}' lacks its suffix or its ratio")
    elif kind != ONE_KIND_TYPES[core]:
        raise LoadError(f"'{symbol}' would start on the other kind of core")
    elif re.search(r"AscendC::(SyncAll<\w+>\(\)|CrossCore)", body):
        raise LoadError(f"'{symbol}' would hang, as it gets no cross-core flags")
    return Kernel(symbol, name, "AIC_ONLY" if core == "cube" else "AIV_ONLY")


def load(source: str, core: str, is_mixed: bool) -> tuple[str, list[Kernel]]:
    """The kernels, and a source in which each has the kind that it is started as."""
    text = preprocess(source, core)
    kernels = []

    def start(entry: re.Match[str]) -> str:
        kernel = (
            load_mixed(source, entry[1])
            if is_mixed
            else load_one_kind(text, entry[1], entry[0], core)
        )
        kernels.append(kernel)
        declared = r"(?<=KERNEL_TASK_TYPE_DEFAULT\(KERNEL_TYPE_)\w+"
        return re.sub(declared, kernel.task_type, entry[0], count=1)

    return ENTRY.sub(start, text), kernels
