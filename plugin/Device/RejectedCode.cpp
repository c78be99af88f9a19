//===- RejectedCode.cpp - What the vendor's back end would reject ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// It sees only the code that its optimiser has left, as we do after flattening.
// AST/RejectedCode.cpp has what its front end rejects.
//
//===----------------------------------------------------------------------===//

#include "plugin/Device/DeviceUtils.h"
#include "plugin/Device/Passes.h"

#include "llvm/IR/InstIterator.h"

#include <set>

using namespace llvm;

/// A call of this follows each conversion, and takes its result. Metadata would
/// not survive the optimiser, and neither would the conversion's own line.
static constexpr StringLiteral kMarker = "asc.bfloat_cast";

static bool isBFloatCast(const Value *value) {
  const auto *cast = dyn_cast<CastInst>(value);
  return cast && !isa<BitCastInst>(cast) &&
         (cast->getSrcTy()->isBFloatTy() || cast->getDestTy()->isBFloatTy());
}

/// Libraries have no lines. The vendor's `SetValue` converts as a user would.
static bool isWrittenByUser(const Function &function) {
  return function.getSubprogram() || function.getName().contains("8SetValueI");
}

void asc_plugin::markBFloatCasts(Module &module) {
  SmallVector<Instruction *> casts;
  for (Function &function : make_filter_range(module, isWrittenByUser))
    for (Instruction &instruction : instructions(function))
      if (isBFloatCast(&instruction))
        casts.push_back(&instruction);
  for (Instruction *cast : casts) {
    IRBuilder<> builder(cast->getNextNode());
    builder.SetCurrentDebugLocation(cast->getDebugLoc());
    builder.CreateCall(
        module.getOrInsertFunction(
            kMarker, FunctionType::get(builder.getVoidTy(), /*isVarArg=*/true)),
        cast);
  }
}

void asc_plugin::reportBFloatCasts(Function &entry, const Kernel &kernel,
                                   Reporter &reporter) {
  const Function *marker = entry.getParent()->getFunction(kMarker);
  if (!marker)
    return;
  std::set<std::pair<StringRef, unsigned>> reported;
  for (Instruction &instruction : make_early_inc_range(instructions(entry))) {
    auto *call = dyn_cast<CallInst>(&instruction);
    if (!call || call->getCalledOperand() != marker)
      continue;
    const Value *result = call->getArgOperand(0);
    const SmallVector<SourceLine> frames = getFrames(*call, kernel);
    call->eraseFromParent();
    if (kernel.isAscendC && isBFloatCast(result) && !result->use_empty() &&
        reported.emplace(frames.front().file, frames.front().line).second)
      reporter.report(
          Severity::Warning, frames,
          kRejectedByVendor +
              (result->getType()->isBFloatTy()
                   ? "a scalar conversion to 'bfloat16_t'; use 'ToBfloat16' "
                     "on a 'float'"
                   : "a scalar conversion from 'bfloat16_t'; use 'ToFloat'"));
  }
}
