//===- Report.h - Describes a failing case --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_REPORT_H
#define ORACLE_REPORT_H

#include "Machine.h"

#include <cinttypes>
#include <cstdio>

namespace oracle {

inline void printOperand(const char *name, const Operand &operand) {
  std::fprintf(stderr,
               "  %s: offset %" PRId64 ", %" PRId64
               " bytes, block stride %" PRId64 ", repeat stride %" PRId64 "\n",
               name, operand.offset, operand.bytes, operand.blockStride,
               operand.repeatStride);
}

inline void printState(const char *name, const State &state) {
  std::fprintf(stderr,
               "  %s: %s mode, MASK {%#" PRIx64 ", %#" PRIx64
               "}, CMPMASK {%#" PRIx64 ", %#" PRIx64 "}\n",
               name, state.counter ? "counter" : "normal", state.mask[0],
               state.mask[1], state.cmpMask[0], state.cmpMask[1]);
}

inline void printCall(const Call &call) {
  static constexpr const char *kForms[] = {
      "count",
      "contiguous mask",
      "bit mask",
      "contiguous mask, not set",
      "bit mask, not set",
      "count, not set",
  };
  std::fprintf(stderr,
               "  form: %s; count %" PRId64 ", bits {%#" PRIx64 ", %#" PRIx64
               "}, %" PRId64 " repeats\n",
               kForms[static_cast<int>(call.form)], call.count, call.bits[0],
               call.bits[1], call.repeats);
  std::fprintf(stderr, "  overload %d, mode %d, flag %d, scalar %#" PRIx64 "\n",
               call.overload, call.mode, call.flag, call.scalar);
  if (call.hasSetting)
    std::fprintf(stderr, "  setting: %#" PRIx64 "\n", call.setting);
  if (const Rows &rows = call.rows; rows.count != 0)
    std::fprintf(stderr,
                 "  rows: %" PRId64 " of length %" PRId64 ", gaps %" PRId64
                 " (src) %" PRId64 " (dst), pads %" PRId64 " and %" PRId64 "\n",
                 rows.count, rows.length, rows.srcGap, rows.dstGap,
                 rows.leftPad, rows.rightPad);
  printOperand("dst", call.dst);
  printOperand("src0", call.src0);
  printOperand("src1", call.src1);
  printOperand("extra", call.extra);
  printState(call.freshMask ? "before (MASK never set)" : "before",
             call.before);
}

inline void printBlock(const char *name, const Memory &memory, int64_t offset) {
  std::fprintf(stderr, "  %-9s", name);
  for (int64_t i = 0; i < kBlock; ++i)
    std::fprintf(stderr, i % 4 ? "%02x" : " %02x", memory[offset + i]);
  std::fputc('\n', stderr);
}

/// Shows the first block that differs, with the sources' blocks at the same
/// distance from their start, which are its inputs if the strides agree.
inline void printDifference(const Call &call, const Memory &before,
                            const Memory &expected, const Memory &actual) {
  const int64_t first =
      std::mismatch(expected.begin(), expected.end(), actual.begin()).first -
      expected.begin();
  const int64_t block = first / kBlock * kBlock;
  std::fprintf(stderr,
               "  byte %" PRId64 " (dst%+" PRId64 ") differs, in this block:\n",
               first, first - call.dst.offset);
  printBlock("before", before, block);
  printBlock("expected", expected, block);
  printBlock("actual", actual, block);
  const int64_t distance = block - call.dst.offset;
  for (const Operand *source : {&call.src0, &call.src1})
    if (distance >= 0 && distance + kBlock <= source->bytes)
      printBlock(source == &call.src0 ? "src0" : "src1", before,
                 source->offset + distance);
}

} // namespace oracle

#endif // ORACLE_REPORT_H
