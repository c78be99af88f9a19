//===- Highway.cpp - The workloads as fused Highway loops -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// One unrolled pass over the arrays, for the instruction set of the build. Each
// loop is entered with ordinary and with non-temporal stores.
//
//===----------------------------------------------------------------------===//

#include "Contender.h"

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <type_traits>

namespace bench {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::ScalableTag<float>;
using Vector = hn::Vec<Floats>;

static_assert(HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128,
              "a peer without SIMD would flatter the kernels");

Vector add(Vector x, Vector y) { return hn::Add(x, y); }

Vector where(Vector x, Vector y) {
  return hn::IfThenElse(hn::Lt(x, y), x, hn::Mul(y, hn::Set(Floats(), 0.5f)));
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
  const int64_t lanes = hn::Lanes(Floats());
#pragma unroll 4
  for (int64_t i = 0; i < count; i += lanes)
    store<streaming>(function(load(x + i), load(y + i)), z + i);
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
  std::vector<Contender> all;
  enter<add, float>(all, "add float");
  enter<add, hwy::float16_t>(all, "add half");
  enter<where, float>(all, "where float");
  enter<where, hwy::float16_t>(all, "where half");
  return all;
}

} // namespace bench
