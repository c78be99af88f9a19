// RUN: asc-opt %s --asc-lower-to-cpu | FileCheck %s --implicit-check-not='!asc.'
// RUN: asc-translate %s --asc-to-llvmir | FileCheck %s --check-prefix=LLVM

// The entry unpacks its arguments, and equal ops share a function.
// CHECK-LABEL: llvm.func @kernel(
// CHECK-SAME: %[[CORE:.*]]: !llvm.ptr, %[[PACK:.*]]: !llvm.ptr)
// CHECK: %[[AT:.*]] = llvm.getelementptr %[[PACK]][8]
// CHECK: llvm.load %[[AT]] : !llvm.ptr -> f32
// CHECK-COUNT-2: llvm.call @asc.muls.f32(%[[CORE]],
// CHECK: llvm.call @asc.muls.f32.1(%[[CORE]],
// CHECK: llvm.call @asc.reduce_sum.f32(%[[CORE]],
// CHECK: llvm.call @asc.deque(%[[CORE]],
// CHECK-NOT: flag
// CHECK: llvm.return
func.func @kernel(%n: i64 {asc.offset = 0}, %s: f32 {asc.offset = 8},
                  %counter: i1 {asc.offset = 12}) {
  %t = asc.local %n, %n, %n : !asc.local<f32>
  %count = asc.count %n
  asc.muls %t, %t, %s, %count : !asc.local<f32>, !asc.local<f32>, f32
  asc.muls %t, %t, %s, %count : !asc.local<f32>, !asc.local<f32>, f32
  %repeats = asc.repeats %n mask [%n, %n] counter %counter strides [%n, %n, %n, %n]
  asc.muls %t, %t, %s, %repeats : !asc.local<f32>, !asc.local<f32>, f32
  asc.reduce_sum %t, %t, %t, %count : !asc.local<f32>, !asc.local<f32>, !asc.local<f32>
  %buffer:3 = asc.deque %n
  asc.set_flag %n event(v_s)
  return
}

// A dense op checks its bounds, runs whole vectors, and blends the last.
// CHECK-LABEL: llvm.func internal @asc.muls.f32(
// CHECK: llvm.call @asc_rt_fault_memory
// CHECK: scf.for
// CHECK:   vector.broadcast %{{.*}} : f32 to vector<32xf32>
// CHECK:   arith.mulf %{{.*}} : vector<32xf32>
// CHECK: scf.if
// CHECK:   arith.select %{{.*}} : vector<32xi1>, vector<32xi32>

// A strided op works a block at a time.
// CHECK-LABEL: llvm.func internal @asc.muls.f32.1(
// CHECK: arith.mulf %{{.*}} : vector<8xf32>
// CHECK: arith.select %{{.*}} : vector<8xi1>, vector<8xi32>

// CHECK-LABEL: llvm.func internal @asc.reduce_sum.f32(
// CHECK: vector.shuffle {{.*}} : vector<64xf32>, vector<64xf32>

// CHECK-LABEL: llvm.func internal @asc.deque(
// CHECK: llvm.call @asc_rt_deque(

// LLVM: define void @kernel(
// LLVM: fmul <32 x float>
