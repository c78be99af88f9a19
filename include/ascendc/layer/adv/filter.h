//===- filter.h - Keep the elements that a mask marks ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_FILTER_H
#define ASC_ASCENDC_LAYER_ADV_FILTER_H

#include "library_call.h"

namespace AscendC {

/// The rows of a source and of its mask, each counted in its own elements.
struct DropOutShapeInfo {
  uint32_t firstAxis = 0;
  uint32_t srcLastAxis = 0;
  uint32_t maskLastAxis = 0;
};

struct SelectWithBytesMaskShapeInfo {
  uint32_t firstAxis = 0;
  uint32_t srcLastAxis = 0;
  uint32_t maskLastAxis = 0;
};

namespace detail {

/// `dst = filter(src, marks, column)`, where `marks` is the mask's row.
template <class T, class U, class Shape, class Filter>
void filterRows(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                const LocalTensor<U> &mask, const Shape &shape,
                int64_t maskPitch, const Filter &filter) {
  const int64_t columns = shape.srcLastAxis;
  handOver<HardEvent::V_S>();
  for (int64_t row = 0; row < shape.firstAxis; ++row)
    for (int64_t column = 0; column < columns; ++column) {
      const int64_t i = (row * columns) + column;
      dst.set_value(i, filter(src.get_value(i), mask[row * maskPitch], column));
    }
}

template <bool IsScalarFirst, bool IsReuseMask, class T, class U>
void selectByElements(const Scratch &given, const LocalTensor<T> &dst,
                      const LocalTensor<T> &src, PrimT<T> scalar,
                      const LocalTensor<U> &mask,
                      const SelectWithBytesMaskShapeInfo &info) {
  static_assert(asc::detail::isHalfOrFloat<T> && std::is_integral_v<U>,
                "'Select' takes half or float, and a mask of integers");
  asc::detail::require(info.maskLastAxis >= info.srcLastAxis,
                       "the rows of the mask of 'Select' are too short");
  const int64_t count = int64_t{info.firstAxis} * info.srcLastAxis;
  // The vendor's code packs the rows of a wider mask.
  const bool packs = info.maskLastAxis != info.srcLastAxis;
  runCall(ASC_DETAIL_TEXTS(Select), given,
          kLeastSelectScratch + (packs && !IsReuseMask
                                     ? getPackedMaskScratch(count, sizeof(U))
                                     : 0),
          {result(dst, count), source(src, count, InPlace::Allowed),
           source(mask, int64_t{info.firstAxis} * info.maskLastAxis,
                  sizeof(U) < sizeof(T) ? InPlace::Wrong : InPlace::Allowed)
               .reusedIf(packs && IsReuseMask)},
          [&](const Scratch &) {
            filterRows(dst, src, mask, info, info.maskLastAxis,
                       [scalar](T value, const auto &marks, int64_t column) {
                         return (marks.get_value(column) == 0) == IsScalarFirst
                                    ? scalar
                                    : value;
                       });
          });
}

} // namespace detail

/// `dst = src / keepProb` where the mask is set, else 0. Modes 1 and 2 have a
/// byte for each element, 3 and 4 a bit, and 0 goes by the shape. In modes 1
/// and 4 the mask's rows are padded.
template <class T, bool IsInitBitMode = false, uint32_t Mode = 0>
ASC_BUILTIN void DropOut(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                         const LocalTensor<uint8_t> &mask,
                         const detail::OptionalScratch &sharedTmpBuffer,
                         float keepProb, const DropOutShapeInfo &info) {
  static_assert(asc::detail::isHalfOrFloat<T>, "'DropOut' takes half or float");
  static_assert(Mode <= 4, "'dropOutMode' must be from 0 to 4");
  const int64_t columns = info.srcLastAxis, count = info.firstAxis * columns;
  const bool hasBytes = Mode == 0 ? columns <= info.maskLastAxis : Mode <= 2;
  const bool hasDenseBits =
      Mode == 0 ? columns == int64_t{info.maskLastAxis} * 8 : Mode == 3;
  const int64_t maskPitch = Mode == 2 ? columns : info.maskLastAxis;
  // Bits need a repeat of zeros, unless the caller has set that up.
  const int64_t ofBits = IsInitBitMode ? 0 : ONE_REPEAT_BYTE_SIZE;
  const auto drop = [hasBytes](T value, const auto &marks, int64_t column) {
    const uint8_t byte = marks.get_value(hasBytes ? column : column / 8);
    // A byte is a factor, so it lets NaN through.
    const auto product =
        static_cast<T>(static_cast<float>(value) * static_cast<float>(byte));
    const T chosen = (byte >> (column % 8) & 1) != 0 ? value : T(0);
    return hasBytes ? product : chosen;
  };
  detail::runCall(
      ASC_DETAIL_TEXTS(DropOut), sharedTmpBuffer,
      hasBytes ? detail::getDropOutScratch(count).least : ofBits,
      {detail::result(dst, count),
       detail::source(src, count, detail::InPlace::Allowed),
       detail::source(mask,
                      hasDenseBits ? count / 8 : info.firstAxis * maskPitch)},
      [&](const detail::Scratch &) {
        if (hasDenseBits)
          asc::select(dst, mask, src, 0, SELMODE::VSEL_TENSOR_SCALAR_MODE,
                      count);
        else
          detail::filterRows(dst, src, mask, info, maskPitch, drop);
        asc::muls(dst, dst, static_cast<T>(1 / keepProb), count);
      });
}

template <class T, bool IsInitBitMode = false, uint32_t Mode = 0>
ASC_BUILTIN void DropOut(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                         const LocalTensor<uint8_t> &mask, float keepProb,
                         const DropOutShapeInfo &info) {
  AscendC::DropOut<T, IsInitBitMode, Mode>(
      dst, src, mask, detail::OptionalScratch(), keepProb, info);
}

/// Takes `src0` where an element of the mask is 0, else `src1`.
#define ASC_SELECT_CALLS(NAME)                                                 \
  template <class T, class U, bool IsReuseMask = true>                         \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, const LocalTensor<T> &src0, \
                        PrimT<T> src1, const LocalTensor<U> &mask,             \
                        const LocalTensor<uint8_t> &sharedTmpBuffer,           \
                        const SelectWithBytesMaskShapeInfo &info) {            \
    detail::selectByElements<false, IsReuseMask>(sharedTmpBuffer, dst, src0,   \
                                                 src1, mask, info);            \
  }                                                                            \
  template <class T, class U, bool IsReuseMask = true>                         \
  ASC_BUILTIN void NAME(                                                       \
      const LocalTensor<T> &dst, PrimT<T> src0, const LocalTensor<T> &src1,    \
      const LocalTensor<U> &mask, const LocalTensor<uint8_t> &sharedTmpBuffer, \
      const SelectWithBytesMaskShapeInfo &info) {                              \
    detail::selectByElements<true, IsReuseMask>(sharedTmpBuffer, dst, src1,    \
                                                src0, mask, info);             \
  }

ASC_SELECT_CALLS(Select)
ASC_SELECT_CALLS(SelectWithBytesMask)

#undef ASC_SELECT_CALLS

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_ADV_FILTER_H
