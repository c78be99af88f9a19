//===- Case.h - Draws a legal call and the memory before it ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A case breaks none of the device's rules on alignment, bounds and overlap.
// Only an irregular one passes arguments that the hardware wraps or ignores.
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_CASE_H
#define ORACLE_CASE_H

#include "Machine.h"
#include "Random.h"
#include "Walk.h"

namespace oracle {

class Case {
public:
  Random &random;
  /// Counts the cases of one op from 0.
  const int64_t index;
  const bool irregular;
  /// Whether forms other than that with a count may run in counter mode.
  bool takesCounter = true;
  bool hasDenseSources = false;
  Palette palette;
  Call call;
  Memory memory;

  Case(Random &random, int64_t index, bool irregular, const Memory &noise)
      : random(random), index(index), irregular(irregular),
        palette(static_cast<Palette>(random.between(0, 5))), memory(noise),
        upward(random.oneIn(2)) {
    call.before.cmpMask[0] = random.next();
    call.before.cmpMask[1] = random.next();
  }

  /// False if the operands outgrew memory, and the case must be drawn again.
  bool fits() const {
    return ubUsed <= kScratchOffset && globalUsed <= kGlobalBytes;
  }

  uint64_t drawElement(const Format &format) {
    return random.element(format, palette);
  }

  /// Mostly a few repeats, often on a boundary, and at times more than 255.
  int64_t drawCount(int64_t lanes) {
    if (random.oneIn(40))
      return random.between(254 * lanes, 258 * lanes);
    if (random.oneIn(2))
      return random.between(0, 6 * lanes);
    const int64_t unit = random.pick({lanes / 8, lanes});
    const int64_t boundary = unit * random.between(0, 9);
    return std::max<int64_t>(boundary + random.between(-1, 1), 0);
  }

  int64_t drawRepeats() {
    if (random.oneIn(40))
      return random.pick<int64_t>({127, 128, 200, 255});
    return random.oneIn(20) ? 0 : random.between(1, 6);
  }

  /// Draws the MASK and mode that the call finds.
  void drawState(int64_t lanes, bool counter) {
    call.before.counter = counter;
    call.freshMask = !counter && random.oneIn(6);
    if (counter) {
      setMask(call.before, drawCount(lanes), 0);
    } else if (call.freshMask) {
      setLeadingLanes(call.before, 128);
    } else {
      call.before.mask[0] = random.maskWord();
      call.before.mask[1] = random.maskWord();
    }
  }

  /// Draws a form from `first` to `last`, its arguments, and the state.
  void drawForm(int64_t lanes, Form first = Form::Count,
                Form last = Form::BitsAsIs) {
    call.form = static_cast<Form>(
        random.between(static_cast<int>(first), static_cast<int>(last)));
    // A contiguous mask has no meaning in counter mode.
    drawState(lanes, call.form != Form::Contiguous &&
                         (takesCounter || call.form == Form::Count) &&
                         random.oneIn(3));
    call.repeats = drawRepeats() + excess(256);

    if (call.form == Form::Count || call.form == Form::CountAsIs)
      call.count = drawCount(lanes);
    else if (random.oneIn(4))
      call.count = lanes;
    else
      call.count = random.between(0, irregular ? 128 : lanes);

    if (call.before.counter) {
      call.bits[0] = drawCount(lanes);
      call.bits[1] = 0;
    } else {
      const int64_t width = irregular ? 128 : lanes;
      call.bits[0] = random.maskWord() & lowBits(width);
      call.bits[1] = random.maskWord() & lowBits(width - 64);
    }
  }

  /// Gives the operand `bytes` of UB, `skew` bytes past a block's start.
  void place(Operand &operand, int64_t bytes, int64_t skew = 0) {
    operand.bytes = std::max<int64_t>(roundUp(bytes + skew, kBlock), kBlock);
    if (topIsFree && operand.bytes <= 4096 && random.oneIn(8)) {
      // Nothing that the call may touch lies beyond UB, but a vector would.
      operand.offset = kUbBytes - operand.bytes;
      topIsFree = false;
    } else {
      ubUsed += kBlock * random.pick({0, 0, 1, 7}) + operand.bytes;
      operand.offset =
          upward ? ubUsed - operand.bytes : kScratchOffset - ubUsed;
    }
    operand.offset += skew;
    operand.bytes -= skew;
  }

  void placeGlobal(Operand &operand, int64_t bytes, int64_t alignment) {
    globalUsed = roundUp(globalUsed + random.between(0, 200), alignment);
    operand.offset = kUbBytes + globalUsed;
    operand.bytes = bytes;
    globalUsed += bytes;
  }

  /// Places the operand so that it just holds the lanes of `walk`.
  void placeLanes(Operand &operand, const Format &format, const Walk &walk) {
    operand.offset = 0;
    int64_t end = 0;
    walk.forEach([&](int64_t repeat, int64_t lane) {
      end = std::max(end,
                     walk.locate(operand, format, repeat, lane) + format.bits);
    });
    place(operand, divideUp(end, 8));
  }

  void fillLanes(const Operand &operand, const Format &format,
                 const Walk &walk) {
    if (!fits())
      return;
    walk.forEach([&](int64_t repeat, int64_t lane) {
      storeBits(memory, walk.locate(operand, format, repeat, lane), format.bits,
                drawElement(format));
    });
  }

  /// Draws strides, a place and values.
  void drawSource(Operand &operand, const Format &format, const Walk &walk) {
    drawStrides(operand, format, walk, 0);
    placeLanes(operand, format, walk);
    fillLanes(operand, format, walk);
  }

  /// Draws `src0` and `src1`, which are at times the same.
  void drawSources(const Format &format, const Walk &walk) {
    drawSource(call.src0, format, walk);
    if (random.oneIn(8))
      call.src1 = call.src0;
    else
      drawSource(call.src1, format, walk);
  }

  /// Draws `dst`, which is at times one of the `sources` of the same width.
  void drawDestination(const Format &format, const Walk &walk,
                       std::initializer_list<Operand> sources = {}) {
    if (sources.size() != 0 && random.oneIn(3)) {
      call.dst = random.pick(sources);
      if (visitsBlocksOnce(call.dst, format, walk))
        return;
    }
    drawStrides(call.dst, format, walk, 1);
    placeLanes(call.dst, format, walk);
  }

  /// What an irregular case may add to a field that holds less than `limit`.
  int64_t excess(int64_t limit) {
    return irregular ? limit * random.between(0, 2) : 0;
  }

private:
  void drawStrides(Operand &operand, const Format &format, const Walk &walk,
                   int64_t leastBlockStride) {
    const int64_t blocks = walk.lanes * format.bits / (8 * kBlock);
    const int64_t blockLimit = walk.strides == Strides::Binary ? 256 : 65536;
    operand.blockStride = 1;
    operand.repeatStride = blocks;
    if (hasDenseSources && &operand != &call.dst)
      return;
    if (walk.repeats < 16 && random.oneIn(10)) {
      // Too large for a signed byte, or for any.
      operand.blockStride = random.pick({1, 130, 255, 300}) % blockLimit;
      operand.repeatStride = random.pick({1, 128, 255});
    } else if (!random.oneIn(3)) {
      operand.blockStride = random.between(leastBlockStride, 3);
      operand.repeatStride =
          random.oneIn(2) ? random.between(0, 12)
                          : blocks * operand.blockStride + random.between(0, 2);
    }
    operand.blockStride += excess(blockLimit);
    operand.repeatStride += excess(256);
  }

  /// Whether no repeat would read what another wrote, were the call in place.
  static bool visitsBlocksOnce(const Operand &operand, const Format &format,
                               const Walk &walk) {
    std::vector<int64_t> blocks;
    for (int64_t repeat = 0; repeat < walk.repeats; ++repeat)
      for (int64_t lane = 0; lane < walk.lanes;
           lane += 8 * kBlock / format.bits)
        blocks.push_back(walk.locate(operand, format, repeat, lane));
    std::sort(blocks.begin(), blocks.end());
    return std::adjacent_find(blocks.begin(), blocks.end()) == blocks.end();
  }

  /// Whether operands follow each other up from 0 or down from the scratch.
  bool upward;
  bool topIsFree = true;
  int64_t ubUsed = 0;
  int64_t globalUsed = 0;
};

} // namespace oracle

#endif // ORACLE_CASE_H
