//===- AtomicOps.h - What the checker needs of atomic writes --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_CHECK_ATOMICOPS_H
#define ASC_RUNTIME_CHECK_ATOMICOPS_H

#include "Check/Op.h"
#include "asc/abi/atomic.h"

namespace asc_runtime {

// The first access of each `op` has `kAtomicAccess`. Copies end with their
// atomic op and its type, and a Matmul's outputs with the op and two others.

inline bool isMatmul(const Op &op) {
  return op.info->builtin == std::string_view("Matmul");
}

inline asc_abi::AtomicOp getAtomicOp(const Op &op) {
  return static_cast<asc_abi::AtomicOp>(
      op.getOperand(op.info->operandCount - (isMatmul(op) ? 3 : 2)));
}

/// Whether it rounds, so that the order of such writes shows in the result.
inline bool addsFloats(const Op &op) {
  using Type = asc_abi::ElementType;
  const auto type = static_cast<Type>(
      isMatmul(op) ? op[0].info->elementType
                   : op.getOperand(op.info->operandCount - 1));
  return getAtomicOp(op) == asc_abi::AtomicOp::Add &&
         (type == Type::Half || type == Type::BFloat16 || type == Type::Float);
}

} // namespace asc_runtime

#endif // ASC_RUNTIME_CHECK_ATOMICOPS_H
