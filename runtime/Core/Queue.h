//===- Queue.h - The buffers of one TQue ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A core runs its pipes in program order, so no call here waits. A queue still
// takes and releases event ids as the device does, because the user sees which
// ids are left. All is inline: kernels call this several times per tile.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CORE_QUEUE_H
#define ASC_RUNTIME_CORE_QUEUE_H

#include "Core/Events.h"
#include "Core/Fault.h"

#include <algorithm>
#include <cstdint>
#include <optional>

namespace asc_runtime {

/// A value of `asc::TPosition`. Only those that imply events have names here.
enum class Position : int64_t { Gm = 0, VecIn = 9, VecOut = 10 };

/// A piece of UB that the pipe has handed out.
struct Buffer {
  enum class State : uint8_t { Idle, Held, Enqueued };

  int64_t offset;
  int64_t bytes;
  /// The allocation id of its tensors.
  int64_t id;
  /// The queue or TBuf as the source names it.
  const char *owner;
  /// How many buffers the same `init_buffer` made.
  int groupSize;

  State state = State::Idle;
  /// The id of the flag that was set for it and not yet waited for.
  std::optional<uint8_t> flag = std::nullopt;
  /// The buffers of a queue double as the ring that holds its FIFO.
  Buffer *slot = nullptr;
};

class Queue {
public:
  Queue() = default;

  /// Manages the group that starts at `first`. Depth 0 means in place.
  Queue(Site site, EventPool &pool, Buffer &first, int64_t depth,
        Position source, Position target)
      : pool(&pool), buffers(&first), count(first.groupSize),
        capacity(depth == 0 || depth > count ? count : static_cast<int>(depth)),
        inPlace(depth == 0), events(getEvents(source, target)) {
    if (!inPlace || !events)
      return;
    // An in-place queue keeps two ids per buffer, and takes no others.
    for (int i = 0; i < count; ++i) {
      pool.take(site, events->filled);
      pool.take(site, events->freed);
    }
    events.reset();
  }

  const Buffer &alloc(Site site) {
    for (int tries = 0; tries < count; ++tries) {
      Buffer &buffer = buffers[cursor];
      cursor = wrap(cursor + 1);
      if (buffer.state != Buffer::State::Idle)
        continue;
      waitFlag(buffer, &Events::freed);
      buffer.state = Buffer::State::Held;
      return buffer;
    }
    fault(site, FaultKind::Deadlock, "alloc_tensor would wait forever: queue '",
          getName(), "' has ", count, count == 1 ? " buffer" : " buffers",
          " and none is free");
  }

  void enque(Site site, int64_t allocation) {
    Buffer &buffer = getHeld(site, "enque", allocation);
    if (size == capacity)
      fault(site, FaultKind::QueueMisuse, "enque on queue '", getName(),
            "', which is full at its depth of ", capacity);
    setFlag(site, buffer, &Events::filled);
    // An in-place deque names its own tensor, which need not be the oldest, so
    // there is no telling which buffers such a queue still holds.
    if (!inPlace)
      buffer.state = Buffer::State::Enqueued;
    buffers[wrap(head + size++)].slot = &buffer;
  }

  const Buffer &deque(Site site) {
    if (size == 0)
      fault(site, FaultKind::QueueMisuse, "deque from queue '", getName(),
            "', which is empty");
    Buffer &buffer = *buffers[head].slot;
    head = wrap(head + 1);
    --size;
    waitFlag(buffer, &Events::filled);
    if (!inPlace)
      buffer.state = Buffer::State::Held;
    return buffer;
  }

  void free(Site site, int64_t allocation) {
    Buffer &buffer = getHeld(site, "free_tensor", allocation);
    setFlag(site, buffer, &Events::freed);
    buffer.state = Buffer::State::Idle;
  }

  /// Waits for the flags that `free` has set.
  void freeAllEvents() {
    for (int i = 0; i < count; ++i)
      if (buffers[i].state == Buffer::State::Idle)
        waitFlag(buffers[i], &Events::freed);
  }

  int64_t getEnqueuedCount() const { return size; }

  int64_t getIdleCount() const {
    return std::count_if(buffers, buffers + count, [](const Buffer &buffer) {
      return buffer.state == Buffer::State::Idle;
    });
  }

private:
  struct Events {
    /// Set by `enque`, awaited by `deque`.
    Event filled;
    /// Set by `free`, awaited by the buffer's next `alloc`.
    Event freed;
  };

  static std::optional<Events> getEvents(Position source, Position target) {
    if (source == Position::Gm)
      return Events{Event::Mte2ToV, Event::VToMte2};
    if (target == Position::Gm)
      return Events{Event::VToMte3, Event::Mte3ToV};
    if (source == Position::VecIn && target == Position::VecOut)
      return Events{Event::Mte2ToMte3, Event::Mte3ToMte2};
    return std::nullopt;
  }

  const char *getName() const { return buffers->owner; }

  int wrap(int index) const { return index < count ? index : index - count; }

  void setFlag(Site site, Buffer &buffer, Event Events::*which) {
    if (events)
      buffer.flag = pool->take(site, *events.*which);
  }

  void waitFlag(Buffer &buffer, Event Events::*which) {
    if (events && buffer.flag)
      pool->release(*events.*which, *buffer.flag);
    buffer.flag.reset();
  }

  Buffer &getHeld(Site site, const char *call, int64_t allocation) {
    if (allocation < buffers->id || allocation >= buffers->id + count)
      fault(site, FaultKind::QueueMisuse, call,
            " of a tensor that did not come from queue '", getName(), "'");
    Buffer &buffer = buffers[allocation - buffers->id];
    if (buffer.state != Buffer::State::Held)
      fault(site, FaultKind::QueueMisuse, call, " of a tensor that ",
            buffer.state == Buffer::State::Idle ? "was already returned to"
                                                : "is still in",
            " queue '", getName(), "'");
    return buffer;
  }

  EventPool *pool = nullptr;
  Buffer *buffers = nullptr;
  int count = 0;
  /// The most tensors that may be enqueued.
  int capacity = 0;
  bool inPlace = false;
  std::optional<Events> events;
  /// Where `alloc` looks first.
  int cursor = 0;
  int head = 0;
  int size = 0;
};

} // namespace asc_runtime

#endif // ASC_RUNTIME_CORE_QUEUE_H
