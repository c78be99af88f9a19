import struct
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import asc_clang
import numpy as np
import pytest

INPUTS = Path(__file__).parent
checked = asc_clang.compile(INPUTS / "kernels.cpp", check=True)
copy = checked["ops::copy<float>"]


def pick(library, tiling):
    out = np.zeros(1, np.int32)
    library.launch("pick", 1, out, tiling)
    return out[0]


def test_names():
    assert "scalars" in checked and "pick" not in checked
    assert repr(checked["stamp"]) == "<kernel stamp(unsigned char * bytes)>"
    with pytest.raises(
        KeyError, match="^there is no kernel 'copy'; .*ops::copy<float>"
    ):
        checked.launch("copy", 1)
    with pytest.raises(asc_clang.Error, match="'twice' names several kernels"):
        checked.launch("twice", 1, None)


def test_blocks():
    with pytest.raises(asc_clang.LaunchError, match="number of blocks is 0"):
        copy.launch(0, None, None, 0)
    with pytest.raises(ValueError, match="number of blocks is 18446744073709551617"):
        copy.launch(2**64 + 1, None, None, 0)
    with pytest.raises(TypeError, match="number of blocks must be an integer"):
        copy.launch(np.zeros(8, np.float32), None, 0)


def test_checker_knows_where_arrays_end(capfd):
    memory = np.zeros(32, np.float32)
    with pytest.raises(asc_clang.LaunchError, match=r"kernels.cpp:\d+.*32 bytes past"):
        copy.launch(1, np.ones(16, np.float32), memory[:8], 16)
    assert "AscSanitizer: out of bounds" in capfd.readouterr().err
    assert not memory.any()
    with pytest.raises(asc_clang.LaunchError, match="null"):
        copy.launch(1, np.ones(8, np.float32), memory[:0], 8)
    # Of two views, the longer counts.
    copy.launch(1, memory[:8], memory, 16)


def test_checker_finds_races():
    x = np.zeros(8, np.float32)
    with pytest.raises(asc_clang.LaunchError, match="core race"):
        copy.launch(2, x + 1, x, 8)
        copy.launch(2, x, x, 8)


def test_fixed_tiling_key():
    first = asc_clang.compile(INPUTS / "operator.asc", tiling_key=1)
    second = asc_clang.compile(INPUTS / "operator.asc", tiling_key=2, check=True)
    assert pick(first, {"value": 5}) == 5
    assert pick(second, {"first": 5, "second": 6}) == 11
    assert pick(second, struct.pack("<2i", 1, 2)) == 3
    with pytest.raises(TypeError, match=r"Small \(value\); Large \(first, second\)"):
        pick(first, {"first": 1})


def test_built_library(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flags = ["-shared", "-fPIC", "-O2", "-fvisibility=hidden", "-s"]
    subprocess.check_call(["asc-clang++", *flags, INPUTS / "operator.asc", "-olib.so"])
    libraries = [asc_clang.load("lib.so", tiling_key=key) for key in (1, 2)]
    assert list(libraries[0]) == ["pick"]
    # Each launch has its own key.
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(pick, libraries * 500, [struct.pack("<2i", 3, 4)] * 1000)
    assert list(results) == [3, 7] * 500

    subprocess.check_call(["asc-clang++", *flags, INPUTS / "operator.asc", "-olib.so"])
    with pytest.raises(asc_clang.Error, match="has changed since it was loaded"):
        asc_clang.load("lib.so")


def test_other_files(tmp_path):
    with pytest.raises(asc_clang.Error, match="cannot load the library: .*absent.so"):
        asc_clang.load(tmp_path / "absent.so")
    (tmp_path / "plain.cpp").write_text("int value;")
    assert len(asc_clang.compile(tmp_path / "plain.cpp")) == 0
