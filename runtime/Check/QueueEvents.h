//===- QueueEvents.h - What a TPipe tells the checker ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_QUEUEEVENTS_H
#define ASC_RUNTIME_CHECK_QUEUEEVENTS_H

#include "Core/Events.h"

namespace asc_runtime {

struct Buffer;

/// In a checked kernel, the allocation of a queue's tensor counts from this bit
/// how often its buffer has been handed out, so that a stale one differs.
inline constexpr int kTurnShift = 40;

inline int64_t getTurn(int64_t allocation) {
  return allocation > 0 ? allocation >> kTurnShift : 0;
}

/// The id of the buffer, or of the automatic tensor if it is negative.
inline int64_t dropTurn(int64_t allocation) {
  return allocation - (getTurn(allocation) << kTurnShift);
}

// These are cold so that they cost an unchecked kernel only a branch.

/// The group that starts at `first` has been handed out.
[[gnu::cold]] void noteBuffers(Checker &checker, Site site, const Buffer &first,
                               bool isQueue);
/// A queue hands out `buffer`, whose tensors get a new allocation.
[[gnu::cold]] void noteTaken(Checker &checker, Buffer &buffer);
/// A queue's buffer is freed at `site`.
[[gnu::cold]] void noteFreed(Checker &checker, Site site, const Buffer &buffer);
/// `call` has set the flag of `buffer`, or if it has none waits for V.
[[gnu::cold]] void noteSet(Checker &checker, Site site, const char *call,
                           const Buffer &buffer);
/// `call` waits for the flag of `buffer`.
[[gnu::cold]] void noteWait(Checker &checker, Site site, const char *call,
                            const Buffer &buffer);

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_QUEUEEVENTS_H
