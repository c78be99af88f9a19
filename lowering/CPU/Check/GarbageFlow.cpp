//===- GarbageFlow.cpp - How garbage flows through each op ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/CastOps.h"
#include "dialect/IR/CompareOps.h"
#include "dialect/IR/CopyOps.h"
#include "dialect/IR/CoreOps.h"
#include "dialect/IR/ElementwiseOps.h"
#include "dialect/IR/LoadOps.h"
#include "dialect/IR/MmadOps.h"
#include "dialect/IR/ReduceOps.h"
#include "dialect/IR/ReorderOps.h"
#include "lowering/CPU/Check/Garbage.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;
using Rule = asc_abi::GarbageRule;

static bool isElementwise(Operation *op) {
  auto vectorOp = dyn_cast<VectorOpInterface>(op);
  return vectorOp &&
         llvm::none_of(vectorOp.getAccesses(), [](const Access &access) {
           return access.shape == Access::Shape::Rows;
         });
}

/// An op that is not listed has clean results, unless it works lane by lane.
Rule cpu::getGarbageRule(Operation *op) {
  const auto is = [](Rule rule) { return [rule](auto) { return rule; }; };
  return TypeSwitch<Operation *, Rule>(op)
      .Case<CopyOp, BitwiseNotOp>(is(Rule::BitCopy))
      .Case<BitwiseAndOp>(is(Rule::BitAnd))
      .Case<BitwiseOrOp>(is(Rule::BitOr))
      .Case<asc::SelectOp>(is(Rule::Select))
      .Case([](MulsOp muls) {
        return muls.getScalar().getType().isInteger() ? Rule::LanesTimesScalar
                                                      : Rule::Lanes;
      })
      .Case<AddDeqReluOp>(is(Rule::LanesSpoilingSources))
      .Case<CastDeqOp, CastDeqTableOp>(is(Rule::Quantize))
      .Case<ReduceSumOp, ReduceMaxOp, ReduceMinOp>(is(Rule::ReduceAll))
      .Case<WholeReduceSumOp, WholeReduceMaxOp, WholeReduceMinOp>(
          is(Rule::ReduceRepeats))
      .Case<BlockReduceSumOp, BlockReduceMaxOp, BlockReduceMinOp>(
          is(Rule::ReduceBlocks))
      .Case<PairReduceSumOp>(is(Rule::ReducePairs))
      .Case<DataCopyOp, GetCmpMaskOp, SetCmpMaskOp>(is(Rule::CopyRows))
      .Case<DataCopyPadInOp>(is(Rule::PadRows))
      .Case<SetValueOp>(is(Rule::Store))
      .Case<GetValueOp, ReadCmpMaskOp>(is(Rule::Load))
      .Case<BrcbOp, TransposeOp, Transpose4dOp, TransDataTo5HDOp,
            GatherMaskFixedOp>(is(Rule::Replay))
      .Case<DataCopyNzOp, LoadDataOp, LoadDataWithTransposeOp, LoadData3dOp>(
          is(Rule::Replay))
      .Case<LoadDataWithSparseOp>(is(Rule::CopyRows))
      .Case<GatherOp, GatherbOp>(is(Rule::Gather))
      .Case<GatherMaskOp>(is(Rule::GatherByBits))
      .Case<Sort32Op>(is(Rule::SortGroups))
      .Case<SortOp>(is(Rule::SortAll))
      .Case<MrgSortOp>(is(Rule::Merge))
      .Case<MmadOp, MmadWithSparseOp>(is(Rule::Multiply))
      .Case<FixpipeOp>(is(Rule::ConvertSums))
      .Default(is(isElementwise(op) ? Rule::Lanes : Rule::Clean));
}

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
  const Rule rule = getGarbageRule(emitter.getOp());
  const bool gathers = rule == Rule::Gather || rule == Rule::GatherByBits;
  if (!gathers && rule != Rule::Replay)
    return;
  const Expr replays = emitter.wrap(emitter.callRuntime(
      "asc_rt_garbage_must_replay", {}, emitter.getI64Type()));
  emitter.when(replays != 0,
               [&] { emitReplay(emitter, gathers ? 2 : SIZE_MAX, emitOp); });
}
