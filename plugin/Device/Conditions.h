//===- Conditions.h - Keeps branches from making constants ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// GVN and SCCP learn from a branch: under `n == 128` they replace `n`. If that
// branch is never taken, an operand that is right on every run becomes a wrong
// constant, and so a compile error.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_DEVICE_CONDITIONS_H
#define ASC_PLUGIN_DEVICE_CONDITIONS_H

#include "llvm/IR/PassManager.h"

namespace asc_plugin {

/// Runs passes that may fold a branch, but learn nothing from its condition.
class IgnoringConditionsPass
    : public llvm::PassInfoMixin<IgnoringConditionsPass> {
public:
  explicit IgnoringConditionsPass(llvm::FunctionPassManager passes)
      : passes(std::move(passes)) {}

  llvm::PreservedAnalyses run(llvm::Function &function,
                              llvm::FunctionAnalysisManager &analyses);

private:
  llvm::FunctionPassManager passes;
};

/// Whether an argument that must fold to a constant has not.
bool lacksRequiredConstant(const llvm::Function &entry);

} // namespace asc_plugin

#endif // ASC_PLUGIN_DEVICE_CONDITIONS_H
