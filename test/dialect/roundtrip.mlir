// Ops print as they are parsed, in both forms.
// RUN: asc-opt %s | asc-opt | FileCheck %s
// RUN: asc-opt %s --mlir-print-op-generic | asc-opt | FileCheck %s

// CHECK-LABEL: @vector
// CHECK-SAME: (%[[N:.*]]: i64, %[[S:.*]]: f32, %[[B:.*]]: i1, %[[H:.*]]: f16)
func.func @vector(%n: i64, %s: f32, %b: i1, %h: f16) {
  // CHECK: %[[T:.*]] = asc.local %[[N]], %[[N]], %[[N]] : !asc.local<f32>
  %t = asc.local %n, %n, %n : !asc.local<f32>
  %bits = asc.local %n, %n, %n : !asc.local<ui8>
  %half = asc.local %n, %n, %n : !asc.local<f16>
  %int = asc.local %n, %n, %n : !asc.local<si32>
  // CHECK: %[[COUNT:.*]] = asc.count %[[N]]
  %count = asc.count %n
  // CHECK: %[[REPEATS:.*]] = asc.repeats %[[N]] mask[%[[N]], %[[N]]] counter %[[B]] strides[%[[N]], %[[N]]]
  %repeats = asc.repeats %n mask [%n, %n] counter %b strides [%n, %n]
  // CHECK: %[[REGISTER:.*]] = asc.cmp_mask
  %register = asc.cmp_mask

  // CHECK: asc.add %[[T]], %[[T]], %[[T]], %[[COUNT]] : !asc.local<f32>, !asc.local<f32>, !asc.local<f32>
  asc.add %t, %t, %t, %count : !asc.local<f32>, !asc.local<f32>, !asc.local<f32>
  // CHECK: asc.muls %[[T]], %[[T]], %[[S]], %[[COUNT]] : !asc.local<f32>, !asc.local<f32>, f32
  asc.muls %t, %t, %s, %count : !asc.local<f32>, !asc.local<f32>, f32
  // CHECK: asc.exp %[[T]], %[[T]], %[[COUNT]]
  asc.exp %t, %t, %count : !asc.local<f32>, !asc.local<f32>
  // CHECK: asc.duplicate %[[T]], %[[S]], %[[REPEATS]] : !asc.local<f32>, f32
  asc.duplicate %t, %s, %repeats : !asc.local<f32>, f32
  // CHECK: asc.cast {{.*}} mode(odd) : !asc.local<f16>, !asc.local<f32>
  asc.cast %half, %t, %count mode(odd) : !asc.local<f16>, !asc.local<f32>
  // CHECK: asc.cast_scaled {{.*}}, %[[H]], %[[COUNT]]
  asc.cast_scaled %half, %int, %h, %count : !asc.local<f16>, !asc.local<si32>, f16

  // CHECK: asc.compare %[[REGISTER]], %[[T]], %[[T]], %[[COUNT]] mode(ne) : !asc.cmp_mask
  asc.compare %register, %t, %t, %count mode(ne) : !asc.cmp_mask, !asc.local<f32>, !asc.local<f32>
  // CHECK: asc.compare_scalar {{.*}}, %[[S]], %[[REPEATS]] mode(le)
  asc.compare_scalar %bits, %t, %s, %repeats mode(le) : !asc.local<ui8>, !asc.local<f32>, f32
  // CHECK: asc.select %[[T]], {{.*}}, %[[T]], %[[S]], %[[COUNT]]
  asc.select %t, %bits, %t, %s, %count : !asc.local<f32>, !asc.local<ui8>, !asc.local<f32>, f32
  // CHECK: asc.get_cmp_mask %[[T]], %[[REGISTER]]
  asc.get_cmp_mask %t, %register : !asc.local<f32>, !asc.cmp_mask
  // CHECK: asc.set_cmp_mask %[[REGISTER]], %[[T]]
  asc.set_cmp_mask %register, %t : !asc.cmp_mask, !asc.local<f32>
  // CHECK: asc.read_cmp_mask %[[REGISTER]] : !asc.cmp_mask -> f32
  %scalar = asc.read_cmp_mask %register : !asc.cmp_mask -> f32
  // CHECK: asc.fill_cmp_mask %[[N]], %[[N]]
  asc.fill_cmp_mask %n, %n

  // CHECK: asc.reduce_sum %[[T]], %[[T]], %[[T]], %[[REPEATS]]
  asc.reduce_sum %t, %t, %t, %repeats : !asc.local<f32>, !asc.local<f32>, !asc.local<f32>
  // CHECK: asc.reduce_max %[[T]], %[[T]], %[[T]], %[[B]], %[[COUNT]]
  asc.reduce_max %t, %t, %t, %b, %count, %n : !asc.local<f32>, !asc.local<f32>, !asc.local<f32>
  return
}

// CHECK-LABEL: @memory
func.func @memory(%p: !llvm.ptr, %b: i1) {
  // CHECK: %[[N:.*]] = asc.get_block_idx
  %n = asc.get_block_idx
  // CHECK: asc.reserve id(-1) bytes(64) name("a")
  %at = asc.reserve id(-1) bytes(64) name("a")
  // CHECK: asc.init_pipe
  %base = asc.automatic_bytes
  asc.init_pipe %base
  // CHECK: %[[Q:.*]] = asc.init_queue %[[N]], %[[N]] depth(2) name("in") source(gm) target(vecin)
  %q = asc.init_queue %n, %n depth(2) name("in") source(gm) target(vecin)
  // CHECK: asc.alloc_tensor %[[Q]]
  %buffer:3 = asc.alloc_tensor %q
  %t = asc.local %buffer#0, %buffer#1, %buffer#2 : !asc.local<bf16>
  // CHECK: %[[G:.*]] = asc.global %{{.*}}, %[[N]] : !asc.global<bf16>
  %g = asc.global %p, %n : !asc.global<bf16>
  // CHECK: asc.data_copy %{{.*}}, %[[G]], {{.*}} : !asc.local<bf16>, !asc.global<bf16>
  asc.data_copy %t, %g, %n, %n, %n, %n : !asc.local<bf16>, !asc.global<bf16>
  // CHECK: asc.data_copy_pad_out %[[G]]
  asc.data_copy_pad_out %g, %t, %n, %n, %n, %n : !asc.global<bf16>, !asc.local<bf16>
  // CHECK: %[[V:.*]] = asc.get_value %[[G]], %[[N]] : !asc.global<bf16> -> bf16
  %v = asc.get_value %g, %n : !asc.global<bf16> -> bf16
  // CHECK: asc.set_value %{{.*}}, %[[N]], %[[V]] : !asc.local<bf16>, bf16
  asc.set_value %t, %n, %v : !asc.local<bf16>, bf16
  // CHECK: asc.enque %[[Q]]
  asc.enque %q, %buffer#2
  // CHECK: asc.set_flag %[[N]] event(mte2_v)
  asc.set_flag %n event(mte2_v)
  // CHECK: asc.pipe_barrier pipe(all)
  asc.pipe_barrier pipe(all)
  // CHECK: asc.require %{{.*}} message("why")
  asc.require %b message("why")
  return
}
