//===- Debug.cpp - Printing -----------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/CheckOps.h"
#include "dialect/IR/DebugOps.h"
#include "lowering/CPU/Lowerings.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::cpu;

/// The address of a word for each of `operands`.
static Value spill(OpEmitter &emitter, MutableOperandRange operands) {
  SmallVector<Value> words;
  for (OpOperand &operand : operands) {
    const Type type = operand.get().getType();
    const Expr value = emitter.get(operand);
    words.push_back(type.isF32() ? value.toBits().toUnsigned(64) : value);
  }
  return storeWords(emitter, words);
}

static Value getString(OpEmitter &emitter, StringRef text) {
  return emitter.getModule().getString(emitter, text);
}

static void emitDump(DumpTensorOp op, OpEmitter &emitter) {
  const asc_abi::ElementType type = *toAbiType(getElementType(op.getTensor()));
  const auto extentCount = static_cast<int64_t>(op.getExtents().size());
  const std::optional<Memory> memory = findMemory(op.getTensor());
  emitter.callRuntime(
      "asc_rt_dump_tensor",
      {emitter.getInt(llvm::to_underlying(type)),
       emitter.getAddress(op.getTensorMutable()),
       emitter.getInt(memory ? static_cast<int64_t>(*memory) + 1 : 0),
       emitter.get(op.getDescMutable()), emitter.get(op.getDumpSizeMutable()),
       emitter.get(op.getRankMutable()).clamp(0, extentCount),
       spill(emitter, op.getExtentsMutable())});
}

void cpu::addDebugLowerings(Lowerings &lowerings) {
  lowerings.add<PrintfOp>([](PrintfOp op, OpEmitter &emitter) {
    emitter.callRuntime("asc_rt_printf",
                        {getString(emitter, op.getFormat()),
                         spill(emitter, op.getValuesMutable())});
  });
  lowerings.add<FailAssertionOp>([](FailAssertionOp op, OpEmitter &emitter) {
    emitter.callRuntime("asc_rt_fault_assertion",
                        {getString(emitter, op.getCondition()),
                         getString(emitter, op.getFormat()),
                         spill(emitter, op.getValuesMutable())});
  });
  lowerings.add<DumpTensorOp>(emitDump);
  lowerings.add<SpoilOp>([](SpoilOp op, OpEmitter &emitter) {
    emitter.callRuntime("asc_rt_garbage_spoil",
                        {emitter.getAddress(op.getTensorMutable()),
                         emitter.get(op.getBytesMutable()),
                         getString(emitter, op.getWhat())});
  });
  lowerings.addInlined<UnsetOp>([](Operation *, OpEmitter &emitter) {
    // True as a bool, and far from zero as any number.
    constexpr int64_t kPattern = 0xf5;
    emitter.setResults(Value(emitter.getInt(kPattern).toUnsigned(8)));
  });
  lowerings.addInlined<WarnOfLostBitsOp>(
      [](WarnOfLostBitsOp op, OpEmitter &emitter) {
        emitter.when(emitter.get(op.getHowMutable()) != 0,
                     [&] { emitRuntimeCall(emitter); });
      });
  // Inlined, so that the address that it prints is the kernel's.
  lowerings.addInlined<PrintTimeStampOp>(
      [](Operation *, OpEmitter &emitter) { emitRuntimeCall(emitter); });
}
