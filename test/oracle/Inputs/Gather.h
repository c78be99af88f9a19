//===- Gather.h - Gathers by offset and by pattern ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_GATHER_H
#define ORACLE_GATHER_H

#include "Suite.h"

namespace oracle {

inline uint64_t loadOffset(const Machine &machine, const Operand &offsets,
                           int64_t index) {
  return machine.loadBits(8 * offsets.offset + 32 * index, 32);
}

/// Places `src0`, and in `extra` `count` offsets of its blocks.
inline void drawBlockOffsets(Case &drawn, int64_t count) {
  const int64_t blocks = drawn.random.between(1, 40);
  drawn.place(drawn.call.src0, blocks * kBlock);
  drawn.place(drawn.call.extra, 4 * count);
  for (int64_t i = 0; i < count && drawn.fits(); ++i)
    storeBits(drawn.memory, 8 * drawn.call.extra.offset + 32 * i, 32,
              kBlock * drawn.random.between(0, blocks - 1));
}

/// `extra` has the offsets, and `scalar` is the base.
template <typename T>
struct Gather {
  static constexpr const Format &kData = kFormat<T>;
  static constexpr int64_t kLanes = lanesOf(kData);

  static std::string name() { return nameOf<T>("gather"); }

  static void draw(Case &drawn) {
    Call &call = drawn.call;
    Random &random = drawn.random;
    drawn.drawForm(kLanes, Form::Count, Form::Bits);
    if (call.form == Form::Count)
      drawn.drawState(kLanes, false);
    const Walk walk = previewCall(call, kLanes, Strides::Unary);
    call.dst.repeatStride = random.pick({8, 8, 0, 3, 11, 255});
    drawn.placeLanes(call.dst, kData, walk);

    const int64_t elements = random.between(1, 500);
    drawn.place(call.src0, elements * kData.bytes());
    call.scalar = random.between(0, elements - 1) * kData.bytes();
    int64_t end = 0;
    walk.forEach([&](int64_t repeat, int64_t lane) {
      end = repeat * kLanes + lane + 1;
    });
    drawn.place(call.extra, 4 * end);
    if (!drawn.fits())
      return;
    // Disabled lanes keep their noise, which would be out of bounds.
    walk.forEach([&](int64_t repeat, int64_t lane) {
      storeBits(drawn.memory,
                8 * call.extra.offset + 32 * (repeat * kLanes + lane), 32,
                random.between(0, elements - 1) * kData.bytes() - call.scalar);
    });
  }

  static void issue(const Call &call, uint8_t *) {
    const auto builtin = [&](const auto &...tail) {
      asc::gather(local<T>(call.dst), local<T>(call.src0),
                  local<uint32_t>(call.extra), call.scalar, tail...);
    };
    if (call.form == Form::Count)
      builtin(call.count);
    else if (call.form == Form::Contiguous)
      builtin(call.count, call.repeats, call.dst.repeatStride);
    else
      builtin(call.bits, call.repeats, call.dst.repeatStride);
  }

  static void model(const Call &call, Machine &machine) {
    const Walk walk = beginCall(machine.state, call, kLanes, Strides::Unary);
    walk.forEach([&](int64_t repeat, int64_t lane) {
      const uint32_t offset =
          call.scalar + loadOffset(machine, call.extra, repeat * kLanes + lane);
      machine.storeBits(
          walk.locate(call.dst, kData, repeat, lane), kData.bits,
          machine.loadBits(8 * (call.src0.offset + offset), kData.bits));
    });
    if (call.form != Form::Count)
      return;
    machine.state = call.before;
    if (call.count != 0)
      setLeadingLanes(machine.state,
                      call.count % kLanes ? call.count % kLanes : kLanes);
  }
};

template <typename T>
struct Gatherb {
  static std::string name() { return nameOf<T>("gatherb"); }

  static int64_t locate(const Call &call, int64_t repeat, int64_t block) {
    return kBlock * (repeat * call.dst.repeatStride +
                     block * std::max<int64_t>(call.dst.blockStride, 1));
  }

  static void draw(Case &drawn) {
    Call &call = drawn.call;
    drawn.drawState(128, drawn.random.oneIn(3));
    call.repeats = drawn.drawRepeats();
    call.dst.blockStride = drawn.random.pick({1, 1, 0, 2, 255});
    call.dst.repeatStride = drawn.random.pick({8, 8, 0, 1, 17, 300});
    drawn.place(call.dst,
                locate(call, std::max<int64_t>(call.repeats - 1, 0), 7) +
                    kBlock);
    drawBlockOffsets(drawn, 8 * call.repeats);
  }

  static void issue(const Call &call, uint8_t *) {
    asc::gatherb(local<T>(call.dst), local<T>(call.src0),
                 local<uint32_t>(call.extra), call.repeats,
                 {call.dst.blockStride, call.dst.repeatStride});
  }

  static void model(const Call &call, Machine &machine) {
    setLeadingLanes(machine.state, 128);
    for (int64_t i = 0; i < 8 * call.repeats; ++i)
      std::copy_n(
          &machine
               .memory[call.src0.offset + loadOffset(machine, call.extra, i)],
          kBlock,
          &machine.memory[call.dst.offset + locate(call, i / 8, i % 8)]);
  }
};

/// `mode` is the fixed pattern, or 0 for the one in `src1`. `flag` is
/// `reduce_mode`, and `extra` gets the count, by both ways to read it.
template <typename T>
struct GatherMask {
  static constexpr const Format &kData = kFormat<T>;
  static constexpr int64_t kPerBlock = kBlock / kData.bytes();
  using Pattern = std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>;

  static std::string name() { return nameOf<T>("gather_mask"); }

  static int64_t lanes(const Call &call) {
    return call.flag ? call.count : lanesOf(kData);
  }

  static int64_t locate(const Call &call, int64_t repeat, int64_t lane) {
    return kBlock * (repeat * call.src0.repeatStride +
                     lane / kPerBlock * call.src0.blockStride) +
           lane % kPerBlock * kData.bytes();
  }

  /// The byte offsets in `src0` of the elements that are kept.
  static std::vector<int64_t> findKept(const Call &call, const Memory &memory) {
    constexpr uint8_t kFixed[] = {0, 0x55, 0xaa, 0x11, 0x22, 0x44, 0x88, 0xff};
    std::vector<int64_t> kept;
    for (int64_t repeat = 0; repeat < call.repeats; ++repeat)
      for (int64_t lane = 0; lane < lanes(call); ++lane) {
        const int64_t row =
            call.src1.offset + kBlock * repeat * call.src1.repeatStride;
        const uint8_t byte =
            call.mode != 0 ? kFixed[call.mode] : memory.at(row + lane / 8);
        if (byte >> lane % 8 & 1)
          kept.push_back(locate(call, repeat, lane));
      }
    return kept;
  }

  static void draw(Case &drawn) {
    Call &call = drawn.call;
    Random &random = drawn.random;
    drawn.drawState(128, random.oneIn(3));
    call.mode = random.oneIn(2) ? 0 : random.between(1, 7);
    call.flag = random.oneIn(2);
    call.count = random.between(call.flag, random.pick({5, 70, 700}));
    call.repeats = random.oneIn(30) ? 300 : drawn.drawRepeats();
    const int64_t dense = divideUp(lanes(call), kPerBlock);
    call.src0.blockStride = random.pick({1, 1, 0, 3});
    call.src0.repeatStride = random.pick<int64_t>({dense, dense, 0, 5, 300});
    call.src1.repeatStride = random.between(0, 2);

    const int64_t last = std::max<int64_t>(call.repeats - 1, 0);
    drawn.place(call.src0, locate(call, last, lanes(call) - 1) + 1);
    drawn.place(call.src1, kBlock * last * call.src1.repeatStride +
                               divideUp(lanes(call), 8));
    drawn.place(call.extra, 16);
    if (!drawn.fits())
      return;
    if (call.src0.blockStride == 1 && call.src0.repeatStride == dense &&
        random.oneIn(2))
      call.dst = call.src0;
    else
      drawn.place(call.dst,
                  findKept(call, drawn.memory).size() * kData.bytes());
  }

  static void issue(const Call &call, uint8_t *) {
    const auto builtin = [&](const auto &pattern) {
      return asc::gather_mask(local<T>(call.dst), local<T>(call.src0), pattern,
                              call.flag, call.count,
                              {call.src0.blockStride, call.repeats,
                               call.src0.repeatStride, call.src1.repeatStride});
    };
    const auto counts = local<int64_t>(call.extra);
    counts.set_value(0, call.mode != 0 ? builtin(call.mode)
                                       : builtin(local<Pattern>(call.src1)));
    counts.set_value(1, asc::get_gather_mask_remain_count());
  }

  static void model(const Call &call, Machine &machine) {
    const Memory before = machine.memory;
    int64_t count = 0;
    for (int64_t offset : findKept(call, before))
      machine.storeBits(
          8 * call.dst.offset + kData.bits * count++, kData.bits,
          loadBits(before, 8 * (call.src0.offset + offset), kData.bits));
    machine.storeBits(8 * call.extra.offset, 64, count);
    machine.storeBits(8 * call.extra.offset + 64, 64, count);
    setMask(machine.state, call.count, 0);
    machine.state.counter = false;
  }
};

} // namespace oracle

#endif // ORACLE_GATHER_H
