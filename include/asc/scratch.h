//===- scratch.h - The part of UB that nothing owns -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_SCRATCH_H
#define ASC_SCRATCH_H

#include "tensor.h"

namespace asc {
namespace detail {

/// Where what `pop_stack_buffer` gives ends.
inline constexpr int64_t kStackEnd =
    asc_abi::kUbBytes - asc_abi::kArchitecture.pipeMarginBytes;

/// UB from above the automatic tensors and the TPipe's buffers up to `end`. It
/// is empty if they reach that far.
inline Buffer unallocatedUb(int64_t end, TPosition position) {
  const int64_t automatic = op<int64_t>("automatic_bytes");
  const int64_t piped = op<int64_t>("pipe_top");
  const int64_t start = automatic > piped ? automatic : piped;
  return {start, start < end ? end - start : 0, 0, position};
}

/// Scratch for a call that was given none: the unallocated UB below or above
/// all placed tensors, whichever is more. It leaves `select`'s area alone.
inline LocalTensor<uint8_t> freeScratch() {
  constexpr int64_t end = asc_abi::kUbScratchOffset;
  Buffer free = unallocatedUb(end, TPosition::VECCALC);
  const int64_t placedEnd =
      (registers.placedEnd + asc_abi::kBlockBytes - 1) & -asc_abi::kBlockBytes;
  const int64_t start = placedEnd > free.offset ? +placedEnd : +free.offset;
  const int64_t above = start < end ? end - start : 0;
  const int64_t below = registers.placedBegin - free.offset;
  free.offset = below > above ? +free.offset : +start;
  free.bytes = below > above ? +below : +above;
  return LocalTensor<uint8_t>(free);
}

/// `count` elements from `start` on. With a run-time count, no
/// constant bound can refuse an op on a path that the count rules out.
template <class T>
LocalTensor<T> slice(const LocalTensor<T> &tensor, int64_t start,
                     int64_t count) {
  LocalTensor<T> view = tensor[start];
  view.set_size(count);
  return view;
}

/// Whether two views share a byte.
template <class T, class U>
bool overlap(const LocalTensor<T> &a, const LocalTensor<U> &b) {
  const Buffer &x = TensorAccess::getBuffer(a), &y = TensorAccess::getBuffer(b);
  return (x.bytes > 0) & (y.bytes > 0) & (x.offset < y.offset + y.bytes) &
         (y.offset < x.offset + x.bytes);
}

/// Whether two views start at the same byte, or share none.
template <class T, class U>
bool sameOrApart(const LocalTensor<T> &a, const LocalTensor<U> &b) {
  const bool isSame = a.get_phy_addr() == b.get_phy_addr();
  return !overlap(a, b) | isSame;
}

/// `scratch`, for values that pass through the result alone. The compiler need
/// not store those that it can keep in registers.
template <class T>
LocalTensor<T> privately(LocalTensor<T> scratch) {
  Buffer &buffer = TensorAccess::getBuffer(scratch);
  buffer.allocation = op<int64_t>("private_scratch", buffer.allocation);
  return scratch;
}

/// Tells the checker that a library call leaves garbage in all of `tensor`,
/// which reports call `what`.
template <class T>
void spoil(const LocalTensor<T> &tensor, const char *what) {
  op("spoil", tensor, tensor.get_length(), attr("what", what),
     attr("asc.check_only", 1));
}

} // namespace detail

/// Views UB from above the automatic tensors and the `TPipe`'s buffers up to
/// 128 bytes before its end. It reserves nothing: two results alias, and cover
/// the scratch area of `select`. `T` is an integer, `half` or `float`, and
/// `position` is in UB.
template <class T>
ASC_BUILTIN LocalTensor<T>
pop_stack_buffer(TPosition position = TPosition::VECCALC) {
  detail::require((std::is_integral_v<T> && !std::is_same_v<T, bool>) ||
                      std::is_same_v<T, half> || std::is_same_v<T, float>,
                  "'pop_stack_buffer' takes integers, half or float");
  detail::require(position == TPosition::VECIN ||
                      position == TPosition::VECOUT ||
                      position == TPosition::VECCALC,
                  "'pop_stack_buffer' takes only the positions in UB");
  const detail::Buffer buffer =
      detail::unallocatedUb(detail::kStackEnd, position);
  detail::require(buffer.bytes > 0, "'pop_stack_buffer' finds UB full");
  return LocalTensor<T>(buffer);
}

} // namespace asc

#endif // ASC_SCRATCH_H
