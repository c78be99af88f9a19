// RUN: asc-opt %s | asc-opt | FileCheck %s

func.func @print(%n: i64, %x: f32, %text: !llvm.ptr) {
  // CHECK: asc.printf "plain"{{$}}
  asc.printf "plain"
  // CHECK: asc.printf "%d %f %s", %{{.*}} : i64, f32, !llvm.ptr
  asc.printf "%d %f %s", %n, %x, %text : i64, f32, !llvm.ptr
  // CHECK: asc.fail_assertion "n > 0", "n is %d", %{{.*}} : i64
  asc.fail_assertion "n > 0", "n is %d", %n : i64
  %tensor = asc.local %n, %n, %n : !asc.local<f32>
  // CHECK: asc.dump_tensor %{{.*}} shape %{{.*}}[%{{.*}}, %{{.*}}] : !asc.local<f32>
  asc.dump_tensor %tensor, %n, %n shape %n [%n, %n] : !asc.local<f32>
  return
}
