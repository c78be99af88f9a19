//===- normalization.h - The norms of Ascend C ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// All work row by row and in `float`, so they take from a tiling just the
// shape, and the scratch that the vendor's code would use.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_NORMALIZATION_H
#define ASC_ASCENDC_LAYER_ADV_NORMALIZATION_H

#include "../../../asc/adv/rmsnorm.h"
#include "library_call.h"
#include "reduce_pattern.h"
#include "row_tilings.h"
#include "scratch_forms.h"

namespace AscendC {

struct LayerNormConfig {
  bool isNoBeta = false, isNoGamma = false, isOnlyOutput = false;
  bool isOutputRstd = true;
};

struct NormalizeConfig {
  ReducePattern reducePattern = ReducePattern::AR;
  int32_t aLength = -1;
  bool isNoBeta = false, isNoGamma = false, isOnlyOutput = false;
};

constexpr LayerNormConfig GetLayerNormNormalConfig() { return {}; }

constexpr NormalizeConfig GetNormalizeConfig(bool isNoBeta, bool isNoGamma) {
  return {ReducePattern::AR, -1, isNoBeta, isNoGamma, false};
}

inline constexpr LayerNormConfig LNCFG_NORM;
inline constexpr NormalizeConfig NLCFG_NORM,
    NLCFG_NOBETA = GetNormalizeConfig(true, false),
    NLCFG_NOGAMMA = GetNormalizeConfig(false, true),
    NLCFG_NOOPT = GetNormalizeConfig(true, true);

/// `aLength` rows of `rLength` elements.
struct LayerNormPara {
  uint32_t aLength, rLength, rLengthWithPadding;
};

struct NormalizePara {
  uint32_t aLength, rLength, rLengthWithPadding;
};

struct LayerNormGradShapeInfo {
  DataFormat dataFormat = DataFormat::ND;
};

namespace detail::norm {

using asc::detail::Chunk;
using asc::detail::convert;
using asc::detail::readAs;
using asc::detail::require;

/// The sum of `count` terms, which it overwrites.
template <class T>
T sumOf(const Tensor<T> &terms, int64_t count) {
  constexpr int64_t lanes = asc::detail::kRepeatFloats;
  if (count > lanes)
    asc::detail::addToLanes(terms, terms[lanes], count - lanes);
  asc::whole_reduce_sum(terms, terms, asc::detail::lesser(count, lanes), 1, 1,
                        1, DEFAULT_REPEAT_STRIDE);
  return terms.get_value(0);
}

inline float findRstd(float variance, float epsilon) {
  return 1 / __builtin_sqrtf(variance + epsilon);
}

template <class T>
float valueAt(const Tensor<T> &tensor, int64_t index) {
  return static_cast<float>(tensor.get_value(index));
}

struct Moments {
  float mean, variance;
};

/// Scratch for rows of floats: `x` holds the row at hand, and `work` what is
/// added to it, multiplied with it or summed.
template <class T>
class Row {
  static_assert(asc::detail::isHalfOrFloat<T>, "a norm takes half or float");

public:
  /// Rows have `width` elements, of which the first `columns` count.
  Row(const Tensor<uint8_t> &scratch, int64_t width, int64_t columns,
      int64_t slots = 2)
      : width(width), columns(columns),
        floats(asc::detail::privately(scratch.reinterpret_as<float>())) {
    require(columns > 0 && columns <= width,
            "the tiling or shape of this norm is empty, or has more columns "
            "than its padded rows");
    require(asc::detail::bytesOf<T>(width) % asc_abi::kBlockBytes == 0,
            "the rows of a norm must be a multiple of 32 bytes");
    require(floats.get_size() >= slots * width,
            "this norm has too little scratch for its shape");
    x = slot(0);
    work = slot(1);
  }

  Floats slot(int64_t index) const {
    return asc::detail::slice(floats, index * width, width);
  }

  void load(const Floats &to, const Tensor<T> &from, int64_t row) const {
    convert(to, from[row * width], RoundMode::CAST_NONE, width);
  }

  void store(const Tensor<T> &to, int64_t row, const Floats &from) const {
    convert(to[row * width], from, RoundMode::CAST_NONE, width);
  }

  /// `sum(terms * factor)`.
  float sum(const Floats &terms, float factor) const {
    asc::muls(work, terms, factor, columns);
    return sumOf(work, columns);
  }

  /// Subtracts its mean from `x`. `share` is the weight of one element.
  Moments centre(float share) const {
    const float mean = sum(x, share);
    asc::adds(x, x, -mean, width);
    asc::mul(work, x, x, columns);
    return {mean, sum(work, share)};
  }

  /// `x = x * rstd * gamma + beta`.
  template <bool HasGamma = true, bool HasBeta = true, class U>
  void scale(float rstd, const Tensor<U> &gamma, const Tensor<U> &beta,
             int64_t count) const {
    asc::muls(x, x, rstd, count);
    if constexpr (HasGamma)
      asc::mul(x, x, asFloats(gamma, count), count);
    if constexpr (HasBeta)
      asc::add(x, x, asFloats(beta, count), count);
  }

  /// `tensor`, or its conversion in `work`.
  template <class U>
  Floats asFloats(const Tensor<U> &tensor, int64_t count) const {
    return readAs<float>(tensor, {0, count, work.reinterpret_as<uint8_t>(), 0},
                         0);
  }

  int64_t width, columns;
  Floats x, work;

private:
  Floats floats;
};

template <class T>
void keep(const Tensor<T> &means, const Tensor<T> &variances, int64_t index,
          const Moments &moments) {
  means.set_value(index, static_cast<T>(moments.mean));
  variances.set_value(index, static_cast<T>(moments.variance));
}

/// The scratch of a norm of `rows` rows of `width` that keeps their moments.
/// The vendor's code takes a whole pass of the tiling.
template <class T, class Tiling>
int64_t getPassScratch(const Tiling &tiling, int64_t rows, int64_t width,
                       bool reusesSource) {
  const int64_t moments = sizeof(T) == 2 ? 2 * roundUp(rows, 8) : 0;
  return 4 * (moments + (getNormCopies(sizeof(T), reusesSource) *
                         greater(tiling.oneTmpSize, width)));
}

template <class T>
void rmsNorm(const Tensor<T> &dst, const Tensor<T> &src, const Tensor<T> &gamma,
             T epsilon, const RmsNormTiling &tiling,
             const OptionalScratch &given, bool isBasicBlock) {
  const int64_t width = tiling.hLength;
  const int64_t count = width * tiling.bLength * tiling.sLength;
  const int64_t copies = sizeof(T) == 2 ? 2 : 1;
  runCall(ASC_DETAIL_TEXTS(RmsNorm), given,
          4 * ((copies * tiling.mainBshLength) + tiling.mainBsLengthAlign),
          {result(dst, count), source(src, count, InPlace::Allowed),
           source(gamma, width)},
          [&](const Scratch &scratch) {
            asc::adv::rmsnorm(
                dst, src, gamma, epsilon,
                __builtin_bit_cast(asc::adv::RmsNormTiling, tiling), scratch,
                isBasicBlock);
          });
}

/// Normalises the rows of a `{B, S, H}` tiling, which `load(row, index)` makes
/// of `x` and `other`. The first `columns` count.
template <bool IsReuseSource, class T, class Tiling, class Load>
void layerNorm(const CallTexts &texts, const Tensor<T> &output,
               const Tensor<T> &means, const Tensor<T> &variances,
               const Tensor<T> &x, const Operand &other, const Tensor<T> &gamma,
               const Tensor<T> &beta, T epsilon, const Tiling &tiling,
               int64_t columns, const OptionalScratch &given, Load load) {
  constexpr bool reuses = IsReuseSource && sizeof(T) == 4;
  const int64_t rows = int64_t{tiling.bLength} * tiling.sLength,
                width = tiling.hLength;
  runCall(texts, given, getPassScratch<T>(tiling, rows, width, reuses),
          {result(output, rows * width), result(means, rows),
           result(variances, rows),
           source(x, rows * width, InPlace::Allowed).reusedIf(reuses), other,
           source(gamma, width), source(beta, width)},
          [&](const Scratch &scratch) {
            const Row<T> row(scratch, width, columns);
            for (int64_t i = 0; i < rows; ++i) {
              load(row, i);
              const Moments moments = row.centre(tiling.lastDimValueBack);
              row.scale(findRstd(moments.variance, static_cast<float>(epsilon)),
                        gamma, beta, row.width);
              row.store(output, i, row.x);
              keep(means, variances, i, moments);
            }
          });
}

/// Normalises `[A, R]`. `centre(row, index)` returns the variance. `means` and
/// `variances` are what it reads or writes.
template <const auto &Config, class T, class U, class Para, class Centre>
void normalise(const CallTexts &texts, const Tensor<T> &output,
               const Floats &rstds, const Operand &means,
               const Operand &variances, const Tensor<T> &x,
               const Tensor<U> &gamma, const Tensor<U> &beta, float epsilon,
               const Para &para, const OptionalScratch &given,
               const ScratchSize &size, Centre centre) {
  static_assert(Std::is_one_of_v<U, T, float>,
                "'gamma' and 'beta' are float, or of the data's type");
  static_assert(!Config.isOnlyOutput, "the 910B has no 'isOnlyOutput'");
  const int64_t count = int64_t{para.aLength} * para.rLengthWithPadding;
  runCallWithScalars(
      texts, given, size,
      {result(output, count), result(rstds, para.aLength), means, variances,
       source(x, count, InPlace::Unsupported),
       source(gamma, Config.isNoGamma ? 0 : para.rLength),
       source(beta, Config.isNoBeta ? 0 : para.rLength)},
      [&](const Scratch &scratch) {
        const Row<T> row(scratch, para.rLengthWithPadding, para.rLength);
        for (int64_t i = 0; i < para.aLength; ++i) {
          row.load(row.x, x, i);
          const float rstd = findRstd(centre(row, i), epsilon);
          row.template scale<!Config.isNoGamma, !Config.isNoBeta>(
              rstd, gamma, beta, row.columns);
          row.store(output, i, row.x);
          rstds.set_value(i, rstd);
        }
      });
}

template <class T>
void groupNorm(const Tensor<T> &output, const Tensor<T> &means,
               const Tensor<T> &variances, const Tensor<T> &x,
               const Tensor<T> &gamma, const Tensor<T> &beta, float epsilon,
               const GroupNormTiling &tiling, const Tensor<uint8_t> &scratch) {
  const Row<T> row(scratch, tiling.dhwAlignSize, tiling.dhwAlignSize);
  // A group's channels are padded one by one.
  const auto forEachChannel = [&](auto visit) {
    for (int64_t channel = 0; channel < tiling.d; ++channel)
      visit(channel, channel * tiling.hwAlignSize);
  };
  for (int64_t i = 0; i < int64_t{tiling.n} * tiling.g; ++i) {
    row.load(row.work, x, i);
    asc::duplicate(row.x, 0, row.width);
    forEachChannel([&](int64_t, int64_t at) {
      asc::muls(row.x[at], row.work[at], 1, tiling.hw);
    });
    const float mean = row.sum(row.x, tiling.factor);
    forEachChannel([&](int64_t, int64_t at) {
      asc::adds(row.x[at], row.x[at], -mean, tiling.hw);
    });
    asc::mul(row.work, row.x, row.x, row.width);
    const float variance = row.sum(row.work, tiling.factor);
    asc::muls(row.x, row.x, findRstd(variance, epsilon), row.width);
    const int64_t first = i % tiling.g * tiling.d;
    forEachChannel([&](int64_t channel, int64_t at) {
      const Floats part = row.x[at];
      asc::muls(part, part, valueAt(gamma, first + channel), tiling.hw);
      asc::adds(part, part, valueAt(beta, first + channel), tiling.hw);
    });
    row.store(output, i, row.x);
    keep(means, variances, i, {mean, variance});
  }
}

/// Normalises the columns of `[B, S * H]`; `gamma` and `beta` go by row.
template <class T>
void batchNorm(const Tensor<T> &output, const Tensor<T> &means,
               const Tensor<T> &variances, const Tensor<T> &x,
               const Tensor<T> &gamma, const Tensor<T> &beta, float epsilon,
               const BatchNormTiling &tiling, const Tensor<uint8_t> &scratch) {
  static_assert(asc::detail::isHalfOrFloat<T>, "a norm takes half or float");
  constexpr int64_t block = asc::detail::countOf<T>(asc_abi::kBlockBytes);
  const int64_t rows = tiling.originalBLength, width = tiling.meanVarSize;
  require(rows > 0 && width > 0, "the tiling of 'BatchNorm' is empty");
  asc::detail::forEachChunk<3, block>(width, scratch, [&](const Chunk &chunk) {
    const int64_t n = chunk.count;
    const Floats y = chunk.slot<float>(0), mean = chunk.slot<float>(1),
                 spread = chunk.slot<float>(2);
    const auto centre = [&](int64_t row) {
      asc::sub(y, readAs<float>(x[row * width], chunk, 0), mean, n);
    };
    asc::duplicate(mean, 0, n);
    asc::duplicate(spread, 0, n);
    for (int64_t row = 0; row < rows; ++row)
      asc::axpy(mean, readAs<float>(x[row * width], chunk, 0),
                tiling.firstDimValueBack, n);
    for (int64_t row = 0; row < rows; ++row) {
      centre(row);
      asc::mul(y, y, y, n);
      asc::axpy(spread, y, tiling.firstDimValueBack, n);
    }
    convert(means[chunk.first], mean, RoundMode::CAST_NONE, n);
    convert(variances[chunk.first], spread, RoundMode::CAST_NONE, n);
    asc::adds(spread, spread, epsilon, n);
    asc::sqrt(spread, spread, n);
    for (int64_t row = 0; row < rows; ++row) {
      centre(row);
      asc::div(y, y, spread, n);
      asc::muls(y, y, valueAt(gamma, row), n);
      asc::adds(y, y, valueAt(beta, row), n);
      convert(output[(row * width) + chunk.first], y, RoundMode::CAST_NONE, n);
    }
  });
}

template <class T>
void gradient(const Tensor<T> &pdX, const Tensor<T> &resForGamma,
              const Tensor<T> &dy, const Tensor<T> &x,
              const Tensor<T> &variances, const Tensor<T> &means,
              const Tensor<T> &gamma, float epsilon,
              const LayerNormGradTiling &tiling,
              const Tensor<uint8_t> &scratch) {
  const int64_t n = tiling.hLength;
  const Row<T> row(scratch, n, n, 3);
  const Floats g = row.slot(2);
  const auto share = __builtin_bit_cast(float, tiling.lastDimValueBack);
  for (int64_t i = 0; i < int64_t{tiling.bLength} * tiling.sLength; ++i) {
    const float rstd = findRstd(valueAt(variances, i), epsilon);
    row.load(g, dy, i);
    asc::mul(g, g, row.asFloats(gamma, n), n);
    row.load(row.x, x, i);
    asc::adds(row.x, row.x, -valueAt(means, i), n);

    asc::mul(row.work, g, row.x, n);
    const float pdVariance = row.sum(row.work, -0.5F * rstd * rstd * rstd);
    const float byVariance = pdVariance * share * row.sum(row.x, -2);
    const float pdMean = row.sum(g, -rstd) + byVariance;
    asc::muls(g, g, rstd, n);
    asc::axpy(g, row.x, 2 * share * pdVariance, n);
    asc::adds(g, g, pdMean * share, n);
    row.store(pdX, i, g);
    asc::muls(row.x, row.x, rstd, n);
    row.store(resForGamma, i, row.x);
  }
}

template <class T>
void weightGradients(const Tensor<T> &pdGamma, const Tensor<T> &pdBeta,
                     const Tensor<T> &resForGamma, const Tensor<T> &dy,
                     const LayerNormGradBetaTiling &tiling,
                     const Tensor<uint8_t> &scratch) {
  static_assert(asc::detail::isHalfOrFloat<T>, "a norm takes half or float");
  constexpr int64_t block = asc::detail::countOf<T>(asc_abi::kBlockBytes);
  constexpr int64_t slots = std::is_same_v<T, half> ? 4 : 2;
  const int64_t width = tiling.hLength;
  require(width > 0, "the tiling of 'LayerNormGradBeta' is empty");
  asc::detail::forEachChunk<slots, block>(
      width, scratch, [&](const Chunk &chunk) {
        const int64_t n = chunk.count;
        const Floats gamma = chunk.slot<float>(0), beta = chunk.slot<float>(1);
        asc::duplicate(gamma, 0, n);
        asc::duplicate(beta, 0, n);
        for (int64_t row = 0; row < tiling.bsLength; ++row) {
          const Floats term = readAs<float>(dy[row * width], chunk, 2);
          asc::add(beta, beta, term, n);
          asc::mul_add_dst(gamma, term,
                           readAs<float>(resForGamma[row * width], chunk, 3),
                           n);
        }
        convert(pdGamma[chunk.first], gamma, RoundMode::CAST_NONE, n);
        convert(pdBeta[chunk.first], beta, RoundMode::CAST_NONE, n);
      });
}

} // namespace detail::norm

#define ASC_MOMENTS_PARAMETERS                                                 \
  const LocalTensor<T> &output, const LocalTensor<T> &mean,                    \
      const LocalTensor<T> &variance, const LocalTensor<T> &x

// The first `LayerNorm` sums the padding too, and `DeepNorm` gives the variance
// where its page says the reciprocal deviation, both as the vendor's library.
#define ASC_NORMS(PARAMETER, SCRATCH)                                          \
  template <class T, bool IsBasicBlock = false>                                \
  ASC_BUILTIN void RmsNorm(                                                    \
      const LocalTensor<T> &dst, const LocalTensor<T> &src,                    \
      const LocalTensor<T> &gamma, PARAMETER PrimT<T> epsilon,                 \
      const RmsNormTiling &tiling) {                                           \
    detail::norm::rmsNorm(dst, src, gamma, epsilon, tiling, SCRATCH,           \
                          IsBasicBlock);                                       \
  }                                                                            \
  template <class T, bool IsReuseSource = false>                               \
  ASC_BUILTIN void LayerNorm(                                                  \
      ASC_MOMENTS_PARAMETERS, const LocalTensor<T> &gamma,                     \
      const LocalTensor<T> &beta, PARAMETER PrimT<T> epsilon,                  \
      const LayerNormTiling &tiling) {                                         \
    detail::norm::layerNorm<IsReuseSource>(                                    \
        ASC_DETAIL_TEXTS(LayerNorm), output, mean, variance, x,                \
        detail::source(x, 0), gamma, beta, epsilon, tiling, tiling.hLength,    \
        SCRATCH, [&](const detail::norm::Row<T> &row, int64_t i) {             \
          row.load(row.x, x, i);                                               \
        });                                                                    \
  }                                                                            \
  template <class T, bool IsReuseSource = false, bool IsBasicBlock = false>    \
  ASC_BUILTIN void DeepNorm(ASC_MOMENTS_PARAMETERS, const LocalTensor<T> &gx,  \
                            const LocalTensor<T> &beta,                        \
                            const LocalTensor<T> &gamma,                       \
                            PARAMETER PrimT<T> alpha, PrimT<T> epsilon,        \
                            const DeepNormTiling &tiling) {                    \
    const int64_t n = tiling.hLength;                                          \
    detail::norm::layerNorm<IsReuseSource>(                                    \
        ASC_DETAIL_TEXTS(DeepNorm), output, mean, variance, x,                 \
        detail::source(gx, n * tiling.bLength * tiling.sLength,                \
                       detail::InPlace::Allowed),                              \
        gamma, beta, epsilon, tiling, tiling.originalHLength, SCRATCH,         \
        [&](const detail::norm::Row<T> &row, int64_t i) {                      \
          asc::muls(row.x, row.asFloats(x[i * n], n),                          \
                    static_cast<float>(alpha), n);                             \
          asc::add(row.x, row.x, row.asFloats(gx[i * n], n), n);               \
        });                                                                    \
  }                                                                            \
  template <class U, class T, bool IsReuseSource = false,                      \
            const LayerNormConfig &Config = LNCFG_NORM>                        \
  ASC_BUILTIN void LayerNorm(                                                  \
      const LocalTensor<T> &output, const LocalTensor<float> &mean,            \
      const LocalTensor<float> &rstd, const LocalTensor<T> &x,                 \
      const LocalTensor<U> &gamma, const LocalTensor<U> &beta, float epsilon,  \
      PARAMETER const LayerNormPara &para, const LayerNormSeparateTiling &) {  \
    static_assert(Config.isOutputRstd, "the 910B needs 'isOutputRstd'");       \
    detail::norm::normalise<Config>(                                           \
        ASC_DETAIL_TEXTS(LayerNorm), output, rstd,                             \
        detail::result(mean, para.aLength), detail::source(mean, 0), x, gamma, \
        beta, epsilon, para, SCRATCH,                                          \
        detail::getRstdNormScratch(para.aLength, para.rLengthWithPadding,      \
                                   sizeof(U)),                                 \
        [&](const detail::norm::Row<T> &row, int64_t i) {                      \
          const auto moments =                                                 \
              row.centre(1 / static_cast<float>(para.rLength));                \
          mean.set_value(i, moments.mean);                                     \
          return moments.variance;                                             \
        });                                                                    \
  }                                                                            \
  template <class U, class T, bool IsReuseSource = false,                      \
            const NormalizeConfig &Config = NLCFG_NORM>                        \
  ASC_BUILTIN void Normalize(                                                  \
      const LocalTensor<T> &output, const LocalTensor<float> &rstd,            \
      const LocalTensor<float> &mean, const LocalTensor<float> &variance,      \
      const LocalTensor<T> &x, const LocalTensor<U> &gamma,                    \
      const LocalTensor<U> &beta, PARAMETER float epsilon,                     \
      const NormalizePara &para) {                                             \
    static_assert(Config.reducePattern == ReducePattern::AR,                   \
                  "'Normalize' reduces only the last axis");                   \
    const auto moments = [&](const detail::Floats &values) {                   \
      return detail::source(values, para.aLength,                              \
                            detail::InPlace::Unsupported)                      \
          .replacedBy(1);                                                      \
    };                                                                         \
    detail::norm::normalise<Config>(                                           \
        ASC_DETAIL_TEXTS(Normalize), output, rstd, moments(mean),              \
        moments(variance), x, gamma, beta, epsilon, para, SCRATCH,             \
        detail::getNormalizeScratch(para.aLength, para.rLengthWithPadding,     \
                                    sizeof(U)),                                \
        [&](const detail::norm::Row<T> &row, int64_t i) {                      \
          asc::adds(row.x, row.x, -mean.get_value(i), row.columns);            \
          return variance.get_value(i);                                        \
        });                                                                    \
  }                                                                            \
  template <class T, bool IsReuseSource = false>                               \
  ASC_BUILTIN void GroupNorm(                                                  \
      ASC_MOMENTS_PARAMETERS, const LocalTensor<T> &gamma,                     \
      const LocalTensor<T> &beta, PARAMETER PrimT<T> epsilon,                  \
      const GroupNormTiling &tiling) {                                         \
    using namespace detail;                                                    \
    constexpr bool reuses = IsReuseSource && sizeof(T) == 4;                   \
    const int64_t rows = int64_t{tiling.n} * tiling.g,                         \
                  count = rows * tiling.dhwAlignSize;                          \
    runCall(                                                                   \
        ASC_DETAIL_TEXTS(GroupNorm), SCRATCH,                                  \
        norm::getPassScratch<T>(tiling, rows, tiling.dhwAlignSize, reuses),    \
        {result(output, count), result(mean, rows), result(variance, rows),    \
         source(x, count, InPlace::Allowed).reusedIf(reuses),                  \
         source(gamma, tiling.c), source(beta, tiling.c)},                     \
        [&](const Scratch &owned) {                                            \
          norm::groupNorm(output, mean, variance, x, gamma, beta,              \
                          static_cast<float>(epsilon), tiling, owned);         \
        });                                                                    \
  }                                                                            \
  template <class T, bool IsReuseSource = false, bool IsBasicBlock = false>    \
  ASC_BUILTIN void BatchNorm(                                                  \
      ASC_MOMENTS_PARAMETERS, const LocalTensor<T> &gamma,                     \
      const LocalTensor<T> &beta, PARAMETER PrimT<T> epsilon,                  \
      const BatchNormTiling &tiling) {                                         \
    using namespace detail;                                                    \
    const int64_t rows = tiling.originalBLength, width = tiling.meanVarSize;   \
    const ScratchSize size =                                                   \
        getBatchNormScratch(rows, width, sizeof(T), IsBasicBlock);             \
    runCallWithScalars(                                                        \
        ASC_DETAIL_TEXTS(BatchNorm), SCRATCH,                                  \
        {size.least, Std::min(size.most, 4 * int64_t{tiling.tmpBufSize})},     \
        {result(output, rows * width), result(mean, width),                    \
         result(variance, width), source(x, rows * width, InPlace::Allowed),   \
         source(gamma, rows), source(beta, rows)},                             \
        [&](const Scratch &owned) {                                            \
          norm::batchNorm(output, mean, variance, x, gamma, beta,              \
                          static_cast<float>(epsilon), tiling, owned);         \
        });                                                                    \
  }                                                                            \
  template <class T, bool IsReuseSource = false>                               \
  ASC_BUILTIN void LayerNormGrad(                                              \
      const LocalTensor<T> &pdX, const LocalTensor<T> &resForGamma,            \
      const LocalTensor<T> &dy, const LocalTensor<T> &x,                       \
      const LocalTensor<T> &variance, const LocalTensor<T> &mean,              \
      const LocalTensor<T> &gamma, PARAMETER PrimT<T> epsilon,                 \
      const LayerNormGradTiling &tiling,                                       \
      const LayerNormGradShapeInfo &shapeInfo = {}) {                          \
    asc::detail::require(shapeInfo.dataFormat == DataFormat::ND,               \
                         "'LayerNormGrad' takes only ND");                     \
    using namespace detail;                                                    \
    constexpr bool reuses = IsReuseSource && sizeof(T) == 4;                   \
    const int64_t rows = int64_t{tiling.bLength} * tiling.sLength,             \
                  width = tiling.hLength;                                      \
    const int64_t pass = 4 * getNormGradCopies(sizeof(T), reuses) *            \
                         greater(tiling.oneCalSize, width);                    \
    const auto data = [&](const Tensor<T> &values) {                           \
      return source(values, rows * width, InPlace::Allowed)                    \
          .replacedBy(Operand::kAnyResult)                                     \
          .reusedIf(reuses);                                                   \
    };                                                                         \
    runCallWithScalars(                                                        \
        ASC_DETAIL_TEXTS(LayerNormGrad), SCRATCH,                              \
        {Std::min(pass,                                                        \
                  getNormGradScratch(rows, width, sizeof(T), reuses).least),   \
         pass},                                                                \
        {result(pdX, rows * width), result(resForGamma, rows * width),         \
         data(dy), data(x), source(variance, rows), source(mean, rows),        \
         source(gamma, width)},                                                \
        [&](const Scratch &owned) {                                            \
          norm::gradient(pdX, resForGamma, dy, x, variance, mean, gamma,       \
                         static_cast<float>(epsilon), tiling, owned);          \
        });                                                                    \
  }                                                                            \
  template <class T, bool IsReuseSource = false>                               \
  ASC_BUILTIN void LayerNormGradBeta(                                          \
      const LocalTensor<T> &pdGamma, const LocalTensor<T> &pdBeta,             \
      const LocalTensor<T> &resForGamma, const LocalTensor<T> &dy,             \
      PARAMETER const LayerNormGradBetaTiling &tiling) {                       \
    using namespace detail;                                                    \
    const int64_t width = tiling.hLength, count = width * tiling.bsLength;     \
    const auto data = [&](const Tensor<T> &values) {                           \
      return source(values, count, InPlace::Allowed)                           \
          .replacedBy(Operand::kAnyResult);                                    \
    };                                                                         \
    const ScratchSize size =                                                   \
        getNormGradBetaScratch(tiling.bsLength, width, sizeof(T));             \
    runCall(ASC_DETAIL_TEXTS(LayerNormGradBeta), SCRATCH,                      \
            {size.least,                                                       \
             Std::min(size.most, 4 * int64_t{tiling.stackBufferSize})},        \
            {result(pdGamma, width), result(pdBeta, width),                    \
             data(resForGamma).reusedIf(IsReuseSource && sizeof(T) == 4),      \
             data(dy)},                                                        \
            [&](const Scratch &owned) {                                        \
              norm::weightGradients(pdGamma, pdBeta, resForGamma, dy, tiling,  \
                                    owned);                                    \
            });                                                                \
  }

ASC_DETAIL_BOTH_FORMS(ASC_NORMS)

#undef ASC_MOMENTS_PARAMETERS
#undef ASC_NORMS

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_ADV_NORMALIZATION_H
