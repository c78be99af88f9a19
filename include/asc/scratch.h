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

/// UB from above the automatic tensors and the TPipe's buffers up to `end`. It
/// is empty if they reach that far.
inline Buffer unallocatedUb(int64_t end, TPosition position) {
  const int64_t automatic = op<int64_t>("automatic_bytes");
  const int64_t piped = op<int64_t>("pipe_top");
  const int64_t start = automatic > piped ? automatic : piped;
  return {start, start < end ? end - start : 0, 0, position};
}

/// Scratch for a call that was given none. It leaves `select`'s area alone.
inline LocalTensor<uint8_t> freeScratch() {
  return LocalTensor<uint8_t>(
      unallocatedUb(asc_abi::kUbScratchOffset, TPosition::VECCALC));
}

/// `scratch`, or if it has fewer than `leastBytes`, what is free of the 4 KiB
/// near the end of UB. Those are above all that a kernel can count on.
inline LocalTensor<uint8_t> orEndOfUb(LocalTensor<uint8_t> scratch,
                                      int64_t leastBytes) {
  constexpr int64_t kMostBytes = 4096;
  constexpr int64_t kEnd = asc_abi::kUbBytes - asc_abi::kRepeatBytes;
  const int64_t free = unallocatedUb(kEnd, TPosition::VECCALC).bytes;
  const int64_t bytes = free < kMostBytes ? free : kMostBytes;
  Buffer &buffer = TensorAccess::getBuffer(scratch);
  const bool suffices = buffer.bytes >= leastBytes;
  buffer.offset = suffices ? +buffer.offset : kEnd - bytes;
  buffer.allocation = suffices ? +buffer.allocation : 0;
  buffer.bytes = suffices ? +buffer.bytes : +bytes;
  return scratch;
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
  constexpr int64_t reservedBytes = 128;
  detail::require((std::is_integral_v<T> && !std::is_same_v<T, bool>) ||
                      std::is_same_v<T, half> || std::is_same_v<T, float>,
                  "'pop_stack_buffer' takes integers, half or float");
  detail::require(position == TPosition::VECIN ||
                      position == TPosition::VECOUT ||
                      position == TPosition::VECCALC,
                  "'pop_stack_buffer' takes only the positions in UB");
  const detail::Buffer buffer =
      detail::unallocatedUb(asc_abi::kUbBytes - reservedBytes, position);
  detail::require(buffer.bytes > 0, "'pop_stack_buffer' finds UB full");
  return LocalTensor<T>(buffer);
}

} // namespace asc

#endif // ASC_SCRATCH_H
