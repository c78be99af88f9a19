"""Runs asc-clang++, and keeps what it builds until an input changes."""

import fcntl
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ._errors import CompileError, Error
from ._library import Library, load
from ._types import DTYPES, to_integer

_VARIABLES = (
    "ASC_CLANG",
    "ASC_RUNTIME_DIR",
    "ASCEND_HOME_PATH",
    "CPATH",
    "CPLUS_INCLUDE_PATH",
)
_CXX_TYPES = {dtype: spelling for spelling, dtype in DTYPES.items()}


def _find_driver() -> Path:
    # An install has this file in lib/python3/dist-packages/asc_clang.
    own = os.path.abspath(os.path.join(__file__, "../../../../../bin/asc-clang++"))
    driver = shutil.which(own) or shutil.which("asc-clang++")
    if not driver:
        raise Error("asc-clang++ is not on PATH; add the bin/ of an asc-clang install")
    return Path(driver).resolve()


def _get_cache() -> Path:
    caches = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(os.environ.get("ASC_CACHE_DIR") or Path(caches, "asc-clang", "python"))


def _define(name: str, value: Any) -> str:
    if not name.isidentifier():
        raise ValueError(f"{name!r} is not the name of a macro")
    if value is None:
        return f"-D{name}"
    if isinstance(value, bool | np.bool_):
        value = int(value)
    elif isinstance(value, np.dtype | type):
        value = _CXX_TYPES.get(np.dtype(value).name, value)
    if not isinstance(value, str | int | float | np.integer | np.floating):
        raise TypeError(f"the macro {name} cannot be defined as {value!r}")
    # Clang would drop the rest.
    if re.search(r"[\r\n]", str(value)):
        raise ValueError(f"the definition of {name} has a line break")
    return f"-D{name}={value}"


def _stamp(path: str) -> list[int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    # Unlike the time of its contents, no copy can set this one back.
    return [status.st_ctime_ns, status.st_size, status.st_ino]


def _list_inputs(rules: bytes) -> list[str]:
    """The files in rules for Make."""
    words = re.findall(r"(?:\\.|[^ \n\\])+", os.fsdecode(rules))
    return [re.sub(r"\\([ #])|\$(\$)", r"\1\2", it) for it in words if it != "_:"]


def _find_cached(manifest: Path) -> Path | None:
    if not manifest.exists():
        return None
    name, stamps = json.loads(manifest.read_text())
    library = manifest.with_name(name)
    is_fresh = all(_stamp(path) == stamp for path, stamp in stamps.items())
    return library if is_fresh and library.exists() else None


def _build(command: list[str], manifest: Path) -> Path:
    manifest.unlink(missing_ok=True)
    for old in manifest.parent.glob("*.so"):
        old.unlink()
    start = time.time_ns()
    # The loader knows a library by its path, so each build has a new one.
    library = manifest.with_name(f"kernels-{start}.so")
    # In a file, each source's rule would replace the last one's.
    result = subprocess.run(
        [*command, "-MD", "-MT", "_", "-MF", "-", "-o", str(library)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=False,
    )
    messages = result.stderr.decode(errors="replace")
    if result.returncode != 0:
        raise CompileError(f"cannot compile {command[-1]}:\n{messages}".rstrip())
    sys.stderr.write(messages)

    # The command names the driver, and perhaps objects or response files.
    named = (word.removeprefix("@") for word in command)
    inputs = [*_list_inputs(result.stdout), *filter(os.path.isfile, named)]
    stamps = {path: _stamp(path) for path in inputs}
    # What was edited meanwhile may have been read before that.
    if all(stamp and stamp[0] < start for stamp in stamps.values()):
        draft = manifest.with_suffix(".new")
        draft.write_text(json.dumps([library.name, stamps]))
        draft.replace(manifest)
    return library


def compile(
    source: str | os.PathLike[str],
    *,
    defines: Mapping[str, object] | None = None,
    tiling_key: int | None = None,
    check: bool = False,
    flags: Sequence[str | os.PathLike[str]] = (),
) -> Library:
    """Compiles a C++ or Ascend C file, unless the cache has it, and loads it.

    `defines` maps macros to text, numbers, NumPy dtypes or None. `tiling_key`
    fixes Ascend C's TILING_KEY_VAR, `check` turns the checker on, and `flags` go
    to asc-clang++.
    """
    if isinstance(flags, str):
        raise TypeError("flags must be a sequence of strings, not one string")
    # With -Bsymbolic, no other library's function of that name replaces a kernel.
    command = [str(_find_driver()), "-shared", "-fPIC", "-Wl,-Bsymbolic"]
    command += [_define(name, value) for name, value in (defines or {}).items()]
    if tiling_key is not None:
        key = to_integer(tiling_key, "uint64", "tiling_key")
        command.append(f"-DTILING_KEY_VAR={key}UL")
    if check:
        command.append("-fplugin-arg-asc-check")
    command += [os.fspath(it) for it in (*flags, Path(source).absolute())]

    # Flags may hold relative paths.
    identity = [command, flags and os.getcwd(), *map(os.environ.get, _VARIABLES)]
    entry = _get_cache() / hashlib.sha256(json.dumps(identity).encode()).hexdigest()
    entry.mkdir(parents=True, exist_ok=True)
    manifest = entry.absolute() / "manifest.json"
    with open(entry / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            return load(_find_cached(manifest) or _build(command, manifest))
        finally:
            # Closing is not enough if another thread has forked meanwhile.
            fcntl.flock(lock, fcntl.LOCK_UN)
