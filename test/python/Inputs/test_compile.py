from concurrent.futures import ThreadPoolExecutor

import asc_clang
import numpy as np
import pytest

SOURCE = """#include "value.h"
// 把值写出去
[[asc::kernel]] void get(long *out) { *out = VALUE; }
"""


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "-it's 核 #1 $(x) naïve"
    folder.mkdir()
    (folder / "value.h").write_text("#ifndef VALUE\n#define VALUE 1\n#endif\n")
    path = folder / "get value.cpp"
    path.write_text(SOURCE, encoding="utf-8-sig", newline="\r\n")
    return path


def get(library):
    out = np.zeros(1, np.int64)
    library.launch("get", 1, out)
    return out[0]


def test_cache(source):
    first = asc_clang.compile(source)
    assert asc_clang.compile(str(source)).path == first.path

    source.with_name("value.h").write_text("#define VALUE 2\n")
    second = asc_clang.compile(source)
    assert (get(first), get(second)) == (1, 2)
    assert not first.path.exists()
    assert asc_clang.compile(source, check=True).path != second.path

    second.path.unlink()
    assert get(asc_clang.compile(source)) == 2


def test_cache_follows_other_inputs(source, tmp_path):
    (tmp_path / "empty.cpp").touch()
    options = tmp_path / "options"
    options.touch()

    def build():
        return asc_clang.compile(tmp_path / "empty.cpp", flags=[source, f"@{options}"])

    assert get(build()) == 1
    assert build().path == build().path
    source.with_name("value.h").write_text("#ifndef VALUE\n#define VALUE 2\n#endif\n")
    assert get(build()) == 2
    options.write_text("-DVALUE=3")
    assert get(build()) == 3


def test_one_compile_serves_all(source):
    with ThreadPoolExecutor(4) as pool:
        assert len({it.path for it in pool.map(asc_clang.compile, [source] * 4)}) == 1


@pytest.mark.parametrize(
    ("defines", "expected"),
    [
        ({"VALUE": -7}, -7),
        ({"VALUE": False}, 0),
        ({"VALUE": None}, 1),
        ({"VALUE": 'sizeof("a b; $c")'}, 8),
        ({"VALUE": "sizeof(T)", "T": np.float16}, 2),
    ],
)
def test_defines(source, defines, expected):
    assert get(asc_clang.compile(source, defines=defines)) == expected


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"defines": {"A B": 1}}, ValueError, "not the name of a macro"),
        ({"defines": {"A": "1\n2"}}, ValueError, "has a line break"),
        ({"defines": {"A": [1]}}, TypeError, "cannot be defined as"),
        ({"tiling_key": -1}, ValueError, "tiling_key is -1"),
        ({"flags": "-O2"}, TypeError, "sequence of strings"),
        ({"flags": ["--no-such"]}, asc_clang.CompileError, "--no-such"),
        ({"defines": {"VALUE": "x"}}, asc_clang.CompileError, "value.cpp:3:.*'x'"),
    ],
)
def test_errors(source, options, error, message):
    with pytest.raises(error, match=message):
        asc_clang.compile(source, **options)


def test_missing_file(tmp_path):
    with pytest.raises(asc_clang.CompileError, match="no such file"):
        asc_clang.compile(tmp_path / "absent.cpp")


def test_warnings_are_shown(source, capsys):
    asc_clang.compile(source, defines={"VALUE": 1.5})
    assert "warning: implicit conversion" in capsys.readouterr().err
