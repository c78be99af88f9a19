//===- sync.h - Ordering the pipes of a core ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_SYNC_H
#define ASC_SYNC_H

#include "detail/builtin.h"

namespace asc {

/// Raises a flag once all earlier work on the event's first pipe is done.
ASC_BUILTIN void set_flag(HardEvent event, int64_t event_id = 0) {
  detail::op("set_flag", event_id, detail::attr("event", event));
}

/// Stalls the event's second pipe until the flag is up, then clears it.
ASC_BUILTIN void wait_flag(HardEvent event, int64_t event_id = 0) {
  detail::op("wait_flag", event_id, detail::attr("event", event));
}

/// Lets earlier work on `pipe` finish before later work on it starts.
ASC_BUILTIN void pipe_barrier(PipeID pipe) {
  detail::op("pipe_barrier", detail::attr("pipe", pipe));
}

} // namespace asc

#endif // ASC_SYNC_H
