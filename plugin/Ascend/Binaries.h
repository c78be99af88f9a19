//===- Binaries.h - Builds a file's Ascend binaries -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_ASCEND_BINARIES_H
#define ASC_PLUGIN_ASCEND_BINARIES_H

#include "lowering/Ascend/Emit.h"
#include "plugin/Kernel.h"

namespace asc_plugin {

/// Returns a container for each kind of kernel, as the device loads a binary by
/// its kind, or nothing after an error. Tells the last image of each of
/// `kernels` its place. `entries` are in the order of `kernels`.
std::optional<std::vector<std::string>>
buildContainers(llvm::ArrayRef<mlir::asc::ascend::Entry> entries,
                llvm::MutableArrayRef<Kernel> kernels, Reporter &reporter);

} // namespace asc_plugin

#endif // ASC_PLUGIN_ASCEND_BINARIES_H
