// RUN: asc-opt %s --asc-count-repeats --asc-fuse | asc-opt | FileCheck %s
// RUN: asc-opt %s --asc-count-repeats --asc-fuse --asc-lower-to-cpu | FileCheck %s --check-prefix=CPU

// CHECK-LABEL: @transient
// CHECK: %[[DECLINED:.*]] = asc.fused {{.*}} keep [false, false, true]
// CHECK-NEXT: asc.data_copy
// CHECK-NEXT: asc.abs
// CHECK-NEXT: asc.data_copy
// CHECK: scf.if %[[DECLINED]]
// CHECK-NEXT: asc.data_copy
// CHECK-NEXT: asc.abs
// CHECK-NEXT: asc.data_copy
func.func @transient(%p: !llvm.ptr {asc.offset = 0}) {
  %false = arith.constant false
  %id = arith.constant -1 : i64
  %0 = arith.constant 0 : i64
  %1 = arith.constant 1 : i64
  %8 = arith.constant 8 : i64
  %256 = arith.constant 256 : i64
  %g = asc.global %p, %0 : !asc.global<f32>
  %t = asc.local %0, %256, %id : !asc.local<f32>
  %e = asc.repeats %1 mask [%id, %id] counter %false strides [%1, %8, %1, %8]
  asc.data_copy %t, %g, %1, %256, %0, %0 : !asc.local<f32>, !asc.global<f32>
  asc.abs %t, %t, %e : !asc.local<f32>, !asc.local<f32>
  asc.data_copy %g, %t, %1, %256, %0, %0 : !asc.global<f32>, !asc.local<f32>
  return
}

// An op with a repeated block is a loop even by itself.
// CHECK-LABEL: @lone_block
// CHECK: asc.fused {{.*}} keep [true]
// CHECK-NEXT: asc.div
func.func @lone_block(%n: i64 {asc.offset = 0}) {
  %true = arith.constant true
  %id = arith.constant -1 : i64
  %0 = arith.constant 0 : i64
  %1 = arith.constant 1 : i64
  %8 = arith.constant 8 : i64
  %t = asc.local %0, %n, %id : !asc.local<f32>
  %block = asc.local %n, %8, %id : !asc.local<f32>
  %e = asc.repeats %1 mask [%n, %0] counter %true strides [%1, %8, %1, %8, %0, %0]
  asc.div %t, %t, %block, %e : !asc.local<f32>, !asc.local<f32>, !asc.local<f32>
  %v = asc.get_value %t, %0 : !asc.local<f32> -> f32
  return
}

// A read of an unknown buffer may see any store.
// CHECK-LABEL: @unknown_reader
// CHECK: asc.fused {{.*}} keep [true, true]
func.func @unknown_reader(%n: i64 {asc.offset = 0}, %s: f32 {asc.offset = 8}) {
  %id = arith.constant -1 : i64
  %0 = arith.constant 0 : i64
  %t = asc.local %0, %n, %id : !asc.local<f32>
  %raw = asc.local %n, %n, %0 : !asc.local<f32>
  %e = asc.count %n
  asc.duplicate %t, %s, %e : !asc.local<f32>, f32
  asc.abs %t, %t, %e : !asc.local<f32>, !asc.local<f32>
  %v = asc.get_value %raw, %0 : !asc.local<f32> -> f32
  return
}

// The second loop reads what the first has stored, and nothing reads its own.
// CHECK-LABEL: @overwritten
// CHECK: asc.fused {{.*}} keep [true, true]
// CHECK: asc.fused {{.*}} keep [false, true]
func.func @overwritten(%p: !llvm.ptr {asc.offset = 0}, %s: f32 {asc.offset = 8}) {
  %0 = arith.constant 0 : i64
  %1 = arith.constant 1 : i64
  %64 = arith.constant 64 : i64
  %256 = arith.constant 256 : i64
  %g = asc.global %p, %0 : !asc.global<f32>
  %b:3 = asc.init_buffer %256 name("b") position(veccalc)
  %t = asc.local %b#0, %b#1, %b#2 : !asc.local<f32>
  %e = asc.count %64
  asc.duplicate %t, %s, %e : !asc.local<f32>, f32
  asc.abs %t, %t, %e : !asc.local<f32>, !asc.local<f32>
  asc.set_value %g, %0, %s : !asc.global<f32>, f32
  asc.exp %t, %t, %e : !asc.local<f32>, !asc.local<f32>
  asc.data_copy %g, %t, %1, %256, %0, %0 : !asc.global<f32>, !asc.local<f32>
  return
}

// The read may reach any buffer, and whether it does is known before the loop.
// CHECK-LABEL: @overrun
// CHECK: asc.fused {{.*}} keep [false, true] if %{{.*}} [true, false]
func.func @overrun(%n: i64 {asc.offset = 0}, %s: f32 {asc.offset = 8}) {
  %8 = arith.constant 8 : i64
  %32 = arith.constant 32 : i64
  %a:3 = asc.init_buffer %32 name("a") position(veccalc)
  %b:3 = asc.init_buffer %32 name("b") position(veccalc)
  %x = asc.local %a#0, %a#1, %a#2 : !asc.local<f32>
  %y = asc.local %b#0, %b#1, %b#2 : !asc.local<f32>
  %e = asc.count %8
  asc.duplicate %y, %s, %e : !asc.local<f32>, f32
  asc.abs %x, %y, %e : !asc.local<f32>, !asc.local<f32>
  %v = asc.get_value %x, %n : !asc.local<f32> -> f32
  return
}

// CPU-LABEL: llvm.func internal @asc.fused.f32(
// CPU: scf.for
// CPU:   llvm.load {{.*}} -> vector<32xi32>
// CPU-NOT: llvm.store
// CPU:   llvm.store {{.*}} nontemporal
