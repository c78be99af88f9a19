//===- Copy.h - Copies between global memory and UB -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_COPY_H
#define ORACLE_COPY_H

#include "Suite.h"

namespace oracle {

enum class Route { In, Out, Within };

inline std::string nameOf(Route route) {
  return route == Route::In    ? " GM to UB"
         : route == Route::Out ? " UB to GM"
                               : " UB to UB";
}

/// Where the rows of a copy lie, in bytes.
struct RowLayout {
  int64_t count, srcLength, dstLength, srcPitch, dstPitch;

  bool empty() const { return count == 0 || srcLength == 0; }
  int64_t srcBytes() const {
    return empty() ? 0 : (count - 1) * srcPitch + srcLength;
  }
  int64_t dstBytes() const {
    return empty() ? 0 : (count - 1) * dstPitch + dstLength;
  }
};

inline void placeRows(Case &drawn, Route route, const RowLayout &layout,
                      int64_t globalAlignment) {
  // A copy must leave MASK and the mode alone.
  drawn.drawState(128, drawn.random.oneIn(3));
  if (route == Route::In)
    drawn.placeGlobal(drawn.call.src0, layout.srcBytes(), globalAlignment);
  else
    drawn.place(drawn.call.src0, layout.srcBytes());
  if (route == Route::Out)
    drawn.placeGlobal(drawn.call.dst, layout.dstBytes(), globalAlignment);
  else
    drawn.place(drawn.call.dst, layout.dstBytes());
}

/// Puts each row `skip` bytes after the start of its destination.
inline void copyRows(const Call &call, Machine &machine,
                     const RowLayout &layout, int64_t skip = 0) {
  for (int64_t row = 0; row < layout.count; ++row)
    for (int64_t i = 0; i < layout.srcLength; ++i)
      machine.memory.at(call.dst.offset + row * layout.dstPitch + skip + i) =
          machine.memory.at(call.src0.offset + row * layout.srcPitch + i);
}

inline int64_t drawRowCount(Random &random) {
  return random.between(0, random.oneIn(10) ? 300 : 6);
}

/// `Call::flag` picks the form with DataCopyParams, to which overload 1 adds
/// DataCopyEnhancedParams.
template <typename T, Route route>
struct DataCopy {
  static constexpr int64_t kBytes = sizeof(T);

  static std::string name() { return nameOf<T>("data_copy") + nameOf(route); }

  static RowLayout layoutOf(const Call &call) {
    if (!call.flag) {
      const int64_t bytes = call.count * kBytes / kBlock * kBlock;
      return {1, bytes, bytes, 0, 0};
    }
    const int64_t bytes = call.rows.length * kBlock;
    return {call.rows.count, bytes, bytes,
            bytes + call.rows.srcGap % 65536 * kBlock,
            bytes + call.rows.dstGap % 65536 * kBlock};
  }

  static void draw(Case &drawn) {
    Call &call = drawn.call;
    Random &random = drawn.random;
    call.flag = random.oneIn(2);
    if (call.flag) {
      call.overload = random.oneIn(3);
      call.rows.count = drawRowCount(random);
      call.rows.length = random.between(0, random.oneIn(10) ? 300 : 9);
      for (int64_t *gap : {&call.rows.srcGap, &call.rows.dstGap}) {
        *gap = random.pick({0, 0, 1, 2, 5, 260});
        *gap += drawn.excess(65536);
      }
    } else {
      call.count = drawn.drawCount(8 * kBlock / kBytes);
      if (!drawn.irregular)
        call.count = roundUp(call.count, kBlock / kBytes);
    }
    placeRows(drawn, route, layoutOf(call), kBytes);
  }

  static void issue(const Call &call, uint8_t *memory) {
    const auto builtin = [&](const auto &...shape) {
      if constexpr (route == Route::In)
        asc::data_copy(local<T>(call.dst), global<const T>(memory, call.src0),
                       shape...);
      else if constexpr (route == Route::Out)
        asc::data_copy(global<T>(memory, call.dst), local<T>(call.src0),
                       shape...);
      else
        asc::data_copy(local<T>(call.dst), local<T>(call.src0), shape...);
    };
    const Rows &rows = call.rows;
    const asc::DataCopyParams params{rows.count, rows.length, rows.srcGap,
                                     rows.dstGap};
    asc::DataCopyEnhancedParams ignored;
    ignored.is_relu_in = true;
    if (call.overload == 1)
      builtin(params, ignored);
    else if (call.flag)
      builtin(params);
    else
      builtin(call.count);
  }

  static void model(const Call &call, Machine &machine) {
    copyRows(call, machine, layoutOf(call));
  }
};

/// `Call::flag` is `is_pad`, and overload 1 takes the structs without `Ext`.
template <typename T, Route route>
struct DataCopyPad {
  static constexpr const Format &kData = kFormat<T>;
  static constexpr int64_t kBytes = sizeof(T);

  static std::string name() {
    return nameOf<T>("data_copy_pad") + nameOf(route);
  }

  static RowLayout layoutOf(const Call &call) {
    const Rows &rows = call.rows;
    const int64_t padded =
        roundUp(rows.length + (rows.leftPad + rows.rightPad) * kBytes, kBlock);
    if (route == Route::In)
      return {rows.count, rows.length, padded, rows.length + rows.srcGap,
              padded + rows.dstGap * kBlock};
    return {rows.count, rows.length, rows.length, padded + rows.srcGap * kBlock,
            rows.length + rows.dstGap};
  }

  static void draw(Case &drawn) {
    Call &call = drawn.call;
    Random &random = drawn.random;
    call.overload = random.oneIn(2);
    call.rows.count = drawRowCount(random);
    call.rows.length =
        kBytes * random.between(0, (random.oneIn(10) ? 9000 : 130) / kBytes);
    const int64_t globalGap = random.oneIn(3) ? 0 : random.between(0, 300);
    const int64_t localGap = random.pick({0, 0, 1, 3});
    call.rows.srcGap = route == Route::In ? globalGap : localGap;
    call.rows.dstGap = route == Route::In ? localGap : globalGap;
    if (route == Route::In)
      drawPads(drawn);
    placeRows(drawn, route, layoutOf(call), 1);
  }

  static void issue(const Call &call, uint8_t *memory) {
    const Rows &rows = call.rows;
    const asc::DataCopyExtParams wide{rows.count, rows.length, rows.srcGap,
                                      rows.dstGap, 0};
    const asc::DataCopyParams plain{rows.count, rows.length, rows.srcGap,
                                    rows.dstGap};
    if constexpr (route == Route::Out) {
      const auto dst = global<T>(memory, call.dst);
      if (call.overload == 0)
        asc::data_copy_pad(dst, local<T>(call.src0), wide);
      else
        asc::data_copy_pad(dst, local<T>(call.src0), plain);
    } else {
      if constexpr (kBytes < 8)
        if (call.hasSetting)
          asc::set_pad_value(fromBits<T>(call.setting));
      const auto src = global<const T>(memory, call.src0);
      if (call.overload == 0)
        asc::data_copy_pad(
            local<T>(call.dst), src, wide,
            asc::DataCopyPadExtParams<T>{call.flag, rows.leftPad, rows.rightPad,
                                         fromBits<T>(call.scalar)});
      else
        asc::data_copy_pad(
            local<T>(call.dst), src, plain,
            asc::DataCopyPadParams{call.flag, rows.leftPad, rows.rightPad,
                                   static_cast<int64_t>(call.scalar)});
    }
  }

  static void model(const Call &call, Machine &machine) {
    const RowLayout layout = layoutOf(call);
    if (layout.empty())
      return;
    if (route == Route::In)
      for (int64_t row = 0; row < layout.count; ++row) {
        const uint64_t filler = fillerOf(call, machine, row * layout.srcPitch);
        for (int64_t i = 0; i < layout.dstLength; i += kBytes)
          machine.storeBits(8 * (call.dst.offset + row * layout.dstPitch + i),
                            kData.bits, filler);
        if (!choosesFiller(call))
          markPadding(call, layout, row, machine);
      }
    copyRows(call, machine, layout, call.rows.leftPad * kBytes);
  }

private:
  static void drawPads(Case &drawn) {
    Call &call = drawn.call;
    for (int64_t *pad : {&call.rows.leftPad, &call.rows.rightPad})
      *pad =
          drawn.random.oneIn(2) ? 0 : drawn.random.between(1, kBlock / kBytes);
    call.flag = drawn.random.oneIn(2);
    // A 64-bit type can be padded only with zeros.
    if (kBytes == 8)
      return;
    call.scalar = drawn.drawElement(kData);
    call.hasSetting = drawn.random.oneIn(2);
    call.setting = drawn.drawElement(kData);
  }

  static bool choosesFiller(const Call &call) {
    return (call.rows.leftPad != 0 || call.rows.rightPad != 0) &&
           (call.flag || call.hasSetting);
  }

  static void markPadding(const Call &call, const RowLayout &layout,
                          int64_t row, Machine &machine) {
    const int64_t start = call.dst.offset + (row * layout.dstPitch);
    const int64_t left = call.rows.leftPad * kBytes;
    const int64_t used = left + layout.srcLength;
    machine.garbage.push_back({start, left});
    machine.garbage.push_back({start + used, layout.dstLength - used});
  }

  static uint64_t fillerOf(const Call &call, const Machine &machine,
                           int64_t rowOffset) {
    if (call.rows.leftPad == 0 && call.rows.rightPad == 0)
      return machine.loadBits(8 * (call.src0.offset + rowOffset), kData.bits);
    if (call.flag)
      return call.scalar;
    return call.hasSetting ? call.setting : 0;
  }
};

/// The copy `Plain` out of UB with atomics of type `T`. `Call::mode` picks
/// add, max or min.
template <typename T, typename Plain>
struct AtomicCopy {
  static constexpr const Format &kData = kFormat<T>;

  static std::string name() {
    return nameOf<T>("atomic") + " " + Plain::name();
  }

  /// Calls `visit(to, from)` with the addresses of each element.
  template <typename Visit>
  static void forEach(const Call &call, Visit visit) {
    const RowLayout layout = Plain::layoutOf(call);
    for (int64_t row = 0; row < layout.count; ++row)
      for (int64_t i = 0; i < layout.srcLength; i += sizeof(T))
        visit(8 * (call.dst.offset + row * layout.dstPitch + i),
              8 * (call.src0.offset + row * layout.srcPitch + i));
  }

  static void draw(Case &drawn) {
    Call &call = drawn.call;
    Plain::draw(drawn);
    call.mode = drawn.random.between(0, 2);
    call.rows.dstGap -= call.rows.dstGap % kData.bytes();
    call.dst.offset -= call.dst.offset % kData.bytes();
    if (drawn.fits())
      forEach(call, [&](int64_t to, int64_t from) {
        for (const int64_t address : {to, from})
          storeBits(drawn.memory, address, kData.bits,
                    drawn.drawElement(kData));
      });
  }

  static void issue(const Call &call, uint8_t *memory) {
    if (call.mode == 0)
      asc::set_atomic_add<T>();
    else if (call.mode == 1)
      asc::set_atomic_max<T>();
    else
      asc::set_atomic_min<T>();
    Plain::issue(call, memory);
    asc::set_atomic_none();
  }

  static void model(const Call &call, Machine &machine) {
    forEach(call, [&](int64_t to, int64_t from) {
      const Real a = machine.load(to, kData), b = machine.load(from, kData);
      if (call.mode != 0)
        machine.storeResult(
            to, kData,
            kData.encode(call.mode == 1 ? maximum(a, b) : minimum(a, b)));
      else if (kData.isFloat())
        machine.storeResult(to, kData, kData.encode(a + b));
      else
        machine.storeBits(to, kData.bits, static_cast<int64_t>(a + b));
    });
  }
};

} // namespace oracle

#endif // ORACLE_COPY_H
