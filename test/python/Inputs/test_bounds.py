import subprocess
import sys

import asc_clang
import numpy as np
import pytest

SOURCE = """#include <kernel_operator.h>
__global__ void copy(GM_ADDR x, GM_ADDR y, int64_t at) {
  AscendC::GlobalTensor<float> in, out;
  in.SetGlobalBuffer((__gm__ float *)x);
  out.SetGlobalBuffer((__gm__ float *)y + at);
  AscendC::LocalTensor<float> tile(AscendC::TPosition::VECCALC, 0, 8);
  AscendC::DataCopy(tile, in, 8);
  AscendC::PipeBarrier<PIPE_ALL>();
  AscendC::DataCopy(out, tile, 8);
}
__global__ void follow(int64_t *address) { *address = *(int64_t *)*address; }
"""


@pytest.fixture(scope="module", params=[False, True])
def library(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("bounds") / "bounds.asc"
    path.write_text(SOURCE)
    return asc_clang.compile(path, check=request.param)


def frozen(array):
    view = array.view()
    view.flags.writeable = False
    return view


@pytest.mark.parametrize("at", [9, 16, -1, -16])
def test_rows_of_one_array(library, at):
    rows = np.zeros((3, 16), np.float32)
    rows[0] = 1
    with pytest.raises(asc_clang.LaunchError, match=r"bounds.asc:9:.* its array"):
        library.launch("copy", 1, rows[0], rows[1], at)
    assert rows.sum(axis=1).tolist() == [16, 0, 0]
    library.launch("copy", 1, rows[0], rows[1], 8)
    assert rows.sum(axis=1).tolist() == [16, 8, 0]


def test_read_only(library):
    x, y = np.ones(8, np.float32), np.zeros(16, np.float32)
    with pytest.raises(asc_clang.LaunchError, match=r"bounds.asc:9:.*is read-only"):
        library.launch("copy", 1, frozen(x), frozen(y), 0)
    assert not y.any()
    library.launch("copy", 1, frozen(x), y, 0)
    assert y.sum() == 8

    # Only the writable view of an array may be written.
    library.launch("copy", 1, frozen(y), y[:12], 4)
    with pytest.raises(asc_clang.LaunchError, match="4 bytes past its array"):
        library.launch("copy", 1, frozen(y), y[:12], 5)


@pytest.mark.parametrize("address", [0, 0x5000])
def test_stray_address(library, address):
    with pytest.raises(asc_clang.LaunchError, match="kernel 'follow'"):
        library.launch("follow", 1, np.array([address]))


def test_faulthandler_enabled_later(library):
    script = f"""
import asc_clang, faulthandler, numpy as np
follow = asc_clang.load({str(library.path)!r})["follow"]
for turn in range(3):
    try:
        follow.launch(1, np.array([0x5000]))
    except asc_clang.LaunchError:
        print("failed")
    faulthandler.enable()
"""
    result = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, check=False
    )
    assert (result.returncode, result.stdout) == (0, b"failed\n" * 3)
