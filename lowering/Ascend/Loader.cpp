//===- Loader.cpp - What the vendor's loader needs to know ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The loader looks for a section `.ascend.meta.<symbol>`, which is a list of
// (tag, length, value) in words of 16 bits. Without it, it gives a mixed kernel
// two vector cores a block, and any other kernel no cross-core flags.
//
//===----------------------------------------------------------------------===//

#include "lowering/Ascend/Loader.h"

#include "dialect/IR/Kinds.h"
#include "lowering/Ascend/Code.h"

using namespace mlir;
using namespace mlir::asc;
using namespace mlir::asc::ascend;

static constexpr int kTypeTag = 1, kRatioTag = 3;
/// The values of the type tag. A kernel with cross-core flags counts as mixed,
/// even if it has one kind of core.
static constexpr int kCubeOnly = 2, kVectorOnly = 3, kLedByCube = 4,
                     kLedByVector = 5;

StringRef ascend::getTaskType(const Entry &entry) {
  if (entry.kind == "vector")
    return entry.takesSyncAddress ? "MIX_AIV_1_0" : "AIV_ONLY";
  if (entry.kind == "cube")
    return entry.takesSyncAddress ? "MIX_AIC_1_0" : "AIC_ONLY";
  return entry.kind == "mix" ? "MIX_AIC_1_2" : "MIX_AIC_1_1";
}

static std::string printRecord(const Entry &entry, const std::string &symbol) {
  const bool isVector = entry.kind == "vector";
  const Code words =
      entry.takesSyncAddress
          ? join({kTypeTag, 4, isVector ? kLedByVector : kLedByCube, 0,
                  kRatioTag, 4, isVector ? 0 : 1, getVectorCores(entry.kind)})
          : join({kTypeTag, 4, isVector ? kVectorOnly : kCubeOnly, 0});
  return "static const uint16_t asc_meta_" + symbol +
         "[]\n    __attribute__((used, aligned(4), section(\".ascend.meta." +
         symbol + "\"))) = {" + words.text + "};\n";
}

std::string ascend::printHead(const Entry &entry, StringRef parameters) {
  const auto declare = [&](const std::string &symbol) {
    return "extern \"C\" __global__ __aicore__ void " + symbol + "(" +
           parameters.str() + ") {\n";
  };
  const std::string guard = ("\n#ifdef " + kForLoaderMacro + "\n").str();
  const std::string onCube = entry.symbol + "_mix_aic";
  const std::string onVector = entry.symbol + "_mix_aiv";
  if (!entry.takesSyncAddress)
    return guard + printRecord(entry, entry.symbol) + "#endif\n" +
           declare(entry.symbol);
  // `-cce-enable-mix` adds the suffixes to the two halves.
  if (StringRef(entry.kind).starts_with("mix"))
    return guard + "#ifdef __DAV_C220_CUBE__\n" + printRecord(entry, onCube) +
           "#else\n" + printRecord(entry, onVector) + "#endif\n#endif\n" +
           declare(entry.symbol);
  const std::string &symbol = entry.kind == "cube" ? onCube : onVector;
  return guard + printRecord(entry, symbol) + declare(symbol) + "#else\n" +
         declare(entry.symbol) + "#endif\n";
}
