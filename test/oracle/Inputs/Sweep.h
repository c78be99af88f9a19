//===- Sweep.h - Cases that cover a type's values -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ORACLE_SWEEP_H
#define ORACLE_SWEEP_H

#include "Case.h"

namespace oracle {

inline constexpr int64_t kSweepChunk = 8192;
/// Together the chunks hold every 16-bit pattern.
inline constexpr int64_t kSweepChunks = 65536 / kSweepChunk;

/// Draws a dense call on one chunk of values. A type of up to 16 bits gets
/// every value, and a wider one every pattern of its top 16 bits.
inline void drawSweepChunk(Case &drawn, const Format &dst, const Format &src) {
  Call &call = drawn.call;
  call.count = kSweepChunk;
  drawn.place(call.dst, kSweepChunk * dst.bits / 8);
  drawn.place(call.src0, kSweepChunk * src.bits / 8);
  const int rest = std::max(src.bits - 16, 0);
  for (int64_t i = 0; i < kSweepChunk; ++i) {
    const uint64_t top = drawn.index % kSweepChunks * kSweepChunk + i;
    const uint64_t element =
        top << rest | (drawn.random.next() & lowBits(rest));
    storeBits(drawn.memory, 8 * call.src0.offset + i * src.bits, src.bits,
              element & lowBits(src.bits));
  }
}

} // namespace oracle

#endif // ORACLE_SWEEP_H
