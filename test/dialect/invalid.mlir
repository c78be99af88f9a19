// RUN: asc-opt %s --split-input-file --verify-diagnostics

func.func @element_type(%n: i64) {
  // expected-error @+1 {{'index' is no element type}}
  %t = asc.local %n, %n, %n : !asc.local<index>
  return
}

// -----

func.func @type_rule(%n: i64) {
  %t = asc.local %n, %n, %n : !asc.local<si32>
  %e = asc.count %n
  // expected-error @+1 {{'exp' takes half or float for 'dst', 'src', not int32_t}}
  asc.exp %t, %t, %e : !asc.local<si32>, !asc.local<si32>
  return
}

// -----

func.func @mixed_types(%n: i64) {
  %a = asc.local %n, %n, %n : !asc.local<f16>
  %b = asc.local %n, %n, %n : !asc.local<f32>
  %e = asc.count %n
  // expected-error @+1 {{'abs' takes half or float for 'dst', 'src', not (half, float)}}
  asc.abs %a, %b, %e : !asc.local<f16>, !asc.local<f32>
  return
}

// -----

func.func @scalar_type(%n: i64, %s: f16) {
  %t = asc.local %n, %n, %n : !asc.local<f32>
  %e = asc.count %n
  // expected-error @+1 {{'duplicate' has a scalar of type 'f16' for elements of 'f32'}}
  asc.duplicate %t, %s, %e : !asc.local<f32>, f16
  return
}

// -----

func.func @wide_scalar(%n: i64) {
  %t = asc.local %n, %n, %n : !asc.local<f32>
  %e = asc.count %n
  // expected-error @+1 {{'adds' has a scalar of type 'i64' for elements of 'f32'}}
  asc.adds %t, %t, %n, %e : !asc.local<f32>, !asc.local<f32>, i64
  return
}

// -----

func.func @stride_count(%n: i64, %b: i1) {
  %t = asc.local %n, %n, %n : !asc.local<f32>
  %e = asc.repeats %n mask [%n, %n] counter %b strides [%n, %n]
  // expected-error @+1 {{needs 4 strides, not 2}}
  asc.abs %t, %t, %e : !asc.local<f32>, !asc.local<f32>
  return
}

// -----

func.func @opaque_extent(%n: i64, %e: !asc.extent) {
  %t = asc.local %n, %n, %n : !asc.local<f32>
  // expected-error @+1 {{takes a '!asc.extent' that no asc op defines}}
  asc.abs %t, %t, %e : !asc.local<f32>, !asc.local<f32>
  return
}

// -----

func.func @rounding_mode(%n: i64) {
  %a = asc.local %n, %n, %n : !asc.local<f32>
  %b = asc.local %n, %n, %n : !asc.local<f16>
  %e = asc.count %n
  // expected-error @+1 {{'cast' cannot convert half to float with CAST_CEIL; it takes CAST_NONE}}
  asc.cast %a, %b, %e mode(ceil) : !asc.local<f32>, !asc.local<f16>
  return
}

// -----

func.func @global_to_global(%p: !llvm.ptr, %n: i64) {
  %g = asc.global %p, %n : !asc.global<f32>
  // expected-error @+1 {{'data_copy' needs a local tensor on one side}}
  asc.data_copy %g, %g, %n, %n, %n, %n : !asc.global<f32>, !asc.global<f32>
  return
}

// -----

func.func @value_type(%p: !llvm.ptr, %n: i64) {
  %g = asc.global %p, %n : !asc.global<ui16>
  // expected-error @+1 {{'get_value' has a scalar of type 'i32' for elements of 'ui16'}}
  %v = asc.get_value %g, %n : !asc.global<ui16> -> i32
  return
}
