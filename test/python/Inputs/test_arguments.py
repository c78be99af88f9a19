import ctypes
import struct
from pathlib import Path

import asc_clang
import numpy as np
import pytest
from asc_clang import _tensors

library = asc_clang.compile(Path(__file__).with_name("kernels.cpp"))
copy = library["ops::copy<float>"]

SCALARS = {
    "flag": True,
    "small": -128,
    "big": 2**64 - 1,
    "half": 1.5,
    # Above a tie of bfloat16, by less than a float can tell.
    "brain": 1 + 2**-8 + 2**-40,
    "real": np.float32(0.25),
    "mode": 200,
}
TILING = {
    "total": 2**40,
    "ranges": [{"low": 1, "high": 2}, {"low": -3, "high": 4}],
    "grid": np.arange(6).reshape(2, 3),
    "mode": 200,
    "real": 1.0,
    "table": np.array([7, 8], np.int32),
}


def floats(count=8):
    return np.arange(count, dtype=np.float32)


def read_only(array):
    array.flags.writeable = False
    return array


def run(name, count, *arguments, **named):
    out = np.zeros(count, np.float64 if name == "scalars" else np.int64)
    library.launch(name, 1, out, *arguments, **named)
    return out.tolist()


class Foreign:
    """Speaks DLPack from before version 1, and nothing else."""

    def __init__(self, array):
        self.array = array

    def __dlpack__(self):
        return self.array.__dlpack__()


class Versioned:
    """Speaks version 1, and can be what NumPy cannot."""

    def __init__(self, array, code=2, device=1, flags=0, skip=0):
        self.array = array
        self.shape = (ctypes.c_int64 * 1)(array.size - skip)
        tensor = _tensors._DLTensor(
            *(array.ctypes.data, device, 0, 1, code, 8 * array.itemsize, 1),
            *(self.shape, None, skip * array.itemsize),
        )
        self.managed = _tensors._DLManagedTensorVersioned(1, 0, 0, 0, flags, tensor)

    def __dlpack__(self, max_version):
        pointers = [ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p]
        make = ctypes.PYFUNCTYPE(ctypes.py_object, *pointers)
        return make(("PyCapsule_New", ctypes.pythonapi))(
            ctypes.addressof(self.managed), b"dltensor_versioned", None
        )


def test_scalars():
    assert run("scalars", 7, **SCALARS) == [1, -128, 2**64, 1.5, 1 + 2**-7, 0.25, 200]


@pytest.mark.parametrize(
    ("name", "value", "error", "message"),
    [
        ("small", 128, ValueError, r"small is 128, but must be in \[-128, 127\]"),
        ("big", -1, ValueError, "big is -1, but"),
        ("flag", 2, ValueError, "flag is 2, but"),
        ("mode", -1, ValueError, r"\[0, 255\]"),
        ("small", 1.0, TypeError, "small must be an integer, not float"),
        ("small", np.zeros(2, int), TypeError, "must be an integer, not ndarray"),
        ("real", "1", TypeError, "real must be a real number, not str"),
        ("real", 1j, TypeError, "not complex"),
        ("half", 1e5, ValueError, "half is 100000.0, which float16 cannot hold"),
        ("brain", 1e39, ValueError, "which bfloat16 cannot hold"),
    ],
)
def test_wrong_scalar(name, value, error, message):
    with pytest.raises(error, match=f"^kernel 'scalars': .*{message}"):
        run("scalars", 7, **{**SCALARS, name: value})


def test_struct_by_name():
    assert run("byValue", 6, TILING) == [2**40, -3, 5, 200, 0x3F800000, 8]
    assert run("byPointer", 1, {"low": 2, "high": 9}) == [7]


def test_struct_as_bytes():
    data = struct.pack("<Q4h6bBxI4xQ", 9, 1, 2, 3, 4, 0, 0, 0, 0, 0, 6, 200, 77, 0)
    assert run("byValue", 6, data) == [9, 3, 6, 200, 77, -1]
    assert run("byPointer", 1, struct.pack("<2h", 1, 5)) == [4]
    assert run("byPointer", 1, np.array([(1, 6)], "i2,i2")) == [5]


@pytest.mark.parametrize(
    ("tiling", "error", "message"),
    [
        ({**TILING, "totl": 1}, TypeError, "has no field 'totl'; it has total, ranges"),
        (
            {"total": 1, "bits": 0},
            TypeError,
            "lacks the fields ranges, grid, mode, table",
        ),
        ({**TILING, "bits": 1}, TypeError, "the fields real, bits collide"),
        ({**TILING, "grid": [[0] * 3, [0]]}, ValueError, r"grid\[1\] has 1 elements"),
        ({**TILING, "ranges": 3}, TypeError, "tiling.ranges must be a sequence"),
        ({**TILING, "table": floats()}, TypeError, "tiling.table has dtype float32"),
        (b"abc", ValueError, "tiling has 3 bytes, but 'Tiling' has 40"),
        ([1, 2], TypeError, "must be a mapping or bytes, not list"),
    ],
)
def test_wrong_struct(tiling, error, message):
    with pytest.raises(error, match=message):
        run("byValue", 6, tiling)


def test_short_struct_behind_pointer():
    with pytest.raises(ValueError, match="range has 2 bytes, but 'Range' has 4"):
        run("byPointer", 1, b"ab")


@pytest.mark.parametrize("wrap", [np.asarray, memoryview, Foreign, Versioned])
def test_nothing_is_copied(wrap):
    array, out = floats()[2:], np.zeros(1, np.uint64)
    library.launch("address", 1, out, wrap(array))
    assert out[0] == array.ctypes.data

    target = np.zeros(8, np.float32)
    copy.launch(1, read_only(floats()), wrap(target), 8)
    assert (target == floats()).all()


def test_offset_of_tensor():
    target = np.zeros(8, np.float32)
    copy.launch(1, Versioned(floats(12), skip=4), target, 8)
    assert (target == floats(12)[4:]).all()


def test_bfloat16():
    source, target = np.arange(16, dtype=np.uint16), np.zeros(16, np.uint16)
    library.launch("ops::copy<__bf16>", 1, Versioned(source, code=4), target, 16)
    assert (target == source).all()


@pytest.mark.parametrize(
    ("target", "error", "message"),
    [
        (np.zeros(8), TypeError, r"has dtype float64, but a 'float \*' needs float32"),
        (Foreign(np.zeros(8, np.int32)), TypeError, "has dtype int32"),
        (floats().astype(">f4"), TypeError, "which no kernel can read"),
        (floats().astype(object), TypeError, "which no kernel can read"),
        ([0.0] * 8, TypeError, "must be a NumPy array, .* not list"),
        (1234, TypeError, "not int"),
        (np.float32(1), TypeError, "not float32"),
        ({"a": 1}, TypeError, "reads as no known struct"),
        (read_only(floats()), ValueError, "is read-only, but the kernel may write"),
        (Versioned(floats(), flags=1), ValueError, "is read-only"),
        (Versioned(floats(), device=2), ValueError, "is not in the host's memory"),
        (floats(16)[::2], ValueError, "is not contiguous"),
        (Foreign(floats().reshape(2, 4).T), ValueError, "is not contiguous"),
        (np.zeros(33, np.uint8)[1:].view(np.float32), ValueError, "is not aligned"),
    ],
)
def test_wrong_tensor(target, error, message):
    with pytest.raises(error, match=f"^kernel 'ops::copy<float>': to .*{message}"):
        copy.launch(1, floats(), target, 8)


def test_bytes_are_never_written():
    data = bytes(4)
    with pytest.raises(asc_clang.LaunchError, match="read-only, but the kernel wrote"):
        library.launch("stamp", 1, data)
    assert data == bytes(4)
    mutable = bytearray(2)
    library.launch("stamp", 1, mutable)
    assert mutable == b"*\0"


@pytest.mark.parametrize(
    ("arguments", "named", "message"),
    [
        ([None], {}, r"takes 3 arguments \(from, to, count\) .* but got 1"),
        ([None] * 4, {}, "but got 4"),
        ([None] * 2, {"size": 1}, "has no parameter 'size'"),
        ([None] * 2, {"to": None}, "got two values for 'to'"),
    ],
)
def test_wrong_count(arguments, named, message):
    with pytest.raises(TypeError, match=message):
        copy.launch(1, *arguments, **named)


def test_bit_fields_and_std_array():
    out = np.zeros(1, np.int64)
    library.launch(
        "packed", 1, out, {"flags": struct.pack("<I", 2 << 3), "pair": [1, 40]}
    )
    assert out[0] == 42
    with pytest.raises(TypeError, match="'Flags' has bit-fields; pass bytes"):
        library.launch("packed", 1, out, {"flags": {}, "pair": [1, 40]})
    with pytest.raises(TypeError, match="lacks the fields flags"):
        library.launch("packed", 1, out, {"pair": [1, 40]})
    with pytest.raises(ValueError, match="has 3 elements, but needs 2"):
        library.launch("packed", 1, out, {"flags": bytes(4), "pair": [1, 2, 3]})
