//===- Calls.cpp - Builtins as calls of Ascend C --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/Ascend/Calls.h"

#include "dialect/IR/ElementTypes.h"
#include "dialect/IR/OfferOps.h"
#include "dialect/IR/SyncOps.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::ascend;

Value ascend::findOperand(Operation *op, StringRef name) {
  for (const auto [info, operand] : llvm::zip(
           cast<BuiltinOpInterface>(op).getInfo().operands, op->getOperands()))
    if (info.name == name)
      return operand;
  return {};
}

Value Call::find(StringRef name) const { return findOperand(op, name); }

int64_t Call::getAttr(StringRef name) const {
  return op->getAttrOfType<IntegerAttr>(name).getInt();
}

Value Call::getFirstTensor() const {
  return *llvm::find_if(op->getOperands(), isTensor);
}

Code Call::resolve(StringRef name) {
  if (name == "T")
    return element.empty() ? spellElement(getFirstTensor()) : element;
  const Value operand = find(name);
  if (!operand)
    return getAttr(name);
  // These stand in braces, where a signed value would not convert.
  if (isa<OfferOpInterface>(op) && operand.getType().isInteger(32) &&
      !getConstantIntValue(operand))
    return ascend::format("uint32_t({})", operand);
  if (!isTensor(operand))
    return operand;
  return passesSizes ? tensors.getSizedView(*this, operand)
                     : getView(operand, element);
}

Code Call::expand(StringRef pattern, ArrayRef<Code> arguments) {
  Code code;
  while (!pattern.empty()) {
    if (pattern.consume_front("{}")) {
      code += arguments.consume_front();
    } else if (pattern.consume_front("${")) {
      const auto [choice, rest] = pattern.split('}');
      const auto [name, texts] = choice.split(':');
      code += llvm::to_vector(llvm::split(texts, '|'))[getAttr(name)];
      pattern = rest;
    } else if (pattern.consume_front("$")) {
      const StringRef name = pattern.take_while(
          [](char next) { return llvm::isAlnum(next) || next == '_'; });
      code += resolve(name);
      pattern = pattern.drop_front(name.size());
    } else {
      code += pattern.take_front();
      pattern = pattern.drop_front();
    }
  }
  return code;
}

Code Call::fromBits(Value bits) {
  const Type type = getElementType(getFirstTensor());
  if (!isa<FloatType>(type) || type.isF64())
    return format("static_cast<$T>({})", bits);
  return of(bits).toUnsigned(type.getIntOrFloatBitWidth()).fromBits(type);
}

void Call::fail(const Twine &message) {
  ::mlir::emitError(op->getLoc()) << message;
  hasFailed = true;
}

static void writeOffer(Call &call) {
  auto offer = cast<OfferOpInterface>(call.op);
  if (!offer->use_empty())
    return call.fail("this library call has both the vendor's code and ours; "
                     "run 'asc-choose-vendor-calls' first");
  // Manual sync may have passed the checker thanks to the barriers among our
  // ops.
  const auto order = [&] {
    if (offer->getParentOfType<func::FuncOp>()->hasAttr(kManualSyncAttr))
      call.write("AscendC::PipeBarrier<PIPE_V>();");
  };
  order();
  // The vendor's calls take no empty tensors.
  call.writeIf(call.of(offer.getBytesMutable()[0].get()) > 0, [&] {
    call.write(
        cast<BuiltinOpInterface>(call.op).getInfo().ascendCall,
        call.tensors.getSizedView(call, offer.getScratchMutable().get()));
  });
  order();
}

const CallTable &CallTable::get() {
  static const CallTable table = [] {
    CallTable all;
    addVectorCalls(all);
    addReorderCalls(all);
    addCopyCalls(all);
    addCubeCalls(all);
    addCoreCalls(all);
    return all;
  }();
  return table;
}

const CallTable::Handler *CallTable::find(OperationName name) const {
  static const Handler plainVectorCall = writePlainVectorCall,
                       offer = writeOffer;
  static const Handler fromRecord = [](Call &call) {
    call.write(cast<BuiltinOpInterface>(call.op).getInfo().ascendCall);
  };
  if (const auto found = handlers.find(name.getTypeID());
      found != handlers.end())
    return &found->second;
  if (name.hasInterface<OfferOpInterface>())
    return &offer;
  if (name.hasTrait<PlainVectorCall>())
    return &plainVectorCall;
  return name.getInterface<BuiltinOpInterface>()->getInfo().ascendCall.empty()
             ? nullptr
             : &fromRecord;
}
