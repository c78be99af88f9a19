// RUN: asc-opt %s --asc-cpu-split-kernels=part-weight=2 | FileCheck %s

// A part has the kernel's arguments, its own constants, and a slot in the frame
// for each value that another function uses.
// CHECK-LABEL: llvm.func internal @long.part0(
// CHECK-SAME: %[[X:[^:]*]]: i32, %{{.*}}: !llvm.ptr, %[[FRAME:.*]]: !llvm.ptr {llvm.noalias})
// CHECK: %[[THREE:.*]] = arith.constant 3
// CHECK: %[[A:.*]] = arith.muli %[[X]], %[[THREE]]
// CHECK: %[[SLOT:.*]] = llvm.getelementptr %[[FRAME]][0, 1]
// CHECK: llvm.store %[[A]], %[[SLOT]]
// CHECK-LABEL: llvm.func internal @long.part1(
// CHECK: llvm.load
// CHECK: arith.subi
// CHECK-LABEL: llvm.func @long(
// CHECK: %[[FRAME:.*]] = llvm.alloca %{{.*}} x !llvm.struct<(i32, i32, i32)>
// CHECK: llvm.call @long.part0(%{{.*}}, %[[FRAME]])
// CHECK-NEXT: llvm.call @long.part1(%{{.*}}, %[[FRAME]])
// CHECK-NEXT: llvm.getelementptr %[[FRAME]][0, 2]
// CHECK-NEXT: llvm.load
// CHECK-NEXT: llvm.store
llvm.func @long(%x: i32, %out: !llvm.ptr) {
  %three = arith.constant 3 : i32
  %a = arith.muli %x, %three : i32
  %b = arith.addi %a, %x : i32
  %c = arith.subi %b, %a : i32
  %d = arith.xori %c, %three : i32
  llvm.store %d, %out : i32, !llvm.ptr
  llvm.return
}

// CHECK-NOT: @short.part
// CHECK-LABEL: llvm.func @short(
// CHECK-NEXT: llvm.store
llvm.func @short(%x: i32, %out: !llvm.ptr) {
  llvm.store %x, %out : i32, !llvm.ptr
  llvm.return
}
