//===- Pipe.h - The allocator behind TPipe --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_PIPE_H
#define ASC_RUNTIME_CORE_PIPE_H

#include "Core/Events.h"
#include "Core/Fault.h"
#include "Core/Queue.h"

#include <array>
#include <cstdint>
#include <string>

namespace asc_runtime {

/// Hands out UB with a bump pointer, and owns the queues and event ids.
class Pipe {
public:
  static constexpr int kMaxBuffers = 64;

  /// Forgets the last block, which may have faulted anywhere.
  void startBlock() {
    destroy();
    firstId = 1;
  }

  /// Starts to allocate at `start`, above the automatic tensors.
  void init(Site site, int64_t start);

  void reset() {
    firstId += kMaxBuffers;
    bufferCount = 0;
    queueCount = 0;
    top = base;
    events.reset();
  }

  void destroy() {
    alive = false;
    base = 0;
    reset();
  }

  /// Makes `count` adjacent buffers and returns the first.
  Buffer &allocate(Site site, const char *name, int64_t count, int64_t bytes);

  /// Returns the new queue's handle.
  int64_t addQueue(Site site, const char *name, int64_t count, int64_t bytes,
                   int64_t depth, Position source, Position target);

  Queue &getQueue(Site site, int64_t handle) {
    if (handle < firstId || handle >= firstId + queueCount)
      faultNoQueue(site, handle);
    return queues[handle - firstId];
  }

  EventPool &getEvents() { return events; }

  /// The end of all that has been handed out.
  int64_t getTop() const { return top; }

  /// Says what takes the memory below the top, one line for each owner.
  std::string describeUse() const;

private:
  [[noreturn]] static void faultNoQueue(Site site, int64_t handle);

  bool alive = false;
  int64_t base = 0;
  int64_t top = 0;
  /// Allocation ids and queue handles count from here. It grows with each
  /// reset, so that stale ones match nothing.
  int64_t firstId = 1;
  int bufferCount = 0;
  int queueCount = 0;
  EventPool events;
  std::array<Buffer, kMaxBuffers> buffers{};
  std::array<Queue, kMaxBuffers> queues;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_PIPE_H
