#!/usr/bin/env python3
"""Stands in for the vendor's `bisheng` and `ld.lld`, by the name it is called by.

It compiles the emitted source for the CPU, with the strictest checker, and links
it into a library that Acl.cpp runs. The environment steers it:

STAND_IN_LOG    a file that gets each command line
STAND_IN_FAIL   TOOL:HOW, where HOW is a key of FAILURES
STAND_IN_QUICK  write no real code
STAND_IN_DROP   a regular expression to take out of the source first
"""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import loader

tool, arguments = Path(sys.argv[0]).name, sys.argv[1:]
# The link to this file is in PREFIX/test/toolkit/tools/ccec_compiler/bin.
toolkit = Path(sys.argv[0]).parent.resolve().parents[2]
compiler = toolkit.parents[1] / "bin" / "asc-clang++"
output = Path(arguments[arguments.index("-o") + 1])


def get_source():
    return next(word for word in arguments if word.endswith(".cce"))


def point_at_last_line():
    text = Path(get_source()).read_text()
    name = re.findall(r'^#line \d+ "(.*)"', text, re.MULTILINE)[-1]
    line = re.findall(r"^#line (\d+)", text, re.MULTILINE)[-1]
    sys.exit(
        f"{name}:{line}:99: error: not today\n/vendor/a.h:7:1: note: declared here"
    )


def need_long_jumps():
    if "-cce-aicore-jump-expand=true" not in arguments:
        sys.exit("error: out of jump/jumpc imm range")


def flood():
    sys.stdin.read()
    sys.exit("noise\n" * 1_000_000)


FAILURES = {
    "line": point_at_last_line,
    "jump": need_long_jumps,
    "flood": flood,
    "text": lambda: sys.exit("licence expired"),
    "crash": lambda: os.kill(os.getpid(), signal.SIGKILL),
    "nothing": sys.exit,
}


def compile_kernels():
    core = arguments[-4].rpartition("-")[2]
    is_mixed = "-cce-enable-mix" in arguments
    # One compile here serves both halves of a mixed kernel.
    if is_mixed and core == "cube":
        return output.write_text("")
    text = Path(get_source()).read_text()
    if dropped := os.environ.get("STAND_IN_DROP"):
        text = re.sub(dropped, "", text)
    try:
        text, kernels = loader.load(text, core, is_mixed)
    except loader.LoadError as error:
        sys.exit(str(error))
    inputs = Path(__file__).resolve().parent
    text = text.replace('"lib/matmul_intf.h"', f'"{inputs}/Vendor.h"')
    text = text.replace('"kernel_operator.h"', f'"{inputs}/Signatures.h"')
    text += f'#include "{inputs}/Entry.h"\n#line 1 "entries.asc"\n'
    text += "".join(f"STAND_IN_ENTRY({it.name}, {it.symbol})\n" for it in kernels)
    wrapper = output.with_suffix(".asc")
    wrapper.write_text(text)
    options = [word for word in arguments if word.startswith("-DASCENDC_DUMP")]
    options += ["-fplugin-arg-asc-check", "--cce-auto-sync=off", "-fPIC", "-c"]
    sys.exit(subprocess.call([compiler, *options, wrapper, "-o", output]))


def link():
    # The kernels must use the library's own copy of our runtime.
    library = toolkit / "lib64" / "libacl_rt.so"
    objects = [word for word in arguments if word.endswith(".o")]
    objects = [name for name in objects if Path(name).stat().st_size]
    sys.exit(subprocess.call(["g++", "-shared", *objects, library, "-o", output]))


if log := os.environ.get("STAND_IN_LOG"):
    with open(log, "a") as file:
        print(tool, *arguments, file=file)
failing, _, how = os.environ.get("STAND_IN_FAIL", "").partition(":")
if failing == tool:
    FAILURES[how]()
if os.environ.get("STAND_IN_QUICK"):
    output.write_text(f"made by {tool}\n")
elif tool == "bisheng":
    compile_kernels()
else:
    link()
