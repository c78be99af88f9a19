//===- progression.h - Arithmetic progressions ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_PROGRESSION_H
#define ASC_ASCENDC_LAYER_ADV_PROGRESSION_H

#include "../../../asc/adv/arithmetic.h"
#include "vendor_call.h"

namespace AscendC {

template <class T>
ASC_BUILTIN void Arange(const LocalTensor<T> &dst, PrimT<T> firstValue,
                        PrimT<T> diffValue, int64_t count) {
  asc::adv::arange(dst, firstValue, diffValue, count, detail::VectorOp());
}

template <class T>
ASC_BUILTIN void ArithProgression(const LocalTensor<T> &dst,
                                  PrimT<T> firstValue, PrimT<T> diffValue,
                                  int64_t count) {
  AscendC::Arange(dst, firstValue, diffValue, count);
}

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_ADV_PROGRESSION_H
