// RUN: asc-opt %s --asc-insert-sync | asc-opt | FileCheck %s --implicit-check-not=_flag --implicit-check-not=barrier

// CHECK-LABEL: @waits_for_load
// CHECK:      asc.data_copy
// CHECK-NEXT: %[[ID:.*]] = arith.constant 5
// CHECK-NEXT: asc.set_flag %[[ID]] event(mte2_v) {asc.inserted = 1
// CHECK-NEXT: asc.wait_flag %[[ID]] event(mte2_v) {asc.inserted = 1
// CHECK-NEXT: asc.abs
// CHECK-NEXT: asc.abs
// CHECK-NEXT: asc.pipe_barrier pipe(v)
// CHECK-NEXT: asc.abs
func.func @waits_for_load(%p: !llvm.ptr) {
  %0 = arith.constant 0 : i64
  %1 = arith.constant 1 : i64
  %64 = arith.constant 64 : i64
  %256 = arith.constant 256 : i64
  %g = asc.global %p, %0 : !asc.global<f32>
  %t = asc.local %0, %256, %0 : !asc.local<f32>
  %apart = asc.local %256, %256, %0 : !asc.local<f32>
  %e = asc.count %64
  asc.data_copy %t, %g, %1, %256, %0, %0 : !asc.local<f32>, !asc.global<f32>
  asc.abs %t, %t, %e : !asc.local<f32>, !asc.local<f32>
  asc.abs %apart, %apart, %e : !asc.local<f32>, !asc.local<f32>
  asc.abs %t, %t, %e : !asc.local<f32>, !asc.local<f32>
  return
}

// The user's flag is enough on one path only, and has the highest id.
// CHECK-LABEL: @one_branch
// CHECK:      scf.if
// CHECK-NEXT:   asc.set_flag
// CHECK-NEXT:   asc.wait_flag
// CHECK-NEXT:   asc.get_value
// CHECK:      %[[ID:.*]] = arith.constant 4
// CHECK-NEXT: asc.set_flag %[[ID]] event(v_s) {asc.inserted
// CHECK-NEXT: asc.wait_flag
// CHECK-NEXT: asc.get_value
func.func @one_branch(%c: i1, %n: i64, %s: f32) {
  %0 = arith.constant 0 : i64
  %5 = arith.constant 5 : i64
  %t = asc.local %0, %n, %0 : !asc.local<f32>
  %e = asc.count %n
  asc.duplicate %t, %s, %e : !asc.local<f32>, f32
  scf.if %c {
    asc.set_flag %5 event(v_s)
    asc.wait_flag %5 event(v_s)
    %v = asc.get_value %t, %0 : !asc.local<f32> -> f32
  }
  %v = asc.get_value %t, %0 : !asc.local<f32> -> f32
  return
}

// Any id could be the user's.
// CHECK-LABEL: @no_free_id
// CHECK:      asc.set_flag
// CHECK-NEXT: asc.wait_flag
// CHECK-NEXT: asc.duplicate
// CHECK-NEXT: asc.pipe_barrier pipe(all)
func.func @no_free_id(%id: i64, %n: i64, %s: f32) {
  %0 = arith.constant 0 : i64
  %t = asc.local %0, %n, %0 : !asc.local<f32>
  %e = asc.count %n
  asc.set_flag %id event(v_s)
  asc.wait_flag %id event(v_s)
  asc.duplicate %t, %s, %e : !asc.local<f32>, f32
  %v = asc.get_value %t, %0 : !asc.local<f32> -> f32
  return
}

// The flag goes before the loop, and the barrier orders its turns.
// CHECK-LABEL: @loop
// CHECK:      asc.set_flag %{{.*}} event(s_v)
// CHECK-NEXT: asc.wait_flag
// CHECK-NEXT: scf.for
// CHECK-NEXT:   asc.pipe_barrier pipe(v)
// CHECK-NEXT:   asc.abs
func.func @loop(%n: i64, %s: f32) {
  %0 = arith.constant 0 : i64
  %1 = arith.constant 1 : i64
  %t = asc.local %0, %n, %0 : !asc.local<f32>
  %e = asc.count %1
  asc.set_value %t, %0, %s : !asc.local<f32>, f32
  scf.for %i = %0 to %n step %1 : i64 {
    asc.abs %t, %t, %e : !asc.local<f32>, !asc.local<f32>
  }
  return
}

// CHECK-LABEL: @manual
// CHECK:      asc.duplicate
// CHECK-NEXT: asc.abs
// CHECK-NEXT: asc.pipe_barrier pipe(v)
// CHECK-NEXT: asc.exp
// CHECK-NEXT: asc.ln
func.func @manual(%n: i64, %s: f32) attributes {asc.manual_sync} {
  %0 = arith.constant 0 : i64
  %t = asc.local %0, %n, %0 : !asc.local<f32>
  %e = asc.count %n
  asc.duplicate %t, %s, %e : !asc.local<f32>, f32
  asc.enter_call
  asc.abs %t, %t, %e : !asc.local<f32>, !asc.local<f32>
  asc.exp %t, %t, %e : !asc.local<f32>, !asc.local<f32>
  asc.leave_call
  asc.ln %t, %t, %e : !asc.local<f32>, !asc.local<f32>
  return
}

// CHECK-LABEL: @cache
// CHECK:      asc.set_value
// CHECK:      scf.if
// CHECK-NEXT:   asc.data_cache_clean_and_invalid
// CHECK-NEXT:   asc.data_sync_barrier
// CHECK:        asc.set_flag %{{.*}} event(s_mte2)
// CHECK-NEXT:   asc.wait_flag
// CHECK:      asc.data_copy
func.func @cache(%p: !llvm.ptr, %q: !llvm.ptr, %s: f32) {
  %0 = arith.constant 0 : i64
  %1 = arith.constant 1 : i64
  %256 = arith.constant 256 : i64
  %g = asc.global %p, %0 : !asc.global<f32>
  %h = asc.global %q, %0 : !asc.global<f32>
  %t = asc.local %0, %256, %0 : !asc.local<f32>
  asc.set_value %g, %0, %s : !asc.global<f32>, f32
  asc.data_copy %t, %h, %1, %256, %0, %0 : !asc.local<f32>, !asc.global<f32>
  return
}
