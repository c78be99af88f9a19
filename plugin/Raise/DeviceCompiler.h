//===- DeviceCompiler.h - Flattened kernels to machine code ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_RAISE_DEVICECOMPILER_H
#define ASC_PLUGIN_RAISE_DEVICECOMPILER_H

#include "asc/abi.h"
#include "plugin/Kernel.h"
#include "plugin/Options.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/TargetParser/Triple.h"

#include <memory>
#include <optional>

namespace llvm {
class Module;
} // namespace llvm

namespace asc_plugin {

struct DeviceJob {
  llvm::Triple triple;
  asc_abi::CpuIsa isa;
  bool forCpu, forAscend;
  /// Where to write the kernels as Ascend C, or empty.
  std::string ascendCFile;
  /// Whether to go on once all that can be wrong has been reported.
  bool generateCode;
  bool keepLineTables;
  bool fuse;
  std::optional<CheckOptions> check;
  /// `-Rpass=asc` and `-Rpass-missed=asc`.
  bool remarkPassed, remarkMissed;
  /// `DIR/STEM` for the IR of each stage, or empty.
  std::string savePrefix;
};

struct DeviceCode {
  /// An ELF object with each kernel's entry, or empty.
  llvm::SmallString<0> cpuObject;
  std::vector<std::string> containers;
};

/// Returns the code that `job` asks for, or nothing after an error. Fills in
/// the kernels' images.
std::optional<DeviceCode>
compileKernels(std::unique_ptr<llvm::Module> flattened,
               llvm::MutableArrayRef<Kernel> kernels, const DeviceJob &job,
               Reporter &reporter);

/// Writes the Ascend C of a file that has no kernel.
llvm::Error writeEmptyAscendC(llvm::StringRef path);

} // namespace asc_plugin

#endif // ASC_PLUGIN_RAISE_DEVICECOMPILER_H
