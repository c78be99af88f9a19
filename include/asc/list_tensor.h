//===- list_tensor.h - Lists of tensors in global memory ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A list is made of 64-bit words: the byte offset of its addresses; for each
// tensor a word with the rank in its low half, then the extents; the addresses.
// The high half of the first rank word is the number of tensors or, if it is 0,
// that of the last is the last index. A list without shapes has one such entry,
// of rank 0 and with the extent 0xffffffff.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LIST_TENSOR_H
#define ASC_LIST_TENSOR_H

#include "tensor.h"

namespace asc {

/// One tensor of a `ListTensorDesc`.
template <class T = float>
class TensorDesc {
public:
  /// Says where `get_desc` puts the extents: an array of `uint64_t`, or a
  /// pointer to one, with room for the list's rank.
  template <class Array>
  ASC_BUILTIN void set_shape_addr(Array &&shape_ptr) {
    constexpr int64_t size = std::extent_v<std::remove_reference_t<Array>>;
    shape = shape_ptr;
    capacity = size > 0 ? size : INT64_MAX;
  }

  /// The number of axes.
  ASC_BUILTIN int64_t get_dim() const { return rank; }

  /// The tensor's place in its list.
  ASC_BUILTIN int64_t get_index() const { return index; }

  /// The extent of axis `offset`.
  ASC_BUILTIN int64_t get_shape(int64_t offset) const {
    detail::require((offset >= 0) && (offset < rank),
                    "the axis of 'get_shape' must be below the tensor's rank");
    return static_cast<int64_t>(shape[offset]);
  }

  /// The address of the tensor's elements.
  ASC_BUILTIN T *get_data_ptr() const { return data; }

  /// A view of all the tensor's elements.
  ASC_BUILTIN GlobalTensor<T> get_data_obj() const {
    return GlobalTensor<T>(data, size);
  }

private:
  friend class ListTensorDesc;

  T *data = nullptr;
  uint64_t *shape = nullptr;
  int64_t capacity = 0;
  int64_t rank = 0;
  int64_t index = 0;
  int64_t size = 0;
};

/// Reads a list of tensors of one rank, laid out as the vendor's framework
/// passes a dynamic input.
class ListTensorDesc {
public:
  /// A `length` or `shape_size` that is not to be checked.
  static constexpr int64_t kUnknown = 0xffffffff;

  ListTensorDesc() = default;

  /// As `init`.
  ASC_BUILTIN explicit ListTensorDesc(const void *data,
                                      int64_t length = kUnknown,
                                      int64_t shape_size = kUnknown) {
    init(data, length, shape_size);
  }

  /// Reads the head of the list at `data`. If both are given, the list must
  /// have `length` bytes and `shape_size` tensors.
  ASC_BUILTIN void init(const void *data, int64_t length = kUnknown,
                        int64_t shape_size = kUnknown) {
    words = GlobalTensor<const uint64_t>(static_cast<const uint64_t *>(data));
    const uint64_t headBytes = words.get_value(0), first = words.get_value(1);
    rank = static_cast<int64_t>(first & 0xffffffff);
    table = static_cast<int64_t>(headBytes / 8);
    const int64_t entryWords = rank == 0 ? 2 : rank + 1;
    const int64_t entries = (table - 1) / entryWords;
    const char *const malformed =
        "the memory of a ListTensorDesc holds no list of tensors";
    detail::require((headBytes % 8 == 0) && (headBytes <= 0xffffffff) &&
                        (entries >= 1) && (entries * entryWords == table - 1),
                    malformed);

    count = static_cast<int64_t>(first >> 32);
    if (count == 0)
      count =
          static_cast<int64_t>(words.get_value(table - entryWords) >> 32) + 1;
    detail::require(entries == (rank == 0 ? 1 : count), malformed);
    detail::require(
        (length == kUnknown) || (shape_size == kUnknown) ||
            ((shape_size == count) && (length == 8 * (table + count))),
        "the list has another 'length' or 'shape_size' than was given");
  }

  /// The number of tensors.
  ASC_BUILTIN int64_t get_size() const { return count; }

  /// The address of the elements of tensor `index`.
  template <class T>
  ASC_BUILTIN T *get_data_ptr(int64_t index) const {
    detail::require((index >= 0) && (index < count),
                    "the index of a tensor must be below its list's size");
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the list holds integers.
    return reinterpret_cast<T *>(words.get_value(table + index));
  }

  /// Describes tensor `index` in `desc`. The list must have shapes.
  template <class T>
  ASC_BUILTIN void get_desc(TensorDesc<T> &desc, int64_t index) const {
    desc.data = get_data_ptr<T>(index);
    detail::require(rank > 0, "'get_desc' needs a list that has shapes");
    detail::require(
        (desc.shape != nullptr) && (rank <= desc.capacity),
        "'get_desc' needs room for the shape; see 'set_shape_addr'");
    desc.rank = rank;
    desc.index = index;
    desc.size = 1;
    for (int64_t axis = 0; axis < rank; ++axis) {
      desc.shape[axis] = words.get_value(2 + index * (rank + 1) + axis);
      desc.size *= static_cast<int64_t>(desc.shape[axis]);
    }
  }

private:
  GlobalTensor<const uint64_t> words;
  /// The word at which the addresses start.
  int64_t table = 0;
  int64_t rank = 0;
  int64_t count = 0;
};

} // namespace asc

#endif // ASC_LIST_TENSOR_H
