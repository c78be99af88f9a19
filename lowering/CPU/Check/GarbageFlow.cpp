//===- GarbageFlow.cpp - How garbage flows through each op ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/abi/ops.h"
#include "dialect/IR/CompareOps.h"
#include "lowering/CPU/Check/Garbage.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;
using Rule = asc_abi::GarbageRule;

/// Emits the op with the shadows of the first `moved` accesses in their place.
static void emitReplay(OpEmitter &emitter, size_t moved,
                       function_ref<void()> emitOp) {
  const Accesses accesses =
      cast<AccessOpInterface>(emitter.getOp()).getAccesses();
  llvm::MapVector<Value, Value> shadows;
  for (const Access &access : ArrayRef(accesses).take_front(moved)) {
    const Value address = emitter.getAddress(*access.operand);
    // An operand may have several accesses.
    if (shadows.contains(address))
      continue;
    shadows[address] = emitter.callRuntime("asc_rt_garbage_shadow", address,
                                           emitter.getPointerType());
  }
  Region *const replay = emitter.getInsertionBlock()->getParent();
  emitOp();
  for (auto &[address, shadow] : shadows) {
    Operation *const lookup = shadow.getDefiningOp();
    address.replaceUsesWithIf(shadow, [&](OpOperand &use) {
      return use.getOwner() != lookup &&
             replay->isAncestor(use.getOwner()->getParentRegion());
    });
  }
  emitter.callRuntime("asc_rt_garbage_replayed", {});
}

void cpu::emitGarbageFlow(OpEmitter &emitter, function_ref<void()> emitOp) {
  if (isa<FillCmpMaskOp>(emitter.getOp()))
    emitter.callRuntime("asc_rt_garbage_fill_cmp_mask", {});
  auto builtin = cast<BuiltinOpInterface>(emitter.getOp());
  if (!builtin.getInfo().id)
    return;
  const Rule rule = getRecord(*builtin.getInfo().id).garbage;
  const bool gathers = rule == Rule::Gather || rule == Rule::GatherByBits;
  if (!gathers && rule != Rule::Replay)
    return;
  const Expr replays = emitter.wrap(emitter.callRuntime(
      "asc_rt_garbage_must_replay", {}, emitter.getI64Type()));
  emitter.when(replays != 0,
               [&] { emitReplay(emitter, gathers ? 2 : SIZE_MAX, emitOp); });
}
