//===- topk.h - The greatest or least elements of each row ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_TOPK_H
#define ASC_ASCENDC_LAYER_ADV_TOPK_H

#include "../../../asc/data_copy.h"
#include "../../../asc/sort.h"
#include "library_call.h"
#include "progression.h"

namespace AscendC {

/// `outter` rows of `n` elements, which the caller has padded to `inner`.
struct TopKInfo {
  int32_t outter = 1;
  int32_t inner;
  int32_t n;
};

namespace detail {

/// Merges the sorted groups of 32 among `count` records, to and fro between the
/// two parts of `area`. Returns where the result starts.
template <class T>
int64_t mergeGroups(const asc::LocalTensor<T> &area, int64_t count) {
  const auto at = asc::get_sort_len<T>;
  int64_t from = 0;
  for (int64_t width = 32; width < count; width *= 2) {
    const int64_t to = count - from;
    for (int64_t first = 0; first < count; first += 2 * width) {
      const auto merged = area[at(to + first)], list = area[at(from + first)];
      const int64_t rest = count - first;
      if (rest > width)
        asc::mrg_sort<T>(merged, {list, list[at(width)]},
                         {{width, Std::min(width, rest - width)}, false, 3, 1});
      else
        asc::data_copy(merged, list, at(rest));
    }
    from = to;
  }
  return at(from);
}

} // namespace detail

/// In normal mode, each row of results starts on a block and all rows share
/// `srcIndex`. In small mode, results are packed and each row has its indices.
template <class T, bool IsInitIndex = false, bool HasFinish = false,
          bool IsReuseSrc = false, TopKMode Mode = TopKMode::TOPK_NORMAL>
ASC_BUILTIN void
TopK(const LocalTensor<T> &dstValue, const LocalTensor<int32_t> &dstIndex,
     const LocalTensor<T> &src, const LocalTensor<int32_t> &srcIndex,
     const LocalTensor<bool> &finish, const detail::OptionalScratch &tmp,
     int64_t k, const TopkTiling & /*tiling*/, const TopKInfo &info,
     bool isLargest = true) {
  static_assert(asc::detail::isScore<T>, "'TopK' takes half or float");
  constexpr bool isSmall = Mode == TopKMode::TOPK_NSMALL;
  const int64_t inner = info.inner;
  asc::detail::require(
      (inner % 32 == 0) & (inner <= (isSmall ? 32 : 4096)),
      "'TopK' needs an 'inner' of 32, or in normal mode a multiple up to 4096");
  asc::detail::require((k >= 1) & (k <= inner),
                       "'TopK' needs a 'k' from 1 to 'inner'");
  const int64_t valuePitch = isSmall ? k : detail::inWholeBlocks<T>(k);
  const int64_t indexPitch = isSmall ? k : detail::inWholeBlocks<int32_t>(k);
  const int64_t rows = info.outter;
  const int64_t givenIndices = isSmall ? rows * inner : inner;
  detail::runCall(
      ASC_DETAIL_TEXTS(TopK), tmp,
      detail::getTopKScratch(inner, rows, Mode, IsInitIndex, isLargest),
      {detail::result(dstValue, rows * valuePitch),
       detail::result(dstIndex, rows * indexPitch),
       detail::source(src, rows * inner, detail::InPlace::Unsupported),
       detail::source(srcIndex, IsInitIndex ? givenIndices : 0,
                      isSmall || rows == 1 ? detail::InPlace::Unsupported
                                           : detail::InPlace::Wrong)
           .replacedBy(1),
       detail::source(finish, HasFinish && !isSmall ? rows : 0)},
      [&](const detail::Scratch &scratch) {
        const auto area = scratch.reinterpret_as<T>();
        // The second part is free until the first merge.
        const auto negated = area[asc::get_sort_len<T>(inner)];
        const LocalTensor<int32_t> positions =
            negated.template reinterpret_as<int32_t>()[isLargest ? 0 : inner];
        // Sorts put the greatest first.
        const float sign = isLargest ? 1 : -1;
        for (int64_t row = 0; row < rows; ++row) {
          if constexpr (!IsInitIndex)
            AscendC::Arange(positions, 0, 1, inner);
          const auto indices =
              IsInitIndex ? srcIndex[isSmall ? row * inner : 0] : positions;
          const auto sortGroups = [&](const asc::LocalTensor<T> &scores) {
            asc::sort32(area, scores,
                        indices.template reinterpret_as<uint32_t>(),
                        inner / 32);
          };
          if (isLargest) {
            sortGroups(src[row * inner]);
          } else {
            asc::muls(negated, src[row * inner], -1, inner);
            sortGroups(negated);
          }
          const auto sorted = area[detail::mergeGroups(area, inner)];
          detail::handOver<HardEvent::V_S>();
          const bool isFinished =
              HasFinish && !isSmall && finish.get_value(row);
          for (int64_t i = 0; i < k; ++i) {
            const auto record = sorted[asc::get_sort_len<T>(i)];
            const int32_t index =
                record.template reinterpret_as<int32_t>().get_value(1);
            dstValue.set_value(
                (row * valuePitch) + i,
                static_cast<T>(sign * static_cast<float>(record.get_value(0))));
            dstIndex.set_value((row * indexPitch) + i,
                               isFinished ? info.n : index);
          }
        }
      });
}

template <class T, bool IsInitIndex = false, bool HasFinish = false,
          bool IsReuseSrc = false, TopKMode Mode = TopKMode::TOPK_NORMAL>
ASC_BUILTIN void
TopK(const LocalTensor<T> &dstValue, const LocalTensor<int32_t> &dstIndex,
     const LocalTensor<T> &src, const LocalTensor<int32_t> &srcIndex,
     const LocalTensor<bool> &finish, int64_t k, const TopkTiling &tiling,
     const TopKInfo &info, bool isLargest = true) {
  AscendC::TopK<T, IsInitIndex, HasFinish, IsReuseSrc, Mode>(
      dstValue, dstIndex, src, srcIndex, finish, detail::OptionalScratch(), k,
      tiling, info, isLargest);
}

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_ADV_TOPK_H
