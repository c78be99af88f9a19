//===- check-lowerings.cpp - Fails the build if an op lacks one -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/DebugOps.h"
#include "dialect/IR/OfferOps.h"
#include "dialect/Registration.h"
#include "lowering/Ascend/Calls.h"
#include "lowering/CPU/Lowerings.h"

using namespace mlir;

int main() {
  MLIRContext context;
  context.loadDialect<asc::AscDialect>();
  const asc::cpu::Lowerings forCpu;
  bool isComplete = true;
  for (const RegisteredOperationName op :
       context.getRegisteredOperationsByDialect("asc")) {
    const auto require = [&](bool has, StringRef what) {
      if (!has)
        llvm::errs() << "error: '" << op << "' has no " << what << "\n";
      isComplete &= has;
    };
    // The others are views and bookkeeping, which passes take care of.
    if (!op.hasInterface<asc::AccessOpInterface>())
      continue;
    if (!op.hasInterface<asc::OfferOpInterface>())
      require(forCpu.find(op), "lowering for the CPU");
    if (!op.hasTrait<asc::MatmulModel>() &&
        op.getTypeID() != TypeID::get<asc::SpoilOp>())
      require(asc::ascend::CallTable::get().find(op), "call in Ascend C");
  }
  return isComplete ? 0 : 1;
}
