// Each pass of the two lowerings runs by itself, and leaves valid IR.
//
// DEFINE: %{keep} = --mlir-print-debuginfo
// RUN: asc-opt %s --asc-prepare %{keep} -o %t
// RUN: asc-opt %t --asc-cpu-make-entries %{keep} | tee %t.1 | FileCheck %s --check-prefix=ENTRY
// RUN: asc-opt %t.1 --asc-cpu-guard-divisions %{keep} | tee %t.2 | FileCheck %s --check-prefix=GUARD
// RUN: asc-opt %t.2 --asc-cpu-fence-barriers %{keep} | tee %t.3 | FileCheck %s --check-prefix=FENCE
// RUN: asc-opt %t.3 --asc-cpu-start-debugging %{keep} | tee %t.4 | FileCheck %s --check-prefix=DEBUG
// RUN: asc-opt %t.4 --asc-cpu-lower-ops > %t.5
// RUN: asc-opt %t --asc-lower-to-cpu | diff - %t.5
//
// RUN: asc-opt %t --asc-ascend-drop-matmul-model | asc-opt --asc-ascend-write-calls \
// RUN:   | asc-opt --asc-ascend-drop-unread-variables --canonicalize \
// RUN:   | asc-opt --asc-ascend-legalize-scalars | FileCheck %s --check-prefix=ASCEND
// RUN: asc-opt %t --asc-lower-to-ascend | FileCheck %s --check-prefix=ASCEND

// ENTRY: llvm.func @divide(%arg0: !llvm.ptr loc({{[^)]*}}), %arg1: !llvm.ptr loc({{[^)]*}}))
// GUARD: asc.require {{.*}}integer division by zero
// GUARD: arith.divui
// FENCE: llvm.fence seq_cst
// FENCE-NEXT: asc.pipe_barrier
// DEBUG: llvm.call @asc_rt_start_debugging
// ASCEND: asc.statement "AscendC::MetricsProfStart();"
// ASCEND: asc.statement "AscendC::PipeBarrier<PIPE_ALL>();"
func.func @divide(%out: !llvm.ptr {asc.offset = 0 : i64}, %n: i64 {asc.offset = 8 : i64})
    attributes {asc.kernel = "divide"} {
  asc.metrics_prof_start
  %block = asc.get_block_idx
  %share = arith.divui %block, %n : i64
  llvm.store %share, %out : i64, !llvm.ptr
  asc.pipe_barrier pipe(all)
  return
}
