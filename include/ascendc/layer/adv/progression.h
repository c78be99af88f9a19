//===- progression.h - Arithmetic progressions ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_PROGRESSION_H
#define ASC_ASCENDC_LAYER_ADV_PROGRESSION_H

#include "vector_call.h"

namespace AscendC {

/// `dst[i] = firstValue + i * diffValue`. More than a block is filled up to
/// whole blocks. Each block adds to the one before, and each repeat to the one
/// before, which is how floats round.
template <class T>
ASC_BUILTIN void Arange(const LocalTensor<T> &dst, PrimT<T> firstValue,
                        PrimT<T> diffValue, int64_t count) {
  using Element = PrimT<T>;
  using Number =
      std::conditional_t<std::is_integral_v<Element>, int64_t, float>;
  constexpr int64_t block = detail::kPerBlock<Element>;
  constexpr int64_t repeat = DEFAULT_BLK_NUM * block;
  const auto steps = [&](int64_t n) {
    return static_cast<Number>(diffValue) * static_cast<Number>(n);
  };
  asc::detail::require(count >= 0, "'count' must not be negative");
  detail::asVectorOpWithScalars([&] {
    for (int64_t i = 0; i < Std::min(count, block); ++i)
      dst.set_value(
          i, static_cast<Element>(static_cast<Number>(firstValue) + steps(i)));
    if (count > block)
      detail::handOver<HardEvent::S_V>();
    const int64_t end = detail::inWholeBlocks<Element>(count);
    for (int64_t done = block; done < end;) {
      const int64_t step = done < repeat ? block : repeat;
      asc::adds(dst[done], dst[done - step], static_cast<Element>(steps(step)),
                Std::min(step, end - done));
      done += step;
    }
  });
}

template <class T>
ASC_BUILTIN void ArithProgression(const LocalTensor<T> &dst,
                                  PrimT<T> firstValue, PrimT<T> diffValue,
                                  int64_t count) {
  AscendC::Arange(dst, firstValue, diffValue, count);
}

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_ADV_PROGRESSION_H
