//===- ReorderCalls.cpp - Gathers, transposes and sorts -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/CopyOps.h"
#include "dialect/IR/ElementTypes.h"
#include "dialect/IR/ReorderOps.h"
#include "lowering/Ascend/Calls.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::ascend;

static void writeCopy(Call &call) {
  writeWithLanes(call, [&](const Lanes &lanes) {
    call.write(
        "AscendC::Copy($dst, $src, {}, {}, AscendC::CopyRepeatParams({}, {}));",
        lanes.mask, lanes.times, join(lanes.blockStrides),
        join(lanes.repeatStrides));
  });
}

/// For an op on whole blocks. `head` is the call up to its strides.
static CallTable::Handler writeBlocks(const char *head) {
  return [head](Call &call) {
    writeWithLanes(call, [&](const Lanes &lanes) {
      call.write("AscendC::{}({}, {}));", call.format(head, lanes.times),
                 lanes.blockStrides[0], lanes.repeatStrides[0]);
    });
  };
}

static void writeGather(Call &call) {
  writeWithLanes(call, [&](const Lanes &lanes) {
    if (!lanes.count)
      return call.write(
          "AscendC::Gather($dst, $src, $src_offset, $src_base, {}, {}, {});",
          lanes.mask, lanes.times, lanes.repeatStrides[0]);
    // The count form keeps its repeats in 8 bits.
    const int64_t limit = asc_abi::kMaxRepeats * asc_abi::kRepeatBytes /
                          getElementBytes(call.find("dst"));
    call.writePieces(lanes.count, limit, [&](Expr start, Expr count) {
      call.write("AscendC::Gather({}, $src, {}, $src_base, {});",
                 advance(call.format("$dst"), start),
                 advance(call.format("$src_offset"), start), count);
    });
  });
}

static void writeGatherMask(Call &call) {
  const bool isFixed = !isTensor(call.find("src1_pattern"));
  const Expr counts = call.get("mask") !=
                      asc_abi::kRepeatBytes / getElementBytes(call.find("dst"));
  call.replace(call.declare(
      call.getType(),
      call.format(
          "uint64_t {r} = 0;\n"
          "AscendC::GatherMask($dst, $src0, {}, {}, {}, "
          "AscendC::GatherMaskParams($src0_block_stride, $repeat_times, "
          "$src0_repeat_stride, {}), {r});",
          call.format(isFixed ? "static_cast<uint8_t>($src1_pattern)"
                              : "$src1_pattern"),
          counts, counts.select(call.get("mask"), 0),
          call.format(isFixed ? "0" : "$src1_repeat_stride")),
      "kept"));
}

static void writeTranspose4d(Call &call) {
  const Expr toNchw = call.get("to_nchw");
  for (const bool isToNchw : {true, false})
    call.writeIf(isToNchw ? toNchw : ~toNchw, [&] {
      call.write("AscendC::Transpose($dst, $src, $shared_tmp_buffer, "
                 "AscendC::TransposeParamsExt($n_size, $c_size, $h_size, "
                 "$w_size, AscendC::TransposeType::TRANSPOSE_{}));",
                 isToNchw ? "NHWC2NCHW" : "NCHW2NHWC");
    });
}

static void writeTransData(Call &call) {
  constexpr size_t kBlocks = 16;
  const auto list = [&](size_t first) {
    Code code;
    for (const Value block : call.op->getOperands().slice(first, kBlocks))
      code += format("\n      {},", call.getView(block));
    return code;
  };
  call.write("{\n"
             "  AscendC::LocalTensor<$T> asc_dst[16] = {{}};\n"
             "  AscendC::LocalTensor<$T> asc_src[16] = {{}};\n"
             "  AscendC::TransDataTo5HD(asc_dst, asc_src, "
             "AscendC::TransDataTo5HDParams($dst_high_half, $src_high_half, "
             "$repeat_times, $dst_rep_stride, $src_rep_stride));\n"
             "}",
             list(0), list(kBlocks));
}

static void writeMrgSort(Call &call) {
  call.write("{\n"
             "  const uint16_t asc_lengths[4] = {uint16_t($length1), "
             "uint16_t($length2), uint16_t($length3), uint16_t($length4)};\n"
             "  AscendC::MrgSort($dst, AscendC::MrgSortSrcList<$T>($src1, "
             "$src2, $src3, $src4), AscendC::MrgSort4Info(asc_lengths, "
             "$suspends, $valid_bit, $repeat_times));\n"
             "}");
  if (call.op->use_empty())
    return;
  const Value counts =
      call.declare(call.getNoneType(),
                   "uint16_t {r}[4];\n"
                   "AscendC::GetMrgSortResult({r}[0], {r}[1], {r}[2], {r}[3]);",
                   "taken");
  Expr taken = call.number(0);
  for (int list = 0; list < 4; ++list)
    taken = taken | call.of(call.express(call.getI16Type(),
                                         format("{}[{}]", counts, list)))
                            .toUnsigned(64)
                        << (16 * list);
  call.replace(taken);
}

void ascend::addReorderCalls(CallTable &table) {
  table.add<CopyOp>(writeCopy);
  table.add<BrcbOp>(
      writeBlocks("Brcb($dst, $src, {}, AscendC::BrcbRepeatParams"));
  table.add<GatherbOp>(writeBlocks("Gatherb($dst, $src0, $offset, {}, "
                                   "AscendC::GatherRepeatParams"));
  table.add<GatherOp>(writeGather);
  table.add<GatherMaskOp, GatherMaskFixedOp>(writeGatherMask);
  table.add<Transpose4dOp>(writeTranspose4d);
  table.add<TransDataTo5HDOp>(writeTransData);
  table.add<MrgSortOp>(writeMrgSort);
}
