//===- CopyCalls.cpp - Copies between memories ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/abi/atomic.h"
#include "dialect/IR/CopyOps.h"
#include "dialect/IR/ElementTypes.h"
#include "dialect/IR/LoadOps.h"
#include "dialect/IR/ValueOps.h"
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

/// The vendor takes such a copy through a piece of its workspace.
static bool isFromUbIntoL1(Call &call) {
  return findMemory(call.find("src")) == Memory::UB &&
         findMemory(call.find("dst")) == Memory::L1;
}

/// The piece has no room for the gaps between rows, yet they are copied into
/// it.
static void writeRowsIntoL1(Call &call) {
  const Expr blocks = call.of(divide(call, call.find("bytes"), kBlockBytes));
  const int64_t perBlock = kBlockBytes / getElementBytes(call.find("dst"));
  call.writePieces(call.find("block_count"), 1, [&](Expr row, Expr) {
    const auto getRow = [&](StringRef tensor, StringRef gap) {
      return advance(call.format(tensor),
                     row * (blocks + call.find(gap)) * perBlock);
    };
    const Code dst = getRow("$dst", "dst_stride");
    call.write("AscendC::DataCopy({}, {}, {});", dst,
               getRow("$src", "src_stride"), blocks * perBlock);
  });
}

static void writeDataCopy(Call &call) {
  moveBytes(call);
  if (isFromUbIntoL1(call) && !isZeroInteger(call.find("src_stride")))
    return writeRowsIntoL1(call);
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

/// `pitch` is in bytes, and `size` is that of an element.
static Code spellNz(Call &call, Value pitch, int64_t size) {
  const Value width = divide(call, call.find("bytes"), size);
  return call.format(
      "AscendC::Nd2NzParams(1, $rows, {}, 0, {}, $strip_stride, 1, 0)", width,
      divide(call, pitch, size));
}

/// The vendor's piece of workspace has a byte for each element of the matrix.
/// So the copy is one of bytes, and leaves the gaps between rows behind.
static void writeNzFromUb(Call &call) {
  constexpr int64_t kMaxRows = 4095, kMaxWidth = 65535;
  const Expr rows = call.get("rows"), bytes = call.get("bytes");
  const Expr pitch = call.get("src_pitch");
  const Expr skipsGaps =
      ((pitch & (kBlockBytes - 1)) == 0) & (pitch > bytes) & (rows <= kMaxRows);
  const Expr count = skipsGaps.select(rows, rows.like(1));
  const Expr length = skipsGaps.select(bytes, ((rows - 1) * pitch) + bytes);
  const Expr gap = skipsGaps.select((pitch - bytes) / kBlockBytes, 0);
  const Expr stagedPitch = skipsGaps.select(bytes, pitch);
  // `DataCopy` would take only the whole blocks of as many dense rows.
  const auto writeCopy = [&](int64_t size) {
    call.write("AscendC::DataCopyPad($dst, $src, "
               "AscendC::DataCopyExtParams({}, {}, {}, 0, 0), {});",
               count, length, gap, spellNz(call, stagedPitch, size));
  };
  const Expr width = bytes.max(stagedPitch);
  call.writeIf((rows != 0) & (width > kMaxWidth),
               [&] { writeCopy(getElementBytes(call.find("dst"))); });
  call.element = "int8_t";
  call.writeIf((rows != 0) & (width <= kMaxWidth), [&] { writeCopy(1); });
}

static void writeNz(Call &call) {
  moveBytes(call);
  if (!isFromUbIntoL1(call))
    return call.write("AscendC::DataCopy($dst, $src, {});",
                      spellNz(call, call.find("src_pitch"),
                              getElementBytes(call.find("dst"))));
  const Expr offset =
      call.of(call.find("src").getDefiningOp<LocalOp>().getOffset());
  call.writeIf((offset & (kBlockBytes - 1)) != 0,
               [&] { call.write("AscendC::Trap();"); });
  writeNzFromUb(call);
}

void ascend::addCopyCalls(CallTable &table) {
  table.add<DataCopyOp, DataCopyAtomicOp, DataCopyWidenOp>(writeDataCopy);
  table.add<DataCopyPadInOp>(writePadIn);
  table.add<DataCopyPadOutOp, DataCopyPadAtomicOp>(writePadOut);
  table.add<DataCopyNzOp>(writeNz);
}
