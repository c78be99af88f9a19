//===- Signals.h - Tells the timeline of waits for other cores ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each function does nothing unless the kernel is traced. A channel is the id
// of a cross-core flag, or the address of slots in global memory.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_TIMELINE_SIGNALS_H
#define ASC_RUNTIME_TIMELINE_SIGNALS_H

#include "Core/Core.h"
#include "Timeline/Timeline.h"

namespace asc_runtime::timeline {

inline uintptr_t toChannel(const int32_t *slots) {
  return reinterpret_cast<uintptr_t>(slots);
}

/// Comes before the wait of a barrier.
inline void arrive(asc_abi::Core *core, PipeId pipe, uintptr_t channel) {
  if (Timeline *model = CoreState::from(core).timeline)
    model->arrive(pipe, channel);
}

/// Comes after it.
inline void depart(asc_abi::Core *core, const char *name, Site site,
                   uintptr_t channel) {
  if (Timeline *model = CoreState::from(core).timeline)
    model->depart(name, site, channel);
}

/// The core has written `slots`.
inline void signal(asc_abi::Core *core, const int32_t *slots) {
  if (Timeline *model = CoreState::from(core).timeline)
    model->signal(PipeId::All, toChannel(slots));
}

/// The core has seen the last write of `slots`.
inline void await(asc_abi::Core *core, const char *name, Site site,
                  const int32_t *slots) {
  if (Timeline *model = CoreState::from(core).timeline)
    model->await(name, site, toChannel(slots));
}

} // namespace asc_runtime::timeline

#endif // ASC_RUNTIME_TIMELINE_SIGNALS_H
