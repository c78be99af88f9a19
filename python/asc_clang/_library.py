"""Shared libraries with kernels, and their launches."""

import ctypes
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ._arguments import Packer, bind
from ._errors import Error, LaunchError
from ._interrupt import make_question
from ._types import Value, to_integer


class _Descriptor(ctypes.Structure):
    """How every version of asc_abi::Kernel starts."""

    _fields_ = (
        ("version", ctypes.c_uint32),
        ("argument_bytes", ctypes.c_uint32),
        ("parameter_count", ctypes.c_uint32),
        ("image_count", ctypes.c_uint32),
        ("stub", ctypes.c_void_p),
        ("name", ctypes.c_char_p),
        ("signature", ctypes.c_char_p),
    )


class _Span(ctypes.Structure):
    """asc_abi::Argument."""

    _fields_ = (("data", ctypes.c_void_p), ("size", ctypes.c_size_t))


class _Array(ctypes.Structure):
    """asc_abi::Array."""

    _fields_ = (
        ("address", ctypes.c_int64),
        ("bytes", ctypes.c_int64),
        ("is_read_only", ctypes.c_bool),
    )


def _make_spans(spans: Sequence[tuple[int, int]]) -> "ctypes.Array[_Span]":
    return (_Span * len(spans))(*(_Span(*span) for span in spans))


class _Runtime:
    """asc/host/binding_abi.h, in the runtime that a library links."""

    def __init__(self, library: ctypes.CDLL) -> None:
        pointer, size = ctypes.c_void_p, ctypes.c_size_t

        def find(name: str, result: Any, *parameters: Any) -> Any:
            return ctypes.CFUNCTYPE(result, *parameters)((f"asc_rt_{name}", library))

        self.list_kernels = find("list_kernels", size, pointer, pointer, size)
        self.launch = find(
            "launch_on_arrays",
            pointer,
            *(pointer, ctypes.c_int64, pointer, size, pointer, size, ctypes.c_uint64),
            pointer,
        )
        self.get_message = find("failure_message", ctypes.c_char_p, pointer)
        self.free_failure = find("free_failure", None, pointer)


class Kernel:
    """One kernel of a library."""

    def __init__(
        self, runtime: _Runtime, descriptor: _Descriptor, tiling_key: int
    ) -> None:
        self.name: str = descriptor.name.decode()
        self._runtime = runtime
        self._stub: int = descriptor.stub
        self._parameters = list(map(Value.parse, json.loads(descriptor.signature)))
        self._tiling_key = tiling_key

    def __repr__(self) -> str:
        listed = ", ".join(f"{it.type} {it.name}".strip() for it in self._parameters)
        return f"<kernel {self.name}({listed})>"

    def launch(self, blocks: int, /, *arguments: object, **named: object) -> None:
        """Runs `blocks` blocks and waits. Other threads go on meanwhile.

        Arguments go by position, or by their parameters' names.
        """
        prefix = f"kernel '{self.name}':"
        blocks = to_integer(blocks, "int64", f"{prefix} the number of blocks")
        given = bind(self.name, self._parameters, arguments, named)
        packer = Packer()
        packed = []
        for index, parameter in enumerate(self._parameters):
            what = f"{prefix} {parameter.name or f'argument {index + 1}'}"
            data = packer.pack(parameter, given[index], what)
            packed.append(ctypes.create_string_buffer(data, len(data)))

        values = _make_spans([(ctypes.addressof(it), len(it)) for it in packed])
        arrays = (_Array * len(packer.tensors))(
            *(_Array(it.address, it.size, not it.is_writable) for it in packer.tensors)
        )
        raised: list[BaseException] = []
        failure = self._runtime.launch(
            self._stub,
            blocks,
            values,
            len(values),
            arrays,
            len(arrays),
            self._tiling_key,
            make_question(raised),
        )
        if failure:
            message = os.fsdecode(self._runtime.get_message(failure))
            self._runtime.free_failure(failure)
            raise raised.pop() if raised else LaunchError(message)
        packer.check_constants()


class _NoSuchKernel(KeyError):
    # A KeyError would print its message in quotes.
    __str__ = Exception.__str__


class Library(Mapping[str, Kernel]):
    """Kernels by their names in the source, such as `ops::scale<float>`."""

    def __init__(self, path: Path, kernels: Sequence[Kernel]) -> None:
        self.path = path
        self._kernels: dict[str, list[Kernel]] = {}
        for kernel in sorted(kernels, key=repr):
            self._kernels.setdefault(kernel.name, []).append(kernel)

    def __getitem__(self, name: str) -> Kernel:
        if name not in self._kernels:
            raise _NoSuchKernel(
                f"there is no kernel '{name}'; the library has "
                f"{', '.join(self) or 'none'}. A template must be instantiated, and "
                "a static or inline kernel must be used"
            )
        kernel, *others = self._kernels[name]
        if others:
            raise Error(f"'{name}' names several kernels: {self._kernels[name]}")
        return kernel

    def __contains__(self, name: object) -> bool:
        return name in self._kernels

    def __iter__(self) -> Iterator[str]:
        return iter(self._kernels)

    def __len__(self) -> int:
        return len(self._kernels)

    def __repr__(self) -> str:
        return f"<library of {', '.join(self) or 'no kernels'}>"

    def launch(
        self, name: str, blocks: int, /, *arguments: object, **named: object
    ) -> None:
        """Short for `self[name].launch(blocks, ...)`."""
        self[name].launch(blocks, *arguments, **named)


# The loader knows a library by its path, and would not read the file again.
_loaded_versions: dict[Path, tuple[int, int]] = {}


def load(path: str | os.PathLike[str], *, tiling_key: int = 0) -> Library:
    """Loads a shared library, which stays until the process ends.

    `tiling_key` is for Ascend C that was compiled without one.
    """
    tiling_key = to_integer(tiling_key, "uint64", "tiling_key")
    # The loader would search for a path without a slash.
    path = Path(path).absolute()
    try:
        status = path.stat()
        version = (status.st_mtime_ns, status.st_size)
        if _loaded_versions.get(path, version) != version:
            raise Error(
                f"{path} has changed since it was loaded; give the new library "
                "another name, or restart Python"
            )
        library = ctypes.CDLL(str(path))
    except OSError as error:
        raise Error(f"cannot load the library: {error}") from None
    _loaded_versions[path] = version
    if not hasattr(library, "asc_rt_launch"):
        return Library(path, [])

    runtime = _Runtime(library)
    count = runtime.list_kernels(library._handle, None, 0)
    found = (ctypes.POINTER(_Descriptor) * count)()
    runtime.list_kernels(library._handle, found, count)
    # Each file that uses an inline kernel has described it.
    descriptors = {it.contents.stub: it.contents for it in found}.values()
    return Library(path, [Kernel(runtime, it, tiling_key) for it in descriptors])
