// RUN: asc-opt %s --asc-plan-memory --canonicalize | FileCheck %s

// Sizes round up to blocks, and a tensor takes the place of one that has ended.
// CHECK-LABEL: @scopes
// CHECK-SAME: asc.automatic_bytes = 128
// CHECK: return %c0_i64, %c64_i64, %c64_i64, %c128_i64
func.func @scopes() -> (i64, i64, i64, i64) {
  %1 = arith.constant 1 : i64
  %2 = arith.constant 2 : i64
  %3 = arith.constant 3 : i64
  %a = asc.reserve id(1) bytes(33) name("a")
  %b = asc.reserve id(2) bytes(64) name("b")
  asc.release %2
  %c = asc.reserve id(3) bytes(32) name("c")
  asc.release %3
  asc.release %1
  %top = asc.automatic_bytes
  return %a, %b, %c, %top : i64, i64, i64, i64
}

// A tensor that ends in one arm is still alive in the other.
// CHECK-LABEL: @early_exit
// CHECK-SAME: asc.automatic_bytes = 96
func.func @early_exit(%leave: i1) {
  %1 = arith.constant 1 : i64
  %2 = arith.constant 2 : i64
  %a = asc.reserve id(1) bytes(32) name("a")
  scf.if %leave {
    asc.release %1
  } else {
    %b = asc.reserve id(2) bytes(64) name("b")
    asc.release %2
    asc.release %1
  }
  return
}

// A tensor whose end is unknown shares with nothing.
// CHECK-LABEL: @hidden_end
// CHECK: return %c64_i64, %c0_i64
func.func @hidden_end(%id: i64) -> (i64, i64) {
  %1 = arith.constant 1 : i64
  %a = asc.reserve id(1) bytes(32) name("a")
  asc.release %1
  %b = asc.reserve id(2) bytes(64) name("b")
  asc.release %id
  return %a, %b : i64, i64
}
