//===- activation.h - Elementwise activations in Ascend C -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each rounds where the vendor's does: most compute `half` in `half`. None
// reuses a source.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ASCENDC_LAYER_ADV_ACTIVATION_H
#define ASC_ASCENDC_LAYER_ADV_ACTIVATION_H

#include "library_call.h"

namespace AscendC {
namespace detail::activation {

using asc::detail::Chunk;
using asc::detail::forEachChunk;

/// `dst = 1 + exp(factor * x)`.
template <class T>
void onePlusExp(const Tensor<T> &dst, const Tensor<T> &x, float factor,
                int64_t count) {
  asc::muls(dst, x, static_cast<T>(factor), count);
  asc::exp(dst, dst, count);
  asc::adds(dst, dst, 1, count);
}

template <class T>
void swish(const Tensor<T> &dst, const Tensor<T> &x, float beta,
           int64_t count) {
  onePlusExp(dst, x, -beta, count);
  asc::div(dst, x, dst, count);
}

template <class T>
void sigmoid(const Tensor<T> &dst, const Tensor<T> &src, int64_t count,
             const OptionalScratch &given) {
  static_assert(asc::detail::isHalfOrFloat<T>, "'Sigmoid' takes half or float");
  runCall(ASC_DETAIL_TEXTS(Sigmoid), given,
          factors::kSigmoid.getSize(count, sizeof(T)),
          {result(dst, count), source(src, count, InPlace::Unsupported)},
          [&](const Scratch &scratch) {
            forEachChunk<1>(count, scratch, [&](const Chunk &chunk) {
              const Tensor<T> out = dst[chunk.first], ones = chunk.slot<T>(0);
              onePlusExp(out, src[chunk.first], -1, chunk.count);
              asc::duplicate(ones, 1, chunk.count);
              asc::div(out, ones, out, chunk.count);
            });
          });
}

template <class T>
void runSwish(const CallTexts &texts, const Tensor<T> &dst,
              const Tensor<T> &src, float beta, int64_t count) {
  static_assert(asc::detail::isHalfOrFloat<T>,
                "this activation takes half or float");
  runCall(texts, {}, 0, {result(dst, count), source(src, count)},
          [&](const Scratch &) { swish(dst, src, beta, count); });
}

/// GELU is `x * sigmoid(kGeluScale * (x + kGeluCubic * x^3))`.
inline constexpr double kGeluScale = 1.5957691216057308, kGeluCubic = 0.044715;

struct Gelu {
  template <class T>
  static void apply(const Tensor<T> &dst, const Tensor<T> &x,
                    const Tensor<T> &a, const Tensor<T> &b, int64_t n) {
    asc::mul(a, x, x, n);
    asc::mul(a, a, x, n);
    asc::muls(a, a, static_cast<T>(kGeluCubic), n);
    asc::add(a, a, x, n);
    asc::muls(a, a, static_cast<T>(kGeluScale), n);
    // No exponent is positive, so none overflows.
    asc::mins(b, a, 0, n);
    asc::exp(b, b, n);
    asc::abs(a, a, n);
    onePlusExp(a, a, -1, n);
    asc::div(a, x, a, n);
    asc::mul(dst, a, b, n);
  }
};

struct FasterGelu {
  template <class T>
  static void apply(const Tensor<T> &dst, const Tensor<T> &x,
                    const Tensor<T> &a, const Tensor<T> &, int64_t n) {
    onePlusExp(a, x, -1.702F, n);
    asc::div(dst, x, a, n);
  }
};

/// A parabola stands for `erf`.
struct FasterGeluV2 {
  template <class T>
  static void apply(const Tensor<T> &dst, const Tensor<T> &x,
                    const Tensor<T> &a, const Tensor<T> &sign, int64_t n) {
    asc::adds(sign, x, static_cast<T>(1e-12), n);
    asc::abs(a, sign, n);
    asc::div(sign, sign, a, n);
    asc::abs(a, x, n);
    asc::muls(a, a, static_cast<T>(0.7071), n);
    asc::mins(a, a, static_cast<T>(1.769), n);
    asc::adds(a, a, static_cast<T>(-1.769), n);
    asc::mul(a, a, a, n);
    asc::muls(a, a, static_cast<T>(-0.1444), n);
    asc::adds(a, a, static_cast<T>(0.5), n);
    asc::mul(a, a, sign, n);
    asc::adds(a, a, static_cast<T>(0.5), n);
    asc::mul(dst, x, a, n);
  }
};

template <class Form, bool InFloat, class T>
void gelu(const CallTexts &texts, const Tensor<T> &dst, const Tensor<T> &src,
          int64_t count, const OptionalScratch &given) {
  static_assert(asc::detail::isHalfOrFloat<T>,
                "this activation takes half or float");
  using U = std::conditional_t<InFloat, float, T>;
  constexpr int64_t slots = std::is_same_v<T, U> ? 2 : 3;
  const auto computeChunk = [&](const Chunk &chunk) {
    const Tensor<U> x = asc::detail::readAs<U>(src, chunk, 2);
    const auto compute = [&](const Tensor<U> &out) {
      Form::apply(out, x, chunk.slot<U>(0), chunk.slot<U>(1), chunk.count);
    };
    if constexpr (InFloat)
      asc::detail::finishInFloat(dst, chunk, 2, compute);
    else
      compute(dst[chunk.first]);
  };
  runCall(texts, given, factors::kGelu.getSize(count, sizeof(T)),
          {result(dst, count), source(src, count, InPlace::Allowed)},
          [&](const Scratch &scratch) {
            forEachChunk<slots>(count, scratch, computeChunk);
          });
}

/// `dst = src0 * gate(src1)`, in `float`, which is computed in `dst`.
/// `floatGate` says whether `gate` can then replace its argument.
template <class T, class Gate>
void gated(const CallTexts &texts, const ScratchFactor &factor,
           InPlace floatGate, const Tensor<T> &dst, const Tensor<T> &src0,
           const Tensor<T> &src1, int64_t count, const OptionalScratch &given,
           Gate gate) {
  using asc::detail::readAs;
  constexpr bool isFloat = std::is_same_v<T, float>;
  runCall(texts, given, factor.getSize(count, sizeof(T)),
          {result(dst, count),
           source(src0, count, isFloat ? InPlace::Wrong : InPlace::Unsupported),
           source(src1, count, isFloat ? floatGate : InPlace::Unsupported)},
          [&](const Scratch &scratch) {
            if constexpr (isFloat) {
              gate(dst, src1, count);
              asc::mul(dst, src0, dst, count);
            } else {
              forEachChunk<2>(count, scratch, [&](const Chunk &chunk) {
                const Tensor<float> y = chunk.slot<float>(1);
                gate(y, readAs<float>(src1, chunk, 0), chunk.count);
                asc::mul(y, readAs<float>(src0, chunk, 0), y, chunk.count);
                asc::cast(dst[chunk.first], y, RoundMode::CAST_RINT,
                          chunk.count);
              });
            }
          });
}

template <class T>
void geGlu(const Tensor<T> &dst, const Tensor<T> &src0, const Tensor<T> &src1,
           int64_t count, const OptionalScratch &scratch) {
  static_assert(asc::detail::isHalfOrFloat<T>, "'GeGLU' takes half or float");
  gated(ASC_DETAIL_TEXTS(GeGLU), factors::kGeGLU, InPlace::Wrong, dst, src0,
        src1, count, scratch, [](const auto &y, const auto &x, int64_t n) {
          asc::mul(y, x, x, n);
          asc::adds(y, y, static_cast<float>(1 / kGeluCubic), n);
          asc::mul(y, y, x, n);
          onePlusExp(y, y, static_cast<float>(-kGeluScale * kGeluCubic), n);
          asc::div(y, x, y, n);
        });
}

template <class T>
void swiGlu(const Tensor<T> &dst, const Tensor<T> &src0, const Tensor<T> &src1,
            float beta, int64_t count, const OptionalScratch &scratch) {
  static_assert(asc::detail::isHalfOrFloat<T>, "'SwiGLU' takes half or float");
  gated(ASC_DETAIL_TEXTS(SwiGLU), factors::kSwiGLU, InPlace::Wrong, dst, src0,
        src1, count, scratch,
        [&](const auto &y, const auto &x, int64_t n) { swish(y, x, beta, n); });
}

template <class T>
void reGlu(const Tensor<T> &dst, const Tensor<T> &src0, const Tensor<T> &src1,
           int64_t count, const OptionalScratch &scratch) {
  static_assert(Std::is_one_of_v<T, half, bfloat16_t, float>,
                "'ReGlu' takes half, bfloat16_t or float");
  gated(ASC_DETAIL_TEXTS(ReGlu), factors::kReGlu, InPlace::Unsupported, dst,
        src0, src1, count, scratch,
        [](const auto &y, const auto &x, int64_t n) { asc::maxs(y, x, 0, n); });
}

} // namespace detail::activation

template <class T, bool IsReuseSource = false>
ASC_BUILTIN void Sigmoid(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                         const LocalTensor<uint8_t> &sharedTmpBuffer,
                         asc::detail::OptionalCount count = {}) {
  detail::activation::sigmoid(dst, src, count.orSizeOf(src), sharedTmpBuffer);
}

template <class T, bool IsReuseSource = false>
ASC_BUILTIN void Sigmoid(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                         asc::detail::OptionalCount count = {}) {
  detail::activation::sigmoid(dst, src, count.orSizeOf(src), {});
}

template <class T, bool IsReuseSource = false>
ASC_BUILTIN void Swish(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                       int64_t count, PrimT<T> beta) {
  detail::activation::runSwish(ASC_DETAIL_TEXTS(Swish), dst, src,
                               static_cast<float>(beta), count);
}

template <class T, bool IsReuseSource = false>
ASC_BUILTIN void Silu(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                      int64_t count) {
  detail::activation::runSwish(ASC_DETAIL_TEXTS(Silu), dst, src, 1, count);
}

/// `HighPerformance` allows a coarser division, and the precise one serves.
#define ASC_GELU(NAME)                                                         \
  template <class T, bool HighPrecision = false, bool HighPerformance = false> \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, const LocalTensor<T> &src,  \
                        const LocalTensor<uint8_t> &sharedTmpBuffer,           \
                        int64_t count) {                                       \
    detail::activation::gelu<detail::activation::NAME, HighPrecision>(         \
        ASC_DETAIL_TEXTS(NAME), dst, src, count, sharedTmpBuffer);             \
  }                                                                            \
  template <class T, bool HighPrecision = false, bool HighPerformance = false> \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, const LocalTensor<T> &src,  \
                        int64_t count) {                                       \
    detail::activation::gelu<detail::activation::NAME, HighPrecision>(         \
        ASC_DETAIL_TEXTS(NAME), dst, src, count, {});                          \
  }

ASC_GELU(Gelu)
ASC_GELU(FasterGelu)
ASC_GELU(FasterGeluV2)

#undef ASC_GELU

#define ASC_GATED(NAME, FUNCTION)                                              \
  template <class T, bool IsReuseSource = false>                               \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, const LocalTensor<T> &src0, \
                        const LocalTensor<T> &src1,                            \
                        const LocalTensor<uint8_t> &sharedTmpBuffer,           \
                        asc::detail::OptionalCount count = {}) {               \
    detail::activation::FUNCTION(dst, src0, src1, count.orSizeOf(src0),        \
                                 sharedTmpBuffer);                             \
  }                                                                            \
  template <class T, bool IsReuseSource = false>                               \
  ASC_BUILTIN void NAME(const LocalTensor<T> &dst, const LocalTensor<T> &src0, \
                        const LocalTensor<T> &src1,                            \
                        asc::detail::OptionalCount count = {}) {               \
    detail::activation::FUNCTION(dst, src0, src1, count.orSizeOf(src0), {});   \
  }

ASC_GATED(GeGLU, geGlu)
ASC_GATED(ReGlu, reGlu)

#undef ASC_GATED

template <class T, bool IsReuseSource = false>
ASC_BUILTIN void SwiGLU(const LocalTensor<T> &dst, const LocalTensor<T> &src0,
                        const LocalTensor<T> &src1, float beta,
                        const LocalTensor<uint8_t> &sharedTmpBuffer,
                        asc::detail::OptionalCount count = {}) {
  detail::activation::swiGlu(dst, src0, src1, beta, count.orSizeOf(src0),
                             sharedTmpBuffer);
}

template <class T, bool IsReuseSource = false>
ASC_BUILTIN void SwiGLU(const LocalTensor<T> &dst, const LocalTensor<T> &src0,
                        const LocalTensor<T> &src1, float beta,
                        asc::detail::OptionalCount count = {}) {
  detail::activation::swiGlu(dst, src0, src1, beta, count.orSizeOf(src0), {});
}

} // namespace AscendC

#endif // ASC_ASCENDC_LAYER_ADV_ACTIVATION_H
