//===- Isa.cpp - Choosing an instruction set ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "lowering/CPU/Isa.h"

#include "asc/abi/isa.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;
using namespace mlir::asc;
using asc_abi::CpuIsa;

static CpuIsa getX86Level(function_ref<bool(StringRef)> hasFeature) {
  const auto hasAll = [&](ArrayRef<StringRef> features) {
    return all_of(features, hasFeature);
  };
  if (hasAll({"avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl"}))
    return CpuIsa::X86V4;
  if (hasAll({"avx2", "bmi2", "f16c", "fma"}))
    return CpuIsa::X86V3;
  return hasAll({"sse4.2", "popcnt"}) ? CpuIsa::X86V2 : CpuIsa::X86V1;
}

Expected<CpuIsa> cpu::parseIsa(const Triple &triple, StringRef name) {
  if (triple.isAArch64()) {
    if (name == "neon" || name == "native")
      return CpuIsa::Neon;
    return createStringError("'neon' or 'native'");
  }
  if (name == "native") {
    const StringMap<bool> features = sys::getHostCPUFeatures();
    return getX86Level([&](StringRef name) { return features.lookup(name); });
  }
  const auto names = to_vector_of<StringRef>(drop_end(asc_abi::kIsaNames));
  if (const auto *found = find(names, name); found != names.end())
    return static_cast<CpuIsa>(found - names.begin());
  return createStringError("'" + join(names, "', '") + "' or 'native'");
}

CpuIsa cpu::getDefaultIsa(const Triple &triple,
                          function_ref<bool(StringRef)> hasFeature) {
  if (triple.isAArch64())
    return CpuIsa::Neon;
  return std::max(CpuIsa::X86V3, getX86Level(hasFeature));
}
