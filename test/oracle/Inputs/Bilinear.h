//===- Bilinear.h - Weighted sums of gathered blocks ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_BILINEAR_H
#define ORACLE_BILINEAR_H

#include "Gather.h"

namespace oracle {

/// `rows` has the rows, their terms and their distance. `flag` is
/// `repeat_mode`, and `setting` where the scratch is.
struct Bilinear {
  static std::string name() { return "bilinear_interpolation"; }

  static int64_t weights(const Call &call) {
    return call.rows.count * call.rows.length * (call.flag ? 8 : 1);
  }

  static Operand scratch(const Call &call) {
    return {static_cast<int64_t>(call.setting),
            256 * call.rows.count * call.rows.length +
                kBlock * roundUp(weights(call), 8)};
  }

  static void fill(Case &drawn, const Operand &operand) {
    drawn.fillLanes(operand, kHalf,
                    countedWalk(128, operand.bytes / 2, true, Strides::Unary));
  }

  static void draw(Case &drawn) {
    Call &call = drawn.call;
    Random &random = drawn.random;
    do
      drawn.drawForm(128, Form::Contiguous, Form::Bits);
    while (call.before.counter);
    call.flag = random.oneIn(2);
    call.rows.count = random.between(1, 5);
    call.rows.length = random.oneIn(20) ? 51 : random.between(1, 4);
    call.dst.blockStride = random.between(1, 3);
    call.rows.dstGap =
        128 * call.dst.blockStride + 16 * random.pick({0, 0, 3, 300});
    drawn.place(call.dst, 2 * call.rows.count * call.rows.dstGap);
    drawBlockOffsets(drawn, 8 * call.rows.count * call.rows.length);
    drawn.place(call.src1, 2 * weights(call));
    fill(drawn, call.src0);
    fill(drawn, call.src1);
    Operand placed;
    drawn.place(placed, scratch(call).bytes);
    call.setting = placed.offset;
  }

  static void issue(const Call &call, uint8_t *) {
    using asc::half;
    asc::bilinear_interpolation(
        local<half>(call.dst), local<half>(call.src0),
        local<uint32_t>(call.extra), local<half>(call.src1),
        call.form == Form::Bits ? asc::LaneMask(call.bits) : call.count,
        call.rows.length, call.flag, call.dst.blockStride, call.rows.dstGap,
        call.rows.count, local<uint8_t>(scratch(call)));
  }

  static Real product(const Call &call, const Machine &machine, int64_t term,
                      int64_t lane) {
    const int64_t block = 8 * term + lane / 16;
    const int64_t from =
        call.src0.offset + loadOffset(machine, call.extra, block);
    const int64_t weight = call.flag ? block : term;
    return kHalf.round(machine.load(8 * from + 16 * (lane % 16), kHalf) *
                       machine.load(8 * call.src1.offset + 16 * weight, kHalf));
  }

  static void model(const Call &call, Machine &machine) {
    beginCall(machine.state, call, 128, Strides::Unary);
    const Walk walk =
        maskedWalk(machine.state, 128, call.rows.count, false, Strides::Unary);
    walk.forEach([&](int64_t row, int64_t lane) {
      Real sum = 0;
      for (int64_t i = 0; i < call.rows.length; ++i)
        sum = kHalf.round(
            sum + product(call, machine, row * call.rows.length + i, lane));
      machine.storeResult(walk.locate(call.dst, kHalf, 0, lane) +
                              16 * row * call.rows.dstGap,
                          kHalf, kHalf.encode(sum));
    });
    machine.clobber(scratch(call));
  }
};

} // namespace oracle

#endif // ORACLE_BILINEAR_H
