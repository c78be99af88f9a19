//===- Passes.h - Lowering to the CPU -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_PASSES_H
#define ASC_LOWERING_CPU_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::asc::cpu {

/// Which remarks to emit: on what was fused, and on what prevented more.
struct FusionRemarks {
  bool passed = false;
  bool missed = false;
};

std::unique_ptr<Pass> createCountRepeatsPass();
std::unique_ptr<Pass> createResolveQueuesPass();
std::unique_ptr<Pass> createFusePass(FusionRemarks remarks);
std::unique_ptr<Pass> createRotateBuffersPass();

/// Optimises prepared kernels for the CPU. No result changes by it.
void buildOptimizePipeline(OpPassManager &passes, bool fuse,
                           FusionRemarks remarks);

/// Replaces each `asc` op by a call of a function that does its work with the
/// `vector` dialect, and gives each kernel the signature `asc_abi::Entry`.
std::unique_ptr<Pass> createLowerToCpuPass();

/// Converts what `createLowerToCpuPass` leaves to the `llvm` dialect.
std::unique_ptr<Pass> createToLLVMPass();

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_PASSES_H
