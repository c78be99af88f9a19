//===- softmax_rows.h - The steps that the softmax family shares ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_SOFTMAX_ROWS_H
#define ASC_ASCENDC_LAYER_ADV_SOFTMAX_ROWS_H

#include "../../../asc/adv/softmax.h"
#include "library_call.h"
#include "row_tilings.h"

namespace AscendC {

enum class SoftmaxMode { SOFTMAX_NORMAL, SOFTMAX_OUTPUT_WITHOUT_BRC };

struct SoftmaxConfig {
  constexpr SoftmaxConfig(bool isCheckTiling, uint32_t oriSrcM = 0,
                          uint32_t oriSrcK = 0,
                          SoftmaxMode mode = SoftmaxMode::SOFTMAX_NORMAL)
      : isCheckTiling(isCheckTiling), oriSrcM(oriSrcM), oriSrcK(oriSrcK),
        mode(mode) {}

  bool isCheckTiling;
  uint32_t oriSrcM, oriSrcK;
  SoftmaxMode mode;
};

inline constexpr SoftmaxConfig SOFTMAX_DEFAULT_CFG = {true};

/// The padded shape and the original one. Zeros stand for the source's own.
struct SoftMaxShapeInfo {
  uint32_t srcM = 0, srcK = 0, oriSrcM = 0, oriSrcK = 0;
};

namespace detail::softmax {

using asc::detail::kBlockFloats;
using asc::detail::kRepeatFloats;
using asc::detail::require;

template <const SoftmaxConfig &Config = SOFTMAX_DEFAULT_CFG, class T>
SoftMaxShapeInfo findShape(const Tensor<T> &src, SoftMaxShapeInfo shape) {
  const asc::ShapeInfo own = src.get_shape_info();
  const bool isGiven = shape.srcM != 0 && shape.srcK != 0;
  require(isGiven || own.rank() > 0,
          "a softmax needs a 'SoftMaxShapeInfo', or a source with a shape from "
          "'SetShapeInfo'");
  if (!isGiven) {
    using asc::detail::leadingSize;
    const int64_t last = own.rank() - 1, originalLast = own.original_rank() - 1;
    constexpr int64_t axes = K_MAX_DIM - 1;
    shape = {static_cast<uint32_t>(leadingSize(own, last, false)),
             static_cast<uint32_t>(own.shape(last & axes)),
             static_cast<uint32_t>(leadingSize(own, originalLast, true)),
             static_cast<uint32_t>(own.original_shape(originalLast & axes))};
  }
  if constexpr (Config.oriSrcM != 0 && Config.oriSrcK != 0)
    shape.oriSrcK = Config.oriSrcK;
  return shape;
}

/// With the tiling of its shape, the device computes the padded rows too.
inline SoftMaxShapeInfo tiled(SoftMaxShapeInfo shape,
                              const SoftMaxTiling &tiling) {
  if (tiling.srcM == shape.srcM && tiling.srcK == shape.srcK)
    shape.oriSrcM = shape.srcM;
  return shape;
}

/// The scratch of a call whose host functions count `rowFloats` for each row.
/// With the tiling of its shape, the vendor's code takes a pass at a time, of
/// which it keeps `half` as floats. With another, it takes what fits.
template <class T, class Tiling>
ScratchSize getScratch(const SoftMaxShapeInfo &shape, const Tiling &tiling,
                       int64_t rowFloats) {
  const bool applies = tiling.srcM == shape.srcM && tiling.srcK == shape.srcK;
  const int64_t pass = applies ? tiling.splitM : 0;
  return {4 * greater(rowFloats, sizeof(T) == 2 ? pass * shape.srcK : 0),
          4 * rowFloats * (applies ? pass : shape.srcM)};
}

inline int64_t countOf(const SoftMaxShapeInfo &shape) {
  return int64_t{shape.srcM} * shape.srcK;
}

template <class T>
Tensor<T> shaped(Tensor<T> tensor, const SoftMaxShapeInfo &shape) {
  tensor.set_shape_info(
      asc::ShapeInfo({shape.srcM, shape.srcK}, {shape.oriSrcM, shape.oriSrcK}));
  return tensor;
}

/// A value for each row: 32 bytes of it, or if `IsPacked` just one.
template <class S, bool IsPacked = false>
struct RowValues {
  static_assert(asc::detail::isHalfOrFloat<S>,
                "the maxima and sums of a softmax are half or float");
  static constexpr int64_t kStep =
      IsPacked ? 1 : asc::detail::countOf<S>(asc_abi::kBlockBytes);

  float operator[](int64_t row) const {
    return static_cast<float>(tensor.get_value(row * kStep));
  }

  Operand asResult(int64_t rows) const { return result(tensor, rows * kStep); }
  /// The result at `index` may replace them.
  Operand asSource(int64_t rows, int index) const {
    return source(tensor, rows * kStep, InPlace::Allowed).replacedBy(index);
  }

  Tensor<S> tensor;
};

/// Works on each row in `float`, with the scratch and the order of sums of
/// `asc::adv::softmax`.
template <class T>
class Rows : asc::detail::Softmax<T, float> {
  static_assert(asc::detail::isHalfOrFloat<T>, "a softmax takes half or float");
  using Base = asc::detail::Softmax<T, float>;
  using Base::result, Base::work;

public:
  using Base::columns, Base::copy, Base::forEachPiece, Base::isCopied,
      Base::rows, Base::width;

  Rows(const Tensor<T> &dst, const Tensor<T> &src,
       const SoftMaxShapeInfo &shape, const Tensor<uint8_t> &scratch, bool nz,
       int64_t workFloats = kRepeatFloats)
      : Base(dst, shaped(src, shape), {}, scratch, false, nz, workFloats) {}

  /// Lets `compute(row, out, in)` make each row of `dst`. `out` may be `in`.
  template <class Compute>
  void transform(Compute compute) const {
    using asc::detail::convert, asc::detail::slice;
    for (int64_t row = 0; row < rows; ++row) {
      Floats in = copy, out = copy;
      if (isCopied()) {
        forEachPiece(row, [&](int64_t column, int64_t at, int64_t count) {
          convert(copy[column], this->src[at], RoundMode::CAST_NONE, count);
        });
      } else {
        const int64_t at = row * width;
        in = slice(this->src, at, width).template reinterpret_as<float>();
        out = slice(this->dst, at, width).template reinterpret_as<float>();
      }
      compute(row, out, in);
      if (isCopied())
        forEachPiece(row, [&](int64_t column, int64_t at, int64_t count) {
          convert(this->dst[at], copy[column], RoundMode::CAST_ROUND, count);
        });
    }
  }

  float maximum(const Floats &row) const {
    this->findMaximum(row);
    return result.get_value(0);
  }

  float sum(const Floats &row) const {
    this->findSum(row);
    return result.get_value(0);
  }

  /// The means that `SoftmaxFlashV3` takes for a row's eighths. Only up to 512
  /// columns are they that; the rest are dealt out in turn.
  Floats partialMeans(const Floats &row) const {
    constexpr int64_t first = kBlockFloats * kRepeatFloats;
    asc::set_mask_norm();
    asc::block_reduce_sum(work, row, kBlockFloats, kRepeatFloats, 1, 1, 8);
    if (columns > first)
      asc::detail::addToLanes(work, row[first], columns - first);
    asc::block_reduce_sum(result, work, 1, kRepeatFloats, 1, 1, 8);
    const int64_t part = columns / kBlockFloats;
    asc::muls(result, result, 1 / static_cast<float>(part), kBlockFloats);
    return result;
  }

  float meanOfEight(const Floats &values) const {
    asc::whole_reduce_sum(work, values, kBlockFloats, 1, 1, 1, 8);
    return work.get_value(0) / kBlockFloats;
  }

  /// `out = exp(in - shift)`.
  void exponentiate(const Floats &out, const Floats &in, float shift) const {
    asc::adds(out, in, -shift, width);
    asc::exp(out, out, width);
  }

  void divide(const Floats &row, float divisor) const {
    asc::duplicate(result, divisor, kBlockFloats);
    this->applyResult("div", row, row);
  }

  /// By the vector unit, like `exp`: a comparison of scalars would be a branch
  /// on the garbage of padded rows.
  float greater(float a, float b) const {
    asc::duplicate(result, a, 1);
    asc::maxs(result, result, b, 1);
    return result.get_value(0);
  }

  float exp(float x) const {
    asc::duplicate(result, x, 1);
    asc::exp(result, result, 1);
    return result.get_value(0);
  }

  template <class S, bool IsPacked>
  void keep(const RowValues<S, IsPacked> &values, int64_t row,
            float value) const {
    if constexpr (IsPacked)
      values.tensor.set_value(row, round<S>(value));
    else
      asc::duplicate(values.tensor[row * values.kStep], round<S>(value),
                     values.kStep);
  }

private:
  /// Ties go away from zero.
  template <class S>
  S round(float value) const {
    if constexpr (std::is_same_v<S, float>) {
      return value;
    } else {
      const Tensor<S> rounded = work.template reinterpret_as<S>();
      asc::duplicate(result, value, 1);
      asc::cast(rounded, result, RoundMode::CAST_ROUND, 1);
      return rounded.get_value(0);
    }
  }
};

} // namespace detail::softmax
} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_ADV_SOFTMAX_ROWS_H
