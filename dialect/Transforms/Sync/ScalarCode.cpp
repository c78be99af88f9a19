//===- ScalarCode.cpp - What the scalar unit keeps track of ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/Transforms/Sync/ScalarCode.h"

#include "dialect/IR/ValueOps.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::asc;

Value sync::makeVariable(ImplicitLocOpBuilder &builder, func::FuncOp kernel,
                         int64_t initial) {
  const OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(&kernel.front());
  const Type type = builder.getI64Type();
  const Value variable =
      LLVM::AllocaOp::create(builder, builder.getType<LLVM::LLVMPointerType>(),
                             type, Expr::constant(builder, type, 1));
  LLVM::StoreOp::create(builder, Expr::constant(builder, type, initial),
                        variable);
  return variable;
}

Expr sync::load(ImplicitLocOpBuilder &builder, Value variable) {
  return {builder,
          LLVM::LoadOp::create(builder, builder.getI64Type(), variable)};
}

std::pair<Expr, Expr>
sync::getAddresses(ImplicitLocOpBuilder &builder, const Access &access,
                   const Footprint::OperandLookup &lookup) {
  const Footprint footprint(builder, access.operand->getOwner(), lookup);
  const Span span = footprint.getSpan(access);
  Value pointer = lookup(*access.operand);
  if (auto view = pointer.getDefiningOp<GlobalOp>())
    pointer = view.getData();
  const Expr begin =
      Expr(builder,
           LLVM::PtrToIntOp::create(builder, builder.getI64Type(), pointer)) +
      span.offset;
  return {begin, begin + span.bytes};
}
