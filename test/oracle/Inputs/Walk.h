//===- Walk.h - Masks, repeats and strides --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Which lanes a vector call works on, where they lie, and what the call does to
// MASK.
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_WALK_H
#define ORACLE_WALK_H

#include "Call.h"
#include "Numbers.h"

namespace oracle {

/// The lanes in a repeat, which the widest operand fixes.
constexpr int64_t lanesOf(const Format &a, const Format &b = kInt4) {
  return 8 * kBlock * 8 / std::max(a.bits, b.bits);
}

inline bool testBit(const uint64_t (&words)[2], int64_t bit) {
  return (words[bit / 64] >> (bit % 64)) & 1;
}

inline void setMask(State &state, uint64_t low, uint64_t high) {
  state.mask[0] = low;
  state.mask[1] = high;
}

inline void setLeadingLanes(State &state, int64_t count) {
  setMask(state, lowBits(count), lowBits(count - 64));
}

/// The widths of the stride fields, which depend on the parameter struct.
enum class Strides { Unary, Binary };

struct Walk {
  int64_t lanes;
  int64_t repeats;
  /// Lanes from this one on, counted through all repeats, are off.
  int64_t end;
  uint64_t mask[2];
  bool dense;
  Strides strides;

  /// Calls `visit(repeat, lane)` for each enabled lane, in order.
  template <typename Visit>
  void forEach(Visit visit) const {
    for (int64_t i = 0; i < end; ++i)
      if (testBit(mask, i % lanes))
        visit(i / lanes, i % lanes);
  }

  /// The address of a lane in bits, as an int4 has none in bytes.
  int64_t locate(const Operand &operand, const Format &format, int64_t repeat,
                 int64_t lane) const {
    if (dense)
      return 8 * operand.offset + (repeat * lanes + lane) * format.bits;
    const int64_t perBlock = 8 * kBlock / format.bits;
    const int64_t blockStride =
        operand.blockStride % (strides == Strides::Binary ? 256 : 65536);
    const int64_t block =
        repeat * (operand.repeatStride % 256) + lane / perBlock * blockStride;
    return 8 * (operand.offset + kBlock * block) +
           lane % perBlock * format.bits;
  }
};

/// Every lane of `repeats` repeats.
inline Walk fullWalk(int64_t lanes, int64_t repeats, bool dense,
                     Strides strides) {
  return {lanes, repeats, lanes * repeats, {lowBits(64), lowBits(64)},
          dense, strides};
}

/// The first `count` lanes.
inline Walk countedWalk(int64_t lanes, int64_t count, bool dense,
                        Strides strides) {
  Walk walk = fullWalk(lanes, divideUp(count, lanes), dense, strides);
  walk.end = count;
  return walk;
}

/// The lanes that MASK and the mode enable.
inline Walk maskedWalk(const State &state, int64_t lanes, int64_t repeats,
                       bool dense, Strides strides) {
  if (state.counter)
    return countedWalk(lanes, static_cast<int64_t>(state.mask[0]), dense,
                       strides);
  Walk walk = fullWalk(lanes, repeats, dense, strides);
  std::copy_n(state.mask, 2, walk.mask);
  return walk;
}

/// Changes `state` as a call in this form does, and returns the call's lanes.
inline Walk beginCall(State &state, const Call &call, int64_t lanes,
                      Strides strides, int64_t repeatLimit = 256) {
  switch (call.form) {
  case Form::Count:
    setLeadingLanes(state, 128);
    state.counter = false;
    return countedWalk(lanes, call.count, true, strides);
  case Form::CountAsIs:
    return maskedWalk(state, lanes, 1, true, strides);
  case Form::Contiguous:
    setLeadingLanes(state, call.count);
    break;
  case Form::Bits:
    setMask(state, call.bits[0], call.bits[1]);
    break;
  case Form::ContiguousAsIs:
  case Form::BitsAsIs:
    break;
  }
  return maskedWalk(state, lanes, call.repeats % repeatLimit, false, strides);
}

/// The lanes of a call, for laying out its operands.
inline Walk previewCall(const Call &call, int64_t lanes, Strides strides,
                        int64_t repeatLimit = 256) {
  State state = call.before;
  return beginCall(state, call, lanes, strides, repeatLimit);
}

} // namespace oracle

#endif // ORACLE_WALK_H
