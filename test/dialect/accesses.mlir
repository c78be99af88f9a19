// RUN: asc-opt %s --asc-print-accesses --verify-diagnostics -o /dev/null

func.func @accesses(%p: !llvm.ptr, %n: i64, %s: f16) {
  %false = arith.constant false
  %true = arith.constant true
  %0 = arith.constant 0 : i64
  %1 = arith.constant 1 : i64
  %2 = arith.constant 2 : i64
  %10 = arith.constant 10 : i64
  %70 = arith.constant 70 : i64
  %128 = arith.constant 128 : i64
  %130 = arith.constant 130 : i64
  %h = asc.local %n, %n, %n : !asc.local<f16>
  %f = asc.local %n, %n, %n : !asc.local<f32>
  %bits = asc.local %n, %n, %n : !asc.local<ui8>
  %g = asc.global %p, %n : !asc.global<f16>

  %count = asc.count %128
  // expected-remark @+1 {{pipe v; writes #0 within 16 bytes at 0; reads #1 within 256 bytes at 0}}
  asc.compare_scalar %bits, %h, %s, %count mode(lt) : !asc.local<ui8>, !asc.local<f16>, f16
  // expected-remark @+1 {{pipe v; writes #0 within 512 bytes at 0; reads #1 within 256 bytes at 0}}
  asc.cast %f, %h, %count mode(none) : !asc.local<f32>, !asc.local<f16>

  // Lane 65 of the second repeat: 32 + 4 * 64 + 2 * 2 bytes.
  %masked = asc.repeats %2 mask [%1, %2] counter %false strides [%2, %1]
  // expected-remark @+1 {{pipe v; writes #0 within 292 bytes at 0}}
  asc.duplicate %h, %s, %masked : !asc.local<f16>, f16
  // The whole first repeat reaches further than the two lanes of the second.
  %counted = asc.repeats %0 mask [%130, %0] counter %true strides [%1, %1]
  // expected-remark @+1 {{pipe v; writes #0 within 256 bytes at 0}}
  asc.duplicate %h, %s, %counted : !asc.local<f16>, f16
  %unknown = asc.count %n
  // expected-remark @+1 {{pipe v; writes #0 within ? bytes at 0}}
  asc.duplicate %h, %s, %unknown : !asc.local<f16>, f16

  // expected-remark @+1 {{pipe mte2; writes #0 within 448 bytes at 0; reads #1 within 160 bytes at 0}}
  asc.data_copy %h, %g, %2, %70, %1, %10 : !asc.local<f16>, !asc.global<f16>
  // expected-remark @+1 {{pipe v; writes #0 within 64 bytes at 0; reads #1 within 64 bytes at 0}}
  asc.data_copy %h, %h, %1, %70, %0, %0 : !asc.local<f16>, !asc.local<f16>
  // expected-remark @+1 {{pipe mte3; writes #0 within 150 bytes at 0; reads #1 within 198 bytes at 0}}
  asc.data_copy_pad_out %g, %h, %2, %70, %1, %10 : !asc.global<f16>, !asc.local<f16>

  // expected-remark @+1 {{pipe s; writes #0 within 2 bytes at 20}}
  asc.set_value %h, %10, %s : !asc.local<f16>, f16
  // expected-remark @+1 {{pipe s; writes #1 within 8 bytes at 0}}
  llvm.store %n, %p : i64, !llvm.ptr
  return
}
