//===- garbage.h - How checked kernels follow garbage ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Part of the interface that abi.h describes. Not for use in users' code.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ABI_GARBAGE_H
#define ASC_ABI_GARBAGE_H

#include "../abi.h"

namespace asc_abi {

/// Where a scalar that has garbage must not go.
enum class GarbageSink : int64_t {
  Branch,
  AddressOrCount,
  /// An address or a count of an access that could harm the host's memory.
  GlobalAddress,
  GlobalMemory,
};

/// The shadow of a scalar: a word with its garbage bits, and their origin.
struct GarbageScalar {
  uint64_t bits;
  int64_t origin;
};

extern "C" {

/// Whether the op that the checker has just been shown must first run on the
/// shadows of what it moves, and then call `asc_rt_garbage_replayed`.
int64_t asc_rt_garbage_must_replay(Core *core, Site site);
/// The shadow of an address in local memory.
uint8_t *asc_rt_garbage_shadow(Core *core, Site site, const uint8_t *address);
void asc_rt_garbage_replayed(Core *core, Site site);

/// CMPMASK is filled with the scalar operand.
void asc_rt_garbage_fill_cmp_mask(Core *core, Site site);

/// A library call leaves `bytes` of garbage in UB, which reports call `what`.
void asc_rt_garbage_spoil(Core *core, Site site, const uint8_t *address,
                          int64_t bytes, const char *what);

/// The shadow of the last op's scalar result.
GarbageScalar asc_rt_garbage_result(Core *core, Site site);
/// The shadow of a byte of `what`, which has not been set.
GarbageScalar asc_rt_garbage_unset(Core *core, Site site, const char *what);
/// Gives the shadow of the next op's scalar operand, which is otherwise clean.
void asc_rt_garbage_operand(Core *core, Site site, uint64_t bits,
                            int64_t origin);
void asc_rt_garbage_report(Core *core, Site site, GarbageSink sink,
                           int64_t origin);

// These follow an access through a pointer, to a variable or to global memory.
// A value of more than 8 bytes is garbage as a whole or not at all.

GarbageScalar asc_rt_garbage_load(Core *core, Site site, const void *address,
                                  int64_t bytes);
void asc_rt_garbage_store(Core *core, Site site, const void *address,
                          int64_t bytes, uint64_t bits, int64_t origin);
void asc_rt_garbage_copy(Core *core, Site site, const void *to,
                         const void *from, int64_t bytes);

} // extern "C"
} // namespace asc_abi

#endif // ASC_ABI_GARBAGE_H
