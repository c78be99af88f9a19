//===- Duplicate.h - Filling lanes with a scalar --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_DUPLICATE_H
#define ORACLE_DUPLICATE_H

#include "Suite.h"

namespace oracle {

template <typename T>
struct Duplicate {
  static constexpr const Format &kData = kFormat<T>;
  static constexpr int64_t kLanes = lanesOf(kData);

  static std::string name() { return nameOf<T>("duplicate"); }

  static void draw(Case &drawn) {
    drawn.drawForm(kLanes);
    drawn.call.scalar = drawn.drawElement(kData);
    drawn.drawDestination(kData,
                          previewCall(drawn.call, kLanes, Strides::Unary));
  }

  static void issue(const Call &call, uint8_t *) {
    const auto builtin = [&](const auto &...tail) {
      asc::duplicate(local<T>(call.dst), fromBits<T>(call.scalar), tail...);
    };
    inForm(call, builtin, call.dst.blockStride, call.dst.repeatStride);
  }

  static void model(const Call &call, Machine &machine) {
    const Walk walk = beginCall(machine.state, call, kLanes, Strides::Unary);
    walk.forEach([&](int64_t repeat, int64_t lane) {
      machine.storeBits(walk.locate(call.dst, kData, repeat, lane), kData.bits,
                        call.scalar);
    });
  }
};

} // namespace oracle

#endif // ORACLE_DUPLICATE_H
