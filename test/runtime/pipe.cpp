// TPipe, TQue, TBuf and event ids.
//
// RUN: %clangxx %s %runtime -o %t && %t | FileCheck %s

#include "Inputs/HandWritten.h"

#include <asc/abi/buffers.h>

using namespace asc_abi;

constexpr Site kSite = "k.cpp:7:3";
constexpr int64_t kGm = 0, kVecIn = 9, kVecOut = 10, kVecCalc = 11;

namespace {
struct Tensor {
  int64_t offset, bytes, id;
};

struct Queue {
  Queue(Core *core, int64_t count, int64_t bytes, int64_t depth,
        int64_t source = kGm, int64_t target = kVecIn)
      : core(core), handle(asc_rt_init_queue(core, kSite, count, bytes, depth,
                                             "in", source, target)) {}

  Tensor get(void (*call)(Core *, Site, int64_t, int64_t *)) const {
    int64_t results[3] = {};
    call(core, kSite, handle, results);
    return {results[0], results[1], results[2]};
  }
  Tensor alloc() const { return get(asc_rt_alloc_tensor); }
  Tensor deque() const { return get(asc_rt_deque); }
  void deque(Tensor t) const {
    asc_rt_deque_in_place(core, kSite, handle, t.id);
  }
  void enque(Tensor t) const { asc_rt_enque(core, kSite, handle, t.id); }
  void free(Tensor t) const { asc_rt_free_tensor(core, kSite, handle, t.id); }
  bool holds(int64_t enqueued, int64_t idle) const {
    int64_t results[2];
    asc_rt_queue_state(core, kSite, handle, results);
    return results[0] == enqueued && results[1] == idle;
  }

  Core *core;
  int64_t handle;
};
} // namespace

static Tensor makeBuffer(Core *core, int64_t bytes) {
  int64_t results[3];
  asc_rt_init_buffer(core, kSite, bytes, "tmp", kVecCalc, results);
  return {results[0], results[1], results[2]};
}

static int64_t nextId(Core *core, int64_t event) {
  return asc_rt_fetch_event_id(core, kSite, event);
}

/// Runs `body` with a TPipe above 64 bytes of automatic tensors.
static void withPipe(void (*body)(Core *)) {
  static void (*current)(Core *);
  current = body;
  run([](Core *core) {
    asc_rt_init_pipe(core, kSite, 64);
    current(core);
  });
}

static void testMemory() {
  // CHECK: {{^}}ok
  withPipe([](Core *core) {
    const Tensor first = makeBuffer(core, 33);
    EXPECT(first.offset == 64 && first.bytes == 64 && first.id > 0);
    const Queue queue(core, 2, 1, 1);
    const Tensor a = queue.alloc(), b = queue.alloc();
    EXPECT(a.offset == 128 && b.offset == 160 && b.bytes == 32);
    EXPECT(makeBuffer(core, kUbBytes - 192).offset == 192);

    asc_rt_reset_pipe(core, kSite);
    const Tensor again = makeBuffer(core, 0);
    EXPECT(again.offset == 64 && again.id != first.id);
    asc_rt_destroy_pipe(core, kSite);
    asc_rt_destroy_pipe(core, kSite);
    asc_rt_init_pipe(core, kSite, 0);
    asc_rt_init_pipe(core, kSite, 0);
    EXPECT(makeBuffer(core, kUbBytes).offset == 0);
  });

  // CHECK-NEXT: kernel 'k', block 0: k.cpp:7:3: out of local memory: the kernel needs 196672 bytes of UB; the core has 196608
  // CHECK-NEXT:   automatic tensors take 64 bytes
  // CHECK-NEXT:   'in' takes 131072 bytes (2 buffers of 65536)
  // CHECK-NEXT:   'tmp' takes 65536 bytes{{$}}
  withPipe([](Core *core) {
    const Queue queue(core, 2, 65536, 2);
    makeBuffer(core, 65536);
  });
  // CHECK-NEXT: out of local memory: a buffer of 'in' needs 9223372036854775807 bytes
  withPipe([](Core *core) { const Queue queue(core, 2, INT64_MAX, 2); });
  // CHECK-NEXT: out of local memory: 'tmp' makes 65 buffers; a TPipe has at most 64
  withPipe([](Core *core) {
    const Queue queue(core, 64, 32, 1);
    makeBuffer(core, 32);
  });
  // CHECK-NEXT: bad argument: the length of a buffer is -1, but must be at least 0
  withPipe([](Core *core) { makeBuffer(core, -1); });
  // CHECK-NEXT: bad argument: the number of buffers is 0, but must be in [1, 64]
  withPipe([](Core *core) { const Queue queue(core, 0, 32, 1); });
  // CHECK-NEXT: bad argument: the depth of a queue is -1
  withPipe([](Core *core) { const Queue queue(core, 1, 32, -1); });
  // CHECK-NEXT: queue misuse: a core has one TPipe at a time
  withPipe([](Core *core) {
    makeBuffer(core, 32);
    asc_rt_init_pipe(core, kSite, 0);
  });
  // CHECK-NEXT: queue misuse: init_buffer of 'tmp' on a TPipe that was destroyed
  withPipe([](Core *core) {
    asc_rt_destroy_pipe(core, kSite);
    makeBuffer(core, 32);
  });
}

static void testOrder() {
  // Allocation goes round, and the FIFO keeps the order of enque.
  // CHECK-NEXT: {{^}}ok
  withPipe([](Core *core) {
    const Queue queue(core, 3, 32, 2);
    for (int i = 0; i < 100; i += 2) {
      const Tensor a = queue.alloc(), b = queue.alloc();
      EXPECT(a.offset == 64 + i % 3 * 32 && b.offset == 64 + (i + 1) % 3 * 32);
      queue.enque(b);
      queue.enque(a);
      EXPECT(queue.holds(2, 1));
      EXPECT(queue.deque().id == b.id && queue.deque().offset == a.offset);
      queue.free(a);
      queue.free(b);
      EXPECT(queue.holds(0, 3));
    }
    const Tensor kept = queue.alloc();
    for (int i = 0; i < 5; ++i) {
      const Tensor other = queue.alloc();
      EXPECT(other.id != kept.id);
      queue.free(other);
    }
  });

  // An in-place queue may give its tensors back in any order.
  // CHECK-NEXT: {{^}}ok
  withPipe([](Core *core) {
    const Queue queue(core, 2, 32, 0);
    const Tensor a = queue.alloc(), b = queue.alloc();
    queue.enque(a);
    queue.enque(b);
    queue.deque(b);
    queue.free(b);
    queue.deque(a);
    queue.free(a);
    EXPECT(queue.holds(0, 2) && nextId(core, 4) == 2 && nextId(core, 5) == 2);
  });
}

static void testMisuse() {
  // CHECK-NEXT: k.cpp:7:3: deadlock: alloc_tensor would wait forever: queue 'in' has 1 buffer and none is free
  withPipe([](Core *core) {
    const Queue queue(core, 1, 32, 1);
    queue.alloc();
    queue.alloc();
  });
  // CHECK-NEXT: queue misuse: deque from queue 'in', which is empty
  withPipe([](Core *core) { Queue(core, 1, 32, 1).deque(); });
  // CHECK-NEXT: queue misuse: enque on queue 'in', which is full at its depth of 1
  withPipe([](Core *core) {
    const Queue queue(core, 2, 32, 1);
    queue.enque(queue.alloc());
    queue.enque(queue.alloc());
  });
  // CHECK-NEXT: queue misuse: free_tensor of a tensor that was already returned to queue 'in'
  withPipe([](Core *core) {
    const Queue queue(core, 1, 32, 1);
    const Tensor tensor = queue.alloc();
    queue.free(tensor);
    queue.free(tensor);
  });
  // CHECK-NEXT: queue misuse: free_tensor of a tensor that is still in queue 'in'
  withPipe([](Core *core) {
    const Queue queue(core, 1, 32, 1);
    const Tensor tensor = queue.alloc();
    queue.enque(tensor);
    queue.free(tensor);
  });
  // CHECK-NEXT: queue misuse: enque of a tensor that did not come from queue 'in'
  withPipe([](Core *core) {
    const Queue queue(core, 1, 32, 1);
    queue.enque(makeBuffer(core, 32));
  });
  // CHECK-NEXT: queue misuse: enque of a tensor that did not come from queue 'in'
  withPipe([](Core *core) { Queue(core, 1, 32, 1).enque({0, 32, 0}); });
  // CHECK-NEXT: queue misuse: the queue has no buffers; call init_buffer first
  withPipe([](Core *core) { asc_rt_free_all_event(core, kSite, 0); });
  // CHECK-NEXT: queue misuse: the queue lost its buffers when its TPipe was reset
  withPipe([](Core *core) {
    const Queue stale(core, 1, 32, 1);
    asc_rt_reset_pipe(core, kSite);
    const Queue fresh(core, 1, 32, 1);
    stale.alloc();
  });
}

static void testEvents() {
  // Each set takes an id, and its wait releases it.
  // CHECK-NEXT: {{^}}ok
  withPipe([](Core *core) {
    const int64_t kinds[][4] = {{kGm, kVecIn, 4, 5},
                                {kVecOut, kGm, 7, 6},
                                {kVecIn, kVecOut, 20, 19},
                                {kVecCalc, kVecCalc, 20, 19}};
    for (const auto &[source, target, filled, freed] : kinds) {
      const Queue queue(core, 1, 32, 1, source, target);
      queue.enque(queue.alloc());
      EXPECT(nextId(core, filled) == 1 && nextId(core, freed) == 0);
      queue.free(queue.deque());
      EXPECT(nextId(core, filled) == 0 && nextId(core, freed) == 1);
      const Tensor again = queue.alloc();
      EXPECT(nextId(core, freed) == 0);
      queue.free(again);
      asc_rt_free_all_event(core, kSite, queue.handle);
      EXPECT(nextId(core, freed) == 0);
    }

    for (int id = 0; id < 8; ++id)
      EXPECT(asc_rt_alloc_event_id(core, kSite, 34) == id);
    asc_rt_release_event_id(core, kSite, 3, 34);
    EXPECT(nextId(core, 34) == 3 && nextId(core, 34) == 3);
    asc_rt_reset_pipe(core, kSite);
    EXPECT(nextId(core, 34) == 0);
  });

  // CHECK-NEXT: queue misuse: all 8 ids of event V_MTE2 are taken
  withPipe([](Core *core) {
    const Queue queue(core, 9, 32, 1);
    for (int i = 0; i < 9; ++i)
      queue.free(queue.alloc());
  });
  // CHECK-NEXT: bad argument: the event id is 8, but must be in [0, 7]
  withPipe([](Core *core) { asc_rt_release_event_id(core, kSite, 8, 4); });
  // CHECK-NEXT: bad argument: the event is 35, but must be in [0, 34]
  withPipe([](Core *core) { nextId(core, 35); });
}

int main() {
  testMemory();
  testOrder();
  testMisuse();
  testEvents();
}
