//===- reduce.h - The vector unit's reductions in Ascend C ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_REDUCE_H
#define ASC_ASCENDC_LAYER_REDUCE_H

#include "../../asc/reduce.h"
#include "sync.h"

namespace AscendC {

using asc::ReduceOrder;

enum class ReduceType { SUM, MAX, MIN };

/// The sum passes through the scalar unit, which keeps it for `GetAccVal`.
template <class T, bool IsSetMask = true>
ASC_BUILTIN void ReduceSum(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                           const LocalTensor<T> &sharedTmpBuffer,
                           int64_t count) {
  asc::reduce_sum(dst, src, sharedTmpBuffer,
                  IsSetMask
                      ? count
                      : static_cast<uint32_t>(asc::detail::registers.maskLow));
  detail::handOver<HardEvent::V_S>();
  asc::detail::registers.sumBits = asc::detail::bitsOf(dst.get_value(0));
  detail::handOver<HardEvent::S_V>();
  detail::handOver<HardEvent::S_MTE3>();
}

template <class T>
ASC_BUILTIN void ReduceSum(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                           const LocalTensor<T> &sharedTmpBuffer,
                           detail::Mask mask, int64_t repeatTime,
                           int64_t srcRepStride) {
  asc::reduce_sum(dst, src, sharedTmpBuffer, mask, repeatTime, srcRepStride);
}

/// The result of the last `ReduceSum` with a count.
template <class T>
ASC_BUILTIN T GetAccVal() {
  T sum;
  __builtin_memcpy(&sum, &asc::detail::registers.sumBits, sizeof(T));
  return sum;
}

template <class T>
ASC_BUILTIN T GetReduceRepeatSumSpr() {
  return GetAccVal<T>();
}

#define ASC_EXTREME_CALLS(WHICH, which)                                        \
  template <class T>                                                           \
  ASC_BUILTIN void Reduce##WHICH(const LocalTensor<T> &dst,                    \
                                 const LocalTensor<T> &src,                    \
                                 const LocalTensor<T> &sharedTmpBuffer,        \
                                 int64_t count, bool calIndex = false) {       \
    asc::reduce_##which(dst, src, sharedTmpBuffer, count, calIndex);           \
  }                                                                            \
  template <class T>                                                           \
  ASC_BUILTIN void Reduce##WHICH(                                              \
      const LocalTensor<T> &dst, const LocalTensor<T> &src,                    \
      const LocalTensor<T> &sharedTmpBuffer, detail::Mask mask,                \
      int64_t repeatTime, int64_t srcRepStride, bool calIndex = false) {       \
    asc::reduce_##which(dst, src, sharedTmpBuffer, mask, repeatTime,           \
                        srcRepStride, calIndex);                               \
  }                                                                            \
  template <class T, bool IsSetMask = true>                                    \
  ASC_BUILTIN void WholeReduce##WHICH(                                         \
      const LocalTensor<T> &dst, const LocalTensor<T> &src, detail::Mask mask, \
      int64_t repeatTime, int64_t dstRepStride, int64_t srcBlkStride,          \
      int64_t srcRepStride,                                                    \
      ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX) {                    \
    asc::whole_reduce_##which(dst, src, mask, repeatTime, dstRepStride,        \
                              srcBlkStride, srcRepStride, order, IsSetMask);   \
  }

ASC_EXTREME_CALLS(Max, max)
ASC_EXTREME_CALLS(Min, min)

#undef ASC_EXTREME_CALLS

#define ASC_GROUP_CALL(NAME, BUILTIN)                                          \
  template <class T, bool IsSetMask = true>                                    \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, const LocalTensor<T> &src,  \
                        int64_t repeatTime, detail::Mask mask,                 \
                        int64_t dstRepStride, int64_t srcBlkStride,            \
                        int64_t srcRepStride) {                                \
    asc::BUILTIN(dst, src, repeatTime, mask, dstRepStride, srcBlkStride,       \
                 srcRepStride, IsSetMask);                                     \
  }

ASC_GROUP_CALL(BlockReduceSum, block_reduce_sum)
ASC_GROUP_CALL(BlockReduceMax, block_reduce_max)
ASC_GROUP_CALL(BlockReduceMin, block_reduce_min)
ASC_GROUP_CALL(PairReduceSum, pair_reduce_sum)

#undef ASC_GROUP_CALL

template <class T, bool IsSetMask = true>
ASC_BUILTIN void WholeReduceSum(const LocalTensor<T> &dst,
                                const LocalTensor<T> &src, detail::Mask mask,
                                int64_t repeatTime, int64_t dstRepStride,
                                int64_t srcBlkStride, int64_t srcRepStride) {
  asc::whole_reduce_sum(dst, src, mask, repeatTime, dstRepStride, srcBlkStride,
                        srcRepStride, IsSetMask);
}

template <class T, bool IsSetMask = true>
ASC_BUILTIN void RepeatReduceSum(const LocalTensor<T> &dst,
                                 const LocalTensor<T> &src, int64_t repeatTime,
                                 int64_t mask, int64_t dstBlkStride,
                                 int64_t srcBlkStride, int64_t dstRepStride,
                                 int64_t srcRepStride) {
  asc::repeat_reduce_sum(dst, src, repeatTime, mask, dstBlkStride, srcBlkStride,
                         dstRepStride, srcRepStride, IsSetMask);
}

// The newer names, which all take the mask before the repeats.

template <ReduceType Type, class T, class U, bool IsSetMask = true>
ASC_BUILTIN void
ReduceRepeat(const LocalTensor<T> &dst, const LocalTensor<U> &src,
             detail::Mask mask, int64_t repeatTime, int64_t dstRepStride,
             int64_t srcBlkStride, int64_t srcRepStride,
             ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX) {
  if constexpr (Type == ReduceType::SUM)
    WholeReduceSum<T, IsSetMask>(dst, src, mask, repeatTime, dstRepStride,
                                 srcBlkStride, srcRepStride);
  else if constexpr (Type == ReduceType::MAX)
    WholeReduceMax<T, IsSetMask>(dst, src, mask, repeatTime, dstRepStride,
                                 srcBlkStride, srcRepStride, order);
  else
    WholeReduceMin<T, IsSetMask>(dst, src, mask, repeatTime, dstRepStride,
                                 srcBlkStride, srcRepStride, order);
}

template <ReduceType Type, class T, class U, bool IsSetMask = true>
ASC_BUILTIN void ReduceDataBlock(const LocalTensor<T> &dst,
                                 const LocalTensor<U> &src, detail::Mask mask,
                                 int64_t repeatTime, int64_t dstRepStride,
                                 int64_t srcBlkStride, int64_t srcRepStride) {
  if constexpr (Type == ReduceType::SUM)
    BlockReduceSum<T, IsSetMask>(dst, src, repeatTime, mask, dstRepStride,
                                 srcBlkStride, srcRepStride);
  else if constexpr (Type == ReduceType::MAX)
    BlockReduceMax<T, IsSetMask>(dst, src, repeatTime, mask, dstRepStride,
                                 srcBlkStride, srcRepStride);
  else
    BlockReduceMin<T, IsSetMask>(dst, src, repeatTime, mask, dstRepStride,
                                 srcBlkStride, srcRepStride);
}

template <ReduceType Type, class T, class U, bool IsSetMask = true>
ASC_BUILTIN void ReducePairElem(const LocalTensor<T> &dst,
                                const LocalTensor<U> &src, detail::Mask mask,
                                int64_t repeatTime, int64_t dstRepStride,
                                int64_t srcBlkStride, int64_t srcRepStride) {
  static_assert(Type == ReduceType::SUM, "the 910B only sums pairs");
  PairReduceSum<T, IsSetMask>(dst, src, repeatTime, mask, dstRepStride,
                              srcBlkStride, srcRepStride);
}

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_REDUCE_H
