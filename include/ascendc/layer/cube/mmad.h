//===- mmad.h - Mmad and its modes ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_CUBE_MMAD_H
#define ASC_ASCENDC_LAYER_CUBE_MMAD_H

#include "../../../asc/cube/mmad.h"
#include "../tensor.h"

namespace AscendC {

struct MmadParams {
  constexpr MmadParams() = default;
  constexpr MmadParams(detail::Wide m, detail::Wide n, detail::Wide k,
                       detail::Wide unitFlag, bool cmatrixSource,
                       bool cmatrixInitVal)
      : m(m), n(n), k(k), unitFlag(unitFlag), cmatrixSource(cmatrixSource),
        cmatrixInitVal(cmatrixInitVal) {}
  constexpr MmadParams(detail::Wide m, detail::Wide n, detail::Wide k,
                       bool isBias, detail::Wide fmOffset, bool enSsparse,
                       bool enWinogradA, bool enWinogradB)
      : m(m), n(n), k(k), isBias(isBias), fmOffset(fmOffset),
        enSsparse(enSsparse), enWinogradA(enWinogradA),
        enWinogradB(enWinogradB) {}

  constexpr asc::MmadParams toAsc() const {
    asc::MmadParams params = {m, n, k, isBias};
    params.unit_flag = unitFlag;
    params.cmatrix_source = cmatrixSource;
    params.cmatrix_init_val = cmatrixInitVal;
    params.k_direction_align = kDirectionAlign;
    return params;
  }

  int64_t m = 0, n = 0, k = 0, unitFlag = 0;
  bool cmatrixSource = false, cmatrixInitVal = true, kDirectionAlign = false;
  bool isBias = false;
  /// The 910B reads none of these.
  int64_t fmOffset = 0;
  bool enSsparse = false, enWinogradA = false, enWinogradB = false;
};

template <class T, class U, class S>
ASC_BUILTIN void Mmad(const LocalTensor<T> &dst, const LocalTensor<U> &fm,
                      const LocalTensor<S> &filter, const MmadParams &params) {
  asc::mmad(dst, fm, filter, params.toAsc());
}

/// A `bias` in L0C stands for the sums that `dst` holds.
template <class T, class U, class S, class V>
ASC_BUILTIN void Mmad(const LocalTensor<T> &dst, const LocalTensor<U> &fm,
                      const LocalTensor<S> &filter, const LocalTensor<V> &bias,
                      const MmadParams &params) {
  if (bias.get_position() != TPosition::CO1)
    return asc::mmad(dst, fm, filter, bias, params.toAsc());
  asc::detail::require(params.cmatrixInitVal ||
                           bias.get_phy_addr() == dst.get_phy_addr(),
                       "bad argument: a bias in L0C must be 'dst' itself");
  MmadParams fromSums = params;
  fromSums.cmatrixSource = fromSums.isBias = false;
  Mmad(dst, fm, filter, fromSums);
}

template <class T = int32_t, class U = int8_t>
ASC_BUILTIN void
MmadWithSparse(const LocalTensor<T> &dst, const LocalTensor<U> &fm,
               const LocalTensor<U> &filter, const MmadParams &params) {
  MmadParams heeded = params;
  heeded.isBias = false;
  asc::mmad_with_sparse(dst, fm, filter, heeded.toAsc());
}

enum class HF32Mode { ENABLE, DISABLE };
enum class HF32TransMode { NEAREST_ZERO, NEAREST_EVEN };

ASC_BUILTIN void SetHF32Mode(bool hf32Mode) { asc::set_hf32_mode(hf32Mode); }

ASC_BUILTIN void SetHF32Mode(HF32Mode mode) {
  asc::set_hf32_mode(mode == HF32Mode::ENABLE);
}

ASC_BUILTIN void SetHF32TransMode(bool hf32TransMode) {
  asc::set_hf32_trans_mode(hf32TransMode);
}

ASC_BUILTIN void SetHF32TransMode(HF32TransMode mode) {
  asc::set_hf32_trans_mode(mode == HF32TransMode::NEAREST_ZERO);
}

ASC_BUILTIN void SetMMLayoutTransform(bool mmLayoutMode) {
  asc::set_mm_layout_transform(mmLayoutMode);
}

ASC_BUILTIN void SetMMRowMajor() { asc::set_mm_layout_transform(true); }
ASC_BUILTIN void SetMMColumnMajor() { asc::set_mm_layout_transform(false); }

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_CUBE_MMAD_H
