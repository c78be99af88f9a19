//===- Cast.h - Conversions between element types -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_CAST_H
#define ORACLE_CAST_H

#include "Suite.h"
#include "Sweep.h"

namespace oracle {

/// The rounding modes that a pair of types allows, from `first` to `last`.
struct Modes {
  Rounding first, last;

  constexpr int count() const {
    return static_cast<int>(last) - static_cast<int>(first) + 1;
  }
  constexpr int operator[](int64_t index) const {
    return static_cast<int>(first) + static_cast<int>(index);
  }
};

inline constexpr Modes kOnlyNone{Rounding::None, Rounding::None};
inline constexpr Modes kRounded{Rounding::Rint, Rounding::Trunc};
inline constexpr Modes kNoneOrRounded{Rounding::None, Rounding::Trunc};
inline constexpr Modes kAnyMode{Rounding::None, Rounding::Odd};

/// This pair multiplies by the scale of `set_deq_scale` and ignores the mode.
constexpr bool dequantises(const Format &dst, const Format &src) {
  return &dst == &kHalf && &src == &kInt32;
}

/// Two int4 lanes share a byte, and must be on or off together.
inline void pairLanes(Call &call) {
  const auto pair = [&](uint64_t (&mask)[2]) {
    for (uint64_t &word : mask)
      word = call.before.counter ? word & ~uint64_t{1}
                                 : (word & 0x5555555555555555) * 3;
  };
  call.count &= ~int64_t{1};
  pair(call.bits);
  pair(call.before.mask);
}

inline void drawCast(Case &drawn, const Format &dst, const Format &src,
                     Modes modes) {
  Call &call = drawn.call;
  const int64_t lanes = lanesOf(dst, src);
  call.mode = modes[drawn.random.between(0, modes.count() - 1)];
  call.hasSetting = dequantises(dst, src) && !drawn.random.oneIn(4);
  call.setting = drawn.drawElement(kHalf);
  drawn.drawForm(lanes);
  if (dst.bits == 4 || src.bits == 4)
    pairLanes(call);
  const Walk walk = previewCall(call, lanes, Strides::Unary);
  drawn.drawSource(call.src0, src, walk);
  if (dst.bits == src.bits)
    drawn.drawDestination(dst, walk, {call.src0});
  else
    drawn.drawDestination(dst, walk);
}

inline uint64_t castElement(const Call &call, const Format &dst,
                            const Format &src, Real value) {
  const auto rounding = static_cast<Rounding>(call.mode);
  if (dequantises(dst, src)) {
    const Real scale = call.hasSetting ? kHalf.decode(call.setting) : 1;
    return dst.encode(kFloat.round(kFloat.round(value) * scale));
  }
  if (&dst != &src)
    return dst.convert(value, rounding);
  const Real whole = roundToInteger(value, rounding);
  return whole == 0 ? 0 : dst.encode(whole);
}

inline void modelCast(const Call &call, Machine &machine, const Format &dst,
                      const Format &src) {
  const Walk walk =
      beginCall(machine.state, call, lanesOf(dst, src), Strides::Unary);
  walk.forEach([&](int64_t repeat, int64_t lane) {
    const Real value =
        machine.load(walk.locate(call.src0, src, repeat, lane), src);
    machine.storeResult(walk.locate(call.dst, dst, repeat, lane), dst,
                        castElement(call, dst, src, value));
  });
}

template <typename From, typename To, const Modes &modes>
struct Cast {
  static std::string name() { return nameOf<To, From>("cast"); }

  static void draw(Case &drawn) {
    drawCast(drawn, kFormat<To>, kFormat<From>, modes);
  }

  static constexpr int64_t kSweepCases = kSweepChunks * modes.count();
  static void drawSweep(Case &drawn) {
    drawn.call.mode = modes[drawn.index / kSweepChunks];
    drawSweepChunk(drawn, kFormat<To>, kFormat<From>);
  }

  static void issue(const Call &call, uint8_t *) {
    if constexpr (dequantises(kFormat<To>, kFormat<From>))
      if (call.hasSetting)
        asc::set_deq_scale(fromBits<asc::half>(call.setting));
    const auto builtin = [&](const auto &...tail) {
      asc::cast(local<To>(call.dst), local<From>(call.src0),
                static_cast<asc::RoundMode>(call.mode), tail...);
    };
    inForm(call, builtin, unaryParams(call));
  }

  static void model(const Call &call, Machine &machine) {
    modelCast(call, machine, kFormat<To>, kFormat<From>);
  }
};

template <typename From, typename To, const Modes &modes>
void checkCast(Suite &suite) {
  suite.check<Cast<From, To, modes>>();
  suite.sweep<Cast<From, To, modes>>();
}

} // namespace oracle

#endif // ORACLE_CAST_H
