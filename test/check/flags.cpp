// Flags, and the faults of queues. Each kernel runs with its bug, then without.
//
// RUN: %asc_cxx -fplugin-arg-asc-check %s -o %t
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not error: \
// RUN:   --implicit-check-not AscSanitizer --implicit-check-not clean

#include "Inputs/Launch.h"

using namespace asc;

#define KERNEL [[asc::kernel, asc::manual_sync]] void

KERNEL loneWait(const float *x, bool ok) {
  LocalTensorAuto<float> a(64);
  data_copy(a, GlobalTensor(x), 64);
  // A wait may come before its set.
  wait_flag(HardEvent::MTE2_V, 1);
  if (ok)
    set_flag(HardEvent::MTE2_V, 1);
  abs(a, a, 64);
}
// CHECK:      AscSanitizer: unmatched flag in kernel 'loneWait', block 0
// CHECK-NEXT:   Wait for flag MTE2_V 1 by wait_flag:
// CHECK-NEXT:     #0 loneWait {{.*}}flags.cpp:[[#@LINE-7]]:3
// CHECK-NEXT:   Pipe V is needed again by:
// CHECK-NEXT:     #0 loneWait {{.*}}flags.cpp:[[#@LINE-6]]:3
// CHECK-NEXT:   Hint: no set_flag raises it first, so pipe V would deadlock
// CHECK-NEXT: SUMMARY: AscSanitizer: unmatched flag {{.*}}flags.cpp:[[#@LINE-11]]:3 in loneWait
// CHECK-NEXT: error: {{.*}}nothing has set flag MTE2_V 1, so its wait would deadlock
// CHECK-NEXT: clean

KERNEL scalarWait() {
  wait_flag(HardEvent::V_S);
  set_flag(HardEvent::V_S);
}
// CHECK: AscSanitizer: unmatched flag in kernel 'scalarWait'
// CHECK: SUMMARY: AscSanitizer
// CHECK-NEXT: error: {{.*}}flags.cpp:[[#@LINE-5]]:3: unmatched flag: nothing has set flag V_S 0

KERNEL pair(int first, int second, int waits) {
  set_flag(HardEvent::V_MTE3, first);
  set_flag(HardEvent::V_MTE3, second);
  for (int id = 0; id < waits; ++id)
    wait_flag(HardEvent::V_MTE3, id);
}
// CHECK:      AscSanitizer: unmatched flag in kernel 'pair'
// CHECK-NEXT:   Set of flag V_MTE3 0 by set_flag:
// CHECK-NEXT:     #0 pair {{.*}}flags.cpp:[[#@LINE-6]]:3
// CHECK-NEXT:   Previous set of flag V_MTE3 0 by set_flag:
// CHECK-NEXT:     #0 pair {{.*}}flags.cpp:[[#@LINE-9]]:3
// CHECK: SUMMARY: AscSanitizer
// CHECK-NEXT: error: {{.*}}flag V_MTE3 0 is set while it is up
// CHECK: AscSanitizer: unmatched flag
// CHECK: SUMMARY: AscSanitizer
// CHECK-NEXT: error: {{.*}}flags.cpp:[[#@LINE-13]]:3: unmatched flag: flag V_MTE3 1 is still set when the block ends
// CHECK: AscSanitizer: unmatched flag
// CHECK: SUMMARY: AscSanitizer
// CHECK-NEXT: error: {{.*}}nothing has set flag V_MTE3 2
// CHECK: AscSanitizer: bad argument
// CHECK: SUMMARY: AscSanitizer
// CHECK-NEXT: error: {{.*}}the event id is 8, but must be in [0, 7]
// CHECK-NEXT: clean

enum class Bug { Collides, StaysQueued, Empty, NoBuffer, TooLarge, None };

KERNEL queued(Bug bug) {
  TPipe pipe;
  TQue<TPosition::VECIN, 1> in;
  pipe.init_buffer(in, 1, bug == Bug::TooLarge ? 200000 : 256);
  const auto t = in.alloc_tensor<float>();
  if (bug == Bug::NoBuffer)
    in.alloc_tensor<float>();
  if (bug != Bug::Empty)
    in.enque(t);
  flag(HardEvent::MTE2_V,
       bug == Bug::Collides ? 0 : pipe.fetch_event_id(HardEvent::MTE2_V));
  if (bug != Bug::StaysQueued)
    in.free_tensor(in.deque<float>());
}
// CHECK: AscSanitizer: unmatched flag in kernel 'queued'
// CHECK: Previous set of flag MTE2_V 0 by enque of queue 'in':
// CHECK: Hint: queues use flags too; take an id with alloc_event_id
// CHECK-NEXT: SUMMARY: AscSanitizer
// CHECK-NEXT: error:
// CHECK: AscSanitizer: unmatched flag
// CHECK: Hint: no deque clears it
// CHECK-NEXT: SUMMARY: AscSanitizer
// CHECK-NEXT: error:
// CHECK:      AscSanitizer: queue misuse in kernel 'queued', block 0
// CHECK-NEXT:   deque from queue 'in', which is empty
// CHECK-NEXT:     #0 queued {{.*}}flags.cpp:[[#@LINE-13]]:
// CHECK-NEXT: SUMMARY: AscSanitizer: queue misuse
// CHECK-NEXT: error:
// CHECK: AscSanitizer: deadlock
// CHECK: SUMMARY: AscSanitizer
// CHECK-NEXT: error: {{.*}}alloc_tensor would wait forever
// CHECK:      AscSanitizer: out of local memory
// CHECK-NEXT:   the kernel needs 200000 bytes of UB; the core has 196608
// CHECK-NEXT:     #0 queued
// CHECK-NEXT:   'in' takes 200000 bytes
// CHECK-NEXT: SUMMARY: AscSanitizer
// CHECK-NEXT: error:
// CHECK: clean

KERNEL waitsForever() { cross_core_wait_flag(0); }
// CHECK: AscSanitizer: deadlock in kernel 'waitsForever'
// CHECK: block 0: {{.*}}waiting in
// CHECK-NEXT: SUMMARY: AscSanitizer
// CHECK-NEXT: error:

/// A trap is what the kernel asked for, and gets no report.
KERNEL traps() { trap(); }
// CHECK: error: kernel 'traps'

KERNEL laterBlocks() {
  if (get_block_idx() >= 3)
    set_flag(HardEvent::V_S);
}
// CHECK: AscSanitizer: unmatched flag in kernel 'laterBlocks', block 3
// CHECK: SUMMARY: AscSanitizer

int main() {
  static float x[64];
  for (bool ok : {false, true})
    run(loneWait, x, ok);
  run(scalarWait);
  run(pair, 0, 0, 1);
  run(pair, 0, 1, 1);
  run(pair, 0, 1, 3);
  run(pair, 0, 8, 1);
  run(pair, 0, 1, 2);
  for (int bug = 0; bug <= static_cast<int>(Bug::None); ++bug)
    run(queued, static_cast<Bug>(bug));
  run(waitsForever);
  run(traps);
  return !try_launch(laterBlocks, 16);
}
