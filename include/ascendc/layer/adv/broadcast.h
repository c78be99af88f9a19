//===- broadcast.h - Repeat a row or a column -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_BROADCAST_H
#define ASC_ASCENDC_LAYER_ADV_BROADCAST_H

#include "../../../asc/data_copy.h"
#include "library_call.h"

namespace AscendC {
namespace detail {

/// An unsigned integer as wide as `T`.
template <class T>
using BitsOf =
    std::conditional_t<sizeof(T) == 1, uint8_t,
                       std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>>;

/// Fills `count` elements from `first` on: whole blocks on the vector unit, and
/// the ragged ends one by one.
template <class Bits>
void fillRun(const asc::LocalTensor<Bits> &dst, int64_t first, int64_t count,
             Bits value) {
  const int64_t end = first + count;
  const int64_t from = Std::min(inWholeBlocks<Bits>(first), end);
  const int64_t to = Std::max(end & -kPerBlock<Bits>, from);
  for (int64_t i = first; i < from; ++i)
    dst.set_value(i, value);
  constexpr uint32_t kCopies = 0xffffffff / Bits(~Bits{0});
  if (to > from)
    asc::duplicate(dst[from].template reinterpret_as<uint32_t>(),
                   value * kCopies, asc::detail::bytesOf<Bits>(to - from) / 4);
  for (int64_t i = to; i < end; ++i)
    dst.set_value(i, value);
}

/// Copies the first `count` elements of `src` to those from `first` on.
template <class T>
void copyRun(const asc::LocalTensor<T> &dst, int64_t first,
             const asc::LocalTensor<T> &src, int64_t count) {
  const int64_t whole = first % kPerBlock<T> == 0 ? count & -kPerBlock<T> : 0;
  if (whole > 0)
    asc::data_copy(dst[first], src, whole);
  for (int64_t i = whole; i < count; ++i)
    dst.set_value(first + i, src.get_value(i));
}

} // namespace detail

/// Repeats `src` along `Axis`, where its extent is 1. Rows are not padded.
template <class T, int32_t Dim, int32_t Axis, bool IsReuseSource = false>
ASC_BUILTIN void
Broadcast(const LocalTensor<T> &dst, const LocalTensor<T> &src,
          const uint32_t *dstShape, const uint32_t *srcShape,
          const detail::OptionalScratch &sharedTmpBuffer = {}) {
  static_assert((Dim == 1 || Dim == 2) && (Axis == 0 || Axis == 1),
                "'Broadcast' takes one or two axes");
  static_assert(sizeof(PrimT<T>) <= 4,
                "'Broadcast' takes elements of at most 32 bits");
  using Bits = detail::BitsOf<PrimT<T>>;
  const auto to = dst.template reinterpret_as<Bits>();
  const auto from = src.template reinterpret_as<Bits>();
  const int64_t rows = Dim == 2 ? dstShape[0] : 1, columns = dstShape[Dim - 1];
  const int64_t srcRows = Dim == 2 ? srcShape[0] : 1,
                srcColumns = srcShape[Dim - 1];
  const int64_t count = rows * columns, srcCount = srcRows * srcColumns;
  const bool isFlat = (srcCount == 1) | (srcCount == count);
  asc::detail::require(isFlat |
                           (Axis == 0 ? (srcRows == 1) & (srcColumns == columns)
                                      : (srcColumns == 1) & (srcRows == rows)),
                       "'Broadcast' needs an extent of 1 along 'axis' of the "
                       "source, and the other as in the destination");
  using detail::InPlace;
  detail::runCallWithScalars(
      ASC_DETAIL_TEXTS(Broadcast), sharedTmpBuffer,
      detail::getBroadcastScratch(srcCount, rows, columns, sizeof(Bits),
                                  Axis == 1)
          .least,
      {detail::result(to, count),
       detail::source(from, srcCount,
                      isFlat || Axis == 0 ? InPlace::Unsupported
                                          : InPlace::Wrong)},
      [&](const detail::Scratch &) {
        if (srcCount != count && (Axis == 1 || srcCount == 1)) {
          const int64_t run = srcCount == 1 ? count : columns;
          for (int64_t i = 0; i < srcCount; ++i)
            detail::fillRun(to, i * run, run, from.get_value(i));
        } else {
          for (int64_t first = 0; first < count; first += srcCount)
            detail::copyRun(to, first, from, srcCount);
        }
      });
}

template <class T, int32_t Dim, int32_t Axis, bool IsReuseSource = false>
ASC_BUILTIN void
BroadCast(const LocalTensor<T> &dst, const LocalTensor<T> &src,
          const uint32_t *dstShape, const uint32_t *srcShape,
          const detail::OptionalScratch &sharedTmpBuffer = {}) {
  AscendC::Broadcast<T, Dim, Axis>(dst, src, dstShape, srcShape,
                                   sharedTmpBuffer);
}

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_ADV_BROADCAST_H
