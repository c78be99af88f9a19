//===- cumsum.h - Running sums along an axis ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_CUMSUM_H
#define ASC_ASCENDC_LAYER_ADV_CUMSUM_H

#include "library_call.h"

namespace AscendC {

/// The 910B always sums in order.
enum class CumSumAlgorithm {
  CUMSUM_ALGORITHM_LINEBYLINE,
  CUMSUM_ALGORITHM_SKLANSKY
};

struct CumSumConfig {
  bool isLastAxis = true;
  bool isReuseSource = false;
  bool outputLastRow = false;
  CumSumAlgorithm algorithm = CumSumAlgorithm::CUMSUM_ALGORITHM_LINEBYLINE;
};

struct CumSumInfo {
  uint32_t outter = 0;
  uint32_t inner = 0;
};

inline constexpr CumSumConfig defaultCumSumConfig = {true, false, true};

namespace detail {

template <class T>
void sumAlongRows(const asc::LocalTensor<T> &dst,
                  const asc::LocalTensor<T> &src, int64_t rows,
                  int64_t columns) {
  handOver<HardEvent::V_S>();
  for (int64_t row = 0; row < rows; ++row) {
    float sum = -0.0f;
    for (int64_t i = row * columns; i < (row + 1) * columns; ++i) {
      sum += static_cast<float>(src.get_value(i));
      dst.set_value(i, static_cast<T>(sum));
    }
  }
}

template <class T>
void sumAlongColumns(const asc::LocalTensor<T> &dst,
                     const asc::LocalTensor<T> &src, int64_t rows,
                     int64_t columns, const Scratch &scratch) {
  using namespace asc::detail;
  if (std::is_same_v<T, float> || rows == 1) {
    asc::adds(dst, src, 0, columns);
    for (int64_t at = columns; at < rows * columns; at += columns)
      asc::add(dst[at], dst[at - columns], src[at], columns);
    return;
  }
  forEachChunk<2, kPerBlock<T>>(columns, scratch, [&](const Chunk &chunk) {
    const auto sum = chunk.slot<float>(0);
    asc::duplicate(sum, 0, chunk.count);
    for (int64_t row = 0; row < rows; ++row) {
      asc::add(sum, sum, readAs<float>(src[row * columns], chunk, 1),
               chunk.count);
      asc::detail::convert(dst[(row * columns) + chunk.first], sum,
                           RoundMode::CAST_NONE, chunk.count);
    }
  });
}

} // namespace detail

/// The sums are kept in `float`.
template <class T, const CumSumConfig &Config = defaultCumSumConfig>
ASC_BUILTIN void
CumSum(const LocalTensor<T> &dst, const LocalTensor<T> &lastRow,
       const LocalTensor<T> &src,
       const detail::OptionalScratch &sharedTmpBuffer, const CumSumInfo &info) {
  static_assert(asc::detail::isHalfOrFloat<T>, "'CumSum' takes half or float");
  const int64_t rows = info.outter, columns = info.inner;
  asc::detail::require((rows > 0) & (columns % detail::kPerBlock<T> == 0),
                       "'CumSum' needs a row, and rows of whole blocks");
  const int64_t count = rows * columns;
  detail::runCall(
      ASC_DETAIL_TEXTS(CumSum), sharedTmpBuffer,
      detail::getCumSumScratch(rows, columns, sizeof(T), Config.isLastAxis),
      {detail::result(dst, count),
       detail::result(lastRow, Config.outputLastRow ? columns : 0),
       detail::source(src, count, detail::InPlace::Allowed)},
      [&](const detail::Scratch &scratch) {
        if constexpr (Config.isLastAxis)
          detail::sumAlongRows(dst, src, rows, columns);
        else
          detail::sumAlongColumns(dst, src, rows, columns, scratch);
        if constexpr (Config.outputLastRow)
          asc::adds(lastRow, dst[(rows - 1) * columns], 0, columns);
      });
}

template <class T, const CumSumConfig &Config = defaultCumSumConfig>
ASC_BUILTIN void CumSum(const LocalTensor<T> &dst,
                        const LocalTensor<T> &lastRow,
                        const LocalTensor<T> &src, const CumSumInfo &info) {
  AscendC::CumSum<T, Config>(dst, lastRow, src, detail::OptionalScratch(),
                             info);
}

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_ADV_CUMSUM_H
