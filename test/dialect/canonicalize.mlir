// RUN: asc-opt %s --canonicalize --cse | FileCheck %s

// CHECK-LABEL: @no_lanes
// CHECK-NEXT: return
func.func @no_lanes(%n: i64, %s: f32, %b: i1) {
  %zero = arith.constant 0 : i64
  %false = arith.constant false
  %t = asc.local %n, %n, %n : !asc.local<f32>
  %count = asc.count %zero
  asc.duplicate %t, %s, %count : !asc.local<f32>, f32
  %noRepeats = asc.repeats %zero mask [%n, %n] counter %false strides [%n, %n]
  asc.duplicate %t, %s, %noRepeats : !asc.local<f32>, f32
  %noMask = asc.repeats %n mask [%zero, %zero] counter %b strides [%n, %n]
  asc.duplicate %t, %s, %noMask : !asc.local<f32>, f32
  return
}

// Counter mode ignores the repeat count.
// CHECK-LABEL: @counter_mode
// CHECK: asc.duplicate
func.func @counter_mode(%n: i64, %s: f32, %b: i1) {
  %zero = arith.constant 0 : i64
  %t = asc.local %n, %n, %n : !asc.local<f32>
  %e = asc.repeats %zero mask [%n, %n] counter %b strides [%n, %n]
  asc.duplicate %t, %s, %e : !asc.local<f32>, f32
  return
}

// CHECK-LABEL: @require
// CHECK-NEXT: asc.require %{{.*}} message("kept")
// CHECK-NEXT: return
func.func @require(%b: i1) {
  %true = arith.constant true
  asc.require %true message("erased")
  asc.require %b message("kept")
  return
}

// Reads merge, but not across a write.
// CHECK-LABEL: @effects
// CHECK: %[[FIRST:.*]] = asc.get_value
// CHECK-NEXT: asc.set_value
// CHECK-NEXT: %[[LAST:.*]] = asc.get_value
// CHECK-NEXT: return %[[FIRST]], %[[FIRST]], %[[LAST]]
func.func @effects(%n: i64, %s: f32) -> (f32, f32, f32) {
  %t = asc.local %n, %n, %n : !asc.local<f32>
  %a = asc.get_value %t, %n : !asc.local<f32> -> f32
  %b = asc.get_value %t, %n : !asc.local<f32> -> f32
  asc.set_value %t, %n, %s : !asc.local<f32>, f32
  %c = asc.get_value %t, %n : !asc.local<f32> -> f32
  return %a, %b, %c : f32, f32, f32
}
