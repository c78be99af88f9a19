//===- Highway.cpp - The workloads as fused Highway loops -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// One unrolled pass over the arrays, or a few over each row, for the
// instruction set of the build. Each loop is entered with ordinary and with
// non-temporal stores.
//
//===----------------------------------------------------------------------===//

#include "Contender.h"

// Without this, Highway 1.0.3 does not compile for the latest AVX-512.
#define HWY_COMPILE_ONLY_STATIC
#include <hwy/cache_control.h>
#include <hwy/highway.h>

// This one needs highway.h first.
#include <hwy/contrib/math/math-inl.h>

#include <cmath>
#include <type_traits>

namespace bench {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::ScalableTag<float>;
using Vector = hn::Vec<Floats>;

static_assert(HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128,
              "a peer without SIMD would flatter the kernels");

constexpr int64_t kLanes = hn::MaxLanes(Floats());

Vector splat(float value) { return hn::Set(Floats(), value); }

Vector copy(Vector x, Vector) { return x; }

Vector add(Vector x, Vector y) { return hn::Add(x, y); }

Vector where(Vector x, Vector y) {
  return hn::IfThenElse(hn::Lt(x, y), x, hn::Mul(y, splat(0.5f)));
}

/// `x / (1 + exp(power))`
HWY_INLINE Vector damp(Vector x, Vector power) {
  return hn::Div(x, hn::Add(hn::Exp(Floats(), power), splat(1)));
}

HWY_INLINE Vector gelu(Vector x, Vector) {
  const Vector factor = hn::MulAdd(
      hn::Mul(x, x), splat(kGeluScale * kGeluCubic), splat(kGeluScale));
  return damp(x, hn::Mul(x, factor));
}

template <typename T>
Vector load(const T *from) {
  if constexpr (std::is_same_v<T, float>)
    return hn::Load(Floats(), from);
  else
    return hn::PromoteTo(Floats(), hn::Load(hn::Rebind<T, Floats>(), from));
}

template <bool streaming, typename V, typename D>
void put(V vector, D tag, hn::TFromD<D> *to) {
  if constexpr (streaming)
    hn::Stream(vector, tag, to);
  else
    hn::Store(vector, tag, to);
}

template <bool streaming, typename T>
void store(Vector vector, T *to) {
  if constexpr (std::is_same_v<T, float>) {
    put<streaming>(vector, Floats(), to);
  } else {
    const hn::Rebind<uint16_t, Floats> bits;
    const auto halves = hn::DemoteTo(hn::Rebind<T, Floats>(), vector);
    put<streaming>(hn::BitCast(bits, halves), bits,
                   reinterpret_cast<uint16_t *>(to));
  }
}

template <Vector (*function)(Vector, Vector), typename T, bool streaming>
void map(const T *HWY_RESTRICT x, const T *HWY_RESTRICT y, T *HWY_RESTRICT z,
         int64_t count) {
#pragma unroll 4
  for (int64_t i = 0; i < count; i += kLanes)
    store<streaming>(function(load(x + i), load(y + i)), z + i);
  if constexpr (streaming)
    hwy::FlushStream();
}

/// Takes the even and the odd elements of each word apart, which needs no
/// shuffles. Highway 1.0's own conversion would truncate instead of rounding.
template <bool streaming>
void swiGlu(const uint32_t *HWY_RESTRICT x, const uint32_t *HWY_RESTRICT y,
            uint32_t *HWY_RESTRICT z, int64_t count) {
  const hn::RebindToUnsigned<Floats> words;
  const auto high = hn::Set(words, 0xffff0000);
  const auto compute = [&](auto gateBits,
                           auto valueBits) __attribute__((always_inline)) {
    const Vector gate = hn::BitCast(Floats(), gateBits);
    const Vector product = hn::Mul(gate, hn::BitCast(Floats(), valueBits));
    const auto bits = hn::BitCast(words, damp(product, hn::Neg(gate)));
    const auto odd = hn::And(hn::ShiftRight<16>(bits), hn::Set(words, 1));
    return hn::Add(hn::Add(bits, odd), hn::Set(words, 0x7fff));
  };
#pragma unroll 2
  for (int64_t i = 0; i < count / 2; i += kLanes) {
    const auto a = hn::Load(words, x + i), b = hn::Load(words, y + i);
    const auto even = compute(hn::ShiftLeft<16>(a), hn::ShiftLeft<16>(b));
    const auto odd = compute(hn::And(a, high), hn::And(b, high));
    put<streaming>(hn::OrAnd(hn::ShiftRight<16>(even), odd, high), words,
                   z + i);
  }
  if constexpr (streaming)
    hwy::FlushStream();
}

/// Folds a row into independent accumulators, which hides the latency of
/// `step(accumulator, column)`, and then merges them.
template <int ways, typename Step, typename Merge>
HWY_INLINE Vector foldRow(float start, Step step, Merge merge) {
  Vector parts[ways];
  for (Vector &part : parts)
    part = splat(start);
  for (int64_t i = 0; i < kColumns; i += ways * kLanes)
#pragma unroll
    for (int way = 0; way < ways; ++way)
      parts[way] = step(parts[way], i + way * kLanes);
  for (int way = 1; way < ways; ++way)
    parts[0] = merge(parts[0], parts[way]);
  return parts[0];
}

/// The row to prefetch, so that memory is busy during the passes over L1.
const float *nextRow(const float *x, int64_t at, int64_t count) {
  return x + (at + kColumns < count ? at + kColumns : at);
}

template <bool streaming, bool prefetch>
void rmsNorm(const float *HWY_RESTRICT x, const float *HWY_RESTRICT gamma,
             float *HWY_RESTRICT z, int64_t count) {
  for (int64_t at = 0; at < count; at += kColumns) {
    const float *row = x + at, *next = nextRow(x, at, count);
    const auto addSquare = [&](Vector sum, int64_t i) {
      return hn::MulAdd(load(row + i), load(row + i), sum);
    };
    const float sum =
        hn::GetLane(hn::SumOfLanes(Floats(), foldRow<8>(0, addSquare, add)));
    const Vector scale = splat(1 / std::sqrt(sum / kColumns + kEpsilon));
#pragma unroll 4
    for (int64_t i = 0; i < kColumns; i += kLanes) {
      if constexpr (prefetch)
        hwy::Prefetch(next + i);
      store<streaming>(hn::Mul(hn::Mul(load(row + i), scale), load(gamma + i)),
                       z + at + i);
    }
  }
  if constexpr (streaming)
    hwy::FlushStream();
}

template <bool streaming>
void softmax(const float *HWY_RESTRICT x, const float *, float *HWY_RESTRICT z,
             int64_t count) {
  HWY_ALIGN float buffer[kColumns];
  const auto greater = [](Vector a, Vector b) { return hn::Max(a, b); };
  for (int64_t at = 0; at < count; at += kColumns) {
    const float *row = x + at, *next = nextRow(x, at, count);
    float *powers = streaming ? buffer : z + at;
    const auto keepGreater = [&](Vector most, int64_t i) {
      return hn::Max(most, load(row + i));
    };
    const Vector most =
        hn::MaxOfLanes(Floats(), foldRow<8>(row[0], keepGreater, greater));
    const auto addPower = [&](Vector sum,
                              int64_t i) __attribute__((always_inline)) {
      hwy::Prefetch(next + i);
      const Vector power = hn::Exp(Floats(), hn::Sub(load(row + i), most));
      store<false>(power, powers + i);
      return hn::Add(sum, power);
    };
    const Vector scale = hn::Div(
        splat(1), hn::SumOfLanes(Floats(), foldRow<2>(0, addPower, add)));
#pragma unroll 4
    for (int64_t i = 0; i < kColumns; i += kLanes)
      store<streaming>(hn::Mul(load(powers + i), scale), z + at + i);
  }
  if constexpr (streaming)
    hwy::FlushStream();
}

template <Vector (*function)(Vector, Vector), typename T>
void enter(std::vector<Contender> &all, const char *workload) {
  all.push_back({workload, "Highway", untyped<T, map<function, T, false>>});
  all.push_back(
      {workload, "Highway streaming", untyped<T, map<function, T, true>>});
}

} // namespace

std::vector<Contender> highwayContenders() {
  std::vector<Contender> all = {
      {"swiglu bfloat16", "Highway", untyped<uint32_t, swiGlu<false>>},
      {"swiglu bfloat16", "Highway streaming", untyped<uint32_t, swiGlu<true>>},
      {"rmsnorm float", "Highway", untyped<float, rmsNorm<false, false>>},
      {"rmsnorm float", "Highway, prefetch",
       untyped<float, rmsNorm<false, true>>},
      {"rmsnorm float", "Highway streaming",
       untyped<float, rmsNorm<true, false>>},
      {"rmsnorm float", "Highway streaming, prefetch",
       untyped<float, rmsNorm<true, true>>},
      {"softmax float", "Highway", untyped<float, softmax<false>>},
      {"softmax float", "Highway streaming", untyped<float, softmax<true>>},
  };
  enter<copy, float>(all, "copy float");
  enter<gelu, float>(all, "gelu float");
  enter<add, float>(all, "add float");
  enter<add, hwy::float16_t>(all, "add half");
  enter<where, float>(all, "where float");
  enter<where, hwy::float16_t>(all, "where half");
  return all;
}

} // namespace bench
