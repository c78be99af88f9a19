//===- Scalarize.h - Removes vector values --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_DEVICE_SCALARIZE_H
#define ASC_PLUGIN_DEVICE_SCALARIZE_H

#include <memory>

namespace llvm {
class Module;
} // namespace llvm

namespace asc_plugin {

/// A copy for the device's scalar unit. The host's calling convention puts small
/// structs into vectors, even if the user has written none.
std::unique_ptr<llvm::Module> cloneAsScalars(const llvm::Module &module);

} // namespace asc_plugin

#endif // ASC_PLUGIN_DEVICE_SCALARIZE_H
