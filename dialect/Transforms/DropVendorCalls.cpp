//===- DropVendorCalls.cpp - Keeps our own code for library calls ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/OfferOps.h"
#include "dialect/IR/VendorMatmulOps.h"
#include "dialect/Transforms/Passes.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

namespace mlir::asc {
#define GEN_PASS_DEF_DROPVENDORCALLSPASS
#include "dialect/Transforms/Passes.h.inc"
} // namespace mlir::asc

using namespace mlir;
using namespace mlir::asc;

namespace {
struct DropVendorCalls : asc::impl::DropVendorCallsPassBase<DropVendorCalls> {
  void runOnOperation() override {
    bool hasOffers = false;
    getOperation().walk([&](Operation *op) {
      if (isa<OfferOpInterface>(op)) {
        OpBuilder builder(op);
        op->replaceAllUsesWith(arith::ConstantOp::create(
            builder, op->getLoc(), builder.getBoolAttr(false)));
        hasOffers = true;
      }
      if (isa<OfferOpInterface>(op) || isVendorMatmulOp(op))
        op->erase();
    });
    OpPassManager fold(func::FuncOp::getOperationName());
    fold.addPass(createCanonicalizerPass());
    if (hasOffers && failed(runPipeline(fold, getOperation())))
      signalPassFailure();
  }
};
} // namespace
