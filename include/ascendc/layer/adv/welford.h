//===- welford.h - Mean and variance of a row that comes in pieces --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_WELFORD_H
#define ASC_ASCENDC_LAYER_ADV_WELFORD_H

#include "normalization.h"

namespace AscendC {

struct WelfordUpdateConfig {
  constexpr WelfordUpdateConfig(bool isInplace) : isInplace(isInplace) {}

  /// Whether the lanes past `abComputeLength` are copied to the outputs.
  bool isInplace;
};

inline constexpr WelfordUpdateConfig WFUPDATE_DEFAULT_CFG = {false};

struct WelfordUpdateParam {
  uint32_t rnLength, abLength, abComputeLength;
  /// The reciprocal of the number of pieces, with this one.
  float nRec;
};

/// Each of `abLength` lanes has seen `rnLength` elements. With a tail, the
/// first `headCountLength` have seen `headCount`, and the others `tailCount`.
struct WelfordFinalizePara {
  uint32_t rnLength, abLength;
  uint32_t headCount, headCountLength, tailCount, tailCountLength;
  /// The reciprocals of `abLength` and of the number of elements.
  float abRec, rRec;
};

namespace detail::norm {

template <bool IsInplace, class T>
void welfordUpdate(const Floats &means, const Floats &squares,
                   const Floats &inMeans, const Floats &inSquares,
                   const Tensor<T> &x, const WelfordUpdateParam &para,
                   const Tensor<uint8_t> &scratch) {
  static_assert(asc::detail::isHalfOrFloat<T>,
                "'WelfordUpdate' takes half or float");
  const int64_t count = para.abComputeLength;
  require(para.rnLength == 1 && count <= para.abLength,
          "'WelfordUpdate' needs an 'rnLength' of 1, and an 'abComputeLength' "
          "up to 'abLength'");
  if (IsInplace && count < para.abLength) {
    const int64_t first = count & -asc::detail::kBlockFloats;
    asc::muls(means[first], inMeans[first], 1, para.abLength - first);
    asc::muls(squares[first], inSquares[first], 1, para.abLength - first);
  }
  asc::detail::forEachChunk<3, 16>(count, scratch, [&](const Chunk &chunk) {
    const int64_t at = chunk.first, n = chunk.count;
    const Floats before = chunk.slot<float>(0), after = chunk.slot<float>(1),
                 value = readAs<float>(x, chunk, 2);
    asc::sub(before, value, inMeans[at], n);
    asc::muls(after, before, para.nRec, n);
    asc::add(means[at], after, inMeans[at], n);
    asc::sub(after, value, means[at], n);
    asc::mul(after, before, after, n);
    asc::add(squares[at], after, inSquares[at], n);
  });
}

/// `weigh(weights, chunk)` gives the number of elements that each lane has
/// seen.
template <class Weigh>
void mergeLanes(const Floats &outMean, const Floats &outVariance,
                const Floats &means, const Floats &squares,
                const WelfordFinalizePara &para, bool isEven,
                const Tensor<uint8_t> &scratch, Weigh weigh) {
  // The sum of what `term(terms, weights, chunk)` makes, times `factor`.
  const auto sum = [&](float factor, auto term) {
    float total = 0;
    asc::detail::forEachChunk<2>(
        para.abLength, scratch, [&](const auto &chunk) {
          const Floats terms = chunk.template slot<float>(0),
                       weights = chunk.template slot<float>(1);
          weigh(weights, chunk);
          term(terms, weights, chunk.first, chunk.count);
          asc::muls(terms, terms, factor, chunk.count);
          total += sumOf(terms, chunk.count);
        });
    return total;
  };
  const float mean =
      sum(isEven ? para.abRec : para.rRec,
          [&](const auto &terms, const auto &weights, int64_t at, int64_t n) {
            if (isEven)
              asc::muls(terms, means[at], 1, n);
            else
              asc::mul(terms, means[at], weights, n);
          });
  const float variance =
      sum(para.rRec,
          [&](const auto &terms, const auto &weights, int64_t at, int64_t n) {
            asc::adds(terms, means[at], -mean, n);
            asc::mul(terms, terms, terms, n);
            asc::mul(terms, terms, weights, n);
            asc::add(terms, terms, squares[at], n);
          });
  // Each result is followed by zeros up to 32 bytes.
  asc::duplicate(outMean, 0, asc::detail::kBlockFloats);
  asc::duplicate(outVariance, 0, asc::detail::kBlockFloats);
  keep(outMean, outVariance, 0, {mean, variance});
}

/// `mergeLanes` as a call. `counts` is empty unless `weigh` reads it.
template <class Weigh>
void welfordFinalize(const Floats &outMean, const Floats &outVariance,
                     const Floats &means, const Floats &squares,
                     const Tensor<int32_t> &counts,
                     const WelfordFinalizePara &para, bool isEven,
                     const OptionalScratch &given, Weigh weigh) {
  const auto lanes = [&](const auto &values) {
    return source(values, asc::detail::lesser(values.get_size(), para.abLength),
                  InPlace::Unsupported)
        .replacedBy(Operand::kAnyResult);
  };
  runCall(ASC_DETAIL_TEXTS(WelfordFinalize), given,
          getWelfordFinalizeScratch(para.abLength),
          {result(outMean, asc::detail::kBlockFloats),
           result(outVariance, asc::detail::kBlockFloats), lanes(means),
           lanes(squares), lanes(counts)},
          [&](const Scratch &scratch) {
            mergeLanes(outMean, outVariance, means, squares, para, isEven,
                       scratch, weigh);
          });
}

} // namespace detail::norm

#define ASC_WELFORD_PARAMETERS                                                 \
  const LocalTensor<float> &mean, const LocalTensor<float> &variance,          \
      const LocalTensor<float> &inMean, const LocalTensor<float> &inVariance

#define ASC_WELFORD(PARAMETER, SCRATCH)                                        \
  template <class T, class U = float, bool IsReuseSource = false,              \
            const WelfordUpdateConfig &Config = WFUPDATE_DEFAULT_CFG>          \
  ASC_BUILTIN void WelfordUpdate(ASC_WELFORD_PARAMETERS,                       \
                                 const LocalTensor<T> &x,                      \
                                 PARAMETER const WelfordUpdateParam &para) {   \
    using namespace detail;                                                    \
    constexpr bool reuses = IsReuseSource && sizeof(T) == 4;                   \
    constexpr InPlace inPlace =                                                \
        Config.isInplace ? InPlace::Allowed : InPlace::Unsupported;            \
    const int64_t count = para.abComputeLength,                                \
                  kept = Config.isInplace ? para.abLength : count;             \
    runCall(ASC_DETAIL_TEXTS(WelfordUpdate), SCRATCH,                          \
            getWelfordUpdateScratch(count, sizeof(T), reuses),                 \
            {result(mean, kept), result(variance, kept),                       \
             source(inMean, kept, inPlace),                                    \
             source(inVariance, kept, inPlace).replacedBy(1),                  \
             source(x, count).reusedIf(reuses)},                               \
            [&](const Scratch &owned) {                                        \
              norm::welfordUpdate<Config.isInplace>(                           \
                  mean, variance, inMean, inVariance, x, para, owned);         \
            });                                                                \
  }                                                                            \
  template <bool IsReuseSource = false>                                        \
  ASC_BUILTIN void WelfordFinalize(                                            \
      ASC_WELFORD_PARAMETERS, const LocalTensor<int32_t> &counts,              \
      PARAMETER const WelfordFinalizePara &para) {                             \
    detail::norm::welfordFinalize(                                             \
        mean, variance, inMean, inVariance, counts, para, false, SCRATCH,      \
        [&](const auto &weights, const asc::detail::Chunk &chunk) {            \
          asc::cast(weights, counts[chunk.first], RoundMode::CAST_NONE,        \
                    chunk.count);                                              \
        });                                                                    \
  }                                                                            \
  template <bool IsReuseSource = false>                                        \
  ASC_BUILTIN void WelfordFinalize(                                            \
      ASC_WELFORD_PARAMETERS, PARAMETER const WelfordFinalizePara &para) {     \
    const bool isEven = para.tailCount == 0 || para.tailCountLength == 0;      \
    detail::norm::welfordFinalize(                                             \
        mean, variance, inMean, inVariance, {}, para, isEven, SCRATCH,         \
        [&](const auto &weights, const asc::detail::Chunk &chunk) {            \
          const uint32_t seen = isEven ? para.rnLength : para.tailCount;       \
          asc::duplicate(weights, static_cast<float>(seen), chunk.count);      \
          const int64_t head = para.headCountLength - chunk.first;             \
          if (!isEven && head > 0)                                             \
            asc::duplicate(weights, static_cast<float>(para.headCount),        \
                           asc::detail::lesser(head, chunk.count));            \
        });                                                                    \
  }

ASC_DETAIL_BOTH_FORMS(ASC_WELFORD)

#undef ASC_WELFORD_PARAMETERS
#undef ASC_WELFORD

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_ADV_WELFORD_H
