"""The folder of compiled libraries, which processes share."""

import fcntl
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ._errors import Error

_DEFAULT_SIZE = "1G"
_UNITS = {"": 1, "K": 1 << 10, "M": 1 << 20, "G": 1 << 30, "T": 1 << 40}
# The folder is the user's choice, and may hold other things.
_ENTRY_NAME = re.compile("[0-9a-f]{64}")


def _get_folder() -> Path:
    caches = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    chosen = os.environ.get("ASC_CACHE_DIR") or Path(caches, "asc-clang", "python")
    return Path(chosen).absolute()


def get_limit() -> int:
    """The most bytes that the cache may hold."""
    text = os.environ.get("ASC_CACHE_SIZE") or _DEFAULT_SIZE
    match = re.fullmatch(r"([0-9]+(?:\.[0-9]+)?)([KMGT]?)", text.upper())
    if not match:
        raise Error(
            f"ASC_CACHE_SIZE is '{text}', but must be a number of bytes, which K, M, "
            "G or T may follow"
        )
    return int(float(match[1]) * _UNITS[match[2]])


@contextmanager
def _lock(entry: Path, *, wait: bool) -> Iterator[bool]:
    """Tells whether it holds the lock of an entry that still exists."""
    path = entry / "lock"
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT, 0o666)
    except FileNotFoundError:
        descriptor = None
    if descriptor is None:
        yield False
        return
    try:
        is_held = False
        with suppress(BlockingIOError, FileNotFoundError):
            fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
            is_held = os.path.samestat(os.fstat(descriptor), os.stat(path))
        yield is_held
    finally:
        # Closing is not enough if another thread has forked meanwhile.
        fcntl.flock(descriptor, fcntl.LOCK_UN)
        os.close(descriptor)


@contextmanager
def use_entry(name: str) -> Iterator[Path]:
    """Gives the caller a folder, which nobody else uses or removes meanwhile."""
    entry = _get_folder() / name
    while True:
        entry.parent.mkdir(parents=True, exist_ok=True)
        # Another process may remove it at any time before we have the lock.
        with suppress(FileExistsError):
            entry.mkdir()
        with _lock(entry, wait=True) as is_held:
            if is_held:
                yield entry
                os.utime(entry)
                return


def _remove(entry: Path) -> bool:
    with _lock(entry, wait=False) as is_held:
        if is_held:
            # The lock goes last: whoever comes after that makes a new one.
            for path in entry.iterdir():
                if path.name != "lock":
                    path.unlink()
            (entry / "lock").unlink()
            entry.rmdir()
        return is_held


def trim(limit: int) -> None:
    """Removes the entries that have lain unused longest, until the rest fit."""
    entries = []
    for entry in _get_folder().iterdir():
        with suppress(OSError):
            if _ENTRY_NAME.fullmatch(entry.name):
                status = entry.stat()
                files = sum(it.stat().st_size for it in entry.iterdir())
                entries.append((status.st_mtime_ns, status.st_size + files, entry))
    total = sum(size for _, size, _ in entries)
    for _, size, entry in sorted(entries):
        with suppress(OSError):
            if total > limit and _remove(entry):
                total -= size
