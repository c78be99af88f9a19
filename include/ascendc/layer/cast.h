//===- cast.h - Conversions in Ascend C -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_CAST_H
#define ASC_ASCENDC_LAYER_CAST_H

#include "../../asc/cast.h"
#include "tensor.h"

namespace AscendC {

struct VdeqInfo {
  VdeqInfo() = default;
  VdeqInfo(const float scales[VDEQ_TENSOR_SIZE],
           const int16_t offsets[VDEQ_TENSOR_SIZE],
           const bool signModes[VDEQ_TENSOR_SIZE]) {
    __builtin_memcpy(vdeqScale, scales, sizeof(vdeqScale));
    __builtin_memcpy(vdeqOffset, offsets, sizeof(vdeqOffset));
    __builtin_memcpy(vdeqSignMode, signModes, sizeof(vdeqSignMode));
  }

  float vdeqScale[VDEQ_TENSOR_SIZE] = {};
  int16_t vdeqOffset[VDEQ_TENSOR_SIZE] = {};
  bool vdeqSignMode[VDEQ_TENSOR_SIZE] = {};
};

ASC_BUILTIN void SetDeqScale(half scale) { asc::set_deq_scale(scale); }

ASC_BUILTIN void SetDeqScale(float scale, int64_t offset, bool signMode) {
  asc::set_deq_scale(scale, offset, signMode);
}

template <class T>
ASC_BUILTIN void SetDeqScale(const LocalTensor<T> &vdeq, const VdeqInfo &info) {
  asc::set_deq_scale(vdeq, __builtin_bit_cast(asc::VdeqInfo, info));
}

template <class T, class U>
ASC_BUILTIN void Cast(const LocalTensor<T> &dst, const LocalTensor<U> &src,
                      RoundMode roundMode, int64_t count) {
  asc::cast(dst, src, roundMode, count);
}

template <class T, class U, bool IsSetMask = true>
ASC_BUILTIN void Cast(const LocalTensor<T> &dst, const LocalTensor<U> &src,
                      RoundMode roundMode, detail::Mask mask,
                      int64_t repeatTime, const UnaryRepeatParams &params) {
  asc::cast(dst, src, roundMode, mask, repeatTime, params, IsSetMask);
}

#define ASC_DEQUANT_CALL(NAME)                                                 \
  template <class T, class U, bool IsVecDeq = true, bool HalfBlock = true>     \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, const LocalTensor<U> &src,  \
                        int64_t count) {                                       \
    asc::cast_deq(dst, src, count, IsVecDeq, HalfBlock);                       \
  }                                                                            \
  template <class T, class U, bool IsSetMask = true, bool IsVecDeq = true,     \
            bool HalfBlock = true>                                             \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, const LocalTensor<U> &src,  \
                        detail::Mask mask, int64_t repeatTime,                 \
                        const UnaryRepeatParams &params) {                     \
    asc::cast_deq(dst, src, mask, repeatTime, asc::UnaryRepeatParams(params),  \
                  IsSetMask, IsVecDeq, HalfBlock);                             \
  }

ASC_DEQUANT_CALL(CastDeq)
ASC_DEQUANT_CALL(CastDequant)

#undef ASC_DEQUANT_CALL

template <class T, class U>
ASC_BUILTIN void MulCast(const LocalTensor<T> &dst, const LocalTensor<U> &src0,
                         const LocalTensor<U> &src1, int64_t count) {
  asc::mul_cast(dst, src0, src1, count);
}

template <class T, class U, bool IsSetMask = true>
ASC_BUILTIN void MulCast(const LocalTensor<T> &dst, const LocalTensor<U> &src0,
                         const LocalTensor<U> &src1, detail::Mask mask,
                         int64_t repeatTime, const BinaryRepeatParams &params) {
  asc::detail::maskForm("mul_cast", mask, repeatTime,
                        asc::BinaryRepeatParams(params), IsSetMask, dst, src0,
                        src1);
}

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_CAST_H
