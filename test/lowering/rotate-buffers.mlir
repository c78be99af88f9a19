// RUN: asc-opt %s --asc-rotate-buffers | FileCheck %s

// The runtime is asked once, for the first buffer.
// CHECK-LABEL: @one_at_a_time
// CHECK: asc.init_queue
// CHECK-NEXT: asc.alloc_tensor
// CHECK-NEXT: asc.free_tensor
// CHECK-NOT: asc.
// CHECK: return
func.func @one_at_a_time(%n: i64) {
  %two = arith.constant 2 : i64
  %q = asc.init_queue %two, %n depth(2) name("q") source(gm) target(vecin)
  scf.for %i = %two to %n step %two : i64 {
    %a:3 = asc.alloc_tensor %q
    asc.free_tensor %q, %a#2
  }
  return
}

// These must still fault.
// CHECK-LABEL: @never_freed
// CHECK: scf.for
// CHECK-NEXT: asc.alloc_tensor
func.func @never_freed(%n: i64) {
  %two = arith.constant 2 : i64
  %q = asc.init_queue %two, %n depth(2) name("q") source(gm) target(vecin)
  scf.for %i = %two to %n step %two : i64 {
    %a:3 = asc.alloc_tensor %q
  }
  return
}

// CHECK-LABEL: @stale
// CHECK: asc.reset_pipe
// CHECK-NEXT: asc.alloc_tensor
func.func @stale(%n: i64) {
  %two = arith.constant 2 : i64
  %q = asc.init_queue %two, %n depth(2) name("q") source(gm) target(vecin)
  asc.reset_pipe
  %a:3 = asc.alloc_tensor %q
  asc.free_tensor %q, %a#2
  return
}
