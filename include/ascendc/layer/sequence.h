//===- sequence.h - Fills of Ascend C that take several ops ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_SEQUENCE_H
#define ASC_ASCENDC_LAYER_SEQUENCE_H

#include "../../asc/adv/fill.h"
#include "sync.h"

namespace AscendC {
namespace detail {

/// `first + offset`, in the arithmetic of the scalar unit, which lacks `half`.
template <class T>
T addIndex(T first, int64_t offset) {
  if constexpr (std::is_integral_v<T>)
    return static_cast<T>(first + offset);
  else
    return static_cast<T>(static_cast<float>(first) +
                          static_cast<float>(offset));
}

/// Fills `count` elements of global memory from what is free of UB.
template <class T>
void fillGlobal(const asc::GlobalTensor<T> &dst, int64_t count, T value) {
  if (!asc::ascend_is_aic())
    asc::detail::fillThrough(dst, value, count,
                             asc::pop_stack_buffer<uint8_t>());
}

} // namespace detail

/// `dst[i] = firstValue + i`. Each block adds to the one before, and each
/// repeat to the one before, which is how floats round.
template <class T>
ASC_BUILTIN void CreateVecIndex(const LocalTensor<T> &dst, PrimT<T> firstValue,
                                int64_t count) {
  constexpr int64_t block = ONE_BLK_SIZE / sizeof(firstValue);
  constexpr int64_t repeat = DEFAULT_BLK_NUM * block;
  for (int64_t i = 0; i < Std::min(count, block); ++i)
    dst.set_value(i, detail::addIndex(firstValue, i));
  detail::handOver<HardEvent::S_V>();
  for (int64_t done = block; done < count;) {
    const int64_t step = done < repeat ? block : repeat;
    asc::adds(dst[done], dst[done - step], step, Std::min(step, count - done));
    asc::pipe_barrier(asc::PipeID::PIPE_V);
    done += step;
  }
}

/// The same for the enabled lanes, which keep their place in the sequence.
template <class T>
ASC_BUILTIN void CreateVecIndex(const LocalTensor<T> &dst, PrimT<T> firstValue,
                                detail::Mask mask, int64_t repeatTime,
                                int64_t dstBlkStride, int64_t dstRepStride) {
  constexpr int64_t block = ONE_BLK_SIZE / sizeof(firstValue);
  constexpr int64_t repeat = DEFAULT_BLK_NUM * block;
  for (int64_t lane = 0; lane < repeat; ++lane)
    if ((lane < 64 ? mask.low : mask.high) >> (lane % 64) & 1)
      dst.set_value((lane / block * block * dstBlkStride) + (lane % block),
                    detail::addIndex(firstValue, lane));
  detail::handOver<HardEvent::S_V>();
  for (int64_t i = 1; i < repeatTime; ++i) {
    asc::adds(dst[i * block * dstRepStride],
              dst[(i - 1) * block * dstRepStride], repeat, mask, 1,
              {dstBlkStride, dstBlkStride, 8, 8});
    asc::pipe_barrier(asc::PipeID::PIPE_V);
  }
}

/// Fills global memory. The copies are not waited for.
template <class T>
ASC_BUILTIN void InitOutput(const GlobalTensor<T> &dst, int64_t size,
                            PrimT<T> value = 0) {
  detail::fillGlobal(dst, size, value);
}

/// Fills global memory, before any later copy out.
template <class T>
ASC_BUILTIN void InitGlobalMemory(const GlobalTensor<T> &dst, int64_t size,
                                  PrimT<T> value) {
  detail::fillGlobal(dst, size, value);
  PipeBarrier<PIPE_MTE3>();
}

template <class T>
ASC_BUILTIN void Fill(const GlobalTensor<T> &dst, int64_t size,
                      PrimT<T> value) {
  InitGlobalMemory(dst, size, value);
}

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_SEQUENCE_H
