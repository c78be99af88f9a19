//===- Compare.h - Comparisons into a tensor or into CMPMASK --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_COMPARE_H
#define ORACLE_COMPARE_H

#include "Suite.h"

namespace oracle {

/// In the order of the device's CMPMODE.
enum class Relation { Lt, Gt, Eq, Le, Ge, Ne };

inline bool holds(int mode, Real a, Real b) {
  switch (static_cast<Relation>(mode)) {
  case Relation::Lt:
    return a < b;
  case Relation::Gt:
    return a > b;
  case Relation::Eq:
    return a == b;
  case Relation::Le:
    return a <= b;
  case Relation::Ge:
    return a >= b;
  case Relation::Ne:
    break;
  }
  // Unlike `!=`, this is false for a NaN.
  return a < b || a > b;
}

inline int drawRelation(Case &drawn, const Format &format) {
  return static_cast<int>(format.isFloat() ? drawn.random.between(0, 5)
                                           : static_cast<int>(Relation::Eq));
}

/// `compare` or, with `scalar`, `compare_scalar`. Neither reads nor writes
/// MASK.
template <typename T, typename Result, bool scalar>
struct CompareToTensor {
  static constexpr const Format &kSource = kFormat<T>;
  static constexpr int64_t kLanes = lanesOf(kSource);

  static std::string name() {
    return nameOf<T, Result>(scalar ? "compare_scalar" : "compare");
  }

  static Walk walkOf(const Call &call) {
    const bool dense = call.form == Form::Count;
    return fullWalk(kLanes, dense ? call.count / kLanes : call.repeats % 256,
                    dense, scalar ? Strides::Unary : Strides::Binary);
  }

  static void draw(Case &drawn) {
    Call &call = drawn.call;
    drawn.drawForm(kLanes);
    if (call.form == Form::Count)
      call.count = roundUp(call.count, kLanes);
    call.mode = drawRelation(drawn, kSource);
    call.scalar = drawn.drawElement(kSource);
    const Walk walk = walkOf(call);
    if (scalar)
      drawn.drawSource(call.src0, kSource, walk);
    else
      drawn.drawSources(kSource, walk);
    // The result is packed whatever these say.
    call.dst.blockStride = drawn.random.between(1, 3);
    call.dst.repeatStride = drawn.random.between(0, 12);
    drawn.place(call.dst, walk.end / 8);
  }

  static void issue(const Call &call, uint8_t *) {
    const auto dst = local<Result>(call.dst);
    const auto src = local<T>(call.src0);
    const auto mode = static_cast<asc::CMPMODE>(call.mode);
    const auto builtin = [&](const auto &...tail) {
      if constexpr (scalar)
        asc::compare_scalar(dst, src, fromBits<T>(call.scalar), mode, tail...);
      else
        asc::compare(dst, src, local<T>(call.src1), mode, tail...);
    };
    if constexpr (scalar)
      inForm(call, builtin, unaryParams(call));
    else
      inForm(call, builtin, binaryParams(call));
  }

  static void model(const Call &call, Machine &machine) {
    const Walk walk = walkOf(call);
    walk.forEach([&](int64_t repeat, int64_t lane) {
      const auto load = [&](const Operand &operand) {
        return machine.load(walk.locate(operand, kSource, repeat, lane),
                            kSource);
      };
      const Real b = scalar ? kSource.decode(call.scalar) : load(call.src1);
      machine.storeBits(8 * call.dst.offset + repeat * kLanes + lane, 1,
                        holds(call.mode, load(call.src0), b));
    });
  }
};

template <typename T, typename Result = uint8_t>
using Compare = CompareToTensor<T, Result, false>;
template <typename T>
using CompareScalar = CompareToTensor<T, uint8_t, true>;

/// `compare` without a destination.
template <typename T>
struct CompareToRegister {
  static constexpr const Format &kSource = kFormat<T>;
  static constexpr int64_t kLanes = lanesOf(kSource);

  static std::string name() { return nameOf<T>("compare to CMPMASK"); }

  static void draw(Case &drawn) {
    Call &call = drawn.call;
    drawn.drawForm(kLanes, Form::Contiguous);
    call.repeats = 1;
    if (call.before.counter) {
      call.before.mask[0] %= kLanes + 1;
      call.bits[0] %= kLanes + 1;
    }
    call.mode = drawRelation(drawn, kSource);
    drawn.drawSources(kSource, previewCall(call, kLanes, Strides::Binary));
  }

  static void issue(const Call &call, uint8_t *) {
    const auto builtin = [&](const auto &...tail) {
      asc::compare(local<T>(call.src0), local<T>(call.src1),
                   static_cast<asc::CMPMODE>(call.mode), tail...);
    };
    inMaskForm(call, builtin, binaryParams(call));
  }

  static void model(const Call &call, Machine &machine) {
    const Walk walk = beginCall(machine.state, call, kLanes, Strides::Binary);
    walk.forEach([&](int64_t repeat, int64_t lane) {
      const auto load = [&](const Operand &operand) {
        return machine.load(walk.locate(operand, kSource, repeat, lane),
                            kSource);
      };
      const uint64_t bit = uint64_t{1} << (lane % 64);
      uint64_t &word = machine.state.cmpMask[lane / 64];
      word = holds(call.mode, load(call.src0), load(call.src1)) ? word | bit
                                                                : word & ~bit;
    });
  }
};

} // namespace oracle

#endif // ORACLE_COMPARE_H
