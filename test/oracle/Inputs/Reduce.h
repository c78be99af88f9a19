//===- Reduce.h - Reductions ----------------------------------------------===//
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
  drawn.takesCounter = false;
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

enum class Fold { Sum, Max, Min };

inline std::string spell(const char *prefix, Fold fold) {
  const char *const suffixes[] = {"sum", "max", "min"};
  return std::string(prefix) + suffixes[static_cast<int>(fold)];
}

/// The first of the greatest, or the least, values that it is shown.
struct Extreme {
  Fold fold;
  Real value = 0;
  int64_t index = -1;

  void show(Real next, int64_t at) {
    if (index >= 0 &&
        !(fold == Fold::Max ? precedes(value, next) : precedes(-value, -next)))
      return;
    value = next;
    index = at;
  }
};

/// `Call::flag` is `cal_index`.
template <typename T, Fold kFold>
struct ReduceExtreme {
  static constexpr const Format &kData = kFormat<T>;

  static std::string name() {
    return nameOf<T>(spell("reduce_", kFold).c_str());
  }

  static void draw(Case &drawn) {
    drawn.call.flag = drawn.random.oneIn(2);
    drawReduction(drawn, kData, 2);
  }

  static void issue(const Call &call, uint8_t *) {
    const auto builtin = [&](const auto &...tail) {
      const auto dst = local<T>(call.dst), src = local<T>(call.src0);
      if constexpr (kFold == Fold::Max)
        asc::reduce_max(dst, src, local<T>(call.extra), tail...);
      else
        asc::reduce_min(dst, src, local<T>(call.extra), tail...);
    };
    inReductionForm(call, [&](const auto &...tail) {
      if (call.flag)
        builtin(tail..., true);
      else
        builtin(tail...);
    });
  }

  static void model(const Call &call, Machine &machine) {
    const Walk walk = beginReduction(machine.state, call, kData);
    Extreme best{kFold};
    walk.forEach([&](int64_t repeat, int64_t lane) {
      const int64_t bit = walk.locate(call.src0, kData, repeat, lane);
      best.show(machine.load(bit, kData),
                (bit - 8 * call.src0.offset) / kData.bits);
    });
    if (best.index < 0)
      return;
    machine.clobber(call.extra);
    machine.storeResult(8 * call.dst.offset, kData, kData.encode(best.value));
    if (call.flag)
      machine.storeBits(8 * call.dst.offset + kData.bits, kData.bits,
                        best.index);
  }
};

template <typename T>
using ReduceMax = ReduceExtreme<T, Fold::Max>;
template <typename T>
using ReduceMin = ReduceExtreme<T, Fold::Min>;

/// The lanes that give one result.
enum class Group { Pair, Block, Repeat };

/// `Call::mode` is the `ReduceOrder`, and `Call::overload` 1 picks
/// `repeat_reduce_sum`.
template <typename T, Group kGroup, Fold kFold>
struct ReduceGroups {
  using Order = asc::ReduceOrder;
  static constexpr const Format &kData = kFormat<T>;
  static constexpr int64_t kLanes = lanesOf(kData);
  static constexpr int64_t kGroupLanes = kGroup == Group::Pair    ? 2
                                         : kGroup == Group::Block ? kLanes / 8
                                                                  : kLanes;
  static constexpr bool kHasOrder =
      kGroup == Group::Repeat && kFold != Fold::Sum;

  static std::string name() {
    const char *const prefixes[] = {"pair_reduce_", "block_reduce_",
                                    "whole_reduce_"};
    return nameOf<T>(spell(prefixes[static_cast<int>(kGroup)], kFold).c_str());
  }

  static Order orderOf(const Call &call) {
    return kHasOrder ? static_cast<Order>(call.mode) : Order::ORDER_ONLY_VALUE;
  }

  static int64_t resultBytes(const Call &call) {
    if (orderOf(call) == Order::ORDER_ONLY_INDEX)
      return 4;
    return kData.bytes() * (orderOf(call) == Order::ORDER_ONLY_VALUE ? 1 : 2);
  }

  /// The byte of `dst` at which the result of a lane's group starts.
  static int64_t locate(const Call &call, int64_t repeat, int64_t lane) {
    const int64_t first = repeat * (call.dst.repeatStride % 65536) * kLanes;
    return (first + lane) / kGroupLanes * resultBytes(call);
  }

  static void draw(Case &drawn) {
    Call &call = drawn.call;
    drawn.drawForm(kLanes, Form::Contiguous);
    if (drawn.random.oneIn(2))
      drawn.palette = Palette::Moderate;
    call.mode = drawn.random.between(0, 3);
    call.overload = drawn.random.between(0, 1);
    call.dst.repeatStride =
        drawn.random.pick({0, 1, 1, 1, 2, 5, 300}) + drawn.excess(65536);

    const Walk walk = previewCall(call, kLanes, Strides::Unary);
    drawn.drawSource(call.src0, kData, walk);
    // The walk wraps it in 8 bits, but these ops have 16.
    call.src0.repeatStride = call.src0.repeatStride % 256 + drawn.excess(65536);
    int64_t end = 0;
    walk.forEach([&](int64_t repeat, int64_t lane) {
      end = std::max(end, locate(call, repeat, lane) + resultBytes(call));
    });
    const int64_t unit = resultBytes(call) * kLanes / kGroupLanes;
    drawn.place(call.dst, end, unit * drawn.random.between(0, 15) % kBlock);
  }

  template <typename Mask, typename... IsSetMask>
  static void issueWith(const Call &call, const Mask &mask,
                        IsSetMask... isSetMask) {
    const auto dst = local<T>(call.dst), src = local<T>(call.src0);
    const int64_t times = call.repeats, dstRep = call.dst.repeatStride;
    const int64_t srcBlk = call.src0.blockStride,
                  srcRep = call.src0.repeatStride;
    if constexpr (kGroup == Group::Pair)
      asc::pair_reduce_sum(dst, src, times, mask, dstRep, srcBlk, srcRep,
                           isSetMask...);
    else if constexpr (kGroup == Group::Block && kFold == Fold::Sum)
      asc::block_reduce_sum(dst, src, times, mask, dstRep, srcBlk, srcRep,
                            isSetMask...);
    else if constexpr (kGroup == Group::Block && kFold == Fold::Max)
      asc::block_reduce_max(dst, src, times, mask, dstRep, srcBlk, srcRep,
                            isSetMask...);
    else if constexpr (kGroup == Group::Block)
      asc::block_reduce_min(dst, src, times, mask, dstRep, srcBlk, srcRep,
                            isSetMask...);
    else if constexpr (kFold == Fold::Max)
      asc::whole_reduce_max(dst, src, mask, times, dstRep, srcBlk, srcRep,
                            orderOf(call), isSetMask...);
    else if constexpr (kFold == Fold::Min)
      asc::whole_reduce_min(dst, src, mask, times, dstRep, srcBlk, srcRep,
                            orderOf(call), isSetMask...);
    else if (call.overload == 1 && std::is_integral_v<Mask>)
      asc::repeat_reduce_sum(dst, src, times, call.count, 7, srcBlk, dstRep,
                             srcRep, isSetMask...);
    else
      asc::whole_reduce_sum(dst, src, mask, times, dstRep, srcBlk, srcRep,
                            isSetMask...);
  }

  static void issue(const Call &call, uint8_t *) {
    inMaskForm(call, [&](const auto &...tail) { issueWith(call, tail...); });
  }

  static void model(const Call &call, Machine &machine) {
    struct Lanes {
      std::vector<Real> terms = std::vector<Real>(kGroupLanes, -0.0L);
      Extreme best{kFold};
    };
    std::map<std::pair<int64_t, int64_t>, Lanes> groups;
    const Walk walk = beginCall(machine.state, call, kLanes, Strides::Unary);
    walk.forEach([&](int64_t repeat, int64_t lane) {
      Lanes &group = groups[{repeat, lane - lane % kGroupLanes}];
      const Real value =
          machine.load(walk.locate(call.src0, kData, repeat, lane), kData);
      group.terms[lane % kGroupLanes] = value;
      group.best.show(value, lane);
    });

    const Order order = orderOf(call);
    for (const auto &[start, group] : groups) {
      int64_t address =
          8 * (call.dst.offset + locate(call, start.first, start.second));
      if (order == Order::ORDER_ONLY_INDEX) {
        machine.storeBits(address, 32, group.best.index);
        continue;
      }
      if (order == Order::ORDER_VALUE_INDEX)
        machine.storeBits(address + kData.bits, kData.bits, group.best.index);
      if (order == Order::ORDER_INDEX_VALUE) {
        machine.storeBits(address, kData.bits, group.best.index);
        address += kData.bits;
      }
      const Real value =
          kFold == Fold::Sum ? treeSum(group.terms, kData) : group.best.value;
      machine.storeResult(address, kData, kData.encode(value));
    }
  }
};

} // namespace oracle

#endif // ORACLE_REDUCE_H
