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

// These are cold so that they cost an unchecked kernel only a branch.

/// The group that starts at `first` has been handed out.
[[gnu::cold]] void noteBuffers(Checker &checker, Site site, const Buffer &first,
                               bool isQueue);
/// A queue's buffer is freed at `site`, or with null taken.
[[gnu::cold]] void noteFreed(Checker &checker, Site site, const Buffer &buffer);
/// `call` has set the flag of `buffer`, or if it has none waits for V.
[[gnu::cold]] void noteSet(Checker &checker, Site site, const char *call,
                           const Buffer &buffer);
/// `call` waits for the flag of `buffer`.
[[gnu::cold]] void noteWait(Checker &checker, Site site, const char *call,
                            const Buffer &buffer);

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_QUEUEEVENTS_H
