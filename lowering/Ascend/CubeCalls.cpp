//===- CubeCalls.cpp - Loads, products and results of the cube ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "asc/abi/image.h"
#include "asc/abi/loads.h"
#include "asc/abi/mmad.h"
#include "dialect/IR/ElementTypes.h"
#include "dialect/IR/ImageOps.h"
#include "dialect/IR/LoadOps.h"
#include "dialect/IR/MmadOps.h"
#include "lowering/Ascend/Calls.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::ascend;

namespace {

/// A struct of parameters, of which only the fields that matter are set.
class Params {
public:
  explicit Params(const Code &type)
      : code(format("{\n  AscendC::{} asc_params;\n", type)) {}

  void set(const Twine &field, const Code &value) {
    code += format("  asc_params.{} = {};\n", field.str(), value);
  }
  /// The same for a field that is 0 by default.
  void setUnlessZero(const Twine &field, Value value) {
    if (!isZeroInteger(value))
      set(field, value);
  }
  /// `use` calls the struct `asc_params`.
  void write(Call &call, const Code &use) {
    call.write("{}  {}\n}", code, use);
  }

private:
  Code code;
};

} // namespace

static Expr getField(const Expr &word, int first, int bits) {
  return word.shiftRightUnsigned(first) &
         llvm::maskTrailingOnes<uint64_t>(bits);
}

static void writeLoad3d(Call &call) {
  constexpr int64_t kOneRepeat = int64_t{1} << 16;
  const Expr image = call.get("fmatrix"), filter = call.get("filter_config");
  const Expr repeat = call.get("repeat"), ring = call.get("ring_bytes");
  call.write("{\n"
             "  const uint8_t asc_pads[4] = {uint8_t({}), uint8_t({}), "
             "uint8_t({}), uint8_t({})};\n"
             "  AscendC::SetFmatrix({}, {}, asc_pads, "
             "AscendC::FmatrixMode::FMATRIX_LEFT);\n"
             "}",
             getField(image, 32, 8), getField(image, 40, 8),
             getField(image, 48, 8), getField(image, 56, 8),
             getField(image, 16, 16), getField(image, 0, 16));
  const int64_t bits = std::max<int64_t>(getElementBits(call.find("dst")), 8);
  call.write("AscendC::SetLoadDataPaddingValue(static_cast<uint{}_t>("
             "$padding_bits));",
             bits);
  // The vendor's Matmul counts on the defaults of these two.
  const auto setModes = [&](const Expr &repeats, const Expr &boundary) {
    if (getConstantIntValue(Value(repeat)) != kOneRepeat)
      call.write("AscendC::SetLoadDataRepeat(AscendC::LoadDataRepeatParam({}, "
                 "{}, {}));",
                 getField(repeats, 0, 16), getField(repeats, 16, 8),
                 getField(repeats, 24, 1));
    if (!isZeroInteger(Value(ring)))
      call.write("AscendC::SetLoadDataBoundary({});", boundary);
  };
  setModes(repeat, ring);
  Code src = call.format("$src");
  if (!isZeroInteger(Value(ring)))
    src += format("[{}]", call.get("ring_start") * 8 /
                              getElementBits(call.find("src")));
  call.write("AscendC::LoadData($dst, {}, AscendC::LoadData3DParamsV2Pro("
             "$channel_size, {}, false, {}, {}, false, $ext_config, {}));",
             src,
             call.get("layout") ==
                 llvm::to_underlying(asc_abi::Im2colLayout::L0ATransposed),
             getField(filter, 48, 1) != 0, getField(filter, 49, 1) != 0,
             getField(filter, 0, 48));
  setModes(call.number(kOneRepeat), call.number(0));
}

static void writeImage(Call &call) {
  const auto toHalf = [&](const Expr &bits) {
    return bits.toUnsigned(16).fromBits(call.getF16Type());
  };
  const Expr options = call.get("options");
  Params params(call.format("AippParams<$T>"));
  params.set("paddingParams.paddingMode", options & asc_abi::kImageBorderMask);
  params.set("paddingParams.paddingValueCh3",
             call.fromBits(getField(options, 32, 16)));
  params.set("cPaddingParams.cPaddingMode", call.get("channels") == 4);
  params.set("cPaddingParams.cPaddingValue",
             call.fromBits(getField(options, 16, 16)));
  params.setUnlessZero("singleLineParams.isSingleLineCopy",
                       call.get("vert_size") == 1);
  for (const auto &[field, option] :
       {std::pair("swapParams.isSwapRB", asc_abi::kImageSwapsRb),
        std::pair("swapParams.isSwapUV", asc_abi::kImageSwapsUv),
        std::pair("swapParams.isSwapAX", asc_abi::kImageSwapsAx),
        std::pair("cscParams.isEnableCsc", asc_abi::kImageConvertsColours)})
    params.setUnlessZero(field, (options & llvm::to_underlying(option)) != 0);
  for (int index = 0; index < 3; ++index) {
    const std::string n = std::to_string(index);
    const Expr channel = call.get("channel" + n), row = call.get("csc" + n);
    params.setUnlessZero("dtcParams.dtcMeanCh" + n, getField(channel, 0, 8));
    params.set("dtcParams.dtcMinCh" + n, toHalf(getField(channel, 16, 16)));
    params.set("dtcParams.dtcVarCh" + n, toHalf(getField(channel, 32, 16)));
    params.set("paddingParams.paddingValueCh" + n,
               call.fromBits(getField(channel, 48, 16)));
    for (int column = 0; column < 3; ++column)
      params.setUnlessZero(
          "cscParams.cscMatrixR" + n + "C" + Twine(column),
          getField(row, 16 * column, 16).toSigned(16).toSigned(64));
    params.setUnlessZero("cscParams.cscBiasIn" + n, getField(row, 48, 8));
    params.setUnlessZero("cscParams.cscBiasOut" + n, getField(row, 56, 8));
  }
  // The values of `AippInputFormat`.
  const Expr bytes = call.get("pixel_bytes");
  const Expr input =
      (call.get("has_chroma") != 0)
          .select(
              0,
              (bytes == 4).select(1, (bytes == 3).select(call.number(4), 9)));
  params.write(
      call,
      call.format("asc_emit::loadImage($dst, $src0, $src1, "
                  "static_cast<AscendC::AippInputFormat>({}), asc_params, "
                  "AscendC::LoadImageToLocalParams($horiz_size, $vert_size, "
                  "$horiz_start_pos, $vert_start_pos, $src_horiz_size, "
                  "$top_pad_size, $bot_pad_size, $left_pad_size, "
                  "$right_pad_size));",
                  input));
}

static void writeMmad(Call &call) {
  using asc_abi::MmadStart;
  const Expr hf32 = call.get("hf32"), start = call.get("start");
  const auto setModes = [&](bool isOn) {
    const auto set = [&](StringRef name, const Expr &mode) {
      if (!isZeroInteger(Value(mode)))
        call.write("AscendC::{}({});", name, isOn ? Code(mode) : Code(false));
    };
    set("SetHF32Mode", hf32 != 0);
    set("SetHF32TransMode", hf32 == 2);
    set("SetMMLayoutTransform", call.get("is_row_major") != 0);
  };
  const bool isSparse = isa<MmadWithSparseOp>(call.op);
  const bool hasBias = findMemory(call.find("bias")) == Memory::BT;
  Params params("MmadParams");
  for (const StringRef side : {"m", "n", "k"})
    params.set(side, call.find(side));
  params.setUnlessZero("unitFlag", call.find("unit_flag"));
  params.setUnlessZero("kDirectionAlign", call.get("k_direction_align") != 0);
  params.set("cmatrixInitVal", start == llvm::to_underlying(MmadStart::Zero));
  params.setUnlessZero("cmatrixSource",
                       start == llvm::to_underlying(MmadStart::Bias));
  setModes(true);
  params.write(call,
               call.format("AscendC::{}($dst, $fm, $filter, {}asc_params);",
                           isSparse ? "MmadWithSparse" : "Mmad",
                           call.format(hasBias && !isSparse ? "$bias, " : "")));
  setModes(false);
}

static std::string getQuantMode(Value dst, Value src, bool hasTable) {
  const bool isFloat = getElementType(src).isF32();
  const std::string prefix = hasTable ? "QuantMode_t::V" : "QuantMode_t::";
  if (getElementBits(dst) == 8)
    return prefix + (isFloat ? "QF322B8_PRE" : "REQ8");
  if (getElementType(dst).isF16())
    return isFloat ? "QuantMode_t::F322F16" : prefix + "DEQF16";
  return getElementType(dst).isBF16() ? "QuantMode_t::F322BF16"
                                      : "QuantMode_t::NoQuant";
}

/// The memory of the quantisation words of `fixpipe`'s columns, if it has any.
static std::optional<Memory> findTable(Call &call) {
  // A kernel that picks its mode at run time has the op for both cases.
  if (call.getAttr("has_table") == 0 ||
      !StringRef(getQuantMode(call.find("dst"), call.find("src"), true))
           .contains("::V"))
    return std::nullopt;
  return findMemory(call.find("table"));
}

/// `start` is a column where a strip starts, and 0 unless the result is NZ.
static void writeColumns(Call &call, Expr start, Expr count) {
  constexpr int64_t kSplitColumns = 8;
  const int64_t strip = call.getAttr("strip_columns");
  const bool hasTable = findTable(call).has_value();
  // `Fixpipe` takes its table only from L1.
  const bool isCopy = findTable(call) == Memory::FB;
  Params params(isCopy ? "DataCopyCO12DstParams" : "FixpipeParamsV220");
  params.set("nSize", count);
  params.set("mSize", call.find("m_size"));
  params.set("srcStride", call.find("src_stride"));
  params.set("dstStride", call.find("dst_stride"));
  params.set("quantPre",
             getQuantMode(call.find("dst"), call.find("src"), hasTable));
  params.setUnlessZero("unitFlag", call.find("unit_flag"));
  params.setUnlessZero(isCopy ? "reluPre" : "reluEn", call.find("relu_pre"));
  Code use;
  if (isCopy) {
    params.set("nz2ndEn", strip == 0);
    call.write("AscendC::SetFixPipeConfig($table);");
    if (strip == 0)
      call.write("AscendC::SetFixpipeNz2ndFlag(1, 0, 0);");
    use = call.format("AscendC::DataCopy($dst, $src, asc_params);");
  } else {
    if (strip == kSplitColumns)
      params.set("isChannelSplit", true);
    params.setUnlessZero("deqScalar", call.find("quant_word"));
    use = call.format(
        "AscendC::Fixpipe<$T, {}, AscendC::CFG_{}>({}, {}, {}asc_params);",
        spellElement(call.find("src")), strip == 0 ? "ROW_MAJOR" : "NZ",
        advance(call.format("$dst"), start * call.find("dst_stride")),
        advance(call.format("$src"), start * call.find("src_stride")),
        hasTable ? format("{}, ", advance(call.format("$table"), start)) : "");
  }
  params.write(call, use);
}

static void writeFixpipe(Call &call) {
  // The vendor cuts a longer table into pieces, and places their results as if
  // every strip had 16 columns. Those of 8-bit results have 32.
  constexpr int64_t kMostWords = 256, kByteColumns = 32;
  const auto write = [&] {
    if (findTable(call) != Memory::L1 ||
        call.getAttr("strip_columns") != kByteColumns)
      return writeColumns(call, call.number(0), call.get("n_size"));
    call.writePieces(
        call.find("n_size"), kMostWords,
        [&](Expr start, Expr count) { writeColumns(call, start, count); });
  };
  if (call.getAttr("is_atomic") == 0)
    return write();
  writeAtomically(call, write);
}

void ascend::addCubeCalls(CallTable &table) {
  table.add<LoadData3dOp>(writeLoad3d);
  table.add<LoadImageToLocalOp>(writeImage);
  table.add<InitConstValueOp>([](Call &call) {
    call.write(
        "AscendC::InitConstValue($dst, AscendC::InitConstValueParams<$T>("
        "$repeat_times, $block_num, $dst_gap, {}));",
        call.fromBits(call.find("bits")));
  });
  table.add<MmadOp, MmadWithSparseOp>(writeMmad);
  table.add<FixpipeOp>(writeFixpipe);
}
