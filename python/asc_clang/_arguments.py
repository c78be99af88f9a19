"""Turns Python's values into the bytes of a kernel's arguments."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ._errors import LaunchError
from ._tensors import Tensor, from_array, from_dlpack
from ._types import POINTER_BYTES, Value, pack_scalar

# The most that a struct in a kernel's signature may ask for.
_ALIGNMENT = 64


def bind(
    kernel: str,
    parameters: Sequence[Value],
    positional: Sequence[object],
    named: Mapping[str, object],
) -> list[object]:
    """Returns an argument for each parameter."""
    names = [parameter.name for parameter in parameters]
    rest = names[len(positional) :]
    for name in named:
        if name not in rest:
            problem = "got two values for" if name in names else "has no parameter"
            raise TypeError(f"kernel '{kernel}' {problem} '{name}'")
    given = len(positional) + len(named)
    if given != len(names):
        listed = ", ".join(name or "unnamed" for name in names)
        raise TypeError(
            f"kernel '{kernel}' takes {len(names)} arguments ({listed}) after the "
            f"number of blocks, but got {given}"
        )
    return [*positional, *(named[name] for name in rest)]


def _as_buffer(value: Any) -> memoryview | None:
    try:
        return memoryview(value)
    except TypeError:
        return None


def _list_names(fields: Sequence[Value]) -> str:
    return ", ".join(field.name for field in fields)


def _choose_struct(pointer: Value, given: Mapping[str, object], what: str) -> Value:
    if len(pointer.structs) == 1:
        return pointer.structs[0]
    if not pointer.structs:
        raise TypeError(
            f"{what} is a '{pointer.type}' that the kernel reads as no known struct; "
            "pass an array or bytes"
        )
    fitting = {
        (struct.size, struct.fields): struct
        for struct in pointer.structs
        if given.keys() == {field.name for field in struct.fields or ()}
    }
    if len(fitting) != 1:
        choices = "; ".join(
            f"{it.type} ({_list_names(it.fields or ())})" for it in pointer.structs
        )
        raise TypeError(
            f"{what} must have the fields of just one of these, or be bytes: {choices}"
        )
    return fitting.popitem()[1]


class Packer:
    """Packs the arguments of one launch, and holds what they point to."""

    def __init__(self) -> None:
        self.tensors: list[Tensor] = []
        self._constants: list[tuple[str, bytes, Any]] = []

    def pack(self, value: Value, given: object, what: str) -> bytes:
        if value.shape:
            return self._pack_array(value, given, what)
        if value.is_pointer:
            return self._lend(value, given, what).to_bytes(POINTER_BYTES, "little")
        if value.fields is not None:
            return self._pack_struct(value, given, what)
        if value.type == "std::nullptr_t" and given is None:
            return bytes(value.size)
        # The first release did not tell an enum's integer type.
        return pack_scalar(given, value.dtype or f"int{8 * value.size}", what)

    def check_constants(self) -> None:
        """After the launch: what it wrote to a copy of the caller's is lost."""
        for what, original, copy in self._constants:
            if copy.tobytes() != original:
                raise LaunchError(
                    f"{what} is read-only, but the kernel wrote to it; pass an array"
                )

    def _pack_array(self, array: Value, given: Any, what: str) -> bytes:
        if not isinstance(given, Sequence | np.ndarray) or np.isscalar(given):
            raise TypeError(f"{what} must be a sequence, not {type(given).__name__}")
        count, *shape = array.shape
        if len(given) != count:
            raise ValueError(f"{what} has {len(given)} elements, but needs {count}")
        element = replace(array, shape=tuple(shape), size=array.size // count)
        return b"".join(
            self.pack(element, item, f"{what}[{index}]")
            for index, item in enumerate(given)
        )

    def _pack_struct(self, struct: Value, given: object, what: str) -> bytes:
        if isinstance(given, Mapping):
            return self._pack_fields(struct, given, what)
        is_array = struct.type.startswith("std::array<")
        if is_array and struct.fields and isinstance(given, list | tuple | np.ndarray):
            return self.pack(struct.fields[0], given, what)
        buffer = _as_buffer(given)
        if buffer is None:
            raise TypeError(
                f"{what} is a '{struct.type}' and must be a mapping or bytes, not "
                f"{type(given).__name__}"
            )
        if buffer.nbytes != struct.size:
            raise ValueError(
                f"{what} has {buffer.nbytes} bytes, but '{struct.type}' has "
                f"{struct.size}"
            )
        return buffer.tobytes()

    def _pack_fields(
        self, struct: Value, given: Mapping[str, object], what: str
    ) -> bytes:
        if struct.has_bit_fields:
            raise TypeError(f"{what}: '{struct.type}' has bit-fields; pass bytes")
        fields = struct.fields or ()
        chosen = [field for field in fields if field.name in given]
        for name in given.keys() - {field.name for field in chosen}:
            raise TypeError(
                f"{what}: '{struct.type}' has no field {name!r}; it has "
                f"{_list_names(fields)}"
            )
        # Of a union, one member will do.
        missing = [it for it in fields if not any(map(it.overlaps, chosen))]
        if missing:
            raise TypeError(f"{what} lacks the fields {_list_names(missing)}")

        packed = bytearray(struct.size)
        for field in chosen:
            rivals = [
                it for it in chosen if field.overlaps(it) or it.name == field.name
            ]
            if len(rivals) > 1:
                raise TypeError(f"{what}: the fields {_list_names(rivals)} collide")
            packed[field.offset : field.offset + field.size] = self.pack(
                field, given[field.name], f"{what}.{field.name}"
            )
        return bytes(packed)

    def _lend(self, pointer: Value, given: object, what: str) -> int:
        """Returns the address for `pointer`."""
        if given is None:
            return 0
        if isinstance(given, Mapping):
            given = self.pack(_choose_struct(pointer, given, what), given, what)
        if isinstance(given, bytes) and pointer.dtype is None:
            tensor = self._copy(pointer, given, what)
        else:
            tensor = _find_tensor(given, what)
            _check_tensor(pointer, tensor, what)
        self.tensors.append(tensor)
        # As for an empty device buffer, so that the checker reports any access.
        return tensor.address if tensor.size else 0

    def _copy(self, pointer: Value, data: bytes, what: str) -> Tensor:
        smallest = min(pointer.structs, key=lambda it: it.size, default=None)
        if smallest and len(data) < smallest.size:
            raise ValueError(
                f"{what} has {len(data)} bytes, but '{smallest.type}' has "
                f"{smallest.size}"
            )
        room = np.empty(len(data) + _ALIGNMENT, np.uint8)
        copy = room[-room.ctypes.data % _ALIGNMENT :][: len(data)]
        copy[:] = np.frombuffer(data, np.uint8)
        self._constants.append((what, data, copy))
        return from_array(copy, what)


def _find_tensor(given: object, what: str) -> Tensor:
    if isinstance(given, np.ndarray):
        return from_array(given, what)
    if hasattr(given, "__dlpack__"):
        return from_dlpack(given, what)
    buffer = None if isinstance(given, np.number) else _as_buffer(given)
    if buffer is None:
        raise TypeError(
            f"{what} is a pointer and must be a NumPy array, a DLPack tensor or "
            f"None, not {type(given).__name__}"
        )
    return from_array(np.asarray(buffer), what)


def _check_tensor(pointer: Value, tensor: Tensor, what: str) -> None:
    # NumPy has no bfloat16 of its own, so its bits will do.
    bits = "uint16" if pointer.dtype == "bfloat16" else None
    if pointer.dtype is not None and tensor.dtype not in (pointer.dtype, bits):
        raise TypeError(
            f"{what} has dtype {tensor.dtype}, but a '{pointer.type}' needs "
            f"{pointer.dtype}"
        )
    if not tensor.is_contiguous:
        raise ValueError(f"{what} is not contiguous in row-major order")
    if not tensor.is_aligned:
        raise ValueError(f"{what} is not aligned to its elements")
    # Nothing tells an input from an output among untyped pointers such as GM_ADDR,
    # so for those the runtime stops a write when it comes.
    if not tensor.is_writable and not pointer.is_const and pointer.dtype is not None:
        raise ValueError(
            f"{what} is read-only, but the kernel may write through a "
            f"'{pointer.type}'; if it is an input, pass a copy"
        )
