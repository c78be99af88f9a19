//===- VectorCalls.cpp - Elementwise ops and reductions -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "dialect/IR/CastOps.h"
#include "dialect/IR/CompareOps.h"
#include "dialect/IR/ElementTypes.h"
#include "dialect/IR/ElementwiseOps.h"
#include "dialect/IR/ReduceOps.h"
#include "dialect/IR/ValueOps.h"
#include "lowering/Ascend/Calls.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::ascend;

static int64_t countLanes(Call &call) {
  int64_t widest = 1;
  for (const StringRef name : {"dst", "src", "src0"})
    if (const Value tensor = call.find(name); tensor && isTensor(tensor))
      widest = std::max(widest, getElementBytes(tensor));
  return asc_abi::kRepeatBytes / widest;
}

static std::pair<Expr, Expr> getMask(Call &call, RepeatsOp repeats) {
  const int64_t lanes = countLanes(call);
  const Expr counter = call.of(repeats.getCounter());
  const Expr low = call.of(repeats.getMaskLow());
  const Expr high = call.of(repeats.getMaskHigh());
  return {
      counter.select(low & UINT32_MAX, low & llvm::maskTrailingOnes<uint64_t>(
                                                 std::min<int64_t>(lanes, 64))),
      lanes > 64 ? counter.select(0, high) : call.number(0)};
}

static Code spellMask(Call &call, RepeatsOp repeats) {
  const auto [low, high] = getMask(call, repeats);
  const auto lowBits = getConstantIntValue(Value(low));
  const auto highBits = getConstantIntValue(Value(high));
  if (isZeroInteger(repeats.getCounter()) && lowBits && highBits) {
    const APInt bits(128, {static_cast<uint64_t>(*lowBits),
                           static_cast<uint64_t>(*highBits)});
    if (bits.isMask())
      return bits.popcount();
  }
  return format("asc_emit::Mask({}, {})", low, high);
}

void ascend::writeWithLanes(Call &call, function_ref<void(Lanes &)> body) {
  Lanes lanes;
  const Value extent = call.find("extent");
  if (auto count = extent.getDefiningOp<CountOp>()) {
    lanes.count = count.getCount();
    return body(lanes);
  }
  auto repeats = extent.getDefiningOp<RepeatsOp>();
  lanes.mask = spellMask(call, repeats);
  lanes.times = repeats.getTimes();
  for (const auto [index, stride] : llvm::enumerate(repeats.getStrides()))
    (index % 2 == 0 ? lanes.blockStrides : lanes.repeatStrides)
        .push_back(stride);
  call.writeIf(repeats.getCounter(),
               [&] { call.write("AscendC::SetMaskCount();"); });
  body(lanes);
  if (!isZeroInteger(repeats.getCounter()))
    call.write("AscendC::SetMaskNorm();");
}

static Code spellStrides(const Lanes &lanes) {
  return format("AscendC::{}RepeatParams({}, {})",
                lanes.blockStrides.size() == 2 ? "Unary" : "Binary",
                join(lanes.blockStrides), join(lanes.repeatStrides));
}

/// Gives the operand `index`, which has no strides in the IR, the dense ones.
static void addStrides(Lanes &lanes, size_t index) {
  if (lanes.count)
    return;
  lanes.blockStrides.insert(lanes.blockStrides.begin() + index, 1);
  lanes.repeatStrides.insert(lanes.repeatStrides.begin() + index, 8);
}

/// The arguments that end a call: a count, or a mask, repeats and strides.
static Code spellExtent(const Lanes &lanes) {
  if (lanes.count)
    return lanes.count;
  return join({lanes.mask, lanes.times, spellStrides(lanes)});
}

/// `head` is the call up to its extent.
static void writeElementwise(Call &call, const Code &head) {
  writeWithLanes(call, [&](const Lanes &lanes) {
    call.write("AscendC::{}, {});", head, spellExtent(lanes));
  });
}

/// The operand `scalar`, with the element type of the operand `tensor`.
static Code spellScalar(Call &call, StringRef tensor = "src") {
  const Value scalar = call.find("scalar");
  if (isa<FloatType>(scalar.getType()))
    return scalar;
  return format("static_cast<{}>({})", spellElement(call.find(tensor)), scalar);
}

static std::string getCallName(StringRef mnemonic) {
  mnemonic.consume_front("bitwise_");
  return llvm::convertToCamelFromSnakeCase(mnemonic, /*capitalizeFirst=*/true);
}

void ascend::writePlainVectorCall(Call &call) {
  Code head = getCallName(call.op->getName().stripDialect());
  head += call.format(call.find("src") ? "($dst, $src" : "($dst, $src0, $src1");
  if (call.find("scalar"))
    head += format(", {}", spellScalar(call));
  const Value rounds = call.find("round_en");
  if (!rounds || isZeroInteger(rounds))
    return writeElementwise(call, head);
  writeWithLanes(call, [&](const Lanes &lanes) {
    call.write("AscendC::{}, {}, $round_en);", head, spellExtent(lanes));
  });
}

/// The C++ API of the 910B has no `Subs`, and its scalar unit no `half`.
static void writeSubs(Call &call) {
  const Expr scalar = call.get("scalar");
  const Value negated =
      scalar.isFloat() ? (scalar.toBits() ^ llvm::minIntN(scalar.getBitWidth()))
                             .fromBits(scalar.getType())
                       : scalar.like(0) - scalar;
  writeElementwise(
      call, call.format("Adds($dst, $src, static_cast<$T>({})", negated));
}

static void writeDuplicate(Call &call) {
  writeWithLanes(call, [&](const Lanes &lanes) {
    call.write("AscendC::Duplicate($dst, {}, {});", spellScalar(call, "dst"),
               lanes.count
                   ? lanes.count
                   : join({lanes.mask, lanes.times, lanes.blockStrides[0],
                           lanes.repeatStrides[0]}));
  });
}

static std::string spellMode(RoundMode mode) {
  return "AscendC::RoundMode::CAST_" + stringifyRoundMode(mode).upper();
}

static void writeCastDeq(Call &call) {
  const bool hasTable = bool(call.find("vdeq"));
  if (hasTable) {
    call.write("asc_emit::useDeqTable($vdeq);");
  } else {
    const Expr word = call.get("word");
    call.write("AscendC::SetDeqScale({}, {}, {});",
               word.toUnsigned(32).fromBits(call.getF32Type()),
               (word >> 37) & 0x1ff, ((word >> 46) & 1) != 0);
  }
  writeWithLanes(call, [&](const Lanes &lanes) {
    call.write("AscendC::CastDeq<int8_t, int16_t, {}{}, $half_block>({}, $src, "
               "{});",
               lanes.count ? "" : "true, ", hasTable,
               call.getView(call.find("dst"), "int8_t"), spellExtent(lanes));
  });
}

/// Nothing else orders a later use of CMPMASK.
static void awaitCmpMask(Call &call) {
  call.write("AscendC::PipeBarrier<PIPE_V>();");
}

static void writeCompare(Call &call) {
  const std::string mode =
      "AscendC::CMPMODE::" +
      stringifyCmpMode(static_cast<CmpMode>(call.getAttr("mode"))).upper();
  writeWithLanes(call, [&](Lanes &lanes) {
    addStrides(lanes, 0);
    if (call.find("scalar"))
      return call.write("AscendC::CompareScalar($dst, $src, {}, {}, {});",
                        spellScalar(call), mode, spellExtent(lanes));
    if (isTensor(call.find("dst")))
      return call.write("AscendC::Compare($dst, $src0, $src1, {}, {});", mode,
                        spellExtent(lanes));
    call.write("AscendC::Compare($src0, $src1, {}, {}, {});", mode, lanes.mask,
               spellStrides(lanes));
    awaitCmpMask(call);
  });
}

static bool comesFromCmpMask(Value value) {
  if (auto view = value.getDefiningOp<LocalOp>())
    value = view.getOffset();
  if (auto extension = value.getDefiningOp<arith::ExtUIOp>())
    value = extension.getIn();
  return value.getDefiningOp<ReadCmpMaskOp>();
}

/// The forms of `Select` that take MASK and CMPMASK as they stand.
static void writeBareSelect(Call &call, Lanes &lanes, const Code &head) {
  if (lanes.count) {
    call.write("AscendC::SetMaskCount();");
    call.write("AscendC::SetVectorMask<$T, AscendC::MaskMode::COUNTER>({});",
               lanes.count);
    call.write("AscendC::{}, 1, AscendC::BinaryRepeatParams());", head);
    return call.write("AscendC::SetMaskNorm();");
  }
  const auto [low, high] =
      getMask(call, call.find("extent").getDefiningOp<RepeatsOp>());
  call.write("AscendC::SetVectorMask<$T>({}, {});", high, low);
  call.write("AscendC::{}, {}, {});", head, lanes.times, spellStrides(lanes));
}

static void writeSelect(Call &call) {
  const Value selector = call.find("sel_mask"), other = call.find("src1");
  const std::string mode = std::string("AscendC::SELMODE::VSEL_") +
                           (!isTensor(selector) ? "CMPMASK_SPR"
                            : isTensor(other)   ? "TENSOR_TENSOR_MODE"
                                                : "TENSOR_SCALAR_MODE");
  writeWithLanes(call, [&](Lanes &lanes) {
    if (!isTensor(other))
      addStrides(lanes, 2);
    if (!isTensor(other) && comesFromCmpMask(other))
      writeBareSelect(call, lanes,
                      call.format("Select($dst, $sel_mask, $src0"));
    else if (!isTensor(selector) || comesFromCmpMask(selector))
      writeBareSelect(call, lanes,
                      call.format("Select<$T, {}>($dst, $src0, $src1", mode));
    else
      call.write("AscendC::Select($dst, $sel_mask, $src0, $src1, {}, {});",
                 mode, spellExtent(lanes));
  });
}

static void writeReduce(Call &call) {
  writeWithLanes(call, [&](const Lanes &lanes) {
    call.write("AscendC::{}($dst, $src, $shared_tmp_buffer, {}{});",
               getCallName(call.op->getName().stripDialect()),
               lanes.count
                   ? lanes.count
                   : join({lanes.mask, lanes.times, lanes.repeatStrides[0]}),
               call.format(call.find("cal_index") ? ", $cal_index" : ""));
  });
}

static void writeRepeatReduce(Call &call) {
  static constexpr StringLiteral kOrders[] = {"VALUE_INDEX", "INDEX_VALUE",
                                              "ONLY_VALUE", "ONLY_INDEX"};
  const bool isWhole =
      isa<WholeReduceMaxOp, WholeReduceMinOp, WholeReduceSumOp>(call.op);
  writeWithLanes(call, [&](const Lanes &lanes) {
    call.write("AscendC::{}($dst, $src, {}, $dst_rep_stride, {}, {}{});",
               getCallName(call.op->getName().stripDialect()),
               isWhole ? join({lanes.mask, lanes.times})
                       : join({lanes.times, lanes.mask}),
               lanes.blockStrides[0], lanes.repeatStrides[0],
               call.op->hasAttr("order")
                   ? format(", AscendC::ReduceOrder::ORDER_{}",
                            StringRef(kOrders[call.getAttr("order")]))
                   : "");
  });
}

void ascend::addVectorCalls(CallTable &table) {
  table.add<DuplicateOp>(writeDuplicate);
  table.add<SubsOp>(writeSubs);

  table.add<CastOp>([](Call &call) {
    writeElementwise(call,
                     call.format("Cast($dst, $src, {}",
                                 spellMode(cast<CastOp>(call.op).getMode())));
  });
  table.add<CastScaledOp>([](Call &call) {
    call.write("AscendC::SetDeqScale($scale);");
    writeElementwise(
        call, call.format("Cast($dst, $src, {}", spellMode(RoundMode::NONE)));
  });
  table.add<AddDeqReluOp>([](Call &call) {
    call.write("AscendC::SetDeqScale($scale);");
    writePlainVectorCall(call);
  });
  table.add<CastDeqOp, CastDeqTableOp>(writeCastDeq);
  table.add<ScalarCastOp>([](Call &call) {
    call.replace(call.express(
        call.getType(),
        call.format("AscendC::ScalarCast<float, {}, {}>($value_in)",
                    spell(call.getType(), /*isSigned=*/true),
                    spellMode(cast<ScalarCastOp>(call.op).getMode())),
        /*isSigned=*/true));
  });

  table.add<CompareOp, CompareScalarOp>(writeCompare);
  table.add<asc::SelectOp>(writeSelect);
  table.add<SetCmpMaskOp>([](Call &call) {
    call.write("AscendC::SetCmpMask($src);");
    awaitCmpMask(call);
  });
  // `Select` does these by itself.
  table.drop<FillCmpMaskOp, ReadCmpMaskOp>();

  table.add<ReduceMaxOp, ReduceMinOp, ReduceSumOp>(writeReduce);
  table.add<BlockReduceMaxOp, BlockReduceMinOp, BlockReduceSumOp,
            PairReduceSumOp, WholeReduceMaxOp, WholeReduceMinOp,
            WholeReduceSumOp>(writeRepeatReduce);
}
