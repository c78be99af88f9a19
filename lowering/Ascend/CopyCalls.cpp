//===- CopyCalls.cpp - Copies between memories ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/abi/atomic.h"
#include "dialect/IR/ElementTypes.h"
#include "lowering/Ascend/Calls.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::ascend;
using asc_abi::ElementType;
using asc_abi::kBlockBytes;

void ascend::writeAtomically(Call &call, function_ref<void()> body) {
  static constexpr std::pair<asc_abi::AtomicOp, StringLiteral> kOps[] = {
      {asc_abi::AtomicOp::Add, "Add"},
      {asc_abi::AtomicOp::Max, "Max"},
      {asc_abi::AtomicOp::Min, "Min"}};
  if (!call.find("atomic_op"))
    return body();
  for (const auto &op : kOps)
    call.writeIf(call.get("atomic_op") == llvm::to_underlying(op.first), [&] {
      for (const ElementType type :
           {ElementType::Int8, ElementType::Int16, ElementType::Int32,
            ElementType::Half, ElementType::BFloat16, ElementType::Float})
        call.writeIf(call.get("atomic_type") == llvm::to_underlying(type), [&] {
          call.write("AscendC::SetAtomic{}<{}>();", StringRef(op.second),
                     spell(fromAbiType(call.getContext(), type),
                           /*isSigned=*/true));
        });
    });
  body();
  call.write("AscendC::SetAtomicNone();");
}

/// Lengths count whole bytes, so copies have no use for smaller elements.
static void moveBytes(Call &call) {
  if (getElementBits(call.find("dst")) < 8)
    call.element = "int8_t";
}

static void writeDataCopy(Call &call) {
  moveBytes(call);
  const Value dst = call.find("dst"), bytes = call.find("bytes");
  const std::optional<Memory> memory = findMemory(dst);
  const int64_t unit = memory == Memory::BT ? 2 : memory == Memory::FB ? 4 : 1;
  const Value count = unit == 1 && isOneInteger(call.find("block_count"))
                          ? divideExactly(call, bytes, getElementBytes(dst))
                          : nullptr;
  writeAtomically(call, [&] {
    if (count)
      return call.write("AscendC::DataCopy($dst, $src, {});", count);
    call.write("AscendC::DataCopy($dst, $src, "
               "AscendC::DataCopyParams($block_count, {}, $src_stride, {}));",
               divide(call, bytes, unit * kBlockBytes),
               divide(call, call.find("dst_stride"), unit));
  });
}

static Code spellRows(Call &call) {
  return call.format("AscendC::DataCopyExtParams($block_count, $block_len, "
                     "$src_stride, $dst_stride, 0)");
}

static void writePadIn(Call &call) {
  Value pads = call.find("has_value"), bits = call.find("padding_bits");
  // The call itself pads these only with 0.
  if (getElementBits(call.find("dst")) == 64 && !isZeroInteger(bits)) {
    call.write("AscendC::SetPadValue({});", call.fromBits(bits));
    pads = Expr::constant(call, call.getI1Type(), 0);
    bits = call.number(0);
  }
  call.write("AscendC::DataCopyPad($dst, $src, {}, "
             "AscendC::DataCopyPadExtParams<$T>({}, $left_padding, "
             "$right_padding, {}));",
             spellRows(call), pads, call.fromBits(bits));
}

static void writePadOut(Call &call) {
  writeAtomically(call, [&] {
    call.write("AscendC::DataCopyPad($dst, $src, {});", spellRows(call));
  });
}

static void writeNz(Call &call) {
  moveBytes(call);
  const int64_t size = getElementBytes(call.find("dst"));
  call.write("AscendC::DataCopy($dst, $src, AscendC::Nd2NzParams(1, $rows, {}, "
             "0, {}, $strip_stride, 1, 0));",
             divide(call, call.find("bytes"), size),
             divide(call, call.find("src_pitch"), size));
}

void ascend::addCopyCalls(CallTable &table) {
  table.add("data_copy", writeDataCopy);
  table.add("data_copy_atomic", writeDataCopy);
  table.add("data_copy_widen", writeDataCopy);
  table.add("data_copy_pad_in", writePadIn);
  table.add("data_copy_pad_out", writePadOut);
  table.add("data_copy_pad_atomic", writePadOut);
  table.add("data_copy_nz", writeNz);
}
