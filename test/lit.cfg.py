# The lit suite. Run it with scripts/test, or with lit on build/test.
# ruff: noqa: F821 (lit defines `config`)

import os
import platform
from pathlib import Path
from shlex import quote

import lit.formats

source = Path(config.asc_source_dir)
prefix = Path(config.asc_prefix)
llvm_tools = Path(config.llvm_tools_dir)

config.name = "asc-clang"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".cpp", ".mlir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(prefix / "test")

# For `REQUIRES: x86_64` and `REQUIRES: aarch64`.
config.available_features.add(platform.machine())

config.environment["PATH"] = os.pathsep.join(
    [str(prefix / "bin"), str(llvm_tools), config.environment["PATH"]]
)


def command(*words):
    return " ".join(quote(str(word)) for word in words)


asc_cxx = prefix / "bin" / "asc-clang++"
verify = ["-fsyntax-only", "-Xclang", "-verify", "-fno-caret-diagnostics"]
config.substitutions += [
    ("%clangxx", command(llvm_tools / "clang++", f"-I{source / 'include'}")),
    ("%asc_cxx", command(asc_cxx)),
    ("%asc_checked", command(asc_cxx, "-fplugin-arg-asc-check", "-DCHECKED")),
    ("%asc_verify", command(asc_cxx, *verify)),
    ("%asc_prefix", command(prefix)),
    ("%gxx", command(config.gxx)),
    ("%examples", command(source / "examples")),
    ("%cmake", command(config.cmake)),
    ("%python", command(config.python)),
]
