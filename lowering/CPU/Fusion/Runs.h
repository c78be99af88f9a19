//===- Runs.h - Divides the ops of a kernel into chains -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_FUSION_RUNS_H
#define ASC_LOWERING_CPU_FUSION_RUNS_H

#include "lowering/CPU/Fusion/Chain.h"
#include "lowering/CPU/Passes.h"

namespace mlir::asc::cpu {

/// The chains of a kernel, each as long as it can be.
class Runs {
public:
  Runs(Operation *kernel, FusionRemarks remarks);
  Runs(const Runs &) = delete;
  Runs &operator=(const Runs &) = delete;

  ArrayRef<Chain> getChains() const { return chains; }
  /// Whether its loops had better be small than fast.
  bool isKernelLong() const { return isLong; }

private:
  StringRef tryAppend(Chain &chain, Operation *op) const;
  void findChains(Block &block, FusionRemarks remarks);
  void endChain(Chain &chain);

  const Lowerings lowerings;
  bool isLong = false;
  /// Whether the kernel talks to other cores through global memory.
  bool polls = false;
  std::vector<Chain> chains;
};

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_FUSION_RUNS_H
