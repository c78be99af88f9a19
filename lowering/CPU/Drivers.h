//===- Drivers.h - Loops over the lanes of a vector op --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_LOWERING_CPU_DRIVERS_H
#define ASC_LOWERING_CPU_DRIVERS_H

#include "lowering/CPU/Lowerings.h"

namespace mlir::asc::cpu {

/// Lanes in each turn of a dense loop: enough to keep the vector units busy,
/// few enough to stay in registers.
inline constexpr int64_t kDenseLanes = 32;

/// An op's arithmetic. It gets a vector for each operand that the op reads, in
/// order and with scalars splat, and returns the lanes of the destination. Bits
/// are `i1`, and 4-bit elements are sign-extended to `i8`.
using ElementFunction = function_ref<Expr(ArrayRef<Expr>)>;

/// Applies `function` to the enabled lanes of an `Asc_ElementwiseOp`.
void emitElementwise(OpEmitter &emitter, ElementFunction function);

/// Where an operand has the lanes at hand.
using AddressFunction = function_ref<Value(const Access &)>;

/// Calls `function` for each block of the widest operand that has an enabled
/// lane, with a condition for each of the block's lanes.
void forEachBlock(OpEmitter &emitter,
                  function_ref<void(Expr, AddressFunction)> function);

/// Gets the index of a repeat, its lanes, and the values that are handed from
/// one repeat to the next.
using RepeatFunction = function_ref<Exprs(Expr, Expr, ArrayRef<Expr>)>;

/// Calls `function` for each repeat of `source`, of which there must be one.
/// Lanes first pass through `convert`; then those that are disabled become
/// `neutral`.
Exprs forEachRepeat(OpEmitter &emitter, const Access &source,
                    function_ref<Expr(Expr)> convert, Expr::Operand neutral,
                    ArrayRef<Expr> initial, RepeatFunction function);

/// `lanes` elements at `address`.
Expr loadLanes(OpEmitter &emitter, Type element, int64_t lanes, Value address);
void storeLanes(OpEmitter &emitter, Type element, Expr lanes, Value address);

/// Joins vectors of equal length, of which there is a power of two.
Expr concatenate(ArrayRef<Expr> parts);

/// `count` of the `lanes`, from `first` on.
Expr sliceLanes(Expr lanes, int64_t first, int64_t count);

/// A vector of `lanes` conditions, of which the first `count` are true.
Expr enableFirst(Expr count, int64_t lanes);
/// The bits of an integer as a vector of conditions, and back.
Expr unpackBits(Expr bits);
Expr packBits(Expr conditions);

} // namespace mlir::asc::cpu

#endif // ASC_LOWERING_CPU_DRIVERS_H
