//===- Reduce.h - Reductions of a whole tensor ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_REDUCE_H
#define ORACLE_REDUCE_H

#include "Suite.h"

namespace oracle {

/// These ops loop over their repeats, so the count of them does not wrap.
inline constexpr int64_t kReduceRepeatLimit = int64_t{1} << 31;

inline Walk beginReduction(State &state, const Call &call,
                           const Format &format) {
  return beginCall(state, call, lanesOf(format), Strides::Unary,
                   kReduceRepeatLimit);
}

/// `results` is how many elements `dst` holds and is aligned to.
inline void drawReduction(Case &drawn, const Format &format, int64_t results) {
  Call &call = drawn.call;
  drawn.drawForm(lanesOf(format), Form::Count, Form::Bits);
  if (drawn.random.oneIn(3))
    call.repeats = drawn.random.between(7, drawn.random.oneIn(8) ? 300 : 20);
  // Few sums of other values are finite, and so show the order of additions.
  if (drawn.random.oneIn(2))
    drawn.palette = Palette::Moderate;

  State state = call.before;
  const Walk walk = beginReduction(state, call, format);
  call.src0.repeatStride =
      drawn.random.oneIn(2) ? 8 : drawn.random.between(0, 12);
  drawn.placeLanes(call.src0, format, walk);
  drawn.fillLanes(call.src0, format, walk);
  drawn.place(call.extra, 2 * walk.repeats * format.bytes() + 8 * kBlock);
  const int64_t bytes = results * format.bytes();
  drawn.place(call.dst, bytes,
              bytes * drawn.random.between(0, kBlock / bytes - 1));
}

/// Calls `builtin` with the trailing arguments of the call's form.
template <typename Builtin>
void inReductionForm(const Call &call, Builtin builtin) {
  if (call.form == Form::Count)
    builtin(call.count);
  else if (call.form == Form::Contiguous)
    builtin(call.count, call.repeats, call.src0.repeatStride);
  else
    builtin(call.bits, call.repeats, call.src0.repeatStride);
}

/// Adds neighbours until one value is left, rounding each sum.
inline Real treeSum(std::vector<Real> values, const Format &format) {
  while (values.size() > 1) {
    if (values.size() % 2 != 0)
      values.push_back(-0.0L);
    for (size_t i = 0; i < values.size() / 2; ++i)
      values[i] = format.round(values[2 * i] + values[2 * i + 1]);
    values.resize(values.size() / 2);
  }
  return values.front();
}

template <typename T>
struct ReduceSum {
  static constexpr const Format &kData = kFormat<T>;

  static std::string name() { return nameOf<T>("reduce_sum"); }

  static void draw(Case &drawn) { drawReduction(drawn, kData, 1); }

  static void issue(const Call &call, uint8_t *) {
    inReductionForm(call, [&](const auto &...tail) {
      asc::reduce_sum(local<T>(call.dst), local<T>(call.src0),
                      local<T>(call.extra), tail...);
    });
  }

  static void model(const Call &call, Machine &machine) {
    const Walk walk = beginReduction(machine.state, call, kData);
    // Adding -0 changes no value, so it stands for a disabled lane.
    std::vector<std::vector<Real>> repeats;
    walk.forEach([&](int64_t repeat, int64_t lane) {
      if (repeats.size() == static_cast<size_t>(repeat))
        repeats.emplace_back(walk.lanes, -0.0L);
      repeats.back()[lane] =
          machine.load(walk.locate(call.src0, kData, repeat, lane), kData);
    });
    if (repeats.empty())
      return;

    std::vector<Real> sums;
    Real inSequence = -0.0L;
    for (const std::vector<Real> &lanes : repeats) {
      sums.push_back(treeSum(lanes, kData));
      inSequence = kData.round(inSequence + sums.back());
    }
    const Real sum =
        call.form == Form::Count ? inSequence : treeSum(sums, kData);
    machine.clobber(call.extra);
    machine.storeResult(8 * call.dst.offset, kData, kData.encode(sum));
  }
};

/// `Call::flag` is `cal_index`.
template <typename T>
struct ReduceMax {
  static constexpr const Format &kData = kFormat<T>;

  static std::string name() { return nameOf<T>("reduce_max"); }

  static void draw(Case &drawn) {
    drawn.call.flag = drawn.random.oneIn(2);
    drawReduction(drawn, kData, 2);
  }

  static void issue(const Call &call, uint8_t *) {
    inReductionForm(call, [&](const auto &...tail) {
      const auto dst = local<T>(call.dst), src = local<T>(call.src0);
      if (call.flag)
        asc::reduce_max(dst, src, local<T>(call.extra), tail..., true);
      else
        asc::reduce_max(dst, src, local<T>(call.extra), tail...);
    });
  }

  static void model(const Call &call, Machine &machine) {
    const Walk walk = beginReduction(machine.state, call, kData);
    Real greatest = 0;
    int64_t index = -1;
    walk.forEach([&](int64_t repeat, int64_t lane) {
      const Real value =
          machine.load(walk.locate(call.src0, kData, repeat, lane), kData);
      if (index < 0 || precedes(greatest, value)) {
        greatest = value;
        index = repeat * walk.lanes + lane;
      }
    });
    if (index < 0)
      return;
    machine.clobber(call.extra);
    machine.storeResult(8 * call.dst.offset, kData, kData.encode(greatest));
    if (call.flag)
      machine.storeBits(8 * call.dst.offset + kData.bits, kData.bits, index);
  }
};

} // namespace oracle

#endif // ORACLE_REDUCE_H
