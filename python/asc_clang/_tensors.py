"""Finds the memory of NumPy arrays and DLPack tensors, without copying it."""

import ctypes
import math
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Tensor:
    address: int
    size: int
    dtype: str
    is_contiguous: bool
    is_aligned: bool
    is_writable: bool
    # Keeps the memory alive.
    owner: object


def from_array(array: "np.ndarray[Any, Any]", what: str) -> Tensor:
    if array.dtype.hasobject or not array.dtype.isnative:
        raise TypeError(f"{what} has dtype {array.dtype}, which no kernel can read")
    flags = array.flags
    return Tensor(
        array.ctypes.data,
        array.nbytes,
        array.dtype.name,
        flags.c_contiguous,
        flags.aligned,
        flags.writeable,
        array,
    )


# NumPy's own from_dlpack has no bfloat16, and before 2.1 makes all read-only.
class _DLTensor(ctypes.Structure):
    _fields_ = (
        ("data", ctypes.c_size_t),
        ("device_type", ctypes.c_int32),
        ("device_id", ctypes.c_int32),
        ("ndim", ctypes.c_int32),
        ("code", ctypes.c_uint8),
        ("bits", ctypes.c_uint8),
        ("lanes", ctypes.c_uint16),
        ("shape", ctypes.POINTER(ctypes.c_int64)),
        ("strides", ctypes.POINTER(ctypes.c_int64)),
        ("byte_offset", ctypes.c_uint64),
    )


class _DLManagedTensorVersioned(ctypes.Structure):
    _fields_ = (
        ("major", ctypes.c_uint32),
        ("minor", ctypes.c_uint32),
        ("manager_ctx", ctypes.c_void_p),
        ("deleter", ctypes.c_void_p),
        ("flags", ctypes.c_uint64),
        ("dl_tensor", _DLTensor),
    )


_KINDS = {0: "int", 1: "uint", 2: "float", 4: "bfloat", 5: "complex"}
_BOOL = 6
# The CPU's memory, and what CUDA and ROCm have pinned of it.
_HOST_DEVICES = (1, 3, 11)
# What a kernel writes to a copy would be lost too.
_READ_ONLY_OR_COPIED = 0b11

_get_capsule_name = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)(
    ("PyCapsule_GetName", ctypes.pythonapi)
)
_get_capsule_pointer = ctypes.PYFUNCTYPE(
    ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p
)(("PyCapsule_GetPointer", ctypes.pythonapi))


def _is_contiguous(shape: list[int], strides: list[int]) -> bool:
    return 0 in shape or all(
        shape[axis] == 1 or stride == math.prod(shape[axis + 1 :])
        for axis, stride in enumerate(strides)
    )


def _export(source: Any) -> object:
    try:
        return source.__dlpack__(max_version=(1, 0))
    except TypeError:
        # The protocol's way to find a producer from before version 1.
        return source.__dlpack__()


def from_dlpack(source: object, what: str) -> Tensor:
    try:
        # Only borrowed: a capsule that nobody consumes frees its tensor itself.
        capsule = _export(source)
    except (BufferError, RuntimeError) as error:
        raise ValueError(f"{what} cannot be exported: {error}") from error
    name = _get_capsule_name(capsule)
    address = _get_capsule_pointer(capsule, name)
    if name == b"dltensor":
        tensor, is_writable = _DLTensor.from_address(address), True
    else:
        managed = _DLManagedTensorVersioned.from_address(address)
        if name != b"dltensor_versioned" or managed.major != 1:
            raise TypeError(f"{what} is a tensor of an unknown version of DLPack")
        tensor = managed.dl_tensor
        is_writable = not managed.flags & _READ_ONLY_OR_COPIED
    if tensor.device_type not in _HOST_DEVICES:
        raise ValueError(f"{what} is not in the host's memory")

    shape = tensor.shape[: tensor.ndim]
    kind = _KINDS.get(tensor.code, f"DLPack type {tensor.code}, bits ")
    dtype = "bool" if tensor.code == _BOOL else f"{kind}{tensor.bits}"
    start = tensor.data + tensor.byte_offset
    return Tensor(
        start,
        (math.prod(shape) * tensor.lanes * tensor.bits + 7) // 8,
        dtype,
        not tensor.strides or _is_contiguous(shape, tensor.strides[: tensor.ndim]),
        start % min(max(tensor.bits // 8, 1), 8) == 0,
        is_writable,
        capsule,
    )
