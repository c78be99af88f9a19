//===- softmax.h - The softmax family in Ascend C -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// All work row by row and in `float`. The first template argument names the
// data's type, which is deduced all the same: the vendor's overloads for `half`
// with `float` sums ignore it too.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_SOFTMAX_H
#define ASC_ASCENDC_LAYER_ADV_SOFTMAX_H

#include "scratch_forms.h"
#include "softmax_rows.h"

namespace AscendC {

struct SoftMaxParams {
  uint32_t srcM = 0, srcK = 0, oriSrcM = 0, oriSrcK = 0;
  uint32_t loopCnt = 1, splitMeanCnt = 8;
  float alpha = 0.9375;
};

namespace detail::softmax {

inline asc::adv::SoftmaxTiling toAsc(const SoftMaxTiling &tiling) {
  return __builtin_bit_cast(asc::adv::SoftmaxTiling, tiling);
}

template <bool IsBasicBlock, bool IsNz, class T, class S>
void plain(const Tensor<T> &dst, const RowValues<S> &sums,
           const RowValues<S> &maxima, const Tensor<T> &src,
           const SoftMaxShapeInfo &shape, const SoftMaxTiling &tiling,
           const OptionalScratch &given) {
  runCall(
      ASC_DETAIL_TEXTS(SoftMax), given,
      getScratch<T>(shape, tiling, getSoftmaxRowFloats(shape.srcK, sizeof(S))),
      {result(dst, countOf(shape)), sums.asResult(shape.oriSrcM),
       maxima.asResult(shape.oriSrcM),
       source(src, countOf(shape), InPlace::Allowed)},
      [&](const Scratch &scratch) {
        asc::adv::softmax(dst, sums.tensor, maxima.tensor, shaped(src, shape),
                          toAsc(tiling), scratch, false, IsBasicBlock, IsNz);
      });
}

/// The form that keeps no maxima and sums.
template <bool IsReuseSource, class T>
void bare(const Tensor<T> &dst, const Tensor<T> &src,
          const SoftMaxShapeInfo &shape, const SoftMaxTiling &tiling,
          const OptionalScratch &given) {
  runCall(
      ASC_DETAIL_TEXTS(SoftMax), given,
      getScratch<T>(shape, tiling, getSoftmaxRowFloats(shape.srcK, sizeof(T))),
      {result(dst, countOf(shape)),
       source(src, countOf(shape), InPlace::Allowed)
           .reusedIf(IsReuseSource && sizeof(T) == 4)},
      [&](const Scratch &scratch) {
        asc::adv::softmax(dst, shaped(src, shape), toAsc(tiling), scratch);
      });
}

template <bool IsNz, class T, class S>
void simple(const Tensor<T> &dst, const RowValues<S> &sums,
            const RowValues<S> &maxima, const Tensor<T> &src,
            const SoftMaxShapeInfo &shape, const SoftMaxTiling &tiling,
            const OptionalScratch &given) {
  runCallWithScalars(
      ASC_DETAIL_TEXTS(SimpleSoftMax), given,
      getScratch<T>(shape, tiling, getSoftmaxRowFloats(shape.srcK, sizeof(S))),
      {result(dst, countOf(shape)),
       source(src, countOf(shape), InPlace::Allowed),
       sums.asSource(shape.oriSrcM, 1), maxima.asSource(shape.oriSrcM, 1)},
      [&](const Scratch &scratch) {
        const Rows<T> rows(dst, src, tiled(shape, tiling), scratch, IsNz);
        rows.transform([&](int64_t row, const Floats &out, const Floats &in) {
          rows.exponentiate(out, in, maxima[row]);
          rows.divide(out, sums[row]);
        });
      });
}

/// The running values of flash attention. An output may be its input.
template <class T, class S, bool IsPacked = false>
struct Running {
  RowValues<S, IsPacked> sums, maxima;
  /// What the earlier results must be multiplied by.
  RowValues<T, IsPacked> factors;
  RowValues<S, IsPacked> inSums, inMaxima;
};

/// Runs `body(scratch)` as a call on `running`. `extra` is one more result, and
/// `extraIn` a source that it may replace.
template <class T, class S, bool IsPacked, class Body>
void runFlash(const CallTexts &texts, const Tensor<T> &dst,
              const Tensor<T> &src, const Running<T, S, IsPacked> &running,
              const SoftMaxShapeInfo &shape, bool isUpdate,
              const OptionalScratch &given, const ScratchSize &size,
              const Body &body, const RowValues<S, IsPacked> &extra = {},
              const RowValues<S, IsPacked> &extraIn = {}) {
  const int64_t rows = shape.oriSrcM, updated = isUpdate ? rows : 0;
  runCall(texts, given, size,
          {result(dst, countOf(shape)), running.sums.asResult(rows),
           running.maxima.asResult(rows),
           extra.asResult(extra.tensor.get_size() > 0 ? rows : 0),
           running.factors.asResult(updated),
           source(src, countOf(shape), InPlace::Allowed),
           running.inSums.asSource(updated, 1),
           running.inMaxima.asSource(updated, 2),
           extraIn.asSource(extraIn.tensor.get_size() > 0 ? updated : 0, 3)},
          body);
}

/// The first version, whose results are divided by the sum so far.
template <class T, class S>
void flash(const Rows<T> &rows, const Running<T, S> &running, bool isUpdate) {
  rows.transform([&](int64_t row, const Floats &out, const Floats &in) {
    float maximum = rows.maximum(in);
    rows.exponentiate(out, in, maximum);
    float sum = rows.sum(out);
    if (isUpdate) {
      const float own = maximum, previous = running.inMaxima[row];
      maximum = rows.greater(previous, own);
      const float weight = rows.exp(own - maximum);
      const float earlier = rows.exp(previous - maximum) * running.inSums[row];
      const float added = weight * sum;
      sum = earlier + added;
      rows.keep(running.factors, row, earlier / sum);
      asc::muls(out, out, weight / sum, rows.width);
    } else {
      rows.divide(out, sum);
    }
    rows.keep(running.maxima, row, maximum);
    rows.keep(running.sums, row, sum);
  });
}

template <class T, class S>
void runFlashV1(const Tensor<T> &dst, const Tensor<T> &src,
                const Running<T, S> &running, const SoftMaxShapeInfo &shape,
                const SoftMaxTiling &tiling, bool isUpdate,
                const OptionalScratch &given) {
  // An update of short rows has less than a repeat to work in.
  const int64_t workFloats =
      isUpdate ? asc::detail::lesser(shape.srcK, kRepeatFloats) : kRepeatFloats;
  runFlash(ASC_DETAIL_TEXTS(SoftmaxFlash), dst, src, running, shape, isUpdate,
           given,
           getScratch<T>(shape, tiling,
                         getFlashRowFloats(shape.srcK, sizeof(S), isUpdate)),
           [&](const Scratch &scratch) {
             flash<T, S>(
                 {dst, src, tiled(shape, tiling), scratch, false, workFloats},
                 running, isUpdate);
           });
}

/// If `KeepsOwn`, an update leaves each row's own maximum in `ownMaxima`.
template <bool IsUpdate, bool KeepsOwn, class T, class S, bool IsPacked>
void flashV2(const Rows<T> &rows, const Running<T, S, IsPacked> &running,
             const RowValues<S, IsPacked> &ownMaxima) {
  rows.transform([&](int64_t row, const Floats &out, const Floats &in) {
    float maximum = rows.maximum(in), earlier = 0;
    if constexpr (IsUpdate) {
      if constexpr (KeepsOwn)
        rows.keep(ownMaxima, row, maximum);
      const float previous = running.inMaxima[row];
      maximum = rows.greater(previous, maximum);
      const float factor = rows.exp(previous - maximum);
      earlier = factor * running.inSums[row];
      rows.keep(running.factors, row, factor);
    }
    rows.exponentiate(out, in, maximum);
    rows.keep(running.maxima, row, maximum);
    rows.keep(running.sums, row, earlier + rows.sum(out));
  });
}

template <const SoftmaxConfig &Config, bool IsUpdate, bool IsBasicBlock,
          bool IsNz, bool KeepsOwn, class T, class S, bool IsPacked>
void runFlashV2(const Tensor<T> &dst, const Tensor<T> &src,
                const Running<T, S, IsPacked> &running, SoftMaxShapeInfo shape,
                const SoftMaxTiling &tiling, const OptionalScratch &given,
                const RowValues<S, IsPacked> &ownMaxima = {}) {
  shape.oriSrcM = shape.srcM;
  require(IsNz || Config.isCheckTiling || tiling.splitM > 0,
          "without 'isCheckTiling', 'SoftmaxFlashV2' needs a tiling");
  const SoftmaxSplit split = {shape.srcM, shape.srcK, ONE_BLK_SIZE / sizeof(S)};
  const int64_t rowFloats = IsNz
                                ? getSoftmaxRowFloats(shape.srcK, sizeof(float))
                                : split.flashRowFloats(sizeof(T), IsBasicBlock);
  const ScratchSize size = getScratch<T>(shape, tiling, rowFloats);
  // The host's sizes are for ND, so the vendor's library does this too.
  OptionalScratch chosen = given;
  if (IsNz && given.isGiven())
    chosen = given.get().get_length() < size.least ? getStack() : given.get();
  runFlash(
      ASC_DETAIL_TEXTS(SoftmaxFlashV2), dst, src, running, shape, IsUpdate,
      chosen, size,
      [&](const Scratch &scratch) {
        flashV2<IsUpdate, KeepsOwn, T>({dst, src, shape, scratch, IsNz},
                                       running, ownMaxima);
      },
      IsUpdate ? ownMaxima : RowValues<S, IsPacked>());
}

/// As `flashV2`, of scores that were shifted by `alpha` times their means.
template <bool IsUpdate, class T, class S>
void flashV3(const Rows<T> &rows, const Running<T, S> &running,
             const RowValues<S> &means, const RowValues<S> &inMeans,
             const SoftMaxParams &params) {
  static_assert(std::is_same_v<T, half> && std::is_same_v<S, float>,
                "'SoftmaxFlashV3' takes half, with float sums");
  require(params.splitMeanCnt == kBlockFloats && params.loopCnt > 0,
          "'SoftmaxFlashV3' needs a 'splitMeanCnt' of 8, and a 'loopCnt' from "
          "1 on");
  require(rows.columns == rows.width && rows.width % kRepeatFloats == 0 &&
              rows.width >= kBlockFloats * kRepeatFloats,
          "the rows of 'SoftmaxFlashV3' must be a multiple of 64 elements, at "
          "least 512, without padding");
  const float gain = params.alpha / (1 - params.alpha);
  const auto loops = static_cast<float>(params.loopCnt);
  const int64_t part = rows.width / kBlockFloats;
  rows.transform([&](int64_t row, const Floats &x, const Floats &) {
    const Floats partial = rows.partialMeans(x);
    const float own = rows.meanOfEight(partial);
    for (int64_t i = 0; i < kBlockFloats; ++i)
      asc::adds(x[i * part], x[i * part], (partial.get_value(i) - own) * gain,
                part);
    float mean = own, maximum = rows.maximum(x), shift = 0, earlier = 0;
    if constexpr (IsUpdate) {
      const float inMean = inMeans[row], previous = running.inMaxima[row];
      const float weighted = inMean * (loops - 1);
      mean = (weighted + own) * (1 / loops);
      shift = (own - mean) * gain;
      const float previousShift = (inMean - mean) * gain;
      maximum = rows.greater(maximum + shift, previous + previousShift);
      const float factor = rows.exp(previousShift + (previous - maximum));
      earlier = factor * running.inSums[row];
      rows.keep(running.factors, row, factor);
    }
    rows.exponentiate(x, x, maximum - shift);
    rows.keep(means, row, mean);
    rows.keep(running.maxima, row, maximum);
    rows.keep(running.sums, row, earlier + rows.sum(x));
  });
}

/// With `s = sum(grad * src)`, gives `(grad - s) * src`, or in front just `s`.
template <bool IsNz, class T>
void gradient(const Tensor<T> &dst, const Tensor<T> &grad, const Tensor<T> &src,
              const SoftMaxShapeInfo &shape, const Tensor<uint8_t> &scratch,
              bool isFront) {
  using asc::detail::Chunk, asc::detail::readAs;
  // Rows for both operands as floats, or for products if `Rows` has none.
  constexpr int64_t ownRows = std::is_same_v<T, half> ? 2 : !IsNz;
  const int64_t rowBytes = asc::detail::bytesOf<float>(shape.srcK);
  require(scratch.get_length() > ownRows * rowBytes,
          "'SoftmaxGrad' has too little scratch for its shape");
  const Rows<T> rows(src, src, shape, scratch[ownRows * rowBytes], IsNz);
  const Floats product =
      rows.isCopied() ? rows.copy : scratch.reinterpret_as<float>();
  for (int64_t row = 0; row < rows.rows; ++row) {
    rows.forEachPiece(row, [&](int64_t column, int64_t at, int64_t count) {
      const Chunk piece{at, count, scratch, rowBytes};
      asc::mul(product[column], readAs<float>(src, piece, 0),
               readAs<float>(grad, piece, 1), count);
    });
    const float sum = rows.sum(product);
    if (isFront) {
      rows.keep(RowValues<T>{dst}, row, sum);
      continue;
    }
    rows.forEachPiece(row, [&](int64_t, int64_t at, int64_t count) {
      const Chunk piece{at, count, scratch, rowBytes};
      asc::adds(product, readAs<float>(grad, piece, 1), -sum, count);
      asc::mul(product, product, readAs<float>(src, piece, 0), count);
      asc::detail::convert(dst[at], product, RoundMode::CAST_ROUND, count);
    });
  }
}

template <bool IsNz, class T>
void runGradient(const CallTexts &texts, const Tensor<T> &dst,
                 const Tensor<T> &grad, const Tensor<T> &src,
                 SoftMaxShapeInfo shape, const SoftMaxTiling &tiling,
                 const OptionalScratch &given, bool isFront) {
  shape.oriSrcM = shape.srcM;
  const int64_t count = countOf(shape);
  runCall(
      texts, given,
      getScratch<T>(shape, tiling,
                    getSoftmaxGradRowFloats(shape.srcK, sizeof(T), isFront)),
      {result(dst, isFront ? shape.srcM * kPerBlock<T> : count),
       source(grad, count, InPlace::Allowed),
       source(src, count, InPlace::Allowed)},
      [&](const Scratch &scratch) {
        gradient<IsNz>(dst, grad, src, shape, scratch, isFront);
      });
}

} // namespace detail::softmax

#define ASC_SHAPED                                                             \
  const SoftMaxTiling &tiling, const SoftMaxShapeInfo &shapeInfo = {}

#define ASC_SOFTMAX_TEMPLATE                                                   \
  template <class = void, bool IsReuseSource = false,                          \
            bool IsBasicBlock = false, bool IsNz = false,                      \
            const SoftmaxConfig &Config = SOFTMAX_DEFAULT_CFG, class T,        \
            class S>                                                           \
  ASC_BUILTIN void

#define ASC_SOFTMAX(PARAMETER, SCRATCH)                                        \
  ASC_SOFTMAX_TEMPLATE SoftMax(                                                \
      const LocalTensor<T> &dst, const LocalTensor<S> &sum,                    \
      const LocalTensor<S> &max, const LocalTensor<T> &src,                    \
      PARAMETER ASC_SHAPED) {                                                  \
    using namespace detail::softmax;                                           \
    plain<IsBasicBlock, IsNz, T, S>(dst, {sum}, {max}, src,                    \
                                    findShape<Config>(src, shapeInfo), tiling, \
                                    SCRATCH);                                  \
  }                                                                            \
  template <class T, bool IsReuseSource = false, bool IsBasicBlock = false,    \
            const SoftmaxConfig &Config = SOFTMAX_DEFAULT_CFG>                 \
  ASC_BUILTIN void SoftMax(const LocalTensor<T> &dst,                          \
                           const LocalTensor<T> &src, PARAMETER ASC_SHAPED) {  \
    using namespace detail::softmax;                                           \
    bare<IsReuseSource>(dst, src, findShape<Config>(src, shapeInfo), tiling,   \
                        SCRATCH);                                              \
  }                                                                            \
  ASC_SOFTMAX_TEMPLATE SimpleSoftMax(                                          \
      const LocalTensor<T> &dst, const LocalTensor<S> &inSum,                  \
      const LocalTensor<S> &inMax, const LocalTensor<T> &src,                  \
      PARAMETER ASC_SHAPED) {                                                  \
    using namespace detail::softmax;                                           \
    simple<IsNz, T, S>(dst, {inSum}, {inMax}, src,                             \
                       findShape<Config>(src, shapeInfo), tiling, SCRATCH);    \
  }

#define ASC_RUNNING_PARAMETERS                                                 \
  const LocalTensor<S> &sum, const LocalTensor<S> &max,                        \
      const LocalTensor<T> &src, const LocalTensor<T> &expMax,                 \
      const LocalTensor<S> &inSum, const LocalTensor<S> &inMax
#define ASC_RUNNING                                                            \
  {                                                                            \
    {sum}, {max}, {expMax}, {inSum}, { inMax }                                 \
  }

#define ASC_FLASH_V2_TEMPLATE                                                  \
  template <class = void, bool IsUpdate = false, bool IsReuseSource = false,   \
            bool IsBasicBlock = false, bool IsNz = false,                      \
            const SoftmaxConfig &Config = SOFTMAX_DEFAULT_CFG, class T,        \
            class S>                                                           \
  ASC_BUILTIN void

#define ASC_FLASH(PARAMETER, SCRATCH)                                          \
  template <class = void, bool IsReuseSource = false,                          \
            bool IsBasicBlock = false, class T, class S>                       \
  ASC_BUILTIN void SoftmaxFlash(                                               \
      const LocalTensor<T> &dst, ASC_RUNNING_PARAMETERS,                       \
      PARAMETER const SoftMaxTiling &tiling, bool isUpdate = false,            \
      const SoftMaxShapeInfo &shapeInfo = {}) {                                \
    using namespace detail::softmax;                                           \
    runFlashV1<T, S>(dst, src, ASC_RUNNING, findShape(src, shapeInfo), tiling, \
                     isUpdate, SCRATCH);                                       \
  }                                                                            \
  ASC_FLASH_V2_TEMPLATE SoftmaxFlashV2(const LocalTensor<T> &dst,              \
                                       ASC_RUNNING_PARAMETERS,                 \
                                       PARAMETER ASC_SHAPED) {                 \
    using namespace detail::softmax;                                           \
    constexpr bool isPacked =                                                  \
        !IsNz && Config.mode == SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC;       \
    runFlashV2<Config, IsUpdate, IsBasicBlock, IsNz, false, T, S, isPacked>(   \
        dst, src, ASC_RUNNING, findShape<Config>(src, shapeInfo), tiling,      \
        SCRATCH);                                                              \
  }                                                                            \
  ASC_FLASH_V2_TEMPLATE SoftmaxFlashV2(                                        \
      const LocalTensor<T> &dst, const LocalTensor<S> &reduceMax,              \
      ASC_RUNNING_PARAMETERS, PARAMETER ASC_SHAPED) {                          \
    using namespace detail::softmax;                                           \
    static_assert(!IsNz &&                                                     \
                      Config.mode == SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC,  \
                  "'SoftmaxFlashV2' gives the rows' own maxima only for ND "   \
                  "and SOFTMAX_OUTPUT_WITHOUT_BRC");                           \
    runFlashV2<Config, IsUpdate, IsBasicBlock, false, true, T, S, true>(       \
        dst, src, ASC_RUNNING, findShape<Config>(src, shapeInfo), tiling,      \
        SCRATCH, {reduceMax});                                                 \
  }                                                                            \
  template <class T, class S, bool IsUpdate = false,                           \
            bool IsReuseSource = false, bool IsBasicBlock = false,             \
            bool IsNz = false,                                                 \
            const SoftmaxConfig &Config = SOFTMAX_DEFAULT_CFG>                 \
  ASC_BUILTIN void SoftmaxFlashV3(                                             \
      const LocalTensor<T> &dst, const LocalTensor<S> &mean,                   \
      const LocalTensor<S> &sum, const LocalTensor<S> &max,                    \
      const LocalTensor<T> &src, const LocalTensor<T> &expMax,                 \
      const LocalTensor<S> &inMean, const LocalTensor<S> &inSum,               \
      const LocalTensor<S> &inMax, PARAMETER const SoftMaxTiling &tiling,      \
      const SoftMaxParams &params) {                                           \
    using namespace detail::softmax;                                           \
    static_assert(!IsNz, "'SoftmaxFlashV3' takes only ND");                    \
    const SoftMaxShapeInfo shape = findShape(                                  \
        src, {params.srcM, params.srcK, params.oriSrcM, params.oriSrcK});      \
    const Running<T, S> running = ASC_RUNNING;                                 \
    runFlash(                                                                  \
        ASC_DETAIL_TEXTS(SoftmaxFlashV3), dst, src, running, shape, IsUpdate,  \
        SCRATCH,                                                               \
        getScratch<T>(shape, tiling,                                           \
                      detail::getFlashV3RowFloats(shape.srcK, sizeof(S))),     \
        [&](const detail::Scratch &owned) {                                    \
          flashV3<IsUpdate, T, S>({dst, src, shape, owned, false}, running,    \
                                  {mean}, {inMean}, params);                   \
        },                                                                     \
        {mean}, {inMean});                                                     \
  }

#define ASC_GRADIENT(PARAMETER, SCRATCH)                                       \
  template <class T, bool IsReuseSource = false, bool IsNz = false>            \
  ASC_BUILTIN void SoftmaxGrad(                                                \
      const LocalTensor<T> &dst, const LocalTensor<T> &grad,                   \
      const LocalTensor<T> &src, PARAMETER const SoftMaxTiling &tiling,        \
      bool isFront = false, const SoftMaxShapeInfo &shapeInfo = {}) {          \
    using namespace detail::softmax;                                           \
    runGradient<IsNz>(ASC_DETAIL_TEXTS(SoftmaxGrad), dst, grad, src,           \
                      findShape(src, shapeInfo), tiling, SCRATCH, isFront);    \
  }                                                                            \
  template <class T, bool IsBasicBlock = false, bool IsNz = false>             \
  ASC_BUILTIN void SoftmaxGradFront(                                           \
      const LocalTensor<T> &dst, const LocalTensor<T> &grad,                   \
      const LocalTensor<T> &src, PARAMETER ASC_SHAPED) {                       \
    using namespace detail::softmax;                                           \
    runGradient<IsNz>(ASC_DETAIL_TEXTS(SoftmaxGradFront), dst, grad, src,      \
                      findShape(src, shapeInfo), tiling, SCRATCH, true);       \
  }

ASC_DETAIL_BOTH_FORMS(ASC_SOFTMAX)
ASC_DETAIL_BOTH_FORMS(ASC_FLASH)
ASC_DETAIL_BOTH_FORMS(ASC_GRADIENT)

#undef ASC_SHAPED
#undef ASC_SOFTMAX_TEMPLATE
#undef ASC_SOFTMAX
#undef ASC_RUNNING_PARAMETERS
#undef ASC_RUNNING
#undef ASC_FLASH_V2_TEMPLATE
#undef ASC_FLASH
#undef ASC_GRADIENT

/// The logarithm is to base 10, as the vendor's.
template <class T, bool IsReuseSource = false, bool IsNz = false>
ASC_BUILTIN void
LogSoftMax(const LocalTensor<T> &dst, const LocalTensor<T> &sum,
           const LocalTensor<T> &max, const LocalTensor<T> &src,
           const LocalTensor<uint8_t> &scratch, const LogSoftMaxTiling &tiling,
           const SoftMaxShapeInfo &shapeInfo = {}) {
  using namespace detail::softmax;
  constexpr float log10OfE = 0.4342944819F;
  const SoftMaxShapeInfo shape = findShape(src, shapeInfo);
  const RowValues<T> sums = {sum}, maxima = {max};
  detail::runCall(
      ASC_DETAIL_TEXTS(LogSoftMax), scratch,
      getScratch<T>(shape, tiling,
                    detail::getSoftmaxRowFloats(shape.srcK, sizeof(T))),
      {detail::result(dst, countOf(shape)), sums.asResult(shape.oriSrcM),
       maxima.asResult(shape.oriSrcM),
       detail::source(src, countOf(shape), detail::InPlace::Unsupported)},
      [&](const detail::Scratch &owned) {
        const Rows<T> rows(dst, src, shape, owned, IsNz);
        rows.transform([&](int64_t row, const auto &out, const auto &in) {
          const float maximum = rows.maximum(in);
          rows.exponentiate(out, in, maximum);
          const float total = rows.sum(out);
          rows.divide(out, total);
          asc::ln(out, out, rows.width);
          asc::muls(out, out, log10OfE, rows.width);
          rows.keep(maxima, row, maximum);
          rows.keep(sums, row, total);
        });
      });
}

/// Fills each row whose maximum has the bits `from` with `to`. Returns whether
/// there was one.
template <class T, class S, bool IsNz = false, uint8_t StepSizeMode = 0>
ASC_BUILTIN bool AdjustSoftMaxRes(const LocalTensor<T> &softMaxRes,
                                  const LocalTensor<S> &max, uint32_t from,
                                  PrimT<T> to, const SoftMaxShapeInfo &shape) {
  using Bits = std::conditional_t<sizeof(S) == 2, uint16_t, uint32_t>;
  constexpr int64_t step = detail::softmax::RowValues < S,
                    StepSizeMode != 0 && !IsNz > ::kStep;
  const LocalTensor<Bits> bits = max.template ReinterpretCast<Bits>();
  const int64_t piece = IsNz ? asc::detail::kNzColumns : shape.srcK;
  bool found = false;
  detail::asVectorOpWithScalars([&] {
    for (int64_t row = 0; row < shape.srcM; ++row) {
      if (bits.get_value(row * step) != static_cast<Bits>(from))
        continue;
      found = true;
      for (int64_t column = 0; column < shape.srcK; column += piece)
        asc::duplicate(softMaxRes[(column * shape.srcM) + (row * piece)], to,
                       piece);
    }
  });
  return found;
}

/// For a kernel whose shape is not the one that the host tiled.
constexpr SoftMaxTiling SoftMaxFlashV2TilingFunc(
    const SoftMaxShapeInfo &shapeInfo, uint32_t dataTypeSize1,
    uint32_t dataTypeSize2, uint32_t localWorkSpaceSize,
    [[maybe_unused]] bool isUpdate = false, bool isBasicBlock = false,
    bool isDataFormatNZ = false, bool isFlashOutputBrc = false) {
  const detail::SoftmaxSplit split = {shapeInfo.srcM, shapeInfo.srcK,
                                      ONE_BLK_SIZE / dataTypeSize2};
  const bool basic = isBasicBlock && !isDataFormatNZ && split.isBasicBlock();
  const uint32_t rowFloats = isDataFormatNZ
                                 ? split.k + 48
                                 : split.flashRowFloats(dataTypeSize1, basic);
  uint32_t pass = split.limit(localWorkSpaceSize / B32_BYTE_SIZE / rowFloats);
  if (basic)
    pass = split.equalise(pass);
  return split.tile(
      split.limit(pass, isFlashOutputBrc && dataTypeSize1 == 2 ? 16 : 8));
}

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_ADV_SOFTMAX_H
