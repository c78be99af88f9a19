//===- loops.h - What a kernel's loops tell the runtime -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// asc/abi.h has the conventions, and docs/cooperation.md the reasons.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ABI_LOOPS_H
#define ASC_ABI_LOOPS_H

#include "../abi.h"

namespace asc_abi {

/// The work between two pauses, in turns of a small scalar loop.
inline constexpr int64_t kWorkBetweenPauses = 16384;

/// What every `Core` is part of.
struct WatchedCore : Core {
  /// Whether the runtime wants to be told of writes.
  bool isWatched;
};
inline constexpr int64_t kIsWatchedOffset = sizeof(Core);

extern "C" {

/// Called from any loop, once `kWorkBetweenPauses` is done. Other blocks may
/// run before it returns, and it throws if the launch is to end.
void asc_rt_pause(Core *core);

/// Called every so many turns of the kernel's loop number `loop`. `isFirst` is
/// 1 for the first call since the loop was entered. `state` is a hash of all
/// scalars that the loop's course depends on.
void asc_rt_sample_loop(Core *core, Site site, int64_t loop, int64_t isFirst,
                        uint64_t state);
/// Precedes that call, for each variable in memory that the loop may write.
void asc_rt_sample_variable(Core *core, const void *start, int64_t bytes);

// Called only while the core is watched.

/// Precedes a write of `rows` rows of `bytes`, `pitch` from start to start.
void asc_rt_note_write(Core *core, const void *start, int64_t rows,
                       int64_t bytes, int64_t pitch);
/// Precedes code that changes what the runtime is not told of, or cannot
/// compare.
void asc_rt_note_change(Core *core);

} // extern "C"
} // namespace asc_abi

#endif // ASC_ABI_LOOPS_H
