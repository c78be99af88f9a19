//===- Registry.h - Finds a kernel by its host address --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_RUNTIME_LAUNCH_REGISTRY_H
#define ASC_RUNTIME_LAUNCH_REGISTRY_H

#include "asc/abi.h"
#include "asc/host/abi.h"

#include <vector>

namespace asc_runtime {

/// Returns the descriptor of `stub`. Fails if it has none that we can read.
const asc_abi::Kernel &findKernel(asc_abi::Stub stub);

/// The descriptors that we can read.
std::vector<const asc_abi::Kernel *> getKernels();
/// Every copy of every kernel, whatever its version.
std::vector<const asc_abi::Kernel *> getDescriptors();

bool isKernel(asc_abi::Stub stub);
bool isChecked(const asc_abi::Kernel &kernel);
/// Whether the program has ever had a checked kernel.
bool hasCheckedKernels();

/// The variant of the first kernel whose build has named one, or null.
const asc_abi::Chip *getChipOfBuild();

} // namespace asc_runtime

#endif // ASC_RUNTIME_LAUNCH_REGISTRY_H
