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

} // namespace
} // namespace bench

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

} // namespace

std::vector<Contender> eigenContenders() {
  using Eigen::half;
  return {
      {"add float", "Eigen", untyped<float, add<float>>},
      {"add half", "Eigen", untyped<half, add<half>>},
      {"where float", "Eigen", untyped<float, where<float>>},
      {"where half", "Eigen", untyped<half, where<half>>},
  };
}

} // namespace bench
