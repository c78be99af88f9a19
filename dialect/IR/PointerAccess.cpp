//===- PointerAccess.cpp - Accesses through raw pointers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/Interfaces.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"

using namespace mlir;
using namespace mlir::asc;

static Access accessScalar(OpOperand &pointer, Effect effect, Type type) {
  const uint64_t bytes =
      DataLayout::closest(pointer.getOwner()).getTypeSize(type);
  return Access::bytes(pointer, effect, static_cast<int64_t>(bytes));
}

static Accesses findAccesses(LLVM::LoadOp op) {
  return {accessScalar(op.getAddrMutable(), Effect::Read, op.getType())};
}

static Accesses findAccesses(LLVM::StoreOp op) {
  return {accessScalar(op.getAddrMutable(), Effect::Write,
                       op.getValue().getType())};
}

static Accesses findAccesses(LLVM::MemsetOp op) {
  return {Access::bytes(op.getDstMutable(), Effect::Write,
                        operandSize(op.getLenMutable()))};
}

template <class CopyOp>
static Accesses findAccesses(CopyOp op) {
  const Size bytes = operandSize(op.getLenMutable());
  return {Access::bytes(op.getDstMutable(), Effect::Write, bytes),
          Access::bytes(op.getSrcMutable(), Effect::Read, bytes)};
}

namespace {
template <class Op>
struct PointerAccess : AccessOpInterface::ExternalModel<PointerAccess<Op>, Op> {
  Pipe getIssuePipe(Operation *) const { return Pipe::S; }
  Accesses getAccesses(Operation *op) const {
    return findAccesses(cast<Op>(op));
  }
};
} // namespace

template <class... Ops>
static void attach(MLIRContext &context) {
  (Ops::template attachInterface<PointerAccess<Ops>>(context), ...);
}

void asc::attachPointerAccesses(MLIRContext &context) {
  attach<LLVM::LoadOp, LLVM::StoreOp, LLVM::MemsetOp, LLVM::MemcpyOp,
         LLVM::MemmoveOp>(context);
}
