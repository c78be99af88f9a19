import shutil
import subprocess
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


def test_new_header_hides_another(source, tmp_path, monkeypatch):
    first, second, third = (tmp_path / name for name in "abc")
    source.with_name("value.h").write_text(
        "#if __has_include(<deep/er/choice.h>)\n#include <deep/er/choice.h>\n"
        "#else\n#define VALUE 1\n#endif\n"
    )

    def choose(folder, value):
        (folder / "deep/er").mkdir(parents=True)
        (folder / "deep/er/choice.h").write_text(f"#define VALUE {value}\n")

    def run():
        return get(asc_clang.compile(source, flags=["-I", first, "-I", second]))

    assert run() == 1
    choose(third, 2)
    monkeypatch.setenv("CPATH", str(third))
    assert run() == 2
    choose(second, 3)
    assert run() == 3
    choose(first, 4)
    assert run() == 4


def test_cache_follows_the_compiler(source, tmp_path, monkeypatch):
    driver = shutil.which("asc-clang++")
    clang = subprocess.check_output([driver, "-print-prog-name=clang++"], text=True)
    wrapper = tmp_path / "clang++"
    monkeypatch.setenv("ASC_CLANG", str(wrapper))
    for value in (5, 6):
        wrapper.write_text(f'#!/bin/sh\nexec {clang.strip()} -DVALUE={value} "$@"\n')
        wrapper.chmod(0o755)
        assert get(asc_clang.compile(source)) == value

    # This one edits a header after it has compiled.
    wrapper.write_text(
        f'#!/bin/sh\n{clang.strip()} "$@" || exit\n'
        'case "$*" in *-MD*) echo "#define VALUE 7" > "$HEADER"; esac\n'
    )
    monkeypatch.setenv("HEADER", str(source.with_name("value.h")))
    assert [get(asc_clang.compile(source)) for _ in range(2)] == [1, 7]


def test_cache_follows_libraries(source, tmp_path):
    flags = ["-L", tmp_path, "-lextra"]
    library = tmp_path / "libextra.a"
    library.write_bytes(b"!<arch>\n")
    first = asc_clang.compile(source, flags=flags).path
    assert asc_clang.compile(source, flags=flags).path == first
    library.unlink()
    library.write_bytes(b"!<arch>\n")
    assert asc_clang.compile(source, flags=flags).path != first


def test_cache_has_a_limit(source, tmp_path, monkeypatch):
    cache = tmp_path / "cache"
    (cache / "notes").mkdir(parents=True)
    monkeypatch.setenv("ASC_CACHE_DIR", str(cache))

    def build(value):
        return asc_clang.compile(source, defines={"VALUE": value})

    oldest, unused = build(1), build(2)
    used = sum(it.stat().st_size for it in cache.rglob("*"))
    monkeypatch.setenv("ASC_CACHE_SIZE", f"{used * 1.2 / 1024}K")
    assert build(1).path == oldest.path
    newest = build(3)
    assert [it.path.exists() for it in (oldest, unused, newest)] == [True, False, True]
    assert (cache / "notes").exists()
    assert get(unused) == 2

    monkeypatch.setenv("ASC_CACHE_SIZE", "lots")
    with pytest.raises(asc_clang.Error, match="ASC_CACHE_SIZE is 'lots'"):
        build(1)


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
