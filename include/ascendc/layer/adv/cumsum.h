//===- cumsum.h - Running sums along an axis ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_CUMSUM_H
#define ASC_ASCENDC_LAYER_ADV_CUMSUM_H

#include "../../../asc/adv/reduce.h"
#include "vendor_call.h"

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

template <class T, const CumSumConfig &Config = defaultCumSumConfig>
ASC_BUILTIN void
CumSum(const LocalTensor<T> &dst, const LocalTensor<T> &lastRow,
       const LocalTensor<T> &src,
       const detail::OptionalScratch &sharedTmpBuffer, const CumSumInfo &info) {
  asc::adv::cumsum<Config.isLastAxis>(
      dst, src, {info.outter, info.inner}, {lastRow, Config.outputLastRow},
      ASC_DETAIL_CALL(CumSum, sharedTmpBuffer,
                      detail::getCumSumScratch(info.outter, info.inner,
                                               sizeof(T), Config.isLastAxis)));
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
