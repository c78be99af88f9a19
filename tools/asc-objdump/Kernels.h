//===- Kernels.h - The kernels that a file describes ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_TOOLS_ASC_OBJDUMP_KERNELS_H
#define ASC_TOOLS_ASC_OBJDUMP_KERNELS_H

#include "tools/asc-objdump/Memory.h"

namespace asc_objdump {

struct Kernel {
  llvm::StringRef name;
  /// As the source has them, with a comma between two.
  std::string parameters;
  std::string kind;
  /// Such as `cpu (x86-64-v3)`.
  llvm::SmallVector<std::string, 2> targets;
  uint32_t architecture = 0;
  uint32_t localBytes = 0, automaticBytes = 0;
  /// The Ascend binary that has it, and its name there; else empty.
  llvm::StringRef binary;
  std::string symbol;
};

/// Fails if a descriptor or a container is damaged, or of another version.
llvm::Expected<std::vector<Kernel>> findKernels(const Memory &memory);

} // namespace asc_objdump

#endif // ASC_TOOLS_ASC_OBJDUMP_KERNELS_H
