//===- Addresses.h - Where a kernel gets addresses from -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ASC_PLUGIN_RAISE_ADDRESSES_H
#define ASC_PLUGIN_RAISE_ADDRESSES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace asc_plugin {

/// Whether `kernel` may reach memory that none of its arguments points into, as
/// through a table of addresses.
bool followsPointers(mlir::func::FuncOp kernel);

} // namespace asc_plugin

#endif // ASC_PLUGIN_RAISE_ADDRESSES_H
