//===- WriteCalls.cpp - Turns builtins into source text -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/SyncOps.h"
#include "lowering/Ascend/Calls.h"
#include "lowering/Ascend/Passes.h"
#include "lowering/Ascend/Steps.h"

namespace mlir::asc::ascend {
#define GEN_PASS_DEF_WRITECALLSPASS
#include "lowering/Ascend/Passes.h.inc"
} // namespace mlir::asc::ascend

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::ascend;

static LogicalResult writeCalls(func::FuncOp function, Tensors &tensors) {
  SmallVector<std::pair<Operation *, const CallTable::Handler *>> calls;
  function.walk([&](BuiltinOpInterface op) {
    if (const CallTable::Handler *handler =
            CallTable::get().find(op->getName()))
      calls.emplace_back(op, handler);
  });
  bool isValid = true;
  for (const auto &[op, handler] : calls) {
    Call call(op, tensors);
    // Sync that the compiler has added is no line of the user's.
    if (op->hasAttr(kInsertedAttr))
      call.setLoc(call.getUnknownLoc());
    (*handler)(call);
    isValid &= !call.hasFailed;
  }
  // What still uses a result has become dead with its own call.
  for (Operation *op : llvm::reverse(llvm::make_first_range(calls))) {
    if (!op->use_empty()) {
      Writer writer(op);
      op->getResult(0).replaceAllUsesWith(
          Expr::constant(writer, op->getResult(0).getType(), 0));
    }
    op->erase();
  }
  return success(isValid);
}

static LogicalResult writeAll(func::FuncOp op, Scopes scopes) {
  Function function(op, scopes.locals);
  if (failed(startPipe(function)))
    return failure();
  allocateEventIds(function);
  Tensors tensors(op, scopes.locals);
  Buffers buffers(function, tensors);
  if (failed(buffers.write()) ||
      failed(writeMatmuls(function, tensors, scopes.globals)) ||
      failed(writeCalls(op, tensors)))
    return failure();
  buffers.finish();
  finishPipes(function);
  op->setAttr(kGlobalsAttr, StringAttr::get(op.getContext(), function.globals));
  return success();
}

namespace {
struct WriteCalls : ascend::impl::WriteCallsPassBase<WriteCalls> {
  explicit WriteCalls(std::optional<Scopes> scopes = std::nullopt)
      : scopes(scopes) {}

  void runOnOperation() override {
    Names locals, globals;
    if (failed(
            writeAll(getOperation(), scopes.value_or(Scopes{locals, globals}))))
      signalPassFailure();
  }

  std::optional<Scopes> scopes;
};
} // namespace

std::unique_ptr<Pass>
ascend::createWriteCallsPass(std::optional<Scopes> scopes) {
  return std::make_unique<WriteCalls>(scopes);
}
