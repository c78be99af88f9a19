//===- queues.h - What the two positions of a queue mean ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// asc/abi.h has the conventions.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_ABI_QUEUES_H
#define ASC_ABI_QUEUES_H

#include "memories.h"

namespace asc_abi {

/// The values of `asc::TPosition` that `getMemory` cannot tell from UB.
inline constexpr int64_t kPositionGm = 0, kPositionCo2 = 8;
/// It is in L1, from the top down.
inline constexpr int64_t kPositionTscm = 13;
/// What a `TPipe` leaves at the top of L1.
inline constexpr int64_t kReservedL1Bytes = kArchitecture.pipeMarginBytes;
/// On a cube core, a `TPipe` takes and sets the first ids of M_MTE1.
inline constexpr int kPresetIds = 3;

constexpr bool isGlobalPosition(int64_t position) {
  return position == kPositionGm || position == kPositionCo2;
}

/// Where a queue from `source` to `target` has its buffers.
constexpr int64_t getBufferPosition(int64_t source, int64_t target) {
  return isGlobalPosition(source) || getMemory(target) != Memory::Ub ? target
                                                                     : source;
}

/// Values of `asc::HardEvent`.
struct QueueEvents {
  /// Set by `enque`, awaited by `deque`. Negative if the queue has no events.
  int filled;
  /// Set by `free_tensor`, awaited by the buffer's next `alloc_tensor`.
  int freed;
};

constexpr QueueEvents getQueueEvents(int64_t source, int64_t target) {
  constexpr auto pair = [](Event filled, Event freed) {
    return QueueEvents{static_cast<int>(filled), static_cast<int>(freed)};
  };
  constexpr QueueEvents kNone = {-1, -1};
  constexpr QueueEvents kMte2ToMte1 = pair(Event::MTE2_MTE1, Event::MTE1_MTE2);
  constexpr QueueEvents kMte1ToM = pair(Event::MTE1_M, Event::M_MTE1);
  constexpr QueueEvents kMte2ToV = pair(Event::MTE2_V, Event::V_MTE2);
  constexpr QueueEvents kVToMte3 = pair(Event::V_MTE3, Event::MTE3_V);
  constexpr QueueEvents kMte2ToM = pair(Event::MTE2_M, Event::M_MTE2);
  constexpr QueueEvents kMToFix = pair(Event::M_FIX, Event::FIX_M);
  constexpr QueueEvents kMte2ToMte3 = pair(Event::MTE2_MTE3, Event::MTE3_MTE2);
  constexpr QueueEvents kMte1ToFix = pair(Event::MTE1_FIX, Event::FIX_MTE1);
  const Memory from = getMemory(source), to = getMemory(target);
  const bool isToL0 = to == Memory::L0A || to == Memory::L0B;
  if (isGlobalPosition(target))
    return from == Memory::Ub    ? kVToMte3
           : from == Memory::L0C ? kMToFix
                                 : kNone;
  if (isGlobalPosition(source))
    return to == Memory::Ub   ? kMte2ToV
           : to == Memory::L1 ? kMte2ToMte1
           : isToL0           ? kMte2ToM
                              : kNone;
  if (from == Memory::L1)
    return isToL0 || to == Memory::BiasTable ? kMte1ToM
           : to == Memory::FixBuffer         ? kMte1ToFix
                                             : kNone;
  return from == Memory::Ub && to == Memory::Ub ? kMte2ToMte3 : kNone;
}

} // namespace asc_abi

#endif // ASC_ABI_QUEUES_H
