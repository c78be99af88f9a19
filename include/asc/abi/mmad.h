//===- mmad.h - What mmad and fixpipe call --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Part of the interface that abi.h describes. Not for use in users' code.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ABI_MMAD_H
#define ASC_ABI_MMAD_H

#include "atomic.h"

namespace asc_abi {

/// What the sums of an `mmad` start from.
enum class MmadStart : int64_t { Zero, Sums, Bias };

/// The values of `unit_flag` that wait for a unit's bit. One also flips it.
inline constexpr int64_t kUnitFlagKeep = 2, kUnitFlagFlip = 3;

/// With fewer fractals of sums than this, the next `mmad` may overtake one.
inline constexpr int64_t kSelfOrderingFractals = 10;

extern "C" {

// dialect/IR/MmadOps.td describes the operands.

void asc_rt_mmad(Core *core, Site site, ElementType sumType, uint8_t *dst,
                 const uint8_t *fm, const uint8_t *filter, const uint8_t *bias,
                 int64_t m, int64_t n, int64_t k, int64_t unitFlag,
                 MmadStart start, int64_t alignsK, int64_t hf32,
                 int64_t isRowMajor, ElementType type);
void asc_rt_mmad_with_sparse(Core *core, Site site, ElementType sumType,
                             uint8_t *dst, const uint8_t *fm,
                             const uint8_t *filter, const uint8_t *bias,
                             int64_t m, int64_t n, int64_t k, int64_t unitFlag,
                             MmadStart start, int64_t alignsK, int64_t hf32,
                             int64_t isRowMajor, ElementType type);
void asc_rt_fixpipe(Core *core, Site site, ElementType type, uint8_t *dst,
                    const uint8_t *src, const uint8_t *table, int64_t n,
                    int64_t m, int64_t srcStride, int64_t dstStride,
                    int64_t unitFlag, int64_t relu, int64_t quantWord,
                    AtomicOp atomicOp, ElementType atomicType, int64_t hasTable,
                    int64_t isAtomic, int64_t stripColumns,
                    ElementType sumType);
void asc_rt_clear_unit_flags(Core *core, Site site);

} // extern "C"
} // namespace asc_abi

#endif // ASC_ABI_MMAD_H
