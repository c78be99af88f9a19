//===- data_copy.h - Copies into, out of and within UB --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DATA_COPY_H
#define ASC_DATA_COPY_H

#include "detail/registers.h"
#include "tensor.h"

namespace asc {

/// Rows to copy. A stride is the gap from one row's end to the next one's
/// start. `data_copy` counts all three in 32-byte blocks; `data_copy_pad` reads
/// them as it does `DataCopyExtParams`.
struct DataCopyParams {
  int64_t block_count = 1;
  int64_t block_len = 0;
  int64_t src_stride = 0;
  int64_t dst_stride = 0;
};

/// Rows of `block_len` bytes to copy. A stride is the gap between rows, in
/// bytes for global memory and in 32-byte blocks for UB.
struct DataCopyExtParams {
  int64_t block_count = 1;
  int64_t block_len = 0;
  int64_t src_stride = 0;
  int64_t dst_stride = 0;
  int64_t rsv = 0;
};

/// Elements to add on each side of a row, at most 32 bytes of them.
template <class T>
struct DataCopyPadExtParams {
  /// Whether they hold `padding_value`, or the value of `set_pad_value`.
  bool is_pad = false;
  int64_t left_padding = 0;
  int64_t right_padding = 0;
  T padding_value = {};
};

/// As `DataCopyPadExtParams`, with the bits of the value.
struct DataCopyPadParams {
  bool is_pad = false;
  int64_t left_padding = 0;
  int64_t right_padding = 0;
  int64_t padding_value = 0;
};

namespace detail {

/// Enables an overload for a `T` that is `Expected`, which braces never deduce.
template <class T, class Expected>
using IfNamed = std::enable_if_t<std::is_same_v<T, Expected>>;

template <class Dst, class Src>
void copyRows(const Dst &dst, const Src &src, const DataCopyParams &rows) {
  op("data_copy", dst, src, rows.block_count,
     rows.block_len * asc_abi::kBlockBytes, rows.src_stride, rows.dst_stride);
}

template <class Dst, class Src>
void copyBytes(const Dst &dst, const Src &src, int64_t bytes) {
  op("data_copy", dst, src, int64_t{1}, bytes, int64_t{0}, int64_t{0});
}

template <class T, class U, class Rows, class Pad>
void copyPadIn(const LocalTensor<T> &dst, const GlobalTensor<U> &src,
               const Rows &rows, const Pad &pad) {
  if constexpr (elementBits<T> == 64)
    require(!pad.is_pad | (bitsOf(pad.padding_value) == 0),
            "64-bit elements can be padded only with 0");
  op("data_copy_pad_in", dst, src, rows.block_count, rows.block_len,
     rows.src_stride, rows.dst_stride, pad.left_padding, pad.right_padding,
     pad.is_pad ? bitsOf(pad.padding_value) : registers.padBits);
}

template <class T, class Rows>
void copyPadOut(const GlobalTensor<T> &dst, const LocalTensor<T> &src,
                const Rows &rows) {
  op("data_copy_pad_out", dst, src, rows.block_count, rows.block_len,
     rows.src_stride, rows.dst_stride);
}

} // namespace detail

/// Copies `count` elements into UB, rounded down to a multiple of 32 bytes.
template <class T, class U, class = detail::IfNamed<const T, const U>>
ASC_BUILTIN void data_copy(const LocalTensor<T> &dst,
                           const GlobalTensor<U> &src, int64_t count) {
  detail::copyBytes(dst, src, detail::bytesOf<T>(count));
}

/// Copies `count` elements out of UB, rounded down to a multiple of 32 bytes.
template <class T>
ASC_BUILTIN void data_copy(const GlobalTensor<T> &dst,
                           const LocalTensor<T> &src, int64_t count) {
  detail::copyBytes(dst, src, detail::bytesOf<T>(count));
}

/// Copies `count` elements within UB, rounded down to a multiple of 32 bytes.
template <class T>
ASC_BUILTIN void data_copy(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                           int64_t count) {
  detail::copyBytes(dst, src, detail::bytesOf<T>(count));
}

/// Copies rows of whole blocks into UB.
template <class T, class U, class = detail::IfNamed<const T, const U>>
ASC_BUILTIN void data_copy(const LocalTensor<T> &dst,
                           const GlobalTensor<U> &src,
                           const DataCopyParams &repeat_params) {
  detail::copyRows(dst, src, repeat_params);
}

/// Copies rows of whole blocks out of UB.
template <class T>
ASC_BUILTIN void data_copy(const GlobalTensor<T> &dst,
                           const LocalTensor<T> &src,
                           const DataCopyParams &repeat_params) {
  detail::copyRows(dst, src, repeat_params);
}

/// Copies rows of whole blocks within UB.
template <class T>
ASC_BUILTIN void data_copy(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                           const DataCopyParams &repeat_params) {
  detail::copyRows(dst, src, repeat_params);
}

/// Copies rows of any length into UB, and pads each to whole blocks. Without
/// left and right padding, the filler repeats the row's first element.
template <class T, class U, class = detail::IfNamed<const T, const U>>
ASC_BUILTIN void
data_copy_pad(const LocalTensor<T> &dst, const GlobalTensor<U> &src,
              const DataCopyExtParams &data_copy_params,
              const DataCopyPadExtParams<detail::Scalar<T>> &pad_params) {
  detail::copyPadIn(dst, src, data_copy_params, pad_params);
}

/// The same with the older parameter structs.
template <class T, class U, class Rows,
          class = detail::IfNamed<const T, const U>,
          class = detail::IfNamed<Rows, DataCopyParams>>
ASC_BUILTIN void data_copy_pad(const LocalTensor<T> &dst,
                               const GlobalTensor<U> &src,
                               const Rows &data_copy_params,
                               const DataCopyPadParams &pad_params) {
  detail::copyPadIn(dst, src, data_copy_params, pad_params);
}

/// Copies rows of any length out of UB, and writes no byte more.
template <class T>
ASC_BUILTIN void data_copy_pad(const GlobalTensor<T> &dst,
                               const LocalTensor<T> &src,
                               const DataCopyExtParams &data_copy_params) {
  detail::copyPadOut(dst, src, data_copy_params);
}

/// The same with the older parameter struct.
template <class T, class Rows, class = detail::IfNamed<Rows, DataCopyParams>>
ASC_BUILTIN void data_copy_pad(const GlobalTensor<T> &dst,
                               const LocalTensor<T> &src,
                               const Rows &data_copy_params) {
  detail::copyPadOut(dst, src, data_copy_params);
}

/// Sets what `data_copy_pad` pads with when `is_pad` is false. `T` should be
/// the element type of those copies.
template <class T>
ASC_BUILTIN void
set_pad_value(T padding_value,
              [[maybe_unused]] TPosition pos = TPosition::MAX) {
  detail::registers.padBits = detail::bitsOf(padding_value);
}

} // namespace asc

#endif // ASC_DATA_COPY_H
