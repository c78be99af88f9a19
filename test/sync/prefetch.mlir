// RUN: asc-opt %s --asc-plan-memory=double-buffer --canonicalize --cse --asc-prefetch | asc-opt | FileCheck %s

// CHECK-LABEL: @long_turn
// CHECK:      %[[FETCHED:.*]] = llvm.alloca
// CHECK:      asc.reserve id(-1) bytes(512)
// CHECK-NEXT: scf.while
// CHECK:      ^bb0(%[[I:.*]]: i64):
// CHECK:      llvm.load %[[FETCHED]]
// CHECK:      scf.if
// CHECK-NEXT:   asc.data_copy
// CHECK-NOT:    asc.prefetch
// CHECK:      %[[NEXT:.*]] = arith.addi %[[I]], %c64
// CHECK-NEXT: %[[MORE:.*]] = arith.cmpi slt, %[[NEXT]], %arg2
// CHECK-NEXT: scf.if %[[MORE]]
// CHECK:        %[[FROM:.*]] = llvm.getelementptr %arg0[%[[NEXT]]]
// CHECK:        %[[SOURCE:.*]] = asc.global %[[FROM]]
// CHECK:        llvm.ptrtoint %[[FROM]]
// CHECK:        %[[TO:.*]] = llvm.getelementptr %arg1[%[[I]]]
// CHECK:        llvm.ptrtoint %[[TO]]
// CHECK:        scf.if
// CHECK-NEXT:     asc.data_copy %{{.*}}, %[[SOURCE]], {{.*}}asc.prefetch
// CHECK:          llvm.store %c1{{.*}}, %[[FETCHED]]
// CHECK:      asc.abs
// CHECK:      scf.yield
// CHECK:      asc.release
// CHECK-NEXT: return
func.func @long_turn(%from: !llvm.ptr, %to: !llvm.ptr, %count: i64) {
  %id = arith.constant -1 : i64
  %0 = arith.constant 0 : i64
  %1 = arith.constant 1 : i64
  %64 = arith.constant 64 : i64
  %256 = arith.constant 256 : i64
  scf.while (%i = %0) : (i64) -> i64 {
    %more = arith.cmpi slt, %i, %count : i64
    scf.condition(%more) %i : i64
  } do {
  ^bb0(%i: i64):
    %offset = asc.reserve id(-1) bytes(256) name("x")
    %x = asc.local %offset, %256, %id : !asc.local<f32>
    %p = llvm.getelementptr %from[%i] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %in = asc.global %p, %0 : !asc.global<f32>
    asc.data_copy %x, %in, %1, %256, %0, %0 : !asc.local<f32>, !asc.global<f32>
    %all = asc.count %64
    asc.abs %x, %x, %all : !asc.local<f32>, !asc.local<f32>
    %first = asc.get_value %x, %0 : !asc.local<f32> -> f32
    asc.set_value %x, %1, %first : !asc.local<f32>, f32
    %q = llvm.getelementptr %to[%i] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %out = asc.global %q, %0 : !asc.global<f32>
    asc.data_copy %out, %x, %1, %256, %0, %0 : !asc.global<f32>, !asc.local<f32>
    asc.release %id
    %next = arith.addi %i, %64 : i64
    scf.yield %next : i64
  }
  return
}
