//===- VectorCopy.h - Copies of lanes within UB ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_VECTORCOPY_H
#define ORACLE_VECTORCOPY_H

#include "Suite.h"

namespace oracle {

template <typename T>
struct CopyLanes {
  static constexpr const Format &kData = kFormat<T>;
  static constexpr int64_t kLanes = lanesOf(kData);

  static std::string name() { return nameOf<T>("copy"); }

  /// In counter mode MASK is the length of each repeat.
  static Walk begin(State &state, const Call &call) {
    const Walk walk = beginCall(state, call, kLanes, Strides::Unary);
    return state.counter
               ? fullWalk(walk.end, call.repeats, false, Strides::Unary)
               : walk;
  }

  template <typename Visit>
  static void forEach(const Call &call, State &state, Visit visit) {
    const Walk walk = begin(state, call);
    for (int64_t repeat = 0; repeat < walk.repeats; ++repeat)
      for (int64_t lane = 0; lane < walk.lanes; ++lane)
        if (state.counter || testBit(walk.mask, lane))
          visit(walk.locate(call.dst, kData, repeat, lane),
                walk.locate(call.src0, kData, repeat, lane));
  }

  static void draw(Case &drawn) {
    Call &call = drawn.call;
    drawn.drawForm(kLanes, Form::Contiguous);
    State state = call.before;
    const Walk walk = begin(state, call);
    if (!state.counter) {
      drawn.drawSource(call.src0, kData, walk);
      drawn.drawDestination(kData, walk, {call.src0});
      return;
    }
    const int64_t blocks = divideUp(walk.lanes, kLanes / 8);
    call.src0.blockStride = drawn.random.between(0, 3);
    call.src0.repeatStride = drawn.random.between(0, 40);
    // The destination's repeats interleave, or follow each other.
    call.dst.blockStride = drawn.random.between(1, 3);
    call.dst.repeatStride = blocks * call.dst.blockStride;
    if (call.dst.repeatStride > 255 || drawn.random.oneIn(3)) {
      call.dst.blockStride = call.repeats + 1;
      call.dst.repeatStride = 1;
    }
    for (Operand *operand : {&call.src0, &call.dst})
      drawn.place(*operand, kBlock * (call.repeats * operand->repeatStride +
                                      blocks * operand->blockStride + 1));
  }

  static void issue(const Call &call, uint8_t *) {
    const auto builtin = [&](const auto &...tail) {
      asc::copy(local<T>(call.dst), local<T>(call.src0), tail...);
    };
    inMaskForm(
        call, builtin, call.repeats,
        asc::CopyRepeatParams{call.dst.blockStride, call.src0.blockStride,
                              call.dst.repeatStride, call.src0.repeatStride});
  }

  static void model(const Call &call, Machine &machine) {
    forEach(call, machine.state, [&](int64_t to, int64_t from) {
      machine.storeBits(to, kData.bits, machine.loadBits(from, kData.bits));
    });
  }
};

template <typename T>
struct Brcb {
  static constexpr const Format &kData = kFormat<T>;
  static constexpr int64_t kLanes = lanesOf(kData);

  static std::string name() { return nameOf<T>("brcb"); }

  static Walk walkOf(const Call &call) {
    return fullWalk(kLanes, call.repeats, false, Strides::Unary);
  }

  static void draw(Case &drawn) {
    Call &call = drawn.call;
    drawn.drawState(kLanes, drawn.random.oneIn(3));
    call.repeats = drawn.drawRepeats();
    drawn.place(call.src0, 8 * call.repeats * kData.bytes());
    drawn.drawDestination(kData, walkOf(call));
  }

  static void issue(const Call &call, uint8_t *) {
    asc::brcb(local<T>(call.dst), local<T>(call.src0), call.repeats,
              {call.dst.blockStride, call.dst.repeatStride});
  }

  static void model(const Call &call, Machine &machine) {
    setLeadingLanes(machine.state, 128);
    const Walk walk = walkOf(call);
    walk.forEach([&](int64_t repeat, int64_t lane) {
      const int64_t index = 8 * repeat + lane / (kLanes / 8);
      machine.storeBits(
          walk.locate(call.dst, kData, repeat, lane), kData.bits,
          machine.loadBits(8 * call.src0.offset + index * kData.bits,
                           kData.bits));
    });
  }
};

} // namespace oracle

#endif // ORACLE_VECTORCOPY_H
