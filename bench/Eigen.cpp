//===- Eigen.cpp - The workloads as Eigen expressions ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Contender.h"

#include <Eigen/Core>

namespace bench {
namespace {

/// Eigen 3.4 evaluates `select` one element at a time, so this spells it in
/// packets.
template <typename T>
struct WhereOp {
  T operator()(T x, T y) const { return x < y ? x : y * T(0.5f); }

  template <typename Packet>
  Packet packetOp(const Packet &x, const Packet &y) const {
    using namespace Eigen::internal;
    return pselect(pcmp_lt(x, y), x, pmul(y, pset1<Packet>(T(0.5f))));
  }
};

/// Nor does it vectorise `cast`.
struct SwiGluOp {
  Eigen::bfloat16 operator()(Eigen::bfloat16 x, Eigen::bfloat16 y) const {
    const float gate = x, value = y;
    return Eigen::bfloat16(gate * value / (1 + std::exp(-gate)));
  }

  template <typename Packet>
  Packet packetOp(const Packet &x, const Packet &y) const {
    using namespace Eigen::internal;
    auto gate = Bf16ToF32(x);
    const auto divisor = padd(pexp(pnegate(gate)), pset1<decltype(gate)>(1));
    return F32ToBf16(pdiv(pmul(gate, Bf16ToF32(y)), divisor));
  }
};

} // namespace
} // namespace bench

template <>
struct Eigen::internal::functor_traits<bench::SwiGluOp> {
  enum { Cost = 40, PacketAccess = packet_traits<bfloat16>::Vectorizable };
};

template <typename T>
struct Eigen::internal::functor_traits<bench::WhereOp<T>> {
  enum { Cost = 3, PacketAccess = packet_traits<T>::Vectorizable };
};

namespace bench {
namespace {

template <typename T>
using Array = Eigen::Array<T, Eigen::Dynamic, 1>;
template <typename T>
using Input = Eigen::Map<const Array<T>, Eigen::Aligned64>;
template <typename T>
using Output = Eigen::Map<Array<T>, Eigen::Aligned64>;

template <typename T>
void add(const T *x, const T *y, T *z, int64_t count) {
  Output<T>(z, count) = Input<T>(x, count) + Input<T>(y, count);
}

template <typename T>
void where(const T *x, const T *y, T *z, int64_t count) {
  Output<T>(z, count) =
      Input<T>(x, count).binaryExpr(Input<T>(y, count), WhereOp<T>());
}

void swiGlu(const Eigen::bfloat16 *x, const Eigen::bfloat16 *y,
            Eigen::bfloat16 *z, int64_t count) {
  using T = Eigen::bfloat16;
  Output<T>(z, count) =
      Input<T>(x, count).binaryExpr(Input<T>(y, count), SwiGluOp());
}

void geluByExp(const float *x, const float *, float *z, int64_t count) {
  const Input<float> in(x, count);
  Output<float>(z, count) =
      in /
      (1 + (in * (kGeluScale + kGeluScale * kGeluCubic * in.square())).exp());
}

void geluByTanh(const float *x, const float *, float *z, int64_t count) {
  constexpr float scale = kGeluScale / -2;
  const Input<float> in(x, count);
  Output<float>(z, count) =
      0.5f * in *
      (1 + (in * (scale + scale * kGeluCubic * in.square())).tanh());
}

void rmsNorm(const float *x, const float *gamma, float *z, int64_t count) {
  for (int64_t at = 0; at < count; at += kColumns) {
    const Input<float> in(x + at, kColumns);
    const float scale = 1 / std::sqrt(in.square().mean() + kEpsilon);
    Output<float>(z + at, kColumns) =
        in * scale * Input<float>(gamma, kColumns);
  }
}

void softmax(const float *x, const float *, float *z, int64_t count) {
  for (int64_t at = 0; at < count; at += kColumns) {
    const Input<float> in(x + at, kColumns);
    Output<float> out(z + at, kColumns);
    out = (in - in.maxCoeff()).exp();
    out *= 1 / out.sum();
  }
}

} // namespace

std::vector<Contender> eigenContenders() {
  using Eigen::half;
  return {
      {"add float", "Eigen", untyped<float, add<float>>},
      {"add half", "Eigen", untyped<half, add<half>>},
      {"where float", "Eigen", untyped<float, where<float>>},
      {"where half", "Eigen", untyped<half, where<half>>},
      {"swiglu bfloat16", "Eigen", untyped<Eigen::bfloat16, swiGlu>},
      {"gelu float", "Eigen, exp", untyped<float, geluByExp>},
      {"gelu float", "Eigen, tanh", untyped<float, geluByTanh>},
      {"rmsnorm float", "Eigen", untyped<float, rmsNorm>},
      {"softmax float", "Eigen", untyped<float, softmax>},
  };
}

} // namespace bench
