//===- mmad.h - Matrix products on a cube core ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_CUBE_MMAD_H
#define ASC_CUBE_MMAD_H

#include "../abi/mmad.h"
#include "../detail/leftovers.h"
#include "../tensor.h"

namespace asc {
namespace detail {

/// The fifth value of an `MmadParams`, whose type tells its two forms apart.
struct FmOffset {
  constexpr FmOffset() = default;
  template <class T>
  constexpr FmOffset(T value)
      : value(value), isShortForm(std::is_same_v<T, bool>) {}
  constexpr operator int64_t() const { return value; }

  int64_t value = 0;
  bool isShortForm = false;
};

} // namespace detail

/// Braces take the fields in order, or the short form
/// `{m, n, k, unit_flag, cmatrix_source, cmatrix_init_val}`.
struct MmadParams {
  int64_t m = 0;
  int64_t n = 0;
  int64_t k = 0;
  /// An older way to say that `cmatrix_init_val` is false.
  int64_t is_bias = 0;
  /// The 910B ignores this and the next three.
  detail::FmOffset fm_offset = {};
  bool en_ssparse = fm_offset.isShortForm;
  bool en_winograd_a = false;
  bool en_winograd_b = false;
  /// 2 waits until `fixpipe` has read `dst`; 3 then also hands it to `fixpipe`.
  int64_t unit_flag = fm_offset.isShortForm ? is_bias : 0;
  /// Whether the sums start from the bias table rather than from `dst`.
  bool cmatrix_source = fm_offset.isShortForm && fm_offset != 0;
  /// Whether the sums start from zero, whatever the bias or the source.
  bool cmatrix_init_val = !fm_offset.isShortForm || en_ssparse;
  /// Whether the rows of a float `fm` are padded to 16 elements, not 8.
  bool k_direction_align = false;
};

namespace detail {

inline void checkUnitFlag(int64_t flag) {
  require(flag != 1, "bad argument: 'unit_flag' must be 0, 2 or 3");
}

template <class T, class U, class S, class V>
void mmad(const char *name, const LocalTensor<T> &dst, const LocalTensor<U> &fm,
          const LocalTensor<S> &filter, const LocalTensor<V> &bias,
          const MmadParams &params, bool isZero, asc_abi::MmadStart otherwise) {
  checkUnitFlag(params.unit_flag);
  if constexpr (std::is_same_v<U, int4b_t>)
    require(params.k % 2 == 0,
            "bad argument: 'mmad' of int4b_t needs an even 'k'");
  op(name, dst, fm, filter, bias, params.m, params.n, params.k,
     params.unit_flag, isZero ? asc_abi::MmadStart::Zero : otherwise,
     int64_t{params.k_direction_align && std::is_same_v<U, float>},
     int64_t{!registers.usesHf32 ? 0 : 1 + registers.hf32TransMode},
     int64_t{registers.isMmadRowMajor}, attr("type", elementType<U>));
}

template <class T, class U, class S>
void mmad(const char *name, const LocalTensor<T> &dst, const LocalTensor<U> &fm,
          const LocalTensor<S> &filter, const MmadParams &params) {
  const bool isZero = params.cmatrix_init_val &&
                      (params.fm_offset.isShortForm || params.is_bias == 0);
  const LocalTensor<T> table(Buffer{
      0, asc_abi::getInfo(asc_abi::Memory::BiasTable).bytes, 0, TPosition::C2});
  if (params.cmatrix_source)
    mmad(name, dst, fm, filter, table, params, isZero,
         asc_abi::MmadStart::Bias);
  else
    mmad(name, dst, fm, filter, dst, params, isZero, asc_abi::MmadStart::Sums);
}

} // namespace detail

/// Multiplies `fm` (m by k, Zz in L0A; flat if m is 1) by `filter` (k by n, Zn
/// in L0B), into `dst` (Nz in L0C).
template <class T, class U, class S>
ASC_BUILTIN void mmad(const LocalTensor<T> &dst, const LocalTensor<U> &fm,
                      const LocalTensor<S> &filter, const MmadParams &params) {
  detail::mmad("mmad", dst, fm, filter, params);
}

/// If `cmatrix_init_val` is false, each row of sums starts from `bias`, which
/// is in the bias table.
template <class T, class U, class S, class V>
ASC_BUILTIN void mmad(const LocalTensor<T> &dst, const LocalTensor<U> &fm,
                      const LocalTensor<S> &filter, const LocalTensor<V> &bias,
                      const MmadParams &params) {
  detail::require(bias.get_position() == TPosition::C2,
                  "bad argument: 'mmad' takes its bias at TPosition::C2");
  if constexpr (std::is_same_v<U, int4b_t>)
    detail::require(params.cmatrix_init_val || bias.get_phy_addr() == 0,
                    "'mmad' of int4b_t takes its bias only from "
                    "the start of the bias table");
  detail::mmad("mmad", dst, fm, filter, bias, params, params.cmatrix_init_val,
               asc_abi::MmadStart::Bias);
}

/// `mmad` with a `filter` from `load_data_with_sparse`, which holds two of each
/// four rows. `k` counts the columns of `fm`, whose rows are padded to 64.
template <class T, class U>
ASC_BUILTIN void
mmad_with_sparse(const LocalTensor<T> &dst, const LocalTensor<U> &fm,
                 const LocalTensor<U> &filter, const MmadParams &mmad_params) {
  detail::mmad("mmad_with_sparse", dst, fm, filter, mmad_params);
}

/// Whether `mmad` first rounds float operands to 11 bits of fraction.
ASC_BUILTIN void set_hf32_mode(bool hf32_mode) {
  detail::registers.usesHf32 = hf32_mode;
  detail::noteSetting(asc_abi::Setting::Hf32, hf32_mode);
}

/// Whether that rounding takes ties away from zero, rather than to even.
ASC_BUILTIN void set_hf32_trans_mode(bool trans_mode) {
  detail::registers.hf32TransMode = trans_mode;
}

/// Whether `mmad` makes its fractals row by row. This changes no result.
ASC_BUILTIN void set_mm_layout_transform(bool mm_layout_mode) {
  detail::registers.isMmadRowMajor = mm_layout_mode;
}

} // namespace asc

#endif // ASC_CUBE_MMAD_H
