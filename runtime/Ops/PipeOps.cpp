//===- PipeOps.cpp - TPipe, TQue, TBuf and event ids for kernels ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Core.h"
#include "asc/abi.h"

using namespace asc_runtime;

static Pipe &getPipe(asc_abi::Core *core) { return CoreState::from(core).pipe; }

static void returnTensor(const Buffer &buffer, int64_t *results) {
  results[0] = buffer.offset;
  results[1] = buffer.bytes;
  results[2] = buffer.id;
}

static Event toEvent(Site site, int64_t event) {
  checkRange(site, "the event", event, 0, EventPool::kKinds - 1);
  return static_cast<Event>(event);
}

void asc_abi::asc_rt_init_pipe(Core *core, Site site, int64_t base) {
  getPipe(core).init(site, base);
}

void asc_abi::asc_rt_reset_pipe(Core *core, Site) { getPipe(core).reset(); }

void asc_abi::asc_rt_destroy_pipe(Core *core, Site) { getPipe(core).destroy(); }

// Every position that a vector core has lies in UB.
void asc_abi::asc_rt_init_buffer(Core *core, Site site, int64_t bytes,
                                 const char *name, int64_t /*position*/,
                                 int64_t *results) {
  returnTensor(getPipe(core).allocate(site, name, 1, bytes), results);
}

int64_t asc_abi::asc_rt_init_queue(Core *core, Site site, int64_t count,
                                   int64_t bytes, int64_t depth,
                                   const char *name, int64_t source,
                                   int64_t target) {
  return getPipe(core).addQueue(site, name, count, bytes, depth,
                                static_cast<Position>(source),
                                static_cast<Position>(target));
}

void asc_abi::asc_rt_alloc_tensor(Core *core, Site site, int64_t queue,
                                  int64_t *results) {
  returnTensor(getPipe(core).getQueue(site, queue).alloc(site), results);
}

void asc_abi::asc_rt_enque(Core *core, Site site, int64_t queue,
                           int64_t allocation) {
  getPipe(core).getQueue(site, queue).enque(site, allocation);
}

void asc_abi::asc_rt_deque(Core *core, Site site, int64_t queue,
                           int64_t *results) {
  returnTensor(getPipe(core).getQueue(site, queue).deque(site), results);
}

void asc_abi::asc_rt_free_tensor(Core *core, Site site, int64_t queue,
                                 int64_t allocation) {
  getPipe(core).getQueue(site, queue).free(site, allocation);
}

void asc_abi::asc_rt_free_all_event(Core *core, Site site, int64_t queue) {
  getPipe(core).getQueue(site, queue).freeAllEvents();
}

void asc_abi::asc_rt_queue_state(Core *core, Site site, int64_t queue,
                                 int64_t *results) {
  const Queue &state = getPipe(core).getQueue(site, queue);
  results[0] = state.getEnqueuedCount();
  results[1] = state.getIdleCount();
}

int64_t asc_abi::asc_rt_alloc_event_id(Core *core, Site site, int64_t event) {
  return getPipe(core).getEvents().take(site, toEvent(site, event));
}

int64_t asc_abi::asc_rt_fetch_event_id(Core *core, Site site, int64_t event) {
  return getPipe(core).getEvents().peek(site, toEvent(site, event));
}

void asc_abi::asc_rt_release_event_id(Core *core, Site site, int64_t id,
                                      int64_t event) {
  checkRange(site, "the event id", id, 0, EventPool::kIdsPerKind - 1);
  getPipe(core).getEvents().release(toEvent(site, event), static_cast<int>(id));
}
