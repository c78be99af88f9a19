//===- tensor.h - Views of global and local memory ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_TENSOR_H
#define ASC_TENSOR_H

#include "shape.h"

namespace asc {
namespace detail {

/// How a scalar of type `T` travels to and from memory.
template <class T>
using Stored = std::conditional_t<std::is_same_v<T, bool>, uint8_t, T>;

/// A piece of local memory, in bytes.
struct Buffer {
  int64_t offset;
  int64_t bytes;
  /// Positive if it is a TPipe's, negative if it is automatic, else 0.
  int64_t allocation;
  TPosition position;
};

} // namespace detail

/// A view of global memory. `T` may be const.
template <class T>
class GlobalTensor {
  using Element = std::remove_cv_t<T>;
  static_assert(detail::isElement<Element>,
                "a tensor holds integers or floating-point numbers");

public:
  GlobalTensor() = default;

  /// Views `size` elements at `buffer`. A size of 0 stands for an unknown one.
  ASC_BUILTIN explicit GlobalTensor(T *buffer, int64_t size = 0)
      : data(buffer), size(size) {}

  /// A read-only view of a writable tensor.
  template <class U, class = std::enable_if_t<std::is_same_v<const U, T>>>
  GlobalTensor(const GlobalTensor<U> &other)
      : data(other.data), size(other.size), shape(other.shape) {}

  /// Views `count` elements at `buffer` from now on.
  ASC_BUILTIN void set_global_buffer(T *buffer, int64_t count = 0) {
    data = buffer;
    size = count;
  }

  /// The view that starts at element `index`.
  ASC_BUILTIN GlobalTensor operator[](int64_t index) const {
    GlobalTensor view = *this;
    view.data = get_phy_addr(index);
    view.size = size == 0 ? 0 : size - index;
    return view;
  }

  /// The same bytes as elements of type `U`.
  template <class U>
  ASC_BUILTIN GlobalTensor<U> reinterpret_as() const {
    return GlobalTensor<U>(
        reinterpret_cast<U *>(data),
        detail::countOf<std::remove_cv_t<U>>(detail::bytesOf<Element>(size)));
  }

  /// The address of element `index`.
  ASC_BUILTIN T *get_phy_addr(int64_t index = 0) const {
    using Byte = std::conditional_t<std::is_const_v<T>, const char, char>;
    return reinterpret_cast<T *>(reinterpret_cast<Byte *>(data) +
                                 detail::bytesOf<Element>(index));
  }

  /// The number of elements, or 0 if none was given.
  ASC_BUILTIN int64_t get_size() const { return size; }

  /// Records a shape, which views of this tensor inherit.
  ASC_BUILTIN void set_shape_info(const ShapeInfo &shape_info) {
    shape = shape_info;
  }

  /// The recorded shape, of rank 0 if there is none.
  ASC_BUILTIN ShapeInfo get_shape_info() const { return shape; }

  /// Reads one element on the scalar unit.
  ASC_BUILTIN Element get_value(int64_t index) const {
    return detail::op<detail::Stored<Element>>("get_value", *this, index);
  }

  /// Writes one element on the scalar unit.
  ASC_BUILTIN void set_value(int64_t index, Element value) const {
    static_assert(!std::is_const_v<T>, "the tensor is read-only");
    detail::op("set_value", *this, index, detail::Stored<Element>(value));
  }

private:
  template <class>
  friend class GlobalTensor;
  template <class U>
  friend auto detail::operand(const U &);

  detail::Token asOperand() const {
    return detail::builtin<detail::Token>(
        "global", detail::elementType<Element>, static_cast<const void *>(data),
        size);
  }

  T *data = nullptr;
  int64_t size = 0;
  ShapeInfo shape;
};

template <class T>
GlobalTensor(T *) -> GlobalTensor<T>;
template <class T>
GlobalTensor(T *, int64_t) -> GlobalTensor<T>;

/// A view of a core's local memory. Copying it copies no elements.
template <class T>
class LocalTensor {
  static_assert(detail::isElement<T> && !std::is_const_v<T>,
                "a tensor holds integers or floating-point numbers");

public:
  LocalTensor() = default;

  /// Views `count` elements, `byte_offset` bytes into the memory of `position`.
  ASC_BUILTIN LocalTensor(TPosition position, int64_t byte_offset,
                          int64_t count)
      : buffer{byte_offset, detail::bytesOf<T>(count), 0, position} {
    detail::op("place_tensor", buffer.offset, buffer.bytes,
               detail::choice("position", position));
  }

  explicit LocalTensor(const detail::Buffer &buffer) : buffer(buffer) {}

  /// The view that starts at element `index`.
  ASC_BUILTIN LocalTensor operator[](int64_t index) const {
    LocalTensor view = *this;
    view.buffer.offset += detail::bytesOf<T>(index);
    view.buffer.bytes -= detail::bytesOf<T>(index);
    return view;
  }

  /// The same bytes as elements of type `U`.
  template <class U>
  ASC_BUILTIN LocalTensor<U> reinterpret_as() const {
    return LocalTensor<U>(buffer);
  }

  /// The byte offset of element `index` in its memory.
  ASC_BUILTIN uint64_t get_phy_addr(int64_t index = 0) const {
    return static_cast<uint64_t>(buffer.offset + detail::bytesOf<T>(index));
  }

  ASC_BUILTIN TPosition get_position() const { return buffer.position; }

  /// The number of elements.
  ASC_BUILTIN int64_t get_size() const {
    return detail::countOf<T>(buffer.bytes);
  }

  /// The number of bytes.
  ASC_BUILTIN int64_t get_length() const { return buffer.bytes; }

  /// Makes the view `count` elements long.
  ASC_BUILTIN void set_size(int64_t count) {
    buffer.bytes = detail::bytesOf<T>(count);
  }

  /// Makes the view `bytes` long.
  ASC_BUILTIN void set_buffer_len(int64_t bytes) { buffer.bytes = bytes; }

  /// Records a shape, which views of this tensor inherit.
  ASC_BUILTIN void set_shape_info(const ShapeInfo &shape_info) {
    shape = shape_info;
  }

  /// The recorded shape, of rank 0 if there is none.
  ASC_BUILTIN ShapeInfo get_shape_info() const { return shape; }

  /// Reads one element on the scalar unit.
  ASC_BUILTIN T get_value(int64_t index) const {
    return detail::op<detail::Stored<T>>("get_value", *this, index);
  }

  /// Writes one element on the scalar unit.
  ASC_BUILTIN void set_value(int64_t index, T value) const {
    detail::op("set_value", *this, index, detail::Stored<T>(value));
  }

protected:
  detail::Buffer buffer = {asc_abi::kNoOffset, 0, 0, TPosition::VECCALC};

private:
  template <class U>
  friend auto detail::operand(const U &);
  template <TPosition, TPosition, int>
  friend class TQueBind;

  detail::Token asOperand() const {
    return detail::builtin<detail::Token>("local", detail::elementType<T>,
                                          buffer.offset, buffer.bytes,
                                          buffer.allocation);
  }

  ShapeInfo shape;
};

/// A tensor in UB that the compiler places. It lives until its scope ends.
template <class T>
class LocalTensorAuto : public LocalTensor<T> {
public:
  /// Reserves `count` elements, which must fold to a constant.
  ASC_BUILTIN explicit LocalTensorAuto(int64_t count) {
    detail::expectConstant(count, "the size of a LocalTensorAuto");
    // Locals, which fold even if this object stays in memory.
    const int64_t unique = detail::builtin<int64_t>("unique_id");
    const int64_t bytes = detail::bytesOf<T>(count);
    const int64_t offset = detail::op<int64_t>(
        "reserve", detail::attr("id", unique), detail::attr("bytes", bytes),
        detail::variableName());
    this->buffer = {offset, bytes, unique, TPosition::VECCALC};
    id = unique;
  }

  LocalTensorAuto(const LocalTensorAuto &) = delete;
  LocalTensorAuto &operator=(const LocalTensorAuto &) = delete;

  ~LocalTensorAuto() { detail::op("release", id); }

private:
  /// Kept apart from the view, which can be assigned through the base class.
  int64_t id;
};

} // namespace asc

#endif // ASC_TENSOR_H
