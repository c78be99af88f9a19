//===- PrintAccesses.cpp - Shows what the interface tells -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/Analysis/Footprint.h"
#include "dialect/Transforms/Passes.h"

namespace mlir::asc {
#define GEN_PASS_DEF_PRINTACCESSESPASS
#include "dialect/Transforms/Passes.h.inc"
} // namespace mlir::asc

using namespace mlir;
using namespace mlir::asc;

static std::string spell(std::optional<int64_t> number) {
  return number ? std::to_string(*number) : "?";
}

static void printAccesses(AccessOpInterface op) {
  static constexpr StringLiteral kVerbs[] = {"reads", "writes", "updates"};
  const StaticFootprint footprint(op);
  InFlightDiagnostic remark = emitRemark(op.getLoc())
                              << "pipe " << stringifyPipe(op.getIssuePipe());
  for (const Access &access : op.getAccesses())
    remark << "; " << kVerbs[llvm::to_underlying(access.effect)] << " #"
           << access.getOperandNumber() << " within "
           << spell(footprint.getBytes(access)) << " bytes at "
           << spell(footprint.getOffset(access));
}

namespace {
struct PrintAccesses : asc::impl::PrintAccessesPassBase<PrintAccesses> {
  void runOnOperation() override {
    getOperation().walk(printAccesses);
    markAllAnalysesPreserved();
  }
};
} // namespace
